"""Carries out one part of a card: its roll, then each step whose score that meets. `_VERBS` lists the steps."""

from collections.abc import Callable, Generator
from typing import Any

from rules_core.dice import AS_A_TOTAL, rolled
from rules_core.questions import Asking
from rules_core.titanicus.battle.command_checks import passes_command
from rules_core.titanicus.battle.interruptions import Interruption, Interruptions
from rules_core.titanicus.battle.scoring.missions import HALF_SCALE
from rules_core.titanicus.battle.stratagems.targets import Aim
from rules_core.titanicus.battle.stratagems.verbs import command, harm, table, upkeep
from rules_core.titanicus.battle.stratagems.verbs.blow import Blow, end_the_card
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units import conditions
from rules_core.titanicus.battle.units.assets import as_asset
from rules_core.titanicus.battle.units.titan import (
    Titan,
    TitanScene,
    collapse_shields,
    is_titan,
    standing,
)
from rules_core.titanicus.catalogue import plays
from rules_core.titanicus.catalogue.plays import Part, Step, amount_in, scores_in


def carry_out(scene: TitanScene, aim: Aim, part: Part, unit_ids: tuple[str, ...]) -> Generator[Interruption, Any, bool]:
    """Returns whether any step's score was met."""
    dice, met = UnitDice(scene.dice, next(iter(unit_ids), "")), False
    hole = _under_the_hole(scene, dice, aim, part, unit_ids)
    for unit_id in ("",) if part.who == "table" else unit_ids:
        before = scene.unit(unit_id) if unit_id else None
        if (before and not standing(before)) or _left_unrolled(dice.of(unit_id), part):
            continue
        roll = _roll(scene, dice.of(unit_id), aim, part, before)
        for step in (step for step in part.steps if _meets(step, roll, aim, before)):
            met, now = True, before and scene.unit(unit_id)
            if before and now and not _can_take(step, before, now):
                continue
            if now and step.if_passed and not passes_command(scene, dice.of(unit_id), now):
                continue
            blow = Blow(scene, dice.of(unit_id), aim, step, roll, unit_id == hole)
            if step.text:
                scene.say(f"{aim.name}{f', {before.name}' if before else ''}: {step.text}")
            yield from _VERBS[step.do](blow) or ()
    return met


def _left_unrolled(dice: UnitDice, part: Part) -> bool:
    """No track depends on how far a unit sees, so a file need not give that die."""
    only_sight = bool(part.roll) and {step.do for step in part.steps} == {"sight"}
    return only_sight and not dice.interactive and dice.given(dice.name("roll")) is None


def _can_take(step: Step, before: Titan, now: Titan) -> bool:
    harmed = now.tracks != before.tracks
    suits = is_titan(now) or step.do in (_FOR_ASSETS if as_asset(now) else _FOR_BANNERS)
    return standing(now) and suits and (harmed or not step.if_harmed)


def _under_the_hole(scene: TitanScene, dice: UnitDice, aim: Aim, part: Part, unit_ids: tuple[str, ...]) -> str | None:
    if not any(step.centred for step in part.steps):
        return None
    text = f"{aim.name}: whose base is the central hole fully over?"
    caught = [scene.unit(unit_id) for unit_id in unit_ids]
    if aim.over_a_friend and (friends := as_options(unit for unit in caught if unit.side == aim.side)):
        return dice.choice(dice.name("hole"), text, options=friends, side=aim.side, usual=friends[0].value)
    return dice.who("hole", text, caught, side=aim.side)


def _roll(scene: TitanScene, dice: UnitDice, aim: Aim, part: Part, unit: Titan | None) -> int:
    if not (amount := amount_in(part.roll)):
        return 0

    def result(total: int) -> str:
        steps = [step for step in part.steps if _meets(step, total, aim, unit)]
        if [step.do for step in steps] == ["sight"] and steps[0].amount == plays.ROLL:
            return f'{total * conditions.INCHES_A_PIP}"'
        if [step.do for step in steps] == ["twist dice"] and steps[0].amount == plays.ROLL:
            return "odd" if total % 2 else "even"
        if any(plays.ROLL in (step.amount, step.centred) for step in steps) or not part.steps:
            return str(total)
        return " and ".join(dict.fromkeys(_words(step) for step in steps)) or "no effect"

    text = f"{aim.name}{f' on {unit.name}' if unit else ''}: {part.roll.upper()}"
    if amount.dice > 1:
        name = dice.name("roll")
        faces = dice.pool(name, text, count=amount.dice, sides=amount.sides, side=aim.side, asking=AS_A_TOTAL)
    else:
        face = dice.die(
            dice.name("roll"),
            text,
            sides=amount.sides,
            sort=lambda face: result(face + amount.plus),
            side=aim.side,
            asking=Asking(title="What did it roll?"),
        )
        faces = (face,)
    scene.say(f"{text}{rolled(faces)}.")
    return sum(faces) + amount.plus


def _words(step: Step) -> str:
    """What a die's button says that it does."""
    if step.do == "say":
        return step.text.rstrip(".")
    return f"{step.amount} {step.do}" if step.amount and step.do != "repair" else step.do


def _meets(step: Step, roll: int, aim: Aim, unit: Titan | None) -> bool:
    if unit and step.score == plays.SCALE:
        return roll >= unit.figures.scale
    if unit and step.score == plays.DAMAGE:
        return roll >= unit.tracks.get(f"{step.location or aim.location}.damage", 0)
    return not step.score or roll in (scores_in(step.score) or ())


_VERBS: dict[plays.Verb, Callable[[Blow], Interruptions | None]] = {
    "hits": harm.hit,
    "saves": harm.force_saves,
    "direct hits": harm.damage,
    "devastating hits": harm.damage,
    "critical hits": harm.damage,
    "critical damage": harm.damage,
    "haywire": harm.damage,
    "catastrophe": harm.catastrophe,
    "heat": upkeep.heat,
    "cool": upkeep.cool,
    "raise shields": upkeep.raise_shields,
    "collapse shields": lambda blow: collapse_shields(blow.scene, blow.unit.id),
    "heat for shields": upkeep.heat_for_shields,
    "repair": upkeep.repair,
    "half repair": upkeep.half_repair,
    "mend": upkeep.mend,
    "order": command.order,
    "shock": harm.shock,
    "push": upkeep.push,
    "repair weapon": upkeep.repair_weapon,
    "detonate": harm.detonate,
    "order check": command.order_check,
    "morale check": command.morale_check,
    "rally": command.rally,
    "use activation": command.use_activation,
    "lose activation": command.lose_activation,
    "act next": command.act_next,
    "end orders": command.end_orders,
    "go first": command.go_first_or_second,
    "go second": command.go_first_or_second,
    "sight": table.sight,
    "twist dice": table.twist_dice,
    "half scale": lambda blow: blow.scene.mark(blow.unit.id, HALF_SCALE, "yes"),
    "new objective": table.new_objective,
    "end the phase": table.end_the_phase,
    "say": lambda blow: None,  # Any step's text is said.
    "end the card": end_the_card,
}
_FOR_ASSETS = ("hits", "catastrophe", "say", "end the card")
_FOR_BANNERS = (
    *("hits", "catastrophe", "order", "shock", "use activation", "lose activation", "act next"),
    *("end orders", "go second", "say", "end the card", "sight", "twist dice", "half scale"),
    *(*harm.GRADES, "go first", "order check", "morale check", "rally"),
)

"""Carries out one part of a card: its roll, then each step whose score that meets. `_VERBS` lists the steps."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

from rules_core.battle.effects import CardEnded
from rules_core.battle.entries import Phase
from rules_core.battle.measures import discard_mark
from rules_core.battle.state import ROLLED
from rules_core.dice import AS_A_TOTAL, rolled, succeeds_on
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus.battle.attack import shields
from rules_core.titanicus.battle.command_checks import passes_command, passes_order
from rules_core.titanicus.battle.damage import armour, banner_damage, structure
from rules_core.titanicus.battle.damage.locations import locate, part_label
from rules_core.titanicus.battle.hits import Hits, internal_hit
from rules_core.titanicus.battle.interruptions import Interruption, Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.scoring.missions import HALF_SCALE
from rules_core.titanicus.battle.stratagems.targets import Aim
from rules_core.titanicus.battle.turn import new_phase, orders, repairs
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units import activations, banners, conditions
from rules_core.titanicus.battle.units.assets import as_asset
from rules_core.titanicus.battle.units.order_marks import last_order, order_of, shut_down
from rules_core.titanicus.battle.units.titan import (
    LOCATIONS,
    Titan,
    TitanScene,
    at_end,
    collapse_shields,
    is_titan,
    standing,
    suffers,
)
from rules_core.titanicus.battle.weapon_traits import shocks
from rules_core.titanicus.catalogue import plays
from rules_core.titanicus.catalogue.plays import Part, Step, amount_in, scores_in

_GRADES = {
    "direct hits": structure.DIRECT,
    "devastating hits": structure.DEVASTATING,
    "critical hits": structure.CRITICAL,
}


@dataclass(frozen=True)
class Blow:
    """One step as it falls on one unit, which is the one that its dice are about."""

    scene: TitanScene
    dice: UnitDice
    aim: Aim
    step: Step
    roll: int
    centred: bool

    @property
    def unit(self) -> Titan:
        return self.scene.unit(self.dice.about)

    def amount(self, question: str, what: str, *, written: str | None = None, times: int = 1) -> int:
        """The step's amount, so many `times` over. Any dice are rolled for `what`."""
        total = self._written_amount(question, what, self.step.amount if written is None else written, times)
        if not (needs := self.step.each_needs) or not total:
            return total
        text = f"{self.aim.name} on {self.unit.name}: {total}D6 for {what}, {needs}+"
        name, asking = self.dice.name(question), Asking(needs=needs)
        roll = self.dice.pool(name, text, count=total, sort=succeeds_on(needs), side=self.aim.side, asking=asking)
        self.scene.say(f"{text}{rolled(roll)}.")
        return sum(face >= needs for face in roll)

    def _written_amount(self, question: str, what: str, written: str, times: int) -> int:
        if written == plays.CLADES:
            return self.unit.figures.clades * times if is_titan(self.unit) else 0
        if written == plays.ROLL:
            return self.roll * times
        if written == plays.SHIELDS:
            return sum(self.scene.unit(each).tracks.get("shields", 0) for each in self.aim.targets[:1]) * times
        count, sides, plus = amount_in(written) or (0, 0, 1)
        text = f"{self.aim.name}{f' on {self.unit.name}' if self.dice.about else ''}: {written.upper()} {what}"
        name = self.dice.name(question)
        faces = self.dice.pool(name, text, count=count * times, sides=sides, side=self.aim.side, asking=AS_A_TOTAL)
        return sum(faces) + plus * times

    def location(self) -> str:
        fixed = Hits(strength=0, cause=self.aim.name, location=self.step.location or self.aim.location)
        return locate(self.scene, self.dice, self.unit, fixed)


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


def _as_hits(blow: Blow, count: int) -> Hits:
    step = blow.step
    return Hits(
        count=count,
        strength=step.strength,
        cause=blow.aim.name,
        traits=dict.fromkeys(step.traits, 0),
        bypass=step.saves != "all",
        voids_only=step.saves == "ion only",
        arc="front" if step.location else None,  # What strikes one location comes from below or within.
        location=step.location,
    )


def _hits(blow: Blow) -> Interruptions:
    """Under a blast, each of a banner's Knights takes its own hits."""
    unit, step = blow.unit, blow.step
    models = banners.models_caught(blow.dice, unit, blow.aim.name) if step.centred else 1
    centred = blow.centred and bool(step.centred)
    count = blow.amount("hits", "hits", written=step.centred) if centred else 0
    count += blow.amount("hits", "hits", times=models - centred)
    blow.scene.say(f"{blow.aim.name}: {counted(count, 'hit')} on {unit.name}.")
    return shields.take_hits(blow.scene, blow.dice, unit.id, _as_hits(blow, count))


def _saves(blow: Blow) -> Interruptions:
    if blow.unit.tracks["shields"] and (count := blow.amount("hits", "shield saves")):
        yield from shields.make_saves(blow.scene, blow.dice, [blow.unit], _as_hits(blow, count))


def _damage(blow: Blow) -> Interruptions:
    """Hits of a stated grade, or bare Critical Damage, with no Armour roll. Either disables a weapon."""
    scene, unit, grade = blow.scene, blow.unit, _GRADES.get(blow.step.do)
    if grade and not is_titan(unit):
        for _ in range(blow.amount("hits", blow.step.do)):
            banner_damage.suffer_hit(scene, blow.dice, unit.id, grade)
        return
    count, part = blow.amount("hits", blow.step.do), blow.location()
    if part not in LOCATIONS:
        if scene.move(unit.id, f"{part}.disabled", 1):
            scene.say(f"{blow.aim.name} disables the {part_label(unit, part)}.")
        return
    for _ in range(count):
        if blow.step.do == "haywire" and at_end(blow.unit, f"{part}.critical"):
            return
        if grade and scene.cancels(unit.id, "damage", (part,)):
            continue
        fatal = (
            structure.suffer_hit(scene, unit.id, part, grade)
            if grade
            else structure.suffer_critical(scene, unit.id, part)
        )
        if fatal or unit.loss:
            yield PendingCatastrophe(unit.id, None, blow.dice)
            return


def _catastrophe(blow: Blow) -> Interruptions:
    yield PendingCatastrophe(blow.unit.id, None, blow.dice)


def _heat(blow: Blow) -> Interruptions:
    return plasma.advance(blow.scene, blow.dice, blow.unit.id, blow.amount("amount", "heat"), blow.aim.name)


def _cool(blow: Blow) -> None:
    blow.scene.move(blow.unit.id, "reactor", -blow.amount("amount", "less heat"))


def _raise_shields(blow: Blow) -> None:
    if not suffers(blow.unit, "vsg-burnout"):
        blow.scene.move(blow.unit.id, "shields", blow.amount("amount", "shield levels"))


def _heat_for_shields(blow: Blow) -> None:
    """Collapsed shields cannot be raised so."""
    titan, dice = blow.unit, blow.dice
    room = min(titan.bounds[track].high - titan.tracks[track] for track in ("reactor", "shields"))
    if not room or not titan.tracks["shields"]:
        blow.scene.say(f"{titan.name} can trade no heat for shields.")
        return
    text = f"{blow.aim.name}: how many shield levels does {titan.name} regain, for 1 heat each?"
    holes = dice.number(dice.name("amount"), text, most=room, side=titan.side)
    blow.scene.move(titan.id, "reactor", holes)
    blow.scene.move(titan.id, "shields", holes)


def _repair(blow: Blow) -> None:
    more = blow.amount("amount", "more Repair dice") if blow.step.amount else 0
    repairs.repair_roll(blow.scene, blow.dice, blow.unit.id, more_dice=more)


def _half_repair(blow: Blow) -> None:
    """With half its Servitor Clades, rounded up."""
    if activations.needs_repair(blow.unit):
        repairs.repair_roll(blow.scene, blow.dice, blow.unit.id, more_dice=-(blow.unit.figures.clades // 2))


def _mend(blow: Blow) -> None:
    track = f"{blow.step.location or blow.aim.location}.damage"
    if track in blow.unit.tracks:
        blow.scene.move(blow.unit.id, track, -blow.amount("amount", "Structure"))


def _order(blow: Blow) -> None:
    """An order that the unit cannot take leaves it with none. A failed check leaves it as it was."""
    scene, unit = blow.scene, blow.unit
    if shut_down(unit):
        return
    order = _order_meant(blow)
    if blow.step.checked and order in orders.ORDERS and not passes_order(scene, blow.dice, [unit], order):
        return
    scene.mark(unit.id, "order", None)
    able = not (banners.shaken(unit) or activations.barred_from_orders(unit))
    if able and orders.ORDERS.get(order) in orders.orders_for(unit):
        scene.say(f"{unit.name} is on {orders.ORDERS[order].label} orders.")
        orders.take_order(scene, blow.dice, unit.id, order)
    elif "order" in unit.marks:
        scene.say(f"{unit.name} loses its order.")


def _order_meant(blow: Blow) -> str:
    state, dice, aim, written = blow.scene.state, blow.dice, blow.aim, str(blow.step.order)
    if written.startswith("random"):
        text = f"{aim.name}: the Order die for {blow.unit.name}"
        order = dice.face(dice.name("order"), text, faces=tuple(orders.ORDERS), side=aim.side)
        return "none" if written.endswith(order) else order
    if written == "chosen":
        text = f"{aim.name}: which order for {blow.unit.name}?"
        return dice.choice(dice.name("order"), text, options=orders.orders_for(blow.unit), side=aim.side)
    if written == "same":
        return order_of(state.units[aim.holder or aim.targets[0]]) or "none"
    return last_order(state, blow.unit) or "none" if written == "last" else written


def _order_check(blow: Blow) -> None:
    """The unit checks again for the order that it has."""
    scene, unit, order = blow.scene, blow.unit, order_of(blow.unit)
    if order and not shut_down(unit) and not passes_order(scene, blow.dice, [unit], order):
        scene.mark(unit.id, "order", None)
        scene.say(f"{unit.name} loses its order.")
        orders.fail(scene, [unit], order)


def _rally(blow: Blow) -> None:
    """On the Command of the unit whose ability it is, or else the banner's own."""
    leader = blow.scene.unit(blow.aim.holder or blow.unit.id)
    if banners.shaken(blow.unit) and passes_command(blow.scene, blow.dice, leader):
        blow.scene.move(blow.unit.id, "shaken", -1)


def _morale_check(blow: Blow) -> None:
    if not is_titan(blow.unit):
        banner_damage.check_morale(blow.scene, blow.dice, blow.unit.id)


def _push(blow: Blow) -> Interruptions:
    """A machine spirit that takes over ends the card."""
    if not (yield from plasma.push(blow.scene, blow.dice, blow.unit.id, "more power")):
        _end_the_card(blow)


def _repair_weapon(blow: Blow) -> None:
    if blow.aim.weapon:
        blow.scene.move(blow.unit.id, f"{blow.aim.weapon}.disabled", -1)


def _detonate(blow: Blow) -> Interruptions:
    """At the highest Strength on the weapon's card."""
    weapon = blow.unit.figures.weapons.get(blow.aim.weapon or "")
    for _, strength in weapon.detonation[-1:] if weapon else ():
        yield from armour.strike(
            blow.scene, blow.dice, blow.unit.id, internal_hit(strength, "Detonation", "detonation")
        )


def _shock(blow: Blow) -> None:
    """A banner's Shutdown is to be Shaken."""
    if not is_titan(blow.unit):
        banners.shake(blow.scene, blow.unit.id)
    elif not shut_down(blow.unit):
        shocks.shut_down_for_the_round(blow.scene, blow.unit.id)


def _use_activation(blow: Blow) -> None:
    activations.activate(blow.scene, blow.unit.id)
    activations.note(blow.scene, blow.unit.id, "held")


def _lose_activation(blow: Blow) -> None:
    """Unlike one that is used, it does not pass the turn."""
    activations.note(blow.scene, blow.unit.id, "skipped")


def _act_next(blow: Blow) -> None:
    activations.note(blow.scene, None, "next", blow.unit.id)
    blow.scene.say(f"{blow.unit.name} is activated next.")


def _end_orders(blow: Blow) -> None:
    activations.note(blow.scene, None, f"failed {blow.aim.side}", blow.aim.name)


def _go_first_or_second(blow: Blow) -> None:
    state, side = blow.scene.state, blow.aim.side
    first = state.side(side if blow.step.do == "go first" else state.opponent_of(side))
    activations.make_first_player(blow.scene, first.id)
    blow.scene.say(f"{first.name} is First Player in round {state.round}.")


def _sight(blow: Blow) -> None:
    inches, unit_id = blow.amount("amount", "for sight") * conditions.INCHES_A_PIP, blow.dice.about or None
    conditions.set_sight(blow.scene, unit_id, blow.aim.id, inches)
    blow.scene.say(f'{f"{blow.unit.name} sees" if unit_id else "Units see"} {inches}".')


def _twist_dice(blow: Blow) -> None:
    even = blow.amount("amount", "for the dice") % 2 == 0
    conditions.twist_dice(blow.scene, blow.aim.name, upward=even)
    blow.scene.say(f"In this phase, {'a 1 counts as the top face' if even else 'the top face counts as a 1'}.")


def _new_objective(blow: Blow) -> None:
    """What it discards is secret, so the mark only says from when the side's objectives count."""
    scene, side = blow.scene, blow.scene.side(blow.aim.side)
    if any(each.secret and each.open_to(side.id) for each in scene.state.objectives):
        scene.mark(None, discard_mark(side.id), str(scene.state.entries + 1))
        scene.say(f"{side.name} discards its secret objectives, and takes new ones.")
    elif ROLLED in scene.state.marks:
        scene.mark(None, ROLLED, None)
        scene.say("The mission may be rolled again.")


def _end_the_phase(blow: Blow) -> Interruptions:
    scene, summary = blow.scene, blow.scene.summary
    if scene.state.phase not in (None, "end"):
        number, phase = PHASES.following(scene.state)
        yield from new_phase.enter(scene, Phase(round=number, phase=phase))
        scene.summary = f"{summary} The {PHASES.labels[phase]} phase begins."


def _end_the_card(blow: Blow) -> None:
    blow.scene.do(CardEnded(blow.aim.id))


_VERBS: dict[plays.Verb, Callable[[Blow], Interruptions | None]] = {
    "hits": _hits,
    "saves": _saves,
    "direct hits": _damage,
    "devastating hits": _damage,
    "critical hits": _damage,
    "critical damage": _damage,
    "haywire": _damage,
    "catastrophe": _catastrophe,
    "heat": _heat,
    "cool": _cool,
    "raise shields": _raise_shields,
    "collapse shields": lambda blow: collapse_shields(blow.scene, blow.unit.id),
    "heat for shields": _heat_for_shields,
    "repair": _repair,
    "half repair": _half_repair,
    "mend": _mend,
    "order": _order,
    "shock": _shock,
    "push": _push,
    "repair weapon": _repair_weapon,
    "detonate": _detonate,
    "order check": _order_check,
    "morale check": _morale_check,
    "rally": _rally,
    "use activation": _use_activation,
    "lose activation": _lose_activation,
    "act next": _act_next,
    "end orders": _end_orders,
    "go first": _go_first_or_second,
    "go second": _go_first_or_second,
    "sight": _sight,
    "twist dice": _twist_dice,
    "half scale": lambda blow: blow.scene.mark(blow.unit.id, HALF_SCALE, "yes"),
    "new objective": _new_objective,
    "end the phase": _end_the_phase,
    "say": lambda blow: None,  # Any step's text is said.
    "end the card": _end_the_card,
}
_FOR_ASSETS = ("hits", "catastrophe", "say", "end the card")
_FOR_BANNERS = (
    *("hits", "catastrophe", "order", "shock", "use activation", "lose activation", "act next"),
    *("end orders", "go second", "say", "end the card", "sight", "twist dice", "half scale"),
    *(*_GRADES, "go first", "order check", "morale check", "rally"),
)

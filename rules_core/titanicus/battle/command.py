"""Command checks, shutting down, and the ways back from Shutdown and from being Shaken."""

from rules_core.battle.boons import amounts
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import banners, modifiers, turns
from rules_core.titanicus.battle.actions import Command, Rally, Restart
from rules_core.titanicus.battle.damage import collapse_shields
from rules_core.titanicus.battle.modifiers import Modifier, Modifiers
from rules_core.titanicus.battle.reactor import OVERLOAD_STRENGTH
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.special_rules.facts import of_order
from rules_core.titanicus.battle.titan import (
    SHUTDOWN,
    Table,
    Titan,
    advanced_rule,
    check_alive,
    heat,
    shut_down,
    suffers,
)

RESTARTS_ON = 5


def passes_command(scene: Table, dice: Rolls, titan: Titan, modifier: int = 0) -> bool:
    return _check(scene, dice, titan, modifiers.to_command(titan, modifier))


def passes_order(scene: Table, dice: Rolls, units: list[Titan], order: str) -> bool:
    """A squadron takes one check, on whichever member needs least."""

    def difficulty(unit: Titan) -> tuple[bool, int]:
        return suffers(unit, "princeps-wounded"), unit.figures.command - modifiers.total(
            modifiers.to_command(unit, 0)
        ) - sum(amount for amount, _ in amounts(unit, "command", ("order", order)))

    best = min(units, key=difficulty)
    shared = (Modifier(len(units) - 1, "Squadron order"),) if units[1:] else ()
    return _check(scene, dice, best, modifiers.to_command(best, 0) + shared, of_order(scene.state, best, order))


def _check(scene: Table, dice: Rolls, unit: Titan, bonuses: Modifiers, facts: tuple[str, ...] = ()) -> bool:
    if suffers(unit, "princeps-wounded"):
        scene.say(f"{unit.name}: with its Princeps Wounded, it fails with no die.")
        return False
    if scene.cancels(unit.id, "command", facts):
        return True
    bonuses += modifiers.special(scene, unit, "command", facts)
    if any(bonus.amount < 0 for bonus in bonuses) and scene.cancels(unit.id, "command penalty", facts):
        bonuses = tuple(bonus for bonus in bonuses if bonus.amount > 0)
    needs = modifiers.on_the_die(unit.figures.command - modifiers.total(bonuses), sides=10)
    working = modifiers.explained(f"Command {unit.figures.command}+", bonuses)
    if needs > 2 and scene.cancels(unit.id, "command score", facts):
        needs, working = 2, "whatever the modifiers"
    passed = _test(scene, dice, unit, "command", f"Command check, {needs}+ ({working})", needs, sides=10, facts=facts)
    return passed or scene.cancels(unit.id, "failed command", facts)


def check_command(scene: Table, entry: Command) -> None:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} takes a Command check."
    check_alive(scene, titan)
    passed = passes_command(scene, Rolls(scene.dice, titan.id), titan, entry.modifier)
    scene.summary = f"{titan.name} {'passes' if passed else 'fails'} a Command check."


def tend_princeps(scene: Table, dice: Rolls, titan: Titan) -> None:
    wounded = suffers(titan, "princeps-wounded") and not shut_down(titan)
    if wounded and not _test(scene, dice, titan, "princeps", "the wounded Princeps stays conscious on 2+", 2):
        power_down(scene, titan.id)


def power_down(scene: Table, unit_id: str) -> None:
    scene.mark(unit_id, "order", SHUTDOWN)
    scene.say(f"{scene.unit(unit_id).name} shuts down.")
    collapse_shields(scene, unit_id)


def restart(scene: Table, entry: Restart) -> None:
    titan = scene.unit(entry.unit)
    if not shut_down(titan):
        raise Refusal("not_shut_down", f"{titan.name} is not shut down, so it needs no restart.")
    scene.summary = f"{titan.name} tries to restart."
    check_alive(scene, titan)
    if heat(titan) in OVERLOAD_STRENGTH:
        message = f"{titan.name} cannot restart with its reactor in {heat(titan)}."
        scene.forbid("too_hot", message, source=advanced_rule("Shutdown"))
    turns.note_once(scene, titan.id, "recovering", "strategy", "tried to restart")
    bonuses = modifiers.to_restart(scene, titan)
    needs = RESTARTS_ON - modifiers.total(bonuses)
    text = f"restart, {needs}+ ({modifiers.explained(f'{RESTARTS_ON}+', bonuses)})"
    if _test(scene, Rolls(scene.dice, titan.id), titan, "restart", text, needs):
        scene.mark(titan.id, "order", None)
        scene.summary = f"{titan.name} restarts."
    else:
        scene.summary = f"{titan.name} fails to restart."


def rally(scene: Table, entry: Rally) -> None:
    banner = scene.unit(entry.unit)
    if not banners.shaken(banner):
        raise Refusal("not_shaken", f"{banner.name} is not Shaken, so it has nothing to recover from.")
    scene.summary = f"{banner.name} tries to recover."
    check_alive(scene, banner)
    turns.note_once(scene, banner.id, "recovering", "strategy", "tried to recover")
    if passed := passes_command(scene, Rolls(scene.dice, banner.id), banner):
        scene.move(banner.id, "shaken", -1)
    scene.summary = f"{banner.name} {'recovers' if passed else 'stays Shaken'}."


def _test(
    scene: Table,
    dice: Rolls,
    titan: Titan,
    question: str,
    text: str,
    needs: int,
    sides: int = 6,
    facts: tuple[str, ...] = (),
) -> bool:
    again_on = scene.low_faces(titan.id, question, facts)

    def result(face: int) -> str:
        return "passed" if face >= needs else "failed"

    def label(face: int) -> str:
        return f"natural {face}" if face <= again_on else result(face)

    roll = dice.die(dice.name(question), f"{titan.name}: {text}", sides=sides, sort=label, side=titan.side)
    (roll,) = scene.reroll(titan.id, question, (roll,), dice, facts=facts, failed=lambda face: face < needs)
    scene.say(f"{titan.name}: {text}, rolls {roll}: {result(roll)}.")
    return roll >= needs

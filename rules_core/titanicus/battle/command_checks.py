"""Command checks, which orders, the machine spirit and banners all call for."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.battle.boons import amounts
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import rolled, succeeds_on
from rules_core.forms import EntryForm, Field
from rules_core.questions import Asking
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.modifiers import Modifier, Modifiers
from rules_core.titanicus.battle.special_rules.facts import of_order
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.checks import check_alive
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, suffers


class Command(Entry, frozen=True, kw_only=True, tag="command"):
    unit: str
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0


def passes_command(scene: TitanScene, dice: UnitDice, titan: Titan, modifier: int = 0) -> bool:
    return _check(scene, dice, titan, modifiers.to_command(titan, modifier))


def keeps_morale(scene: TitanScene, dice: UnitDice, banner: Titan) -> bool:
    """The check against being Shaken."""
    return _check(scene, dice, banner, modifiers.to_command(banner, 0), ("morale",))


def passes_order(scene: TitanScene, dice: UnitDice, units: list[Titan], order: str) -> bool:
    """A squadron takes one check, on whichever member needs least."""

    def difficulty(unit: Titan) -> tuple[bool, int]:
        bonuses = (*modifiers.to_command(unit, 0), *amounts(unit, "command", ("order", order)))
        return suffers(unit, "princeps-wounded"), unit.figures.command - sum(amount for amount, _ in bonuses)

    best = min(units, key=difficulty)
    shared = (Modifier(len(units) - 1, "Squadron order"),) if units[1:] else ()
    return _check(scene, dice, best, modifiers.to_command(best, 0) + shared, of_order(scene.state, best, order))


def _check(scene: TitanScene, dice: UnitDice, unit: Titan, bonuses: Modifiers, facts: tuple[str, ...] = ()) -> bool:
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
    text = f"Command check, {needs}+ ({working})"
    passed = roll_to_pass(scene, dice, unit, "command", text, needs, sides=10, facts=facts)
    return passed or scene.cancels(unit.id, "failed command", facts)


def check_command(scene: TitanScene, entry: Command) -> None:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} takes a Command check."
    check_alive(scene, titan)
    passed = passes_command(scene, UnitDice(scene.dice, titan.id), titan, entry.modifier)
    scene.summary = f"{titan.name} {'passes' if passed else 'fails'} a Command check."


def roll_to_pass(
    scene: TitanScene,
    dice: UnitDice,
    titan: Titan,
    question: str,
    text: str,
    needs: int,
    sides: int = 6,
    facts: tuple[str, ...] = (),
) -> bool:
    again_on, result = scene.low_faces(titan.id, question, facts), succeeds_on(needs)

    def label(face: int) -> str:
        return f"natural {face}" if face <= again_on else result(face)

    hints = scene.free_rerolls(titan.id, question, facts)
    asking = Asking(title="Passed or failed?", needs=needs, hints=hints, sort=result)
    roll = dice.die(
        dice.name(question), f"{titan.name}: {text}", sides=sides, sort=label, side=titan.side, asking=asking
    )
    (roll,) = scene.reroll(titan.id, question, (roll,), dice, facts=facts, failed=lambda face: face < needs)
    scene.say(f"{titan.name}: {text}{rolled(roll, result(roll))}.")
    return roll >= needs


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if not unit.loss:
        modifier = Field(name="modifier", label="Further modifier", kind="number", rare=True)
        yield EntryForm("Command check", {}, (modifier,))


COMMAND = EntryKind(Command, check_command, questions=("command",), unit_forms=_forms)

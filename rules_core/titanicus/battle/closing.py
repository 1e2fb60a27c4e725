"""What the score depends on that only the table can tell: asked as the battle ends, and offered on the result form."""

from collections.abc import Iterator
from typing import Any, Literal

from rules_core.battle import secrecy
from rules_core.battle.entries import Entry
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.state import Loss, State
from rules_core.forms import EntryForm, Field, Option
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import tertiary
from rules_core.titanicus.battle.stratagems import MOST_COUNTED
from rules_core.titanicus.battle.tertiary import CONDITION, FACTS, View, fact_mark
from rules_core.titanicus.battle.titan import Battle, Table, is_titan, titans
from rules_core.titanicus.figures import TitanFigures

QUESTIONS = frozenset((*FACTS, "marked", "pledged"))
CONDITIONS = {"compromised": "Structurally Compromised", "shut-down": "Shut down"}


class Survivor(Entry, frozen=True, kw_only=True, tag="survivor"):
    """How a Titan finished a battle whose damage was not logged. It changes the score, and no track."""

    unit: str
    condition: Literal["compromised", "shut-down"]


def note_survivor(scene: Table, entry: Survivor) -> None:
    titan = scene.unit(entry.unit)
    if not is_titan(titan):
        raise Refusal("not_a_titan", f"{titan.name} is a banner. Only a Titan’s condition is scored.")
    scene.mark(titan.id, CONDITION, entry.condition)
    scene.summary = f"{titan.name} finishes the battle {CONDITIONS[entry.condition].lower()}."


def closing_forms(state: State[Any]) -> tuple[EntryForm, ...]:
    """The same whatever the sides hold, so that the form gives no secret away."""
    return (*_survivor_forms(state), *_count_forms(state))


def _survivor_forms(state: Battle) -> Iterator[EntryForm]:
    options = (Option("", "Neither"), *(Option(value, label) for value, label in CONDITIONS.items()))
    for titan in titans(state):
        if not titan.loss:
            field = Field(name="condition", label=f"{titan.name} ({state.side(titan.side).name})", options=options)
            yield EntryForm("Survivors compromised or shut down", {"type": "survivor", "unit": titan.id}, (field,))


def _count_forms(state: Battle) -> Iterator[EntryForm]:
    for side in state.setup.sides:
        for name, fact in FACTS.items():
            field = Field(name="count", label=fact.label, kind="number", hint=f"For {fact.objective}.", rare=True)
            entry = {"type": "fact", "side": side.id, "name": name}
            yield EntryForm(f"Tertiary objectives of {side.name}", entry, (field,))


def ask_for_objectives(scene: Table, missing: MissingFacts[TitanFigures]) -> None:
    for side in missing.untyped_sides:
        for name, fact in FACTS.items():
            if fact_mark(side, name) in scene.state.marks or not secrecy.in_the_open(scene.state, side, fact.objective):
                continue
            most, text = _most(View(scene.state, side, ()), name), f"{fact.objective}. {fact.label}: how many?"
            if most and (count := missing.count(side, name, text, most=most)) is not None:
                scene.mark(None, fact_mark(side, name), str(count))
        for name, objective in (("marked", "Vengeance"), ("pledged", "Dark Pledge")):
            _ask_for_targets(scene, missing, side, name, objective)


def _most(view: View, fact: str) -> int:
    """The highest that the count could be, or 0 where it cannot change the score."""
    match fact:
        case "near-enemy-edge":
            units = (unit for unit in view.state.units.values() if unit.side == view.side)
            return sum(not unit.loss and unit.figures.scale >= 5 for unit in units)
        case "near-centre":
            return sum(not titan.loss for titan in view.own)
        case "enemies-near-centre":
            return sum(not unit.loss for unit in view.enemy_units) if view.fact("near-centre") else 0
        case "quick-kills":
            losses = tertiary.quick_kills(view)
            return 0 if any(_is_dated(view.state, loss) for loss in losses) else len(losses)
        case _:
            return MOST_COUNTED


def _is_dated(state: Battle, loss: Loss) -> bool:
    """A loss is sure of its round only if phases were logged both before it and after it."""
    return loss.phase is not None and (loss.round, loss.phase) != (state.round, state.phase)


def _ask_for_targets(scene: Table, missing: MissingFacts[TitanFigures], side: str, name: str, objective: str) -> None:
    held = secrecy.in_the_open(scene.state, side, objective)
    if not held or any(secret.targets for secret in held):
        return
    enemies = View(scene.state, side, ()).enemy_units
    if not any(map(tertiary.is_harmed, enemies)):
        return
    options = [Option(unit.id, unit.name) for unit in enemies]
    if marked := missing.units(side, name, f"{objective}: which enemies did it mark?", options=options):
        secrecy.declare(scene, side, objective, marked)

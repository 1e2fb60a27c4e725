"""What a result must say beside its losses, since experience follows victory points."""

from collections.abc import Iterator
from itertools import count, islice

from rules_core.battle.state import Side
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import name_key
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.scoring import objectives, points
from rules_core.titan_legions.battle.units import State


def closing_forms(state: State) -> tuple[EntryForm, ...]:
    missions = (form for side in state.setup.sides for form in _missions(state, side))
    return (*_formations(state), *_objectives(state), *missions)


def _formations(state: State) -> Iterator[EntryForm]:
    for card in state.survivors():
        if card.figures.titan or units.company(state, card) is not card or units.broken(state, card):
            continue
        answers = (Option("", "Unbroken"), Option(card.id, "Broken", f"{points.stake(state, card)} VP"))
        enemies = (Option(unit.id, unit.name) for unit in state.units.values() if unit.side != card.side)
        fields = (
            Field(name="unit", label=f"{card.name} ({state.side(card.side).name})", options=answers),
            Field(name="by", label=f"{card.name} was broken by", options=(Option("", "In doubt"), *enemies)),
        )
        yield EntryForm("Broken formations", {"type": "broken", "unit": card.id}, fields)


def _objectives(state: State) -> Iterator[EntryForm]:
    owners = {
        held.name: state.side(held.side).name for held in objectives.holdings(state, objectives.OBJECTIVE).values()
    }
    unnamed = (str(number) for number in count(1) if str(number) not in owners)
    sides = state.side_options()
    titans = units.unit_options(unit for unit in state.survivors() if unit.figures.titan)
    for name in (*owners, *islice(unnamed, max(0, objectives.OBJECTIVES - len(owners)))):
        unchanged = Option("", f"As logged: {owners[name]}" if name in owners else "Nobody")
        holder = Field(name="side", label=f"Objective {name} is held by", options=(unchanged, *sides))
        near = Field(name="titans", label=f"Its Titans within 15cm of objective {name}", kind="several", options=titans)
        yield EntryForm("Objectives", {"type": "capture", "name": name}, (holder, near) if titans else (holder,))


def _missions(state: State, side: Side) -> Iterator[EntryForm]:
    """Its cards that are not yet logged, and a blank for each that it drew but never entered."""
    logged = {
        name_key(held.name) for held in objectives.holdings(state, objectives.MISSION).values() if held.side == side.id
    }
    cards = {name_key(card.name): card for card in objectives.mission_cards(state, side.id)}
    titans = units.unit_options(unit for unit in state.units.values() if unit.side == side.id and unit.figures.titan)
    blanks = (name for number in count(1) if name_key(name := f"Mission {number}") not in {*logged, *cards})
    answers = (Option("", "Not achieved"), Option(side.id, "Achieved"))
    asked = [
        (card.name, Field(name="side", label=f"{side.name}: {card.name}, {card.vp} VP", options=answers))
        for key, card in cards.items()
        if key not in logged
    ]
    for name in islice(blanks, max(0, objectives.missions_drawn(state, side.id) - len({*logged, *cards}))):
        asked.append((name, Field(name="vp", label=f"{side.name}: VP from {name.lower()}", kind="number")))
    for name, achieved in asked:
        credit = Field(name="unit", label="Achieved by", options=(Option("", "In doubt"), *titans))
        yield EntryForm("Missions", {"type": "mission", "side": side.id, "name": name}, (achieved, credit))

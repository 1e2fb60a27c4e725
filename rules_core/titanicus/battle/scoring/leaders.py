"""Who leads a side, and the victory points that a leader's trait or quality gives. The figures are BSData's."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scoring import ScoreLine
from rules_core.battle.state import Unit
from rules_core.names import name_key
from rules_core.titanicus.battle.later_rules import counts_later_rules
from rules_core.titanicus.battle.scoring import tertiary
from rules_core.titanicus.battle.scoring.tertiary import TableFact, fact_mark
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, is_titan
from rules_core.titanicus.figures import TitanFigures

TRAIT_VP = 5
FOR_SURVIVING = ("Black Banner", "Noble Legacy")
FACTS = {
    "in-enemy-zone": TableFact("Paragon of Conquest", "Own Seniores’ Titans in the enemy’s deployment zone"),
    # BSData gives it Black Banner's text, down to the Legio's name, so no figure of that is trusted.
    "enduring-hatred": TableFact("Enduring Hatred", "Victory points that your copy of this trait gives"),
    "standard-taken": TableFact("Banner of the High King", "Victory points on the D3 for the enemy’s standard"),
}


class Need(NamedTuple):
    """One of `FACTS` that a side's score depends on."""

    fact: str
    most: int


def of_side(state: TitanState, side: str) -> list[Unit[Any]]:
    """As its list has them, so one who takes over under Fluid Command Structure never counts."""
    own: list[Unit[Any]] = [unit for unit in state.units.values() if unit.side == side]
    return [unit for unit in own if tertiary.is_leader(unit)]


def score(state: TitanState) -> Iterator[ScoreLine]:
    """Nothing until the end, which shows whether a side had a tertiary objective in secret."""
    for side in state.setup.sides if state.ended and counts_later_rules(state) else ():
        own = {need.fact: need.most for need in needs(state, side.id)}
        told = {fact: min(most, int(state.marks.get(fact_mark(side.id, fact), 0))) for fact, most in own.items()}
        if trait := _objective_trait(state, side.id):
            name, titan = trait
            if name in FOR_SURVIVING:
                points = TRAIT_VP * (not titan.loss and not tertiary.ends_compromised(titan))
            else:
                points = TRAIT_VP * told.get("in-enemy-zone", 0) + told.get("enduring-hatred", 0)
            yield ScoreLine(side.id, points, name)
        if standard := told.get("standard-taken"):
            yield ScoreLine(side.id, standard, FACTS["standard-taken"].objective)


def needs(state: TitanState, side: str, *, foreseen: bool = False) -> Iterator[Need]:
    """With `foreseen`, also what a loss that is not yet logged would need."""
    if not counts_later_rules(state):
        return
    if trait := _objective_trait(state, side):
        if trait[0] == FACTS["in-enemy-zone"].objective and not trait[1].loss:
            yield Need("in-enemy-zone", 1)
        elif trait[0] == FACTS["enduring-hatred"].objective:
            yield Need("enduring-hatred", 99)
    courts = (unit for unit in tertiary.SideView(state, side, ()).enemy_units if not is_titan(unit))
    if any((unit.loss or foreseen) and _has(unit, FACTS["standard-taken"].objective) for unit in courts):
        yield Need("standard-taken", 3)


def ask(scene: TitanScene, missing: MissingFacts[TitanFigures]) -> None:
    for side in missing.untyped_sides:
        for name, most in needs(scene.state, side):
            if fact_mark(side, name) in scene.state.marks:
                continue
            text = f"{FACTS[name].objective}, for {scene.side(side).name}. {FACTS[name].label}: how many?"
            if name == "standard-taken":
                count = missing.die(side, name, text, sides=most)
            else:
                count = missing.count(side, name, text, most=most)
            if count is not None:
                scene.mark(None, fact_mark(side, name), str(count))


def _objective_trait(state: TitanState, side: str) -> tuple[str, Unit[Any]] | None:
    """The trait that gives a side its tertiary objective, with its holder. It gives none to a side that has one."""
    names = (*FOR_SURVIVING, FACTS["in-enemy-zone"].objective, FACTS["enduring-hatred"].objective)
    held = ((name, unit) for unit in of_side(state, side) if is_titan(unit) for name in names if _has(unit, name))
    return None if tertiary.has_any(state, side) else next(held, None)


def _has(unit: Unit[Any], ability: str) -> bool:
    return any(name_key(each.name) == name_key(ability) for each in unit.figures.abilities)

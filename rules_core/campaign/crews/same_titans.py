"""Which units of a newly entered force are ones that the campaign already knows under other ids."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from rules_core.forces import UnitLine
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal

Answers: TypeAlias = Mapping[str, str | None]  # For a new id, the known one. None says that the unit is new.


class PossibleMatch(Struct, frozen=True):
    """`unit` might be any of `known`. If they do not share its name, it is new unless the player says so."""

    unit: UnitLine
    known: tuple[UnitLine, ...]
    namesakes: bool


class Undecided(Refusal):
    def __init__(self, doubts: Sequence[PossibleMatch]) -> None:
        unit, known = doubts[0].unit, listed(f"“{each.id}”" for each in doubts[0].known)
        cure = f"Say in “same” which of {known} its id “{unit.id}” is, or null for a new one."
        super().__init__("which_titan", f"{unit.name} might be a {unit.kind} that the campaign knows. {cure}")
        self.doubts = doubts


def recognise(
    arriving: Sequence[UnitLine], known: Sequence[UnitLine], answers: Answers
) -> tuple[dict[str, str], list[PossibleMatch]]:
    """The known id for each arriving unit that has one: by the player's word, or else by name and class."""
    free, waiting, same = {unit.id: unit for unit in known}, [], {}
    for unit in arriving:
        if unit.id not in answers:
            waiting.append(unit)
        elif (chosen := answers[unit.id]) is not None:
            if chosen not in free or free.pop(chosen).kind != unit.kind:
                raise Refusal("not_the_same", f"{unit.name} cannot be “{chosen}”. Choose another of its class.")
            same[unit.id] = chosen
    for alike in (_twins, _namesakes):
        for unit in [each for each in waiting if each.id not in same]:
            matches = [each for each in free.values() if alike(unit, each)]
            rivals = [each for each in waiting if each.id not in same and alike(unit, each)]
            if len(matches) == len(rivals) == 1:
                same[unit.id] = free.pop(matches[0].id).id
    doubts = []
    for unit in (each for each in waiting if each.id not in same and each.crewed):
        namesakes = tuple(each for each in free.values() if _namesakes(unit, each))
        if candidates := namesakes or tuple(each for each in free.values() if each.kind == unit.kind):
            doubts.append(PossibleMatch(unit, candidates, bool(namesakes)))
    return same, doubts


def _namesakes(one: UnitLine, other: UnitLine) -> bool:
    return one.kind == other.kind and (name_key(one.name) or one.name) == (name_key(other.name) or other.name)


def _twins(one: UnitLine, other: UnitLine) -> bool:
    return _namesakes(one, other) and (one.equipment, one.group) == (other.equipment, other.group)

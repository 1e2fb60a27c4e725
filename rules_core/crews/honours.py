"""The lists of battle honours."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from rules_core.crews.records import Crew, Honour, WrittenCrew
from rules_core.data_files import shipped_file
from rules_core.documents import Json
from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal

FACTIONS = ("imperial", "eldar", "ork")


@cache
def honours_of(faction: str) -> tuple[Honour, ...]:
    """Chaos Titans have no lists of their own, and use the Imperial ones."""
    if faction == "chaos":
        return honours_of("imperial")
    lists = shipped_file("rules_core.crews", "honours.toml", dict[str, tuple[Honour, ...]])
    return tuple(replace(honour, faction=faction) for honour in lists[faction])


def crew_from(crew: WrittenCrew, faction: str = "imperial") -> Crew:
    """The crew with its honours looked up. An unknown honour is refused."""
    return _looked_up(crew, honours_of(faction))


def crew_of_any_faction(crew: WrittenCrew) -> Crew:
    """For a crew whose machine is not at hand. A force that fields it checks the honours against its own lists."""
    return _looked_up(crew, [honour for faction in FACTIONS for honour in honours_of(faction)])


def _looked_up(crew: WrittenCrew, known: Sequence[Honour]) -> Crew:
    honours = tuple(honour_named(name, (*known, *crew.added)) for name in crew.honours)
    return Crew(crew.experience, honours, crew.spent, granted=crew.granted)


def unearned_honours(crew: Crew) -> Iterator[tuple[str, str]]:
    """The code and words of a fault, if the crew holds honours that nothing gave it."""
    if extra := crew.unearned:
        given = "experience and its campaigns give" if crew.granted else "experience earns"
        held = len(crew.honours)
        cause = f"its crew holds {counted(held, 'honour')}, and {crew.experience} {given} {held - extra or 'none'}."
        yield "unearned_honours", f"{cause} Remove {extra}, or correct its experience."


def honour_named(written: str, among: Sequence[Honour]) -> Honour:
    with_weapon = re.fullmatch(r"([^(]*)\(([^)]*)\)\s*", written)
    name, weapon = with_weapon.groups() if with_weapon else (written, "")
    for honour in among:
        if name_key(honour.name) == name_key(name):
            return replace(honour, weapon=weapon.strip().lower())
    names = listed(honour.name for honour in among)
    raise Refusal("unknown_honour", f"There is no battle honour “{written}”. Use {names}.")


def crews_written_in(part: object) -> Iterator[tuple[str, object]]:
    """Each unit's `id` and `crew` in a force file of any game. Unlike mustering, this reads a faulty force too."""
    return ((unit["id"], unit["crew"]) for unit in _parts_with_ids(part) if "crew" in unit)


def ids_written_in(part: object) -> Iterator[str]:
    """Every `id` in a force file, which includes those of its units."""
    return (unit["id"] for unit in _parts_with_ids(part))


def _parts_with_ids(part: object) -> Iterator[Json]:
    if isinstance(part, dict):
        if isinstance(part.get("id"), str):
            yield part
        part = list(part.values())
    if isinstance(part, list):
        for item in part:
            yield from _parts_with_ids(item)

"""The lists of battle honours."""

import re
from functools import cache
from importlib.resources import files

import msgspec

from rules_core.crews.records import Crew, CrewSheet, Honour
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal


@cache
def honours_of(faction: str) -> tuple[Honour, ...]:
    data = files("rules_core.crews").joinpath("data/honours.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, tuple[Honour, ...]])[faction]


def crew_from(sheet: CrewSheet, faction: str = "imperial") -> Crew:
    """The crew with its honours looked up. An unknown honour is refused."""
    return Crew(sheet.experience, tuple(_honour_named(name, faction) for name in sheet.honours))


def _honour_named(written: str, faction: str) -> Honour:
    with_weapon = re.fullmatch(r"([^(]*)\(([^)]*)\)\s*", written)
    name, weapon = with_weapon.groups() if with_weapon else (written, "")
    for honour in honours_of(faction):
        if name_key(honour.name) == name_key(name):
            return msgspec.structs.replace(honour, weapon=weapon.strip().lower())
    names = listed(honour.name for honour in honours_of(faction))
    raise Refusal("unknown_honour", f"There is no battle honour “{written}”. Use {names}.")

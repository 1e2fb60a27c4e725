"""Makes a catalogue from its document, and reads the one that ships in `data/`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from msgspec import Struct

from rules_core.documents import Json, convert
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.entries import Chassis, Entry, Legio, ManipleType, Wargear, WeaponCard
from rules_core.titanicus.catalogue.index import Index


class Contents(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: str
    chassis: tuple[Chassis, ...]
    weapons: tuple[WeaponCard, ...]
    maniples: tuple[ManipleType, ...]
    legios: tuple[Legio, ...]
    wargear: tuple[Wargear, ...]


class Catalogue:
    """One version of the game's cards."""

    def __init__(self, document: Json) -> None:
        contents = convert(document, Contents, "The catalogue")
        if fault := next(_broken_references(contents), None):
            raise Refusal("malformed", f"The catalogue cannot be used: {fault}. Correct the name, or add the entry.")
        self.version = contents.version
        self.chassis = Index(contents.chassis)
        self.weapons = Index(contents.weapons)
        self.maniples = Index(contents.maniples)
        self.legios = Index(contents.legios)
        self.wargear = Index(contents.wargear)


def shipped_document() -> Json:
    """All the data files as one document. Lists of the same name are joined."""
    document: Json = {}
    for file in sorted(files(__package__).joinpath("data").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for key, value in tomllib.loads(file.read_text(encoding="utf-8")).items():
                document[key] = document.get(key, []) + value if isinstance(value, list) else value
    return document


@cache
def shipped_catalogue() -> Catalogue:
    return Catalogue(shipped_document())


def _broken_references(contents: Contents) -> Iterator[str]:
    known = {
        "class": {chassis.name for chassis in contents.chassis},
        "rack": {mount.rack for chassis in contents.chassis for mount in chassis.mounts},
        "maniple": {maniple.name for maniple in contents.maniples},
        "Legio": {legio.name for legio in contents.legios} | {""},
    }
    for entry in (*contents.chassis, *contents.weapons, *contents.maniples, *contents.legios, *contents.wargear):
        known["figure"] = set(entry.__struct_fields__)
        for kind, names in {"figure": (*entry.sources, *entry.doubts), **_references(entry)}.items():
            yield from (f"{entry.name} names the unknown {kind} “{name}”" for name in names if name not in known[kind])


def _references(entry: Entry) -> dict[str, tuple[str, ...]]:
    match entry:
        case WeaponCard():
            return {"rack": entry.racks, "Legio": (entry.legio,)}
        case ManipleType():
            return {"class": entry.mandatory + entry.optional, "Legio": (entry.legio,)}
        case Wargear():
            return {"class": (*entry.classes, *entry.points_by_class), "Legio": (entry.legio,)}
        case Legio():
            return {
                "class": tuple(name for swap in entry.swaps for name in swap.bring + swap.replacing),
                "maniple": tuple(name for swap in entry.swaps for name in swap.maniples),
            }
    return {}

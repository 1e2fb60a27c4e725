"""One version of the game's cards, and the samples that ship."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from msgspec import Struct

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.references import Reference, names_at
from rules_core.data_files import shipped_file
from rules_core.documents import Json, convert, to_json
from rules_core.names import name_key
from rules_core.titanicus_ii.figures import Chart, Profile, Weapon, refuse_repeats

C = TypeVar("C", Profile, Weapon, Chart)


class Catalogue(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: str
    titans: tuple[Profile, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    charts: tuple[Chart, ...] = ()

    def __post_init__(self) -> None:
        refuse_repeats("titans", (card.name for card in self.titans))
        refuse_repeats("weapons", (card.name for card in self.weapons))
        refuse_repeats("charts", (card.name for card in self.charts))
        for titan in self.titans:
            if titan.chart and not named(self.charts, titan.chart):
                raise ValueError(f"the `chart` of {titan.name} is “{titan.chart}”, which is not among the charts")
            for mount in titan.mounts:
                if mount.weapon and not named(self.weapons, mount.weapon):
                    raise ValueError(f"the `mounts` of {titan.name} carry “{mount.weapon}”, which is not a weapon")

    def cards(self) -> tuple[CardKind, ...]:
        titans = tuple(map(to_json, self.titans))
        mounts = tuple(
            Reference(f"{facing}.mount", "mount", lambda card: names_at(card, "mounts.name"))
            for facing in ("front", "side", "rear")
        )
        return (
            CardKind(key="titans", label="Titans", shape=Profile, cards=titans, references=mounts),
            CardKind(key="weapons", label="Weapons", shape=Weapon, cards=tuple(map(to_json, self.weapons))),
            CardKind(key="charts", label="Damage charts", shape=Chart, cards=tuple(map(to_json, self.charts))),
        )


def named(cards: Sequence[C], name: str) -> C | None:
    """An exact name wins over one that differs by the word Titan or Class."""
    for ignoring in ((), ("titan", "class", "battle", "scout")):
        for card in cards:
            if name_key(card.name, ignoring) == name_key(name, ignoring):
                return card
    return None


def read_catalogue(document: Json) -> Catalogue:
    return convert(document, Catalogue, "The catalogue")


@cache
def shipped_catalogue() -> Catalogue:
    return shipped_file("rules_core.titanicus_ii.catalogue", "cards.toml", Catalogue)

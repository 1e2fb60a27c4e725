"""Makes a catalogue from its document, and reads the one that ships in `data/`."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Generic, TypeVar

from msgspec import Struct, json

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.references import Reference, names_at
from rules_core.data_files import shipped_folder
from rules_core.documents import Json, convert
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.catalogue.cards import AllyList, ArmyCard, Datacard, MissionCard, WeaponCard

E = TypeVar("E", ArmyCard, Datacard, WeaponCard, MissionCard, AllyList)

_NOISE = ("titan", "titans", "battle", "scout", "emperor", "class", "imperial", "ork", "eldar", "da", "the")
_KINDS: tuple[tuple[str, str, type[Struct]], ...] = (
    ("cards", "Army cards", ArmyCard),
    ("datacards", "Datacards", Datacard),
    ("weapons", "Weapons", WeaponCard),
    ("missions", "Mission cards", MissionCard),
    ("armies", "Armies and allies", AllyList),
)


class _Document(Struct, forbid_unknown_fields=True):
    version: str
    cards: tuple[Json, ...] = ()
    datacards: tuple[Json, ...] = ()
    weapons: tuple[Json, ...] = ()
    missions: tuple[Json, ...] = ()
    armies: tuple[Json, ...] = ()


class Shelf(Generic[E]):
    """Cards of one kind, found by name as people write it."""

    def __init__(self, documents: Iterable[Json], shape: type[E]) -> None:
        self._exact: dict[str, E] = {}
        self._loose: dict[str, E] = {}
        for document in documents:
            card: E = convert(document, shape, f"The card “{document.get('name', '')}”")
            if self._exact.setdefault(name_key(card.name), card) is not card:
                raise Refusal("malformed", f"Two cards have the `name` “{card.name}”. Rename one.")
            for name in (card.name, *getattr(card, "aliases", ())):
                self._loose.setdefault(name_key(name, _NOISE) or name_key(name), card)
        self.all: tuple[E, ...] = tuple(self._exact.values())
        self.offered: tuple[E, ...] = tuple(card for card in self.all if not card.retired)

    def find(self, name: str) -> E | None:
        return self._exact.get(name_key(name)) or self._loose.get(name_key(name, _NOISE))

    def cure(self, name: str) -> str:
        """What to do about a name that is not found."""
        near = get_close_matches(name_key(name), self._exact, n=1)
        return f"Did you mean {self._exact[near[0]].name}?" if near else "Add it in the card editor."


class Catalogue:
    """One version of the game's cards."""

    def __init__(self, document: Json) -> None:
        contents = convert(document, _Document, "The catalogue")
        self._document = json.encode(contents)
        self.cards = Shelf(contents.cards, ArmyCard)
        self.datacards = Shelf(contents.datacards, Datacard)
        self.weapons = Shelf(contents.weapons, WeaponCard)
        self.missions = Shelf(contents.missions, MissionCard)
        self.armies = Shelf(contents.armies, AllyList)
        for card in self.cards.all:
            self.datacards_of(card)
            self.other_stands_of(card)
        for datacard in self.datacards.all:
            self.fixed_weapons(datacard)
        for weapon in self.weapons.all:
            for field in ("only_for", "not_for"):
                for name in getattr(weapon, field):
                    _needed(self.datacards, name, weapon.name, field)

    def datacards_of(self, card: ArmyCard) -> list[Datacard]:
        found = [_needed(self.datacards, name, card.name, "datacards") for name in card.datacards]
        if len(found) > 1 and not all(datacard.titan for datacard in found):
            cause = f"The card “{card.name}” has several `datacards`, and not all are Titans"
            raise Refusal("malformed", f"{cause}. Give a formation one, and count its `models`.")
        return found

    def other_stands_of(self, card: ArmyCard) -> list[tuple[Datacard, int]]:
        """Each with how many there are."""
        found = [
            (_needed(self.datacards, one.datacard, card.name, "other_stands"), one.models) for one in card.other_stands
        ]
        if any(datacard.titan for datacard, _ in found):
            raise Refusal("malformed", f"The card “{card.name}” has a Titan in `other_stands`. Give it its own card.")
        return found

    def fixed_weapons(self, datacard: Datacard) -> dict[str, WeaponCard]:
        fixed = (mount for mount in datacard.mounts if mount.fixed)
        return {mount.id: _needed(self.weapons, mount.fixed, datacard.name, "mounts") for mount in fixed}

    def kinds(self) -> tuple[CardKind, ...]:
        """A fresh copy of the document, kind by kind."""
        document = json.decode(self._document)
        return tuple(
            CardKind(
                key=key,
                label=label,
                shape=shape,
                cards=tuple(document[key]),
                references=_WITHIN_A_DATACARD if shape is Datacard else (),
                price=_price_with_weapons if shape is ArmyCard else None,
            )
            for key, label, shape in _KINDS
        )


def _price_with_weapons(card: ArmyCard) -> str:
    return f"{card.points:,} points + weapons" if card.plus_weapons else ""


def _locations(card: Json) -> list[str]:
    return names_at(card, "locations.name")


def _mounts(card: Json) -> list[str]:
    return names_at(card, "mounts.id")


def _table_users(card: Json) -> list[str]:
    """All that may roll on a table. Where a card lists no locations, its players may name any."""
    if not _locations(card):
        return names_at(card, "tables.name")
    fields = ("locations.name", "locations.table", "mounts.id", "chart.front.location", "chart.rear.location")
    return [*names_at(card, *fields), "weapon", "force-field"]


_WITHIN_A_DATACARD = (
    Reference("tables.name", "location to use a table called", _table_users),
    Reference("locations.table", "damage table", lambda card: names_at(card, "tables.name")),
    *(
        Reference(field, "location", _locations)
        for field in ("grids.squares", "tables.rows.then", "fire_table.rows.then")
    ),
    *(Reference(f"chart.{facing}.mounts", "mount", _mounts, may_be_new=True) for facing in ("front", "rear")),
)


def _needed(shelf: Shelf[E], name: str, owner: str, field: str) -> E:
    if card := shelf.find(name):
        return card
    cause = f"The card “{owner}” has “{name}” in `{field}`, which the catalogue lacks"
    raise Refusal("malformed", f"{cause}. {shelf.cure(name)}")


@cache
def shipped_catalogue() -> Catalogue:
    return Catalogue(shipped_folder("rules_core.titan_legions.catalogue"))

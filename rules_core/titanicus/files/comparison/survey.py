"""Works out what each of their entries is: which of our cards it stands for, and which units are offered it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules_core.catalogue.game_data import DataFile, Links, Node, Profile
from rules_core.names import name_key
from rules_core.titanicus.catalogue.cards import CatalogueCard, Chassis, Omission, Stratagem, Wargear, WeaponCard
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.knight_cards import BannerType, KnightWeapon
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.community import points_in

C = TypeVar("C", WeaponCard, Wargear, Stratagem)

_STRATAGEM_POINTS = "efbf-52f7-fd08-f329"


@dataclass(frozen=True)
class Item:
    """An entry, or a link that sets its own price for one."""

    file: str
    node: Node
    entry_id: str
    name: str
    profiles: tuple[Profile, ...]
    text: str = ""  # Of an entry's rules.

    @property
    def points(self) -> int:
        return points_in(self.node.costs) or 0

    @property
    def stratagem_points(self) -> int:
        return round(self.node.costs.get(_STRATAGEM_POINTS, 0))

    @property
    def points_by_category(self) -> dict[str, int]:
        prices = ((each.category, points_in({each.field: each.value})) for each in self.node.overrides)
        return {category: points for category, points in prices if points is not None}

    def profile(self, kind: str) -> Profile | None:
        return next((profile for profile in self.profiles if profile.kind == kind), None)


class Survey:
    def __init__(self, files: Sequence[DataFile], catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.items: list[Item] = []
        self.broken_links = 0
        self.offered_to: dict[str, dict[str, CatalogueCard]] = defaultdict(dict)  # Our units, by their node's id.
        self.titans: dict[str, Node] = {}  # Their entry for each of our classes, and for those that we leave out.
        self.knights: set[str] = set()
        self.categories: dict[str, set[str]] = defaultdict(set)  # Our classes, by their category's id.
        self.repriced: dict[str, bool] = {}  # By entry: every link to it sets a price of its own.
        self._units = (catalogue.chassis, catalogue.legends, catalogue.omissions, catalogue.banners)
        kinds = (*self._units, catalogue.weapons, catalogue.knight_weapons, catalogue.wargear, catalogue.stratagems)
        self.cards: list[CatalogueCard] = [card for kind in kinds for card in kind]
        self._by_id = {roster_id: card for card in self.cards for roster_id in card.roster_ids}
        weapons = (card for card in self.cards if isinstance(card, WeaponCard | KnightWeapon))
        self.traits = sorted({trait.name for weapon in weapons for trait in weapon.traits})
        for file in files:
            links = Links(file, files)
            for node in (node for top in file.nodes for node in top.walk()):
                self._note(file.name, node, links)
        self._priced = {(item.file, untagged(item.name)) for item in self.items if item.points}
        for item in self.items:
            self._note_stray_knight(item)

    def card(self, item: Item) -> CatalogueCard | None:
        """By id, else by name among the cards of its sort."""
        if found := self._by_id.get(item.entry_id):
            return found
        units = list(self.offered_to[item.node.id].values())
        if item.stratagem_points:
            return _of_legio(item.name, self.catalogue.stratagems.all_named(item.name))
        if item.profile("engine"):
            return next((found for kind in self._units if (found := kind.named(item.name))), None)
        if any(isinstance(unit, BannerType) for unit in units):
            return self.catalogue.knight_weapons.named(item.name)
        if item.profile("weapon"):
            return self._weapon(item.name, units) or self._upgrade(item.name)
        # A custom Legio picks its wargear through free entries, named as the priced ones are.
        picker = not item.points and (item.file, untagged(item.name)) in self._priced
        return None if picker else self._upgrade(item.name)

    def _weapon(self, name: str, units: Sequence[CatalogueCard]) -> WeaponCard | None:
        """Several racks have a weapon of the same name, so the Titans that are offered it decide."""
        racks = {mount.rack for unit in units if isinstance(unit, Chassis) for mount in unit.mounts}
        cards = [card for card in self.catalogue.weapons.all_named(name) if not units or racks & set(card.racks)]
        return _of_legio(name, cards)

    def _upgrade(self, name: str) -> CatalogueCard | None:
        return _of_legio(name, self.catalogue.wargear.all_named(name)) or self.catalogue.knight_weapons.named(name)

    def _note(self, file: str, node: Node, links: Links) -> None:
        if node.kind == "entry":
            item = Item(file, node, node.id, node.name, links.profiles(node), links.text(node))
            self.items.append(item)
            if item.profile("engine") and (unit := self.card(item)):
                self._note_unit(node, unit, links)
        elif node.kind == "link":
            if (target := links.target(node)) is None:
                self.broken_links += 1
                return
            item = Item(file, node, target.id, target.name, links.profiles(target))
            priced = any(node.costs.values()) or bool(item.points_by_category)
            self.repriced[target.id] = priced and self.repriced.get(target.id, True)
            if priced:
                self.items.append(item)

    def _note_unit(self, node: Node, unit: CatalogueCard, links: Links) -> None:
        for option in _options(node, links):
            self.offered_to[option.id][unit.name] = unit
        for category in node.categories:
            self.categories[category].add(unit.name)
        if isinstance(unit, Chassis | Omission):
            self.titans[unit.name] = node
        if isinstance(unit, BannerType):
            members = (links.target(child) or child for child in node.children)
            self.knights.update(member.id for member in members if {"Knight", "Stalker"} & set(member.name.split()))

    def _note_stray_knight(self, item: Item) -> None:
        """A priced Knight that no banner in these files offers."""
        if not item.points or item.profiles or self.offered_to[item.node.id]:
            return
        if banner := self.catalogue.banners.named(item.name) or self.catalogue.banners.named(f"{item.name}s Banner"):
            self.knights.add(item.entry_id)
            for node in item.node.walk():
                self.offered_to[node.id][banner.name] = banner


def _options(unit: Node, links: Links) -> Iterator[Node]:
    """All that can be picked under a unit. Links may form a loop."""
    seen = {unit.id}
    waiting = list(unit.children)
    while waiting:
        node = waiting.pop()
        if node.id not in seen:
            seen.add(node.id)
            yield node
            waiting += filter(None, (*node.children, links.target(node)))


def _of_legio(name: str, cards: Sequence[C]) -> C | None:
    """Of cards that share a name, the one for the Legio in its tag, as `=Audax= Ursus Claw`."""
    tag = name_key(name.split("=")[1]) if name.count("=") > 1 else ""
    return next((card for card in cards if name_key(card.legio) == tag), cards[0] if cards and not tag else None)

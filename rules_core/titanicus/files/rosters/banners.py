"""Fills a banner with the Knights under its selection."""

import re
from collections import Counter

from rules_core.names import name_key
from rules_core.refusal import Unreadable
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.knight_cards import BannerType, KnightWeapon
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.notices import Notices
from rules_core.titanicus.forces.force_file import BannerListing, KnightListing

_MOST = 50
_SUFFIX = re.compile(r"(, (Baronial Court|Warrior Born|Standard Bearer))+$", re.IGNORECASE)
_KNIGHT = re.compile(r"\b(lord|scion)\b|\bstalker$", re.IGNORECASE)
_LEADER = re.compile(r"\blord\b", re.IGNORECASE)


def banner_type(selection: Selection, catalogue: Catalogue) -> BannerType | None:
    name = _SUFFIX.sub("", selection.name)
    if kind := catalogue.banners.in_roster(selection.entry_id, name):
        return kind
    words = [word for word in name.casefold().split() if word != "mechanicum"]  # The data once had it.
    if words[:1] != ["lance"] or words[-1] != "banner":
        return None
    # A Lance's banners add their pattern to their type: "Lance Questoris Styrix Double Volkite Banner".
    beginnings = (" ".join(words[1:end]) for end in range(min(len(words), 4), 1, -1))
    return next(filter(None, map(catalogue.banners.named, beginnings)), None)


class Ranks:
    def __init__(self, banner: BannerListing, kind: BannerType, catalogue: Catalogue, notices: Notices) -> None:
        self.banner = banner
        self.kind = kind
        self.catalogue = catalogue
        self.notices = notices
        self.arms = {name for pattern in kind.patterns for name in pattern.weapons}

    def fill(self, selection: Selection) -> None:
        for child in sorted(selection.children, key=lambda child: not self._leads(child)):
            if _KNIGHT.search(_SUFFIX.sub("", child.name)) and not community.is_high_scion(child):
                for copy in range(self._bounded(max(1, child.number // selection.number), self.banner.knights)):
                    self.banner.knights.append(self._knight(child, copy))
            elif not self.take_rank(child) and not community.is_marker(child):
                self.notices.unknown(child, self.banner)

    def take_rank(self, selection: Selection) -> bool:
        """Whether the selection gives the banner's leader a rank or a Knightly quality."""
        if community.is_high_scion(selection):
            self.banner.high_scion = True
        elif name_key(selection.name) == "seneschal":
            self.banner.seneschal = True
        elif self.banner.seneschal and not self.banner.quality and (quality := self._quality(selection)):
            self.banner.quality = self.notices.shortened(quality)
        else:
            return False
        for child in selection.children:
            if not self.take_rank(child):
                self.notices.unknown(child, self.banner)
        return True

    def _quality(self, selection: Selection) -> str | None:
        written = community.rolled_for(selection) or selection.name
        known = [name for house in self.catalogue.houses for name in house.qualities]
        known += [card.name for card in self.catalogue.qualities]
        return next((name for name in known if name_key(name) == name_key(written)), community.rolled_for(selection))

    def _leads(self, selection: Selection) -> bool:
        return bool(_LEADER.search(selection.name)) or name_key(self.kind.leader) in name_key(selection.name)

    def _knight(self, selection: Selection, copy: int) -> KnightListing:
        knight = KnightListing()
        self._equip(knight, selection, selection.number, copy)
        for pattern in self.kind.patterns:
            if Counter(pattern.weapons) == Counter(knight.weapons):
                return KnightListing(pattern=pattern.name, upgrades=knight.upgrades)
        return knight

    def _equip(self, knight: KnightListing, parent: Selection, knights: int, copy: int) -> None:
        """A number is a total for that many `knights`, of whom this is one `copy`. The first get any remainder."""
        for child in parent.children:
            if community.is_marker(child) or self.take_rank(child):
                continue
            number = child.number // knights + (copy % knights < child.number % knights)
            card, hull = self._weapon(child), self._hull(child)
            # A hull holds its weapons, and one "Storm Laser Array" holds another.
            if hull or any(map(self._weapon, child.children)):
                if number:
                    knight.pattern = hull or knight.pattern
                    self._equip(knight, child, min(child.number, knights), copy)
            elif card and not card.points and card.name not in (*self.arms, *self.kind.upgrades):
                cause = f"a {self.kind.name} has no {card.name} here, so that free weapon is left out."
                if not copy:
                    self.notices.add("weapon_left_out", f"{cause} Check its card.", self.banner)
            elif card:
                items = knight.weapons if card.name in self.arms else knight.upgrades
                items.extend([card.name] * self._bounded(number, items))
                self._equip(knight, child, knights, copy)
            elif not copy:
                self.notices.unknown(child, self.banner)

    def _hull(self, selection: Selection) -> str | None:
        """The pattern that a line names, as "Cerastus Knight Lancer" and "Two Lightning Locks" do."""
        written = selection.name.casefold()
        for pattern in self.kind.patterns:
            arms = f"two {pattern.weapons[0]}s" if len(set(pattern.weapons)) == 1 else " and ".join(pattern.weapons)
            if written == arms.casefold() or written.endswith(f" knight {pattern.name.casefold()}"):
                return pattern.name
        return None

    def _weapon(self, selection: Selection) -> KnightWeapon | None:
        cards = self.catalogue.knight_weapons
        # An Armiger's Meltagun is another card than a Questoris's.
        own = (cards.named(name) for name in self.kind.upgrades if name.casefold().endswith(selection.name.casefold()))
        return next(own, None) or cards.in_roster(selection.entry_id, selection.name)

    def _bounded(self, number: int, earlier: list[str] | list[KnightListing]) -> int:
        if number + len(earlier) > _MOST:
            cause = f"{self.banner.name} has more than {_MOST} Knights, or items on one."
            raise Unreadable("too_large", f"{cause} Check the numbers in the roster.")
        return number

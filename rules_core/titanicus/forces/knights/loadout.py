"""Works out how a Knight is armed from a pattern's name, a list of weapons, or both."""

from collections import Counter
from collections.abc import Iterable

from rules_core.names import listed, name_key
from rules_core.spelling import nearest
from rules_core.titanicus.catalogue.index import Index
from rules_core.titanicus.catalogue.knight_cards import BannerType, KnightWeapon, Pattern
from rules_core.titanicus.forces.battlegroup import Banner, Scion

_CLASS_WORDS = ("questoris", "cerastus", "acastus", "armiger", "moirax", "knight")


def patterns_named(kind: BannerType, written: str) -> list[Pattern]:
    key = name_key(written, _CLASS_WORDS)
    return [each for each in kind.patterns if key in (name_key(n, _CLASS_WORDS) for n in (each.name, *each.aliases))]


def cards_named(names: Iterable[str], weapons: Index[KnightWeapon]) -> list[KnightWeapon]:
    """The cards that another card refers to by their exact names."""
    return [card for name in names for card in weapons.all_named(name) if card.name == name]


def arm_knight(knight: Scion, banner: Banner, kind: BannerType, weapons: Index[KnightWeapon]) -> None:
    listing, who = knight.listing, f"{banner.name}, {knight.title}"
    arms = {name for pattern in kind.patterns for name in pattern.weapons}
    own = arms.union(kind.upgrades)
    named: list[Pattern] = []
    understood = True
    for written in filter(str.strip, (listing.pattern or "", *listing.weapons, *listing.upgrades)):
        cards = weapons.all_named(written)
        card = next((card for card in cards if card.name in own or card.court_only), None)
        if card:
            (knight.arms if card.name in arms else knight.upgrades).append(card)
        elif patterns := patterns_named(kind, written):
            named = patterns
        elif cards:
            knight.upgrades.append(cards[0])
            banner.fault("wrong_weapon", f"{who}: {cards[0].name} is not for the {kind.name}. Remove it.")
        else:
            understood = False
            guess = nearest(written, [*(pattern.name for pattern in kind.patterns), *sorted(own)])
            cure = f"Did you mean {guess}?" if guess else "Check the spelling, or remove it."
            banner.fault("unknown_weapon", f"{who}: the catalogue has no Knight weapon or pattern “{written}”. {cure}")
    knight.pattern = _pattern(Counter(card.name for card in knight.arms), kind, named)
    if knight.pattern:
        knight.arms = cards_named(knight.pattern.weapons, weapons)
    elif understood:
        cure = f"Choose {listed(pattern.name for pattern in kind.patterns)}."
        if carried := listed((card.name for card in knight.arms), "and"):
            banner.fault("bad_arms", f"{who}: {carried} is not a whole, allowed set of arms. {cure}")
        elif not any(fault.code == "empty_mount" for fault in banner.faults):
            banner.fault("empty_mount", f"{banner.name} is not fully armed, and every Knight must be. {cure}")


def _pattern(carried: Counter[str], kind: BannerType, named: list[Pattern]) -> Pattern | None:
    """The pattern that fits what is listed. A list may omit weapons if only one pattern fits the rest."""
    fitting = [pattern for pattern in named or kind.patterns if carried <= Counter(pattern.weapons)]
    exact = [pattern for pattern in fitting if carried == Counter(pattern.weapons)]
    return next(iter(exact or (fitting if named or len(fitting) == 1 else ())), None)

"""What a run of words can be: a card under any of its names, or one of the words that lists are made of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from rules_core.names import name_key
from rules_core.spelling import misspelt
from rules_core.titanicus.catalogue.cards import ALLEGIANCES, Chassis
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.lists.other_names import EPITHETS, FORMER_SPELLINGS, OTHER_NAMES

_WORD = re.compile(r"[^\W_]+")
_LIST_WORDS = {
    "total": "total, total points, points total, grand total, total cost, total army points, army total",
    "limit": "limit, points limit, point limit, game size",
    "force": "battlegroup, household, adeptus titanicus, titanicus, at18, knight household",
    "lance": "lance",
    "court": "baronial court, warrior elite",
    "apart": "reinforcement, reinforced by, support, auxiliary, auxiliaries, allies, support titan, titan of legend, "
    "freeblade, retainer, knight support, support banner, auxiliary titan",
    "stratagems": "stratagem, stratagem hand, strat, legio specific stratagem",
    "section": "titan, knight, banner, knight banner, maniple, unit, configuration, allegiance, house, knight house, "
    "uncategorised, uncategorized, no force org slot, legio specific wargear",
    "legio label": "titan legion, legio, legion",
    "crusade": "crusade legio, custom legio",
    "seniores": "princeps seniores, seniores, princeps, princeps senioris, senioris, princeps senior, senior, ps",
    "rank": "high scion, seneschal",
    "right": "right, right arm, r, ra",
    "both arms": "both arms, each arm",
    "of one": "on one, for one",
    "same": "same, same again, same as above, as above, ditto",
    "copy": "one with, other with, another with, first with, second with, third with, one has, other has",
    "joint": "and, with, plus, w, on",
    "each": "each, ea, apiece",
    "label": "selection, weapon, wargear, gear, upgrade, loadout, equipment, arm, left, carapace, shoulder, trait, "
    "class, type, chassis, notes, "
    "personal trait, mutation, battle level, faction, faction keyword, squadron, warrior born, "
    "standard bearer, custom, points, pts, cost, knightly quality, quality, list, army, force, roster, l, la, c, top",
    "filler": "a, an, the, both, all, armed, equipped, carrying, has, have, is, are, of, in, as, its, it, i, im, am, "
    "my, take, taking, running, bringing, led by, also, another, then, for, from, at, mounted, yes, "
    "of them, mechanicum, free, included",
}
_COUNTS = {"one": 1, "single": 1, "two": 2, "twin": 2, "double": 2, "dual": 2, "pair": 2, "three": 3, "triple": 3}
_COUNTS |= {"four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_TITAN_ENDINGS = ("", "titan", "battle titan", "scout titan", "heavy battle titan", "class", "class titan", "squadron")
_MANIPLE_SORTS = ("", "light", "battle", "battleline", "battleforce")
_COMPOUNDS = re.compile(r"(mega|blast|chain|battle)(?=bolter|gun|fist|sword|cannon)")
# These say too little to stand for a weapon.
_COMMON = frozenset(
    _WORD.findall("gun cannon titan reaver knight with pattern class array rack support paired twin weapon node only")
)


class Meaning(NamedTuple):
    kind: str
    name: str = ""  # As the importer knows it.
    card: Any = None


def stem(word: str) -> str:
    """A word without its case, accents, punctuation or plural."""
    key = name_key(word)
    key = FORMER_SPELLINGS.get(key, key)
    return key.removesuffix("s") if len(key) > 2 else key


def key_of(name: str) -> str:
    return "".join(map(stem, name.split()))


Table = dict[str, Meaning]


class Lexicon:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.general = _table(_general(catalogue))
        self._of_units: dict[tuple[str, bool], Table] = {}
        self.weapon_words = {stem(word) for card in catalogue.weapons for word in _WORD.findall(card.name)} - {"with"}
        self.card_names = sorted({meaning.name for meaning in self.general.values() if meaning.card})

    def respelt(self, written: str, *, legio: str) -> Meaning | None:
        """The Legio's own card that is a few letters from a name which no card has."""
        if key_of(written) in self.general:
            return None
        cards = (*self.catalogue.wargear, *self.catalogue.stratagems)
        name = misspelt(written, (card.name for card in cards if name_key(card.legio) == name_key(legio)))
        return self.general[key_of(name)] if name else None

    def tables(self, unit: Chassis | BannerType | None, *, exact: bool = False) -> tuple[Table, ...]:
        """Where to look words up, after a unit of this class. An `exact` name is never short for another."""
        if unit is None:
            return (self.general,)
        if (unit.name, exact) not in self._of_units:
            own = _of_titan(unit, self.catalogue) if isinstance(unit, Chassis) else _of_banner(unit, self.catalogue)
            meanings = list(own)
            weapons = {meaning.name: meaning for _, meaning in meanings if "weapon" in meaning.kind}.values()
            short = {} if exact else _short_names(weapons)
            # "Volcano Cannon" is a card, but on a Warlord it is short for another.
            free = {k: m for k, m in short.items() if k not in self.general or "weapon" in self.general[k].kind}
            self._of_units[unit.name, exact] = free | _table(meanings)
        return self._of_units[unit.name, exact], self.general


@lru_cache(maxsize=4)
def lexicon_of(catalogue: Catalogue) -> Lexicon:
    return Lexicon(catalogue)


def _table(meanings: Iterable[tuple[str, Meaning]]) -> Table:
    """The first meaning of a name stands."""
    table: Table = {}
    for name, meaning in meanings:
        table.setdefault(key_of(name), meaning)
    return table


def _cards(kind: str, cards: Iterable[Any], *forms: str) -> Iterator[tuple[str, Meaning]]:
    """Each form, such as "Legio {}", is a way to write a card's name. The importer is given the first."""
    for card in cards:
        meaning = Meaning(kind, (forms or ("{}",))[0].format(card.name), card)
        others = (other for other, name in OTHER_NAMES.items() if name == card.name)
        for name in (card.name, *card.aliases, *others):
            for form in forms or ("{}",):
                yield form.format(name), meaning
            if "weapon" in kind:
                yield name.replace(" Titan ", " "), meaning


def _general(catalogue: Catalogue) -> Iterator[tuple[str, Meaning]]:
    for kind, phrases in _LIST_WORDS.items():
        yield from ((phrase, Meaning(kind, phrase)) for phrase in phrases.split(", "))
    yield from ((word, Meaning("count", str(number))) for word, number in _COUNTS.items())
    yield from ((word, Meaning("ordinal", str(number))) for number, word in enumerate(_ORDINALS, 1))
    yield from ((word, Meaning("marker", "Corrupt Titan")) for word in ("corrupt", "corrupted", "corrupted titan"))
    yield from ((side, Meaning("setting", side)) for side in ALLEGIANCES)
    yield from ((name, Meaning("marker", name)) for name in community.MARKERS)
    yield from _cards("titan", catalogue.chassis, *(f"{{}} {ending}".strip() for ending in _TITAN_ENDINGS))
    for old, new in product(catalogue.chassis, repeat=2):
        for ending in ("", " Titan"):
            yield f"{old.name} replacement {new.name}{ending}", Meaning("titan", new.name, new)

    for name, legend in _cards("titan", catalogue.legends):
        yield name, legend._replace(card=catalogue.chassis.named(legend.card.chassis))
    yield from _cards("banner", catalogue.banners, "{}", "{} Banner", "{} Knight", "Knight {}", "{} Support Banner")
    endings = [f"{{}} {sort} {word}" for word in ("Maniple", "") for sort in _MANIPLE_SORTS]
    yield from _cards("maniple", catalogue.maniples, "{} Maniple", "Maniple {}", *endings)
    yield from _cards("legio", catalogue.legios, "Legio {}", "{}", "Legion {}")
    yield from _cards("setting", catalogue.levels, "1. {}", "{}")
    yield from _cards("setting", (*catalogue.households, *catalogue.houses))
    yield from _cards("stratagem", catalogue.stratagems)
    yield from _cards("weapon", catalogue.weapons)
    yield from _cards("wargear", catalogue.wargear)
    yield from _cards("trait", catalogue.personal_traits)
    yield from _cards("pick", catalogue.legio_traits)
    for trait in catalogue.legio_traits:
        yield (name := trait.name.partition(" (")[0]), Meaning("pick", name)
    yield from _cards("knight weapon", catalogue.knight_weapons)
    yield from _cards("quality", catalogue.qualities)
    for epithet, name in EPITHETS.items():
        if legio := catalogue.legios.named(name):
            yield epithet, Meaning("epithet", f"Legio {name}", legio)
    for banner in catalogue.banners:  # "3 Knights Errant" says which banner they are in.
        for pattern in (pattern for pattern in banner.patterns if pattern.name.isalpha()):
            meaning = Meaning("pattern", f"{banner.name} Knight {pattern.name}", banner)
            yield from ((name, meaning) for name in (pattern.name, f"Knight {pattern.name}", f"{pattern.name} Knight"))


def _of_titan(chassis: Chassis, catalogue: Catalogue) -> Iterator[tuple[str, Meaning]]:
    racks = {mount.rack for mount in chassis.mounts}
    yield from _cards("weapon", (card for card in catalogue.weapons if racks.intersection(card.racks)))
    yield from _cards("trait", catalogue.personal_traits)


def _of_banner(banner: BannerType, catalogue: Catalogue) -> Iterator[tuple[str, Meaning]]:
    own = {*banner.upgrades, *(name for pattern in banner.patterns for name in pattern.weapons)}
    yield from _cards("knight weapon", (card for card in catalogue.knight_weapons if card.name in own))
    names = {name.removesuffix(" Banner") for name in (banner.name, *banner.aliases)}
    families = ["", "Knight", "Lance", *sorted(names), *(f"{name} Knight" for name in sorted(names))]
    ranks = (banner.leader, banner.follower, "Lord Scion", "Scion Martial", "Scion", "Lord")
    hulls = {pattern.name: f"{banner.name} Knight {pattern.name}" for pattern in banner.patterns}
    for family, rank in product(families, ranks):
        yield f"{family} {rank}", Meaning("knight", rank)
        yield f"{rank} {family}", Meaning("knight", rank)
        for name in names:  # "Questoris Knight Lord Styrix"
            yield f"{banner.name.split()[0]} Knight {rank} {name}", Meaning("knight", rank)
        for name, hull in hulls.items():
            yield f"{family} {name} {rank}", Meaning("knight", rank, hull)
    for pattern in banner.patterns:
        meaning = Meaning("pattern", hulls[pattern.name], banner)
        yield " and ".join(pattern.weapons) or pattern.name, meaning
        if key_of(pattern.name) not in map(key_of, names):
            yield from ((f"{family} {pattern.name}", meaning) for family in families)
    yield from _cards("quality", catalogue.qualities)


def _short_names(weapons: Iterable[Meaning]) -> Table:
    """Initials, and some of a name's words with the first perhaps cut short, where only one weapon answers to them."""
    claims: dict[str, dict[str, Meaning]] = defaultdict(dict)
    words_of: dict[str, set[str]] = {}
    for name, weapon in ((name, each) for each in weapons for name in (each.name, *each.card.aliases)):
        words = [stem(word) for word in _WORD.findall(_COMPOUNDS.sub(r"\1 ", name.lower()))][:7]
        words_of.setdefault(weapon.name, set(words))
        keys = ["".join(word[:1] for word in words)] if len(words) > 2 else []
        for size in range(1, len(words) + 1):
            for first, *rest in combinations(words, size):
                if not _COMMON.issuperset((first, *rest)) and "with" not in (first, (first, *rest)[-1]):
                    starts = {first, *([] if first in _COMMON else (first[:3], first[:4], first[:5]))}
                    starts |= {"twin"} if first == "paired" else set()
                    keys += [stem(start) + "".join(rest) for start in starts]
        for key in keys:
            claims[key][weapon.name] = weapon
    table = {}
    for key, rivals in claims.items():
        # "Melta" is the Melta Cannon, and not the Melta Cannon with Toxin Nodes.
        plain = [name for name in rivals if not any(words_of[other] < words_of[name] for other in rivals)]
        if len(plain) == 1:
            table[key] = rivals[plain[0]]
    return table

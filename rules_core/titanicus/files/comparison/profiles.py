"""Sets each figure of their profiles beside our card's, in one notation, so that only real differences remain."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules_core.catalogue.game_data import Profile
from rules_core.names import name_key
from rules_core.titanicus.catalogue.cards import Chassis
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.figures import Band, Trait, Weapon

NONE = "none"
_NUMBER = re.compile(r"(?<!\d)-?\d{1,9}")
_TRAIT = re.compile(r" ?(short|long) ?:|([^,.:(){}]+)((?:[({][^(){}]*[)}] ?)*)", re.IGNORECASE)
_A_TYPO = 85
_ION_COLUMNS = ("attackstrength16", "attackstrength7", "attackstrength8", "attackstrength9", "attackstrength10")


class Figure(NamedTuple):
    label: str
    ours: int | str
    theirs: int | str
    field: str = ""  # Of our card, whose `doubts` may explain a difference.


def numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text.replace("−", "-").replace("–", "-"))))


def joined(values: Iterable[int | None]) -> int | str:
    """One number, or several as `6/9`. Zero is no figure, as a card prints a dash for it."""
    present = [value for value in values if value]
    return present[0] if len(present) == 1 else "/".join(map(str, present)) or NONE


def column(profile: Profile, heading: str, ours: Iterable[int | None], field: str, *, label: str = "") -> Figure:
    return Figure(label or heading, joined(ours), joined(numbers(profile.values.get(name_key(heading), ""))), field)


def lowest(profile: Profile, heading: str, ours: int, field: str) -> Figure:
    """For a column that gives a band, as `9-12`, of which we keep the lower end."""
    return Figure(heading, joined([ours]), joined(numbers(profile.values.get(name_key(heading), ""))[:1]), field)


def traits(profile: Profile, ours: Iterable[Trait], known: Iterable[str]) -> Figure:
    theirs = _read_traits(profile, {name_key(name): name for name in known})
    return Figure("Traits", _listed(ours), _listed(theirs), "traits")


def _read_traits(profile: Profile, known: dict[str, str]) -> Iterable[Trait]:
    """Reads text such as `Short: Melee. Long: Beam (2) {Draining}`. A trait's X may stand in a column of its own."""
    sizes = numbers(profile.values.get("xvalue", ""))
    columns = {"blast": sizes, "limited": numbers(profile.values.get("limited", ""))}
    found = []
    heading = ""
    for band, words, notes in _TRAIT.findall(profile.values.get("trait", "").lower()):
        heading = band or heading
        if key := name_key(words):
            near = process.extractOne(key, list(known), scorer=fuzz.ratio, score_cutoff=_A_TYPO)
            name = known[near[0]] if near else words.strip()
            where = f"{heading} {notes}"
            value = next(iter(numbers(notes) or columns.get(name, ())), 0)
            only_at: Band | None = "long" if "long" in where else "short" if "short" in where else None
            found.append(Trait(name, value=value, draining="draining" in notes, band=only_at))
    # Some profiles give a template's size and do not name the trait.
    if '"' in profile.values.get("xvalue", "") and sizes and all(trait.name != "blast" for trait in found):
        found.append(Trait("blast", sizes[0]))
    if len(sizes) == 2:  # One size for each range.
        found = [trait for trait in found if trait.name != "blast"]
        found += [Trait("blast", sizes[0], band="short"), Trait("blast", sizes[1], band="long")]
    return found


def _listed(items: Iterable[Trait]) -> str:
    return ", ".join(sorted(map(str, items))) or NONE


def titan_figures(chassis: Chassis, profile: Profile) -> Iterator[Figure]:
    yield from _characteristics(chassis, profile)
    yield column(profile, "Speed", chassis.speed, "speed")
    yield column(profile, "Command", [chassis.command], "command")
    heading = "Manuever" if "manuever" in profile.values else "Manoeuvre"  # The data's own spelling.
    yield column(profile, heading, chassis.manoeuvre, "manoeuvre", label="Manoeuvre")
    yield column(profile, "Servitor Clades", [chassis.clades], "clades")


def banner_figures(banner: BannerType, profile: Profile) -> Iterator[Figure]:
    if profile.kind == "engine":
        yield from _characteristics(banner, profile)
        yield column(profile, "Speed", [banner.speed], "speed")
        yield column(profile, "Command", [banner.command, banner.led_command], "command")
    elif profile.kind == "locationtable" and any(profile.values.values()):
        yield lowest(profile, "Direct", banner.direct, "direct")
        yield lowest(profile, "Devastating", banner.devastating, "devastating")
        yield lowest(profile, "Critical", banner.critical, "critical")
    elif profile.kind == "ionshields" and (knights := numbers(profile.values.get("modelsinbanner", ""))):
        ours = next((row.saves for row in banner.ion_shields if row.knights == knights[0]), ())
        theirs = [next(iter(numbers(profile.values.get(heading, ""))), 0) for heading in _ION_COLUMNS]
        yield Figure(f"Ion saves in a banner of {knights[0]}", _saves(ours), _saves(theirs), "ion_shields")


def weapon_figures(weapon: Weapon, profile: Profile, known_traits: Iterable[str]) -> Iterator[Figure]:
    yield Figure("Dice", weapon.dice, _dice(profile), "dice")
    yield column(profile, "Strength", [weapon.strength, weapon.long_strength], "strength")
    yield column(profile, "Short Range", [weapon.short], "short")
    yield column(profile, "Long Range", [weapon.long], "long")
    yield column(profile, "Short Accuracy", weapon.accuracy[:1], "accuracy")
    yield column(profile, "Long Accuracy", weapon.accuracy[1:], "accuracy")
    yield lowest(profile, "Disabled Roll", weapon.disabled_on, "disabled_on")
    yield traits(profile, weapon.traits, known_traits)


def _characteristics(card: Chassis | BannerType, profile: Profile) -> Iterator[Figure]:
    yield column(profile, "Scale", [card.scale], "scale")
    yield column(profile, "Ballistic Skill", [card.ballistic_skill], "ballistic_skill")
    yield column(profile, "Weapon Skill", [card.weapon_skill], "weapon_skill")


def _dice(profile: Profile) -> int | str:
    """A roll such as D3 stays as it is written, so that it cannot pass for 3."""
    written = profile.values.get("dice", "")
    return written if "d" in written.lower() else joined(numbers(written))


def _saves(saves: Iterable[int]) -> str:
    return " ".join(f"{save}+" if save else "-" for save in saves) or NONE

"""Sets each figure of their profiles beside the same figure of our card."""

from collections.abc import Iterable, Iterator

from rules_core.catalogue.game_data import Profile
from rules_core.titanicus.catalogue.cards import Chassis
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.figures import Weapon
from rules_core.titanicus.files.comparison.notation import NONE, Figure, column, joined, lowest, numbers, traits

_ION_COLUMNS = ("attackstrength16", "attackstrength7", "attackstrength8", "attackstrength9", "attackstrength10")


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

"""A weapon as its printed card shows it."""

from collections.abc import Iterator

from rules_core.names import counted
from rules_core.titanicus.figures import Weapon


def figures(weapon: Weapon) -> tuple[tuple[str, str], ...]:
    accuracy = weapon.accuracy[: 2 if weapon.long else 1]
    return (
        ("Range", "/".join(f'{inches}"' for inches in (weapon.short, weapon.long) if inches) or "Template"),
        ("Accuracy", "/".join(f"{bonus:+}" if bonus else "0" for bonus in accuracy)),
        ("Dice", str(weapon.dice)),
        ("Strength", "/".join(str(value) for value in (weapon.strength, weapon.long_strength) if value) or "X"),
    )


def traits(weapon: Weapon) -> str:
    return ", ".join(map(str, weapon.traits))


def legend(weapon: Weapon) -> Iterator[str]:
    """What only a Titan's card has: an arc, and armour of its own."""
    arc = "360° arc" if weapon.arc == "360" else f"{weapon.arc.capitalize()} arc"
    yield " · ".join(filter(None, (arc, traits(weapon))))
    if weapon.disabled_on:
        yield f"Disabled on {weapon.disabled_on}+ · Repair {weapon.repair}+"
    if weapon.detonation:
        yield "Then detonates: " + ", ".join(f"{lowest}+ Str {strength}" for lowest, strength in weapon.detonation)


def armour_bands(direct: int, devastating: int, critical: int) -> tuple[str, ...]:
    def span(lowest: int, highest: int) -> str:
        return f"{lowest}-{highest}" if highest > lowest else str(lowest)

    return (
        f"Direct {span(direct, devastating - 1)}",
        f"Devastating {span(devastating, critical - 1)}",
        f"Critical {critical}+",
    )


def tile(weapon: Weapon, dice: int) -> tuple[str, str]:
    """Its two lines on a phone."""
    card = dict(figures(weapon))
    return f"{counted(dice, 'die', 'dice')} · S{card['Strength']}", card["Range"]


def short_name(weapon: Weapon) -> str:
    """A long name is known by its last two words: “Belicosa Volcano Cannon” is “Volcano Cannon”."""
    name = weapon.name.partition(" (")[0].partition(" with ")[0].removesuffix(" Support Rack")
    name = name.replace("Missile Launchers", "Missiles").replace("Missile Launcher", "Missiles")
    return " ".join(name.replace("Apocalypse", "Apoc.").split()[-2:])

"""How a card is put to the player: its price, its figures in short, and why it may not be taken."""

from collections.abc import Iterable
from typing import TypedDict

from msgspec.structs import replace

from rules_core.forms import Option
from rules_core.names import counted
from rules_core.titanicus.catalogue.cards import CatalogueCard, Chassis
from rules_core.titanicus.figures import Weapon
from rules_core.titanicus.forces.conditions import Objection

# What players call a weapon for short, by a word in its name. The first that fits is used.
_NICKNAMES = {
    "Sunfury": "Sunfury",
    "Missile": "Missiles",
    "Turbo": "Turbolaser",
    "Mega-Bolter": "Megabolter",
    "Conversion": "Beamer",
    "Grav": "Graviton",
    "Neutron": "Neutron",
} | {
    word: word
    for word in (
        *("Volcano", "Quake", "Gatling", "Megabolter", "Laser", "Melta", "Plasma", "Inferno", "Volkite"),
        *("Chainfist", "Chainsword", "Fist", "Claw", "Drill", "Lance", "Tenebrae"),
    )
}


class Choices(TypedDict):
    """The two lists of a `Field`."""

    options: tuple[Option, ...]
    barred: tuple[Option, ...]


def choices(candidates: Iterable[Option], *held: str | None) -> Choices:
    """Bars those that have a `why`. What is held stays an option whatever it breaks, so that it can be given up."""
    by_value: dict[str, Option] = {}
    for option in candidates:
        if option.value not in by_value or not option.why:
            by_value[option.value] = option
    for value in filter(None, held):
        option = by_value.setdefault(value, Option(value, value, why="It is not on offer here."))
        if option.why:
            by_value[value] = replace(option, detail="Not allowed here")
    options = by_value.values()
    return Choices(
        options=tuple(option for option in options if not option.why or option.value in held),
        barred=tuple(replace(option, detail="") for option in options if option.why and option.value not in held),
    )


def flagged(offered: Choices, why: str, *held: str) -> Choices:
    """For a list that is full. The rest are not barred, since one edit may swap an item for another."""
    options = tuple(option if option.value in held else replace(option, why=why) for option in offered["options"])
    return Choices(options=options, barred=offered["barred"])


def card_option(card: CatalogueCard, detail: str = "", points: int | None = None, why: str = "") -> Option:
    return Option(card.name, card.name, detail, points=points, house=card.source == "house", why=why)


def reason(objections: Iterable[Objection]) -> str:
    """The first of the checks' own objections, as a sentence. Empty if they have none."""
    return next((f"It {objection.rule}." for objection in objections), "")


def chosen_name(card: CatalogueCard | None, written: str | None) -> str | None:
    return card.name if card else written if written and written.strip() else None


def nickname(weapon: str) -> str:
    return next((short for word, short in _NICKNAMES.items() if word in weapon), weapon)


def weapon_lines(weapon: Weapon) -> tuple[str, ...]:
    strength = "/".join(str(value) for value in (weapon.strength, weapon.long_strength) if value) or "X"
    reach = "/".join(f'{inches}"' for inches in (weapon.short, weapon.long) if inches) or "Template"
    accuracy = "/".join(f"{bonus:+}" for bonus in weapon.accuracy[: 2 if weapon.long else 1])
    traits = ", ".join(map(str, weapon.traits))
    hitting = f"{counted(weapon.dice, 'die', 'dice')} · S{strength}"
    return tuple(filter(None, (hitting, f"{reach} · Acc {accuracy}", traits)))


def chassis_line(chassis: Chassis) -> str:
    speed = "/".join(f'{inches}"' for inches in chassis.speed)
    return f"Scale {chassis.scale} · Speed {speed} · BS {chassis.ballistic_skill}+ · Cmd {chassis.command}+"

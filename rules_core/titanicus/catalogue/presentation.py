"""For the pages that show and edit cards: how a price reads, and which fields name other cards."""

from collections.abc import Iterable
from typing import Any

from rules_core.catalogue.references import Reference, names_at
from rules_core.documents import Json
from rules_core.names import counted
from rules_core.titanicus.catalogue import cards
from rules_core.titanicus.catalogue.knight_cards import BannerType

# The fields that name each kind of thing, on whatever card has them.
_NAMING = {
    "rack": ("racks",),
    "class": (
        *("chassis", "mandatory", "optional", "classes"),
        *("swap.bring", "swap.replacing", "swaps.bring", "swaps.replacing"),
    ),
    "weapon": ("mounts.fixed",),
    "wargear": ("bases", "excludes", "wargear"),
    "maniple": ("swap.maniples", "swaps.maniples"),
    "Legio": ("legio", "native_to"),
    "House": ("house",),
    "Knight weapon": ("upgrades", "patterns.weapons"),
}


def references_in(document: Json) -> tuple[Reference, ...]:
    def among(*fields: str, also: Iterable[str] = ()) -> Any:
        return lambda card: [*names_at(document, *fields), *also]

    known = {
        "rack": among("chassis.mounts.rack"),
        "class": among("chassis.name"),
        "weapon": among("weapons.name"),
        "wargear": among("wargear.name"),
        "maniple": among("maniples.name"),
        "Legio": among("legios.name", also=[cards.CRUSADE]),
        "House": among("houses.name"),
        "Knight weapon": among("knight_weapons.name"),
    }
    traits = among("weapons.traits.name", "knight_weapons.traits.name", "wargear.adds_traits.name")
    return (
        *(Reference(field, what, known[what]) for what, fields in _NAMING.items() for field in fields),
        Reference("mounts.rack", "rack", known["rack"], may_be_new=True),
        *(Reference(field, "trait", traits, may_be_new=True) for field in ("traits.name", "adds_traits.name")),
    )


def price_of(card: Any) -> str:
    """Nothing, where its `points` say it all."""
    match card:
        case cards.Stratagem():
            return "From " * bool(card.scale_a_point) + counted(card.cost, "stratagem point")
        case BannerType():
            return f"From {card.price(card.size[0])} points"
        case cards.Chassis() | cards.Legend():
            return f"{card.points} points + weapons"
        case cards.Wargear(points_by_class=by_class) if by_class:
            prices = {*by_class.values(), *([card.points] if card.points else [])}
            return "From " * (len(prices) > 1) + f"{min(prices)} points"
        case cards.Wargear():
            parts = (
                f"{card.points} points" * bool(card.points),
                f"{card.points_per_die} points a die" * bool(card.points_per_die),
                f"{card.points_per_strength} points for each 2 Strength" * bool(card.points_per_strength),
                "its weapon’s price" * (card.repeat_points is not None),
            )
            return " + ".join(filter(None, parts))
    return ""

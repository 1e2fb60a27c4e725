"""Pairs one of their entries with our card, figure by figure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules_core.names import name_key
from rules_core.titanicus.catalogue.cards import CatalogueCard, Chassis, Legend, Stratagem, Wargear, WeaponCard
from rules_core.titanicus.catalogue.knight_cards import BannerType, KnightWeapon
from rules_core.titanicus.files.comparison.profiles import Figure, banner_figures, titan_figures, weapon_figures
from rules_core.titanicus.files.comparison.survey import Item, Survey

_FOR_SO_MANY_DICE = re.compile(r"\((\d{1,3}) dice\)", re.IGNORECASE)


@dataclass(frozen=True)
class Pair:
    kind: str
    card: CatalogueCard
    figures: tuple[Figure, ...]


def pairs(item: Item, survey: Survey) -> Iterator[Pair]:
    """Nothing if we have no such card; several if banners of several types share the entry."""
    units = list(survey.offered_to[item.node.id].values())
    banners = [unit for unit in units if isinstance(unit, BannerType)]
    if in_banners := [pair for banner in banners if (pair := _part_of_banner(item, banner, survey))]:
        yield from in_banners
        return
    match card := survey.card(item):
        case Chassis() | Legend():
            yield Pair("Titan", card, (_points(item, card.points), *_titan(item, card, survey)))
        case BannerType():
            figures = (figure for profile in item.profiles for figure in banner_figures(card, profile))
            yield Pair("banner", card, (_points(item, card.banner_points, "banner_points"), *figures))
        case WeaponCard() | KnightWeapon():
            kind = "upgrade" if not card.dice else "weapon"
            yield Pair(kind, card, (*_prices(item, card, units, survey), *_weapon(item, card, survey)))
        case Wargear():
            yield Pair("upgrade", card, tuple(_prices(item, card, units, survey)))
        case Stratagem():
            yield Pair("stratagem", card, (Figure("Stratagem points", card.cost, item.stratagem_points, "cost"),))


def _points(item: Item, ours: int, field: str = "points") -> Figure:
    return Figure("Points", ours, item.points, field)


def _titan(item: Item, card: Chassis | Legend, survey: Survey) -> Iterator[Figure]:
    chassis = card if isinstance(card, Chassis) else survey.catalogue.chassis.named(card.chassis)
    if chassis and (profile := item.profile("engine")):
        own = {name: value for name in ("command", "ballistic_skill", "weapon_skill") if (value := getattr(card, name))}
        yield from titan_figures(replace(chassis, **own), profile)


def _weapon(item: Item, card: WeaponCard | KnightWeapon, survey: Survey) -> Iterator[Figure]:
    # Any further profiles show the weapon under an upgrade.
    profiles = [profile for profile in item.profiles if profile.kind == "weapon"]
    if profiles and item.node.kind == "entry":
        yield from weapon_figures(card.figures, profiles[0], survey.traits)


def _prices(
    item: Item, card: WeaponCard | KnightWeapon | Wargear, units: list[CatalogueCard], survey: Survey
) -> Iterator[Figure]:
    # The community's data lists a Legio's wargear under its weapon, even for a class that belongs to no Legio.
    of_a_legio = isinstance(card, Wargear) and card.legio
    classes = [unit for unit in units if isinstance(unit, Chassis) and not (of_a_legio and unit.independent)]
    if item.points and item.node.kind == "link" and classes:
        yield from (Figure(f"Points on a {on.name}", _price(item, card, on), item.points, "points") for on in classes)
    elif item.points or (item.node.kind == "entry" and not survey.repriced.get(item.entry_id)):
        yield _points(item, _price(item, card, None))
    for category, points in item.points_by_category.items():
        for on in (on for on in classes if on.name in survey.categories[category]):
            yield Figure(f"Points on a {on.name}", _price(item, card, on), points, "points")


def _price(item: Item, card: WeaponCard | KnightWeapon | Wargear, on: Chassis | None) -> int:
    if not isinstance(card, Wargear):
        return on.weapon_points.get(card.name, card.points) if on else card.points
    base = card.points_by_class.get(on.name if on else "", card.points)
    if dice := _FOR_SO_MANY_DICE.search(item.name):
        return base + card.points_per_die * int(dice[1])
    # It gives the price of one step, and leaves the player to pick as many as the weapon needs.
    return card.points_per_die or card.points_per_strength or base


def _part_of_banner(item: Item, banner: BannerType, survey: Survey) -> Pair | None:
    """A Knight, its pattern, or an option for which this banner pays a price of its own."""
    key = name_key(item.name)
    if item.entry_id in survey.knights:
        if "lord" in key or name_key(banner.leader) in key:
            return Pair("Knight", banner, (_points(item, banner.leader_points, "leader_points"),))
        return Pair("Knight", banner, (_points(item, banner.points),))
    if item.node.kind == "link":
        options = dict.fromkeys(banner.upgrades, 0) | {
            pattern.weapons[0]: pattern.points for pattern in banner.patterns if len(pattern.weapons) == 1
        }
        for name, extra in options.items():
            if name_key(name).endswith(key) and (card := survey.catalogue.knight_weapons.named(name)):
                return Pair("upgrade", card, (_points(item, card.points + extra),))
    for pattern in banner.patterns:
        if key.endswith(f"knight{name_key(pattern.name)}"):
            return Pair("Knight", banner, (_points(item, pattern.points, "patterns"),))
    return None

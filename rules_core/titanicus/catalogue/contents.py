"""The catalogue's document: the kinds of card in it, and the names by which they refer to each other."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from rules_core.titanicus.catalogue import knight_cards as knights
from rules_core.titanicus.catalogue.cards import (
    CRUSADE,
    BattleLevel,
    CatalogueCard,
    Chassis,
    CommonSwap,
    Legend,
    Legio,
    LegioTrait,
    ManipleType,
    Omission,
    PersonalTrait,
    Stratagem,
    Swap,
    Wargear,
    WeaponCard,
)


class Contents(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: str
    chassis: Annotated[tuple[Chassis, ...], Meta(title="Titans")]
    weapons: Annotated[tuple[WeaponCard, ...], Meta(title="Weapons")]
    wargear: Annotated[tuple[Wargear, ...], Meta(title="Wargear and mutations")]
    maniples: Annotated[tuple[ManipleType, ...], Meta(title="Maniples")]
    legios: Annotated[tuple[Legio, ...], Meta(title="Legios")]
    legends: Annotated[tuple[Legend, ...], Meta(title="Titans of Legend")] = ()
    personal_traits: Annotated[tuple[PersonalTrait, ...], Meta(title="Personal traits")] = ()
    legio_traits: Annotated[tuple[LegioTrait, ...], Meta(title="Custom Legio traits")] = ()
    stratagems: Annotated[tuple[Stratagem, ...], Meta(title="Stratagems")] = ()
    levels: Annotated[tuple[BattleLevel, ...], Meta(title="Battle levels")] = ()
    swaps: Annotated[tuple[CommonSwap, ...], Meta(title="Swaps for every Legio")] = ()
    banners: Annotated[tuple[knights.BannerType, ...], Meta(title="Banners")] = ()
    knight_weapons: Annotated[tuple[knights.KnightWeapon, ...], Meta(title="Knight weapons")] = ()
    households: Annotated[tuple[knights.HouseholdAllegiance, ...], Meta(title="Household allegiances")] = ()
    houses: Annotated[tuple[knights.House, ...], Meta(title="Houses")] = ()
    omissions: Annotated[tuple[Omission, ...], Meta(title="Classes left out")] = ()

    def cards(self) -> Iterator[CatalogueCard]:
        for kind in self.__struct_fields__:
            if kind != "version":
                yield from getattr(self, kind)


def broken_references(contents: Contents) -> Iterator[str]:
    known = {
        "class": {chassis.name for chassis in contents.chassis},
        "rack": {mount.rack for chassis in contents.chassis for mount in chassis.mounts},
        "mount": {mount.id for chassis in contents.chassis for mount in chassis.mounts},
        "weapon": {weapon.name for weapon in contents.weapons},
        "wargear": {item.name for item in contents.wargear},
        "maniple": {maniple.name for maniple in contents.maniples},
        "Legio": {legio.name for legio in contents.legios} | {CRUSADE, ""},
    }
    for card in contents.cards():
        known["figure"] = set(card.__struct_fields__)
        for kind, names in {"figure": (*card.sources, *card.doubts), **_references(card)}.items():
            yield from (f"{card.name} names the unknown {kind} “{name}”" for name in names if name not in known[kind])
    yield from knights.broken_references(contents.banners, contents.knight_weapons)


def _references(card: CatalogueCard) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {"Legio": (getattr(card, "legio", ""),)}
    match card:
        case Chassis():
            found["weapon"] = (*(mount.fixed for mount in card.mounts if mount.fixed), *card.weapon_points)
        case Legend():
            found |= {"class": (card.chassis,), "mount": (*card.weapons,), "weapon": (*card.weapons.values(),)}
        case WeaponCard():
            found["rack"] = card.racks
        case ManipleType():
            found["class"] = card.mandatory + card.optional
        case Wargear():
            found["class"] = (*card.classes, *card.points_by_class)
            found |= {"Legio": (card.legio, card.native_to), "wargear": card.bases + card.excludes}
        case Legio() | LegioTrait():
            found |= _named_in(card.swaps)
        case CommonSwap():
            found |= _named_in((card.swap,))
    return found


def _named_in(swaps: tuple[Swap, ...]) -> dict[str, tuple[str, ...]]:
    return {
        "class": tuple(name for swap in swaps for name in swap.bring + swap.replacing),
        "maniple": tuple(name for swap in swaps for name in swap.maniples),
    }

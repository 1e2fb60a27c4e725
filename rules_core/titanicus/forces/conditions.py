"""Who may take what. The checks report these objections, and the builder offers only what raises none."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.names import listed
from rules_core.titanicus.catalogue.entries import Allegiance, Chassis, Legio, Mount, Wargear, WeaponCard, WeaponNeed
from rules_core.titanicus.forces.battlegroup import Titan


class Objection(NamedTuple):
    code: str
    rule: str  # Follows the item's name: "is for Legio Audax only".


def weapon_objections(weapon: WeaponCard, mount: Mount, titan: Titan) -> Iterator[Objection]:
    if mount.rack not in weapon.racks:
        yield Objection("wrong_mount", f"does not fit a {titan.kind}’s {mount.label.lower()}")
    if not open_to(weapon.legio, titan.legio):
        yield Objection("wrong_legio", f"is for Legio {weapon.legio} only")


def wargear_objections(
    wargear: Wargear, mount: Mount | None, titan: Titan, allegiance: Allegiance | None
) -> Iterator[Objection]:
    scale = titan.chassis.scale if titan.chassis else 0
    if not open_to(wargear.legio, titan.legio):
        yield Objection("wrong_legio", f"is for Legio {wargear.legio} only")
    if wargear.allegiance and allegiance and wargear.allegiance != allegiance:
        yield Objection("wrong_allegiance", f"is for {wargear.allegiance.title()} forces only")
    if wargear.classes and titan.kind not in wargear.classes:
        yield Objection("wrong_class", f"is for a {listed(wargear.classes)} only")
    if wargear.min_scale and scale < wargear.min_scale:
        yield Objection("wrong_class", f"needs Scale {wargear.min_scale} or more")
    if wargear.max_scale and scale > wargear.max_scale:
        yield Objection("wrong_class", f"needs Scale {wargear.max_scale} or less")
    if wargear.seniores and not titan.sheet.seniores:
        yield Objection("needs_seniores", "is for a Princeps Seniores only")
    if wargear.needs and not any(meets(weapon, wargear.needs) for weapon in titan.weapons.values()):
        yield Objection("needs_weapon", f"needs {_described(wargear.needs)}")
    if wargear.upgrades is None:
        if mount:
            yield Objection("misplaced_wargear", "is bought for the Titan, under “wargear”")
    elif mount is None:
        yield Objection("misplaced_wargear", "is bought for one weapon, under “upgrades”")
    elif mount.id not in titan.weapons or not meets(titan.weapons[mount.id], wargear.upgrades):
        yield Objection("needs_weapon", f"must go on {_described(wargear.upgrades)}")


def open_to(only_for: str, legio: Legio | None) -> bool:
    return not only_for or (legio is not None and legio.name == only_for)


def too_large(chassis: Chassis, legio: Legio | None) -> bool:
    return legio is not None and legio.max_scale is not None and chassis.scale > legio.max_scale


def meets(weapon: WeaponCard, need: WeaponNeed) -> bool:
    if not need.traits and not need.named:
        return True
    return any(trait.name in need.traits for trait in weapon.traits) or any(word in weapon.name for word in need.named)


def _described(need: WeaponNeed) -> str:
    kinds = listed([*(trait.replace("-", " ").title() for trait in need.traits), *need.named])
    return f"{'an' if kinds.startswith(tuple('AEIOU')) else 'a'} {kinds} weapon" if kinds else "a weapon"

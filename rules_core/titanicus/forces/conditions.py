"""Who may take what. The checks report these objections, and the builder offers only what raises none."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from rules_core.names import listed
from rules_core.titanicus.catalogue import cards
from rules_core.titanicus.catalogue.cards import Allegiance
from rules_core.titanicus.figures import Trait
from rules_core.titanicus.forces.battlegroup import Battlegroup, Titan

# The cards that may be for one Legio only.
_Restricted: TypeAlias = (
    cards.WeaponCard | cards.Wargear | cards.ManipleType | cards.Legend | cards.PersonalTrait | cards.Stratagem
)


class Objection(NamedTuple):
    code: str
    rule: str  # Follows the item's name: "is for Legio Audax only".


_NEEDS_CORRUPTION = Objection("needs_mutation", "is for a corrupted Titan, one with a base mutation")


def weapon_objections(weapon: cards.WeaponCard, mount: cards.Mount, titan: Titan) -> Iterator[Objection]:
    if mount.rack not in weapon.racks:
        yield Objection("wrong_mount", f"does not fit a {titan.kind}’s {mount.label.lower()}")
    yield from _legio_objections(weapon, titan)


def trait_objections(trait: cards.PersonalTrait, titan: Titan, allegiance: Allegiance | None) -> Iterator[Objection]:
    yield from _legio_objections(trait, titan)
    yield from side_objections(trait.allegiance, allegiance)
    if trait.corrupted and not titan.corrupted:
        yield _NEEDS_CORRUPTION


def legend_objections(legend: cards.Legend, titan: Titan, allegiance: Allegiance | None) -> Iterator[Objection]:
    if legend.chassis != titan.kind:
        yield Objection("wrong_class", f"is a {legend.chassis}")
    # A reinforcement with no Legio of its own takes the legend's.
    if (titan.maniple or titan.listing.legio) and not available(legend, titan.legio):
        yield legio_objection(legend.legio)
    yield from side_objections(legend.allegiance, allegiance)


def wargear_objections(
    wargear: cards.Wargear, mount: cards.Mount | None, titan: Titan, allegiance: Allegiance | None
) -> Iterator[Objection]:
    yield from _legio_objections(wargear, titan)
    yield from side_objections(wargear.allegiance, allegiance)
    yield from _carrier_objections(wargear, titan)
    yield from _corruption_objections(wargear, titan)
    yield from _fitting_objections(wargear, mount, titan)


def _legio_objections(card: _Restricted, titan: Titan) -> Iterator[Objection]:
    if not available(card, titan.legio):
        yield legio_objection(card.legio)


def side_objections(only_for: Allegiance | None, allegiance: Allegiance | None) -> Iterator[Objection]:
    if only_for and allegiance and only_for != allegiance:
        yield Objection("wrong_allegiance", f"is for {only_for.title()} forces only")


def _corruption_objections(wargear: cards.Wargear, titan: Titan) -> Iterator[Objection]:
    native = bool(wargear.native_to and titan.legio and titan.legio.name == wargear.native_to)
    if wargear.group in ("base-mutation", "mutation") and not (titan.chassis and titan.chassis.mutations):
        yield Objection("incorruptible", f"is a mutation, and {titan.name} cannot be corrupted")
    elif wargear.corrupted and not titan.corrupted:
        yield _NEEDS_CORRUPTION
    elif wargear.bases and not native and set(wargear.bases).isdisjoint(titan.bought("base-mutation")):
        yield Objection("needs_mutation", f"needs the base mutation {listed(wargear.bases)}")


def class_objections(wargear: cards.Wargear, chassis: cards.Chassis) -> Iterator[Objection]:
    if wargear.group == "ancillary" and not chassis.ancillary:
        yield Objection("wrong_class", f"is an ancillary system, which a {chassis.name} cannot take")
    if wargear.classes and chassis.name not in wargear.classes:
        yield Objection("wrong_class", f"is for a {listed(wargear.classes)} only")
    if wargear.min_scale and chassis.scale < wargear.min_scale:
        yield Objection("wrong_class", f"needs Scale {wargear.min_scale} or more")
    if wargear.max_scale and chassis.scale > wargear.max_scale:
        yield Objection("wrong_class", f"needs Scale {wargear.max_scale} or less")


def _carrier_objections(wargear: cards.Wargear, titan: Titan) -> Iterator[Objection]:
    if titan.chassis:
        yield from class_objections(wargear, titan.chassis)
    if wargear.seniores and not titan.listing.seniores:
        yield Objection("needs_seniores", "is for a Princeps Seniores only")
    if wargear.excludes and (rivals := [name for name in titan.bought("wargear") if name in wargear.excludes]):
        yield Objection("rival_wargear", f"cannot be taken with {listed(rivals)}")


def _fitting_objections(wargear: cards.Wargear, mount: cards.Mount | None, titan: Titan) -> Iterator[Objection]:
    if wargear.needs and not any(meets(weapon, wargear.needs) for weapon in titan.weapons.values()):
        yield Objection("needs_weapon", f"needs {_described(wargear.needs)}")
    if wargear.upgrades is None:
        if mount:
            yield Objection("misplaced_wargear", "is bought for the Titan, under “wargear”")
    elif mount is None and not any(meets(weapon, wargear.upgrades) for weapon in titan.weapons.values()):
        yield Objection("needs_weapon", f"needs {_described(wargear.upgrades)}")
    elif mount is None:
        yield Objection("misplaced_wargear", "is bought for one weapon, under “upgrades”")
    elif mount.id not in titan.weapons or not meets(titan.weapons[mount.id], wargear.upgrades):
        yield Objection("needs_weapon", f"must go on {_described(wargear.upgrades)}")
    else:
        others = [item.wargear for item in titan.purchases if item.mount == mount and item.wargear is not wargear]
        if rival := next((other for other in others if other.exclusive or wargear.exclusive), None):
            yield Objection("rival_wargear", f"cannot share a weapon with {rival.name}")


def available(card: _Restricted, legio: cards.Legio | None) -> bool:
    """Whether a Titan or a maniple of this Legio may have the card."""
    if isinstance(legio, cards.CustomLegio):
        return not card.legio or (card.legio == cards.CRUSADE and card.name in legio.picks)
    return not card.legio or (legio is not None and legio.name == card.legio)


def legio_objection(only_for: str) -> Objection:
    who = "a custom Legio that has picked it" if only_for == cards.CRUSADE else f"Legio {only_for} only"
    return Objection("wrong_legio", f"is for {who}")


def stock_of(wargear: cards.Wargear, force: Battlegroup) -> tuple[int, int] | None:
    """The fewest and the most Titans of the force that carry the wargear, if any does."""
    return (1, wargear.per_maniple * max(len(force.maniples), 1)) if wargear.per_maniple else wargear.per_force


def too_large(chassis: cards.Chassis, legio: cards.Legio | None) -> bool:
    return legio is not None and legio.max_scale is not None and chassis.scale > legio.max_scale


def meets(weapon: cards.WeaponCard, need: cards.WeaponNeed) -> bool:
    if not need.traits and not need.named:
        return True
    has_trait = any(trait.name in need.traits and need.value in (0, trait.value) for trait in weapon.traits)
    return has_trait or any(word in weapon.name for word in need.named)


def _described(need: cards.WeaponNeed) -> str:
    kinds = listed([*(str(Trait(trait, need.value)) for trait in need.traits), *need.named])
    return f"{'an' if kinds.startswith(tuple('AEIOU')) else 'a'} {kinds} weapon" if kinds else "a weapon"

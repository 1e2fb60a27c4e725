"""The weapon in each of a Titan's mounts."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import Chassis, Mount, WeaponCard
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Action, Control, Setting
from rules_core.titanicus.forces.builder.mounts import put, under
from rules_core.titanicus.forces.builder.options import (
    card_option,
    choices,
    chosen_name,
    nickname,
    reason,
    weapon_lines,
)
from rules_core.titanicus.forces.builder.wargear import bought, wargear_settings
from rules_core.titanicus.forces.conditions import meets, weapon_objections
from rules_core.titanicus.forces.loadout import mount_named, only_choice


def loadout_controls(context: BuilderContext, titan: Titan, chassis: Chassis) -> Iterator[Control]:
    for mount in chassis.mounts:
        yield _weapon(context, titan, chassis, mount)
    yield from wargear_settings(context, titan, chassis)
    yield from _tidying(titan, chassis)


def _tidying(titan: Titan, chassis: Chassis) -> Iterator[Action]:
    """A file may list items under mounts that the Titan lacks, where no field would show them."""

    def tidy() -> str:
        for by_mount in (titan.listing.weapons, titan.listing.upgrades):
            for place in [place for place in by_mount if not mount_named(chassis, place)]:
                del by_mount[place]
        return f"{titan.name}: removed what had no mount"

    if any(fault.code == "no_such_mount" for fault in titan.faults):
        yield Action("tidy", "Remove what has no mount", tidy)


def _weapon(context: BuilderContext, titan: Titan, chassis: Chassis, mount: Mount) -> Setting:
    carried = titan.weapons.get(mount.id)
    fixed = mount.fixed if any(fault.code == "fixed_weapon" for fault in titan.faults) or not carried else carried.name
    cards = {
        card.name: card
        for card in context.catalogue.weapons.offered
        if mount.rack in card.racks and (not mount.fixed or card.name == fixed)
    }

    def change(name: str | None) -> str:
        put(titan.listing.weapons, chassis, mount, name)
        upgrades = bought(context, titan, chassis, mount)
        kept = [item for item in upgrades if name in cards and suits(item, name)]
        put(titan.listing.upgrades, chassis, mount, kept)
        summary = f"{titan.name}, {mount.label.lower()}: {name or 'empty'}"
        lost = [item for item in upgrades if item not in kept]
        return f"{summary}, without {listed(lost, 'and')}" if lost else summary

    def suits(upgrade: str, weapon: str) -> bool:
        wargear = context.catalogue.wargear.named(upgrade)
        return wargear is not None and wargear.upgrades is not None and meets(cards[weapon], wargear.upgrades)

    value = chosen_name(carried, next(filter(None, under(titan.listing.weapons, chassis, mount)), None))
    field = Field(
        name=mount.id,
        label=mount.label,
        value=value,
        required=bool(mount.fixed or only_choice(mount, chassis, context.catalogue)),
        role="weapon",
        short=mount.label.removesuffix(" arm"),
        **choices((_option(card, mount, titan) for card in cards.values()), value),
    )
    return Setting(field, change)


def _option(card: WeaponCard, mount: Mount, titan: Titan) -> Option:
    why = reason(weapon_objections(card, mount, titan))
    option = card_option(card, card.figures.profile, titan.weapon_price(card), why)
    return replace(option, short=nickname(card.name), lines=weapon_lines(card.figures))

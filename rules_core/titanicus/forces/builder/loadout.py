"""A Titan's weapons, their upgrades and its wargear. Only what the checks would pass is offered."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import Chassis, Mount, Wargear, WargearGroup
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.builder.context import BuilderContext, chosen_name, doubts_of, including
from rules_core.titanicus.forces.builder.controls import Action, Setting
from rules_core.titanicus.forces.conditions import meets, stock_of, wargear_objections, weapon_objections
from rules_core.titanicus.forces.loadout import mount_named, only_choice

V = TypeVar("V")
_GROUP_LABELS: dict[WargearGroup, str] = {
    "ancillary": "Ancillary system",
    "base-mutation": "Base mutation",
    "mutation": "Additional mutations",
}


def loadout_settings(context: BuilderContext, titan: Titan, chassis: Chassis) -> Iterator[Setting]:
    for mount in chassis.mounts:
        yield _weapon(context, titan, chassis, mount)
    wargear = (_wargear(context, titan, chassis, place) for place in (None, *chassis.mounts))
    groups = (_group(context, titan, group) for group in _GROUP_LABELS)
    yield from (setting for setting in (*wargear, *groups) if setting.field.options)


def unmount(titan: Titan, chassis: Chassis, mounts: Iterable[str]) -> None:
    for mount in filter(None, (mount_named(chassis, place) for place in mounts)):
        _put(titan.listing.weapons, chassis, mount, None)
        _put(titan.listing.upgrades, chassis, mount, None)


def rearm(titan: Titan, chassis: Chassis, weapons: dict[str, str]) -> None:
    for mount in chassis.mounts:
        if mount.id in weapons:
            _put(titan.listing.weapons, chassis, mount, weapons[mount.id])


def loadout_actions(titan: Titan, chassis: Chassis) -> Iterator[Action]:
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
        if not any(weapon_objections(card, mount, titan)) and (not mount.fixed or card.name == fixed)
    }

    def change(name: str | None) -> str:
        _put(titan.listing.weapons, chassis, mount, name)
        upgrades = _bought(context, titan, chassis, mount)
        kept = [item for item in upgrades if name in cards and suits(item, name)]
        _put(titan.listing.upgrades, chassis, mount, kept)
        summary = f"{titan.name}, {mount.label.lower()}: {name or 'empty'}"
        lost = [item for item in upgrades if item not in kept]
        return f"{summary}, without {listed(lost, 'and')}" if lost else summary

    def suits(upgrade: str, weapon: str) -> bool:
        wargear = context.catalogue.wargear.named(upgrade)
        return wargear is not None and wargear.upgrades is not None and meets(cards[weapon], wargear.upgrades)

    value = chosen_name(carried, next(filter(None, _under(titan.listing.weapons, chassis, mount)), None))
    prices = {name: titan.weapon_price(card) for name, card in cards.items()}
    details = {
        name: card.figures.profile + " · House values" * (card.source == "house") for name, card in cards.items()
    }
    options = (Option(name, f"{name} · {prices[name]} pts", detail) for name, detail in details.items())
    field = Field(
        name=mount.id,
        label=mount.label,
        value=value,
        options=including(options, value),
        hint=doubts_of(carried),
        required=bool(mount.fixed or only_choice(mount, chassis, context.catalogue)),
    )
    return Setting(field, change)


def _wargear(context: BuilderContext, titan: Titan, chassis: Chassis, mount: Mount | None) -> Setting:
    """The Titan's own wargear, or the upgrades of the weapon in `mount`."""
    label = f"{mount.label} upgrades" if mount else "Wargear"

    def change(names: tuple[str, ...]) -> str:
        if mount:
            _put(titan.listing.upgrades, chassis, mount, list(names))
        else:
            _restock(context, titan, "wargear", names)
        return f"{titan.name}, {label.lower()}: {listed(names, 'and') or 'none'}"

    options = _offers(context, titan, "wargear", mount)
    value = _bought(context, titan, chassis, mount) if mount else _of_group(context, titan, "wargear")
    field = Field(
        name=f"{mount.id}-upgrades" if mount else "wargear",
        label=label,
        kind="several",
        value=value,
        options=including(options, *value),
        rare=not value,
    )
    return Setting(field, change)


def _group(context: BuilderContext, titan: Titan, group: WargearGroup) -> Setting:
    """Its additional mutations, or the one base mutation or ancillary system that it may have."""
    label, held = _GROUP_LABELS[group], _of_group(context, titan, group)
    several = group == "mutation" or len(held) > 1

    def change(chosen: tuple[str, ...] | str | None) -> str:
        names = (chosen,) if isinstance(chosen, str) else chosen or ()
        _restock(context, titan, group, names)
        if group == "base-mutation" and not names:
            _restock(context, titan, "mutation", ())
        return f"{titan.name}, {label.lower()}: {listed(names, 'and') or 'none'}"

    field = Field(
        name=group,
        label=label,
        kind="several" if several else "choice",
        value=held if several else next(iter(held), None),
        options=including(_offers(context, titan, group, None), *held),
        hint=f"Up to {titan.mutations_allowed}." if group == "mutation" else "",
        rare=group == "base-mutation" and not held,
    )
    return Setting(field, change)


def _offers(context: BuilderContext, titan: Titan, group: WargearGroup, mount: Mount | None) -> Iterator[Option]:
    for item in context.catalogue.wargear.offered:
        if item.group != group or (item.upgrades is None) != (mount is None) or titan.always_has(item):
            continue
        barred = any(wargear_objections(item, mount, titan, context.force.allegiance))
        if not barred and _in_stock(context, titan, item):
            detail = f"{item.summary} {doubts_of(item)}".strip()
            yield Option(item.name, f"{item.name} · {titan.price_of(item, mount)} pts", detail)


def _in_stock(context: BuilderContext, titan: Titan, wargear: Wargear) -> bool:
    stock = stock_of(wargear, context.force)
    if stock is None:
        return True
    others = (other for other in context.force.titans if other is not titan)
    return sum(any(item.wargear is wargear for item in other.purchases) for other in others) < stock[1]


def _group_of(context: BuilderContext, written: str) -> WargearGroup:
    item = context.catalogue.wargear.named(written)
    return item.group if item else "wargear"


def _of_group(context: BuilderContext, titan: Titan, group: WargearGroup) -> tuple[str, ...]:
    return _names(context, (written for written in titan.listing.wargear if _group_of(context, written) == group))


def _restock(context: BuilderContext, titan: Titan, group: WargearGroup, names: Iterable[str]) -> None:
    others = [written for written in titan.listing.wargear if _group_of(context, written) != group]
    titan.listing.wargear = [*others, *names]


def _bought(context: BuilderContext, titan: Titan, chassis: Chassis, mount: Mount) -> tuple[str, ...]:
    return _names(context, (written for items in _under(titan.listing.upgrades, chassis, mount) for written in items))


def _names(context: BuilderContext, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (chosen_name(context.catalogue.wargear.named(written), written) for written in names)))


def _under(by_mount: dict[str, V], chassis: Chassis, mount: Mount) -> list[V]:
    return [value for place, value in by_mount.items() if mount_named(chassis, place) == mount]


def _put(by_mount: dict[str, V], chassis: Chassis, mount: Mount, value: V | None) -> None:
    """Replaces what is listed for the mount, however it was spelt, and keeps the mounts in the terminal's order."""
    rest = {place: held for place, held in by_mount.items() if mount_named(chassis, place) != mount}
    if value:
        rest[mount.id] = value
    by_mount.clear()
    by_mount.update({each.id: rest[each.id] for each in chassis.mounts if each.id in rest} | rest)

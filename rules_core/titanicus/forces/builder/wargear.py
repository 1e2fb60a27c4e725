"""A Titan's wargear, its weapons' upgrades, its mutations and its ancillary system."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_core.forms import Field, Option
from rules_core.names import counted, listed
from rules_core.titanicus.catalogue.cards import Chassis, Mount, Wargear, WargearGroup
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.builder.mounts import put, under
from rules_core.titanicus.forces.builder.options import card_option, choices, chosen_name, flagged, reason
from rules_core.titanicus.forces.conditions import stock_of, wargear_objections

_GROUP_LABELS: dict[WargearGroup, str] = {
    "ancillary": "Ancillary system",
    "base-mutation": "Base mutation",
    "mutation": "Additional mutations",
}


def wargear_settings(context: BuilderContext, titan: Titan, chassis: Chassis) -> Iterator[Setting]:
    """The Titan's own wargear is always there, to say why it may have none. The rest is only if it may have some."""
    yield _wargear(context, titan, chassis, None)
    upgrades = (_wargear(context, titan, chassis, mount) for mount in chassis.mounts)
    groups = (_group(context, titan, group) for group in _GROUP_LABELS)
    yield from (setting for setting in (*upgrades, *groups) if setting.field.options)


def _wargear(context: BuilderContext, titan: Titan, chassis: Chassis, mount: Mount | None) -> Setting:
    """The Titan's own wargear, or the upgrades of the weapon in `mount`."""
    label = f"{mount.label} upgrades" if mount else "Wargear"
    held = bought(context, titan, chassis, mount) if mount else _of_group(context, titan, "wargear")
    value = tuple(_nth(name, held[: place + 1].count(name)) for place, name in enumerate(held))
    offers = [*_offers(context, titan, "wargear", mount)]
    repeats = dict(_repeats(context, offers, held))
    items = dict(zip(value, held, strict=True)) | {option.value: name for option, name in repeats.items()}

    def change(values: tuple[str, ...]) -> str:
        names = [items.get(each, each) for each in values]
        if mount:
            put(titan.listing.upgrades, chassis, mount, names)
        else:
            _restock(context, titan, "wargear", names)
        return f"{titan.name}, {label.lower()}: {listed(names, 'and') or 'none'}"

    field = Field(
        name=f"{mount.id}-upgrades" if mount else "wargear",
        label=label,
        kind="several",
        value=value,
        rare=bool(mount) and not value,
        role="wargear",
        short=f"+ {label}",
        **choices((*offers, *repeats), *value),
    )
    return Setting(field, change)


def _nth(name: str, number: int) -> str:
    return name if number == 1 else f"{name}, no. {number}"


def _repeats(context: BuilderContext, offers: list[Option], held: tuple[str, ...]) -> Iterator[tuple[Option, str]]:
    """For an item that may be bought again, an option for each further copy held and one more, with the item's name."""
    for option in offers:
        if option.value in held and (item := context.catalogue.wargear.named(option.value)):
            for number in range(2, held.count(item.name) + 2) if item.repeat_points is not None else ():
                name, points = _nth(item.name, number), (option.points or 0) + (number - 1) * (item.repeat_points or 0)
                yield replace(option, value=name, label=name, points=points), item.name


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

    offered = choices(_offers(context, titan, group, None), *held)
    if group == "mutation" and len(held) >= titan.mutations_allowed:
        why = f"{titan.name} may have {counted(titan.mutations_allowed, 'additional mutation')}."
        offered = flagged(offered, why, *held)
    field = Field(
        name=group,
        label=label,
        kind="several" if several else "choice",
        value=held if several else next(iter(held), None),
        hint=f"Up to {titan.mutations_allowed}." if group == "mutation" else "",
        rare=group == "base-mutation" and not held,
        role="wargear",
        short=f"+ {label}",
        **offered,
    )
    return Setting(field, change)


def _offers(context: BuilderContext, titan: Titan, group: WargearGroup, mount: Mount | None) -> Iterator[Option]:
    for item in context.catalogue.wargear.offered:
        if item.group == group and (item.upgrades is None) == (mount is None) and not titan.always_has(item):
            why = reason(wargear_objections(item, mount, titan, context.force.allegiance))
            yield card_option(item, item.summary, titan.price_of(item, mount), why or _sold_out(context, titan, item))


def _sold_out(context: BuilderContext, titan: Titan, wargear: Wargear) -> str:
    if (stock := stock_of(wargear, context.force)) is None:
        return ""
    others = (other for other in context.force.titans if other is not titan)
    carriers = [other.name for other in others if any(item.wargear is wargear for item in other.purchases)]
    if len(carriers) < stock[1]:
        return ""
    return f"This force may have {stock[1]}, and it is carried by {listed(carriers, 'and') or 'none'}."


def _group_of(context: BuilderContext, written: str) -> WargearGroup:
    item = context.catalogue.wargear.named(written)
    return item.group if item else "wargear"


def _of_group(context: BuilderContext, titan: Titan, group: WargearGroup) -> tuple[str, ...]:
    return _names(context, (written for written in titan.listing.wargear if _group_of(context, written) == group))


def _restock(context: BuilderContext, titan: Titan, group: WargearGroup, names: Iterable[str]) -> None:
    others = [written for written in titan.listing.wargear if _group_of(context, written) != group]
    titan.listing.wargear = [*others, *names]


def bought(context: BuilderContext, titan: Titan, chassis: Chassis, mount: Mount) -> tuple[str, ...]:
    return _names(context, (written for items in under(titan.listing.upgrades, chassis, mount) for written in items))


def _names(context: BuilderContext, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (chosen_name(context.catalogue.wargear.named(written), written) for written in names)))

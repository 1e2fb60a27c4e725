"""A Titan's weapons, their upgrades and its wargear. Only what the checks would pass is offered."""

from collections.abc import Iterator
from typing import TypeVar

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.titanicus.catalogue.entries import Chassis, Mount, Wargear
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.builder.bench import Bench
from rules_core.titanicus.forces.builder.controls import Action, Setting
from rules_core.titanicus.forces.builder.fields import chosen_name, doubts_of, including
from rules_core.titanicus.forces.conditions import meets, wargear_objections, weapon_objections
from rules_core.titanicus.forces.lookup import mount_named

V = TypeVar("V")


def loadout_settings(bench: Bench, titan: Titan, chassis: Chassis) -> Iterator[Setting]:
    for mount in chassis.mounts:
        yield _weapon(bench, titan, chassis, mount)
    for place in (None, *chassis.mounts):
        setting = _wargear(bench, titan, chassis, place)
        if setting.field.options:
            yield setting


def loadout_actions(titan: Titan, chassis: Chassis) -> Iterator[Action]:
    """A file may list items under mounts that the Titan lacks, where no field would show them."""

    def tidy() -> str:
        for listing in (titan.sheet.weapons, titan.sheet.upgrades):
            for place in [place for place in listing if not mount_named(chassis, place)]:
                del listing[place]
        return f"{titan.name}: removed what had no mount"

    if any(fault.code == "no_such_mount" for fault in titan.faults):
        yield Action("tidy", "Remove what has no mount", tidy)


def _weapon(bench: Bench, titan: Titan, chassis: Chassis, mount: Mount) -> Setting:
    cards = {card.name: card for card in bench.catalogue.weapons if not any(weapon_objections(card, mount, titan))}

    def change(name: str | None) -> str:
        _put(titan.sheet.weapons, chassis, mount, name)
        upgrades = _bought(bench, titan, chassis, mount)
        kept = [item for item in upgrades if name in cards and suits(item, name)]
        _put(titan.sheet.upgrades, chassis, mount, kept)
        summary = f"{titan.name}, {mount.label.lower()}: {name or 'empty'}"
        lost = [item for item in upgrades if item not in kept]
        return f"{summary}, without {listed(lost, 'and')}" if lost else summary

    def suits(upgrade: str, weapon: str) -> bool:
        wargear = bench.catalogue.wargear.named(upgrade)
        return wargear is not None and wargear.upgrades is not None and meets(cards[weapon], wargear.upgrades)

    carried = titan.weapons.get(mount.id)
    value = chosen_name(carried, next(filter(None, _under(titan.sheet.weapons, chassis, mount)), None))
    options = (Option(name, _priced(name, card.points), card.figures.profile) for name, card in cards.items())
    field = Field(
        name=mount.id, label=mount.label, value=value, options=including(options, value), hint=doubts_of(carried)
    )
    return Setting(field, change)


def _wargear(bench: Bench, titan: Titan, chassis: Chassis, mount: Mount | None) -> Setting:
    """The Titan's own wargear, or the upgrades of the weapon in `mount`."""
    label = f"{mount.label} upgrades" if mount else "Wargear"

    def change(names: tuple[str, ...]) -> str:
        if mount:
            _put(titan.sheet.upgrades, chassis, mount, list(names))
        else:
            titan.sheet.wargear = list(names)
        return f"{titan.name}, {label.lower()}: {listed(names, 'and') or 'none'}"

    options = (
        Option(item.name, _priced(item.name, titan.price_of(item, mount)), f"{item.summary} {doubts_of(item)}".strip())
        for item in bench.catalogue.wargear
        if not any(wargear_objections(item, mount, titan, bench.force.allegiance)) and _in_stock(bench, titan, item)
    )
    value = _bought(bench, titan, chassis, mount)
    field = Field(
        name=f"{mount.id}-upgrades" if mount else "wargear",
        label=label,
        kind="several",
        value=value,
        options=including(options, *value),
        rare=not value,
    )
    return Setting(field, change)


def _in_stock(bench: Bench, titan: Titan, wargear: Wargear) -> bool:
    if wargear.per_force is None:
        return True
    others = (other for other in bench.force.titans if other is not titan)
    return sum(any(item.wargear is wargear for item in other.purchases) for other in others) < wargear.per_force[1]


def _bought(bench: Bench, titan: Titan, chassis: Chassis, mount: Mount | None) -> tuple[str, ...]:
    lists = _under(titan.sheet.upgrades, chassis, mount) if mount else [titan.sheet.wargear]
    names = (chosen_name(bench.catalogue.wargear.named(written), written) for items in lists for written in items)
    return tuple(filter(None, names))


def _under(listing: dict[str, V], chassis: Chassis, mount: Mount) -> list[V]:
    return [value for place, value in listing.items() if mount_named(chassis, place) == mount]


def _put(listing: dict[str, V], chassis: Chassis, mount: Mount, value: V | None) -> None:
    """Replaces what is listed for the mount, however it was spelt, and keeps the mounts in the terminal's order."""
    rest = {place: held for place, held in listing.items() if mount_named(chassis, place) != mount}
    if value:
        rest[mount.id] = value
    listing.clear()
    listing.update({each.id: rest[each.id] for each in chassis.mounts if each.id in rest} | rest)


def _priced(name: str, points: int) -> str:
    return f"{name} · {points} pts"

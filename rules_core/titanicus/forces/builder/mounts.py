"""Reads and changes what a Titan's listing has under a mount, however the file spelt that mount."""

from collections.abc import Iterable
from typing import TypeVar

from rules_core.titanicus.catalogue.cards import Chassis, Mount
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.loadout import mount_named

V = TypeVar("V")


def under(by_mount: dict[str, V], chassis: Chassis, mount: Mount) -> list[V]:
    return [value for place, value in by_mount.items() if mount_named(chassis, place) == mount]


def put(by_mount: dict[str, V], chassis: Chassis, mount: Mount, value: V | None) -> None:
    """Replaces what is listed for the mount, however it was spelt, and keeps the mounts in the terminal's order."""
    rest = {place: held for place, held in by_mount.items() if mount_named(chassis, place) != mount}
    if value:
        rest[mount.id] = value
    by_mount.clear()
    by_mount.update({each.id: rest[each.id] for each in chassis.mounts if each.id in rest} | rest)


def unmount(titan: Titan, chassis: Chassis, mounts: Iterable[str]) -> None:
    for mount in filter(None, (mount_named(chassis, place) for place in mounts)):
        put(titan.listing.weapons, chassis, mount, None)
        put(titan.listing.upgrades, chassis, mount, None)


def rearm(titan: Titan, chassis: Chassis, weapons: dict[str, str]) -> None:
    for mount in chassis.mounts:
        if mount.id in weapons:
            put(titan.listing.weapons, chassis, mount, weapons[mount.id])

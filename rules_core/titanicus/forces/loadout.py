"""Puts a Titan's listed weapons on its mounts, and prices its wargear."""

from collections import Counter
from itertools import cycle, islice

from rules_core.names import listed, name_key
from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue.cards import Chassis, Mount, Wargear, WeaponCard
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Purchase, Titan
from rules_core.titanicus.forces.conditions import meets


def mount_named(chassis: Chassis, written: str) -> Mount | None:
    if exact := next((each for each in chassis.mounts if each.id == written), None):
        return exact
    key = name_key(written)
    return next((each for each in chassis.mounts if key in map(name_key, (each.id, each.label, *each.aliases))), None)


def arm(titan: Titan, chassis: Chassis, catalogue: Catalogue) -> None:
    named = _listed_weapons(titan, chassis, catalogue)
    for mount, written in named.items():
        if weapon := _weapon(titan, written, (mount,), catalogue):
            titan.weapons[mount.id] = weapon
    # A pair of fixed arms may be listed either way round, so those that are left go to the mounts that are left.
    owed = [(mount.rack, mount.fixed) for mount in chassis.mounts if mount.fixed]
    for mount in chassis.mounts:
        if mount.fixed and (weapon := titan.weapons.get(mount.id)):
            if (mount.rack, weapon.name) in owed:
                owed.remove((mount.rack, weapon.name))
            else:
                fixed = listed((each.fixed for each in chassis.mounts if each.fixed), "and")
                cause = f"{titan.name} always carries {fixed}, so its {mount.label.lower()} cannot take {weapon.name}."
                titan.fault("fixed_weapon", f"{cause} Remove that weapon.")
    for mount in chassis.mounts:
        if mount in named:
            continue
        if not mount.fixed:
            if weapon := only_choice(mount, chassis, catalogue):
                titan.weapons[mount.id] = weapon
                continue
            rule = "every mount must carry a weapon"
            titan.fault("empty_mount", f"{titan.name}’s {mount.label.lower()} is empty, and {rule}. Choose one.")
            continue
        due = next(each for each in ((mount.rack, mount.fixed), *owed) if each in owed and each[0] == mount.rack)
        owed.remove(due)
        if weapon := _weapon(titan, due[1], (mount,), catalogue):
            titan.weapons[mount.id] = weapon
    titan.weapons = {mount.id: titan.weapons[mount.id] for mount in chassis.mounts if mount.id in titan.weapons}


def equip(titan: Titan, chassis: Chassis, catalogue: Catalogue) -> None:
    _place_upgrades(titan, chassis, catalogue)
    listing, fixed = titan.listing, titan.legend.wargear if titan.legend else ()
    listing.wargear = [written for written in listing.wargear if not titan.always_has(catalogue.wargear.named(written))]
    wanted: list[tuple[str, Mount | None]] = [(written, None) for written in (*fixed, *listing.wargear)]
    for place, upgrades in titan.listing.upgrades.items():
        wanted += [(written, mount) for written in upgrades if (mount := _mount_for(titan, chassis, place, written))]
    bought: Counter[tuple[str, Mount | None]] = Counter()
    for written, mount in wanted:
        if wargear := titan.find(catalogue.wargear, "wargear", written, titan.name):
            repeats = (wargear.repeat_points or 0) * bought[wargear.name, mount]
            titan.purchases.append(Purchase(wargear, titan.price_of(wargear, mount) + repeats, mount))
            bought[wargear.name, mount] += 1


def only_choice(mount: Mount, chassis: Chassis, catalogue: Catalogue) -> WeaponCard | None:
    """The weapon for a mount that only one card fits, such as a Warmaster's carapace. A file may omit it."""
    cards = [card for card in catalogue.weapons.offered if mount.rack in card.racks]
    alone = sum(each.rack == mount.rack for each in chassis.mounts) == 1
    return cards[0] if alone and len(cards) == 1 else None


def _listed_weapons(titan: Titan, chassis: Chassis, catalogue: Catalogue) -> dict[Mount, str]:
    named: dict[Mount, str] = {}
    built_in = {name_key(ability.name) for ability in chassis.abilities}  # Free, and may be listed or not.
    fixed = {mount.fixed for mount in chassis.mounts}
    for place, written in list(titan.listing.weapons.items()):
        if not written or not written.strip() or name_key(written) in built_in:
            continue
        if not mount_named(chassis, place):
            if any(card.name in fixed for card in catalogue.weapons.all_named(written)):
                continue
            if (system := catalogue.wargear.named(written)) and system.group == "ancillary":
                del titan.listing.weapons[place]
                titan.listing.wargear.append(written)
                continue
        mount = _mount_for(titan, chassis, place, written)
        if mount and mount not in named:
            named[mount] = written
            continue
        if mount:
            titan.fault("mount_taken", f"{titan.name} lists two weapons for its {mount.label.lower()}. Remove one.")
        if weapon := _weapon(titan, written, chassis.mounts, catalogue):
            titan.unmounted.append(weapon)
    return named


def _weapon(titan: Titan, written: str, mounts: tuple[Mount, ...], catalogue: Catalogue) -> WeaponCard | None:
    """Of the cards with this name, one that fits if any does."""
    racks = {mount.rack for mount in mounts}
    cards = catalogue.weapons.all_named(written)
    # A Warlord's launchers and a Reaver's launcher differ by one letter, and the mount says which is meant.
    other_number = written.strip()[:-1] if name_key(written).endswith("s") else f"{written}s"
    for named in (cards, catalogue.weapons.all_named(other_number)):
        if fitting := [card for card in named if racks.intersection(card.racks)]:
            return min(fitting, key=lambda card: card.retired)
    if cards:
        return min(cards, key=lambda card: card.retired)
    cure = suggestion(written, (card.name for card in catalogue.weapons if racks.intersection(card.racks)))
    titan.fault("unknown_weapon", f"{titan.name}: the catalogue has no weapon “{written}”. {cure}")
    return None


def _place_upgrades(titan: Titan, chassis: Chassis, catalogue: Catalogue) -> None:
    """Moves an upgrade listed as wargear to its weapon, where the list leaves no doubt which that is."""
    listing = titan.listing
    found: list[Wargear] = [item for written in listing.wargear if (item := catalogue.wargear.named(written))]
    for wargear in {item.name: item for item in found}.values():
        if wargear.upgrades is None:
            continue
        suited = [mount for mount, weapon in titan.weapons.items() if meets(weapon, wargear.upgrades)]
        upgraded = {
            mount.id
            for place, names in listing.upgrades.items()
            if wargear in map(catalogue.wargear.named, names) and (mount := mount_named(chassis, place))
        }
        mounts, number = [mount for mount in suited if mount not in upgraded] or suited, found.count(wargear)
        alike = len({titan.weapons[mount].name for mount in mounts}) == 1
        if not (alike or number == len(mounts)):
            continue
        listing.wargear = [name for name in listing.wargear if catalogue.wargear.named(name) != wargear]
        for place in islice(cycle(mounts), number):
            listing.upgrades.setdefault(place, []).append(wargear.name)
        if number < len(mounts):
            cause = f"{titan.name}: {wargear.name} is bought for each weapon, so the {mounts[-1]} one goes without."
            titan.warn("one_weapon_upgraded", f"{cause} Buy it again if you want it there too.")


def _mount_for(titan: Titan, chassis: Chassis, place: str, item: str) -> Mount | None:
    mount = mount_named(chassis, place)
    if mount is None:
        mounts = listed(mount.id for mount in chassis.mounts)
        cause = f"{titan.name} lists {item} under “{place}”, but a {chassis.name} has no such mount."
        titan.fault("no_such_mount", f"{cause} Use {mounts}, or remove it.")
    return mount

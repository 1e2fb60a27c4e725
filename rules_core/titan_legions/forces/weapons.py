"""Which weapons a datacard's mounts may take."""

from collections import Counter

from rules_core.names import listed, name_key
from rules_core.titan_legions.catalogue.cards import Datacard, Mount, WeaponCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Member


def objection(weapon: WeaponCard, mount: Mount, datacard: Datacard, catalogue: Catalogue) -> str | None:
    """Why the weapon cannot be picked for this mount."""

    def among(names: tuple[str, ...]) -> bool:
        found = map(catalogue.datacards.find, names)
        return any(other and other.name == datacard.name for other in found)

    if datacard.faction not in weapon.fits or among(weapon.not_for) or (weapon.only_for and not among(weapon.only_for)):
        return f"the {datacard.name} cannot carry it"
    if mount.kind not in weapon.mounts:
        return f"it goes only on the {listed(weapon.mounts)}"
    if weapon.fills > sum(other.kind == mount.kind for other in datacard.mounts):
        return f"it fills {weapon.fills} {mount.kind} mounts"
    return None


def mount_named(written: str, datacard: Datacard) -> Mount | None:
    def words(name: str) -> list[str]:
        parts = (name_key(word, ("arm", "mount")) for word in name.replace("_", " ").replace("-", " ").split())
        return sorted(filter(None, parts))

    return next((mount for mount in datacard.mounts if words(mount.id) == words(written)), None)


def arm(member: Member, catalogue: Catalogue) -> None:
    """Gives it its fixed and picked weapons, in the datacard's order."""
    datacard, name = member.datacard, member.name
    weapons = catalogue.fixed_weapons(datacard)
    for place, written in member.listing.weapons.items():
        mount, weapon = mount_named(place, datacard), catalogue.weapons.find(written)
        if not written:
            continue
        if weapon is None:
            member.fault("unknown_weapon", f"{name}: there is no weapon “{written}”. {catalogue.weapons.cure(written)}")
        elif mount is None:
            mounts = listed(mount.id for mount in datacard.mounts if not mount.fixed)
            cure = f"Use {mounts}." if mounts else "Remove it."
            member.fault("no_such_mount", f"{name} has no mount “{place}”. {cure}")
        elif mount.fixed:
            if weapon is not weapons[mount.id]:
                member.fault("fixed_weapon", f"{name} always carries its {mount.fixed}. Remove the {weapon.name}.")
        else:
            weapons[mount.id] = weapon
            if why := objection(weapon, mount, datacard, catalogue):
                member.fault("wrong_mount", f"{name} cannot mount the {weapon.name}: {why}. Pick another weapon.")
    member.weapons = {mount.id: weapons[mount.id] for mount in datacard.mounts if mount.id in weapons}
    _check_room(member)


def picked(member: Member) -> list[WeaponCard]:
    mounts = member.datacard.mounts
    return [member.weapons[mount.id] for mount in mounts if mount.id in member.weapons and not mount.fixed]


def _check_room(member: Member) -> None:
    carried = Counter(weapon.name for weapon in member.weapons.values())
    for weapon in {weapon.name: weapon for weapon in picked(member)}.values():
        if weapon.most and carried[weapon.name] > weapon.most:
            cause = f"{member.name} may carry at most {weapon.most} of the {weapon.name}"
            member.fault("too_many_weapons", f"{cause}. Remove {carried[weapon.name] - weapon.most}.")
    mounts = [mount for mount in member.datacard.mounts if not mount.fixed]
    for kind in dict.fromkeys(mount.kind for mount in mounts):
        alike = [mount for mount in mounts if mount.kind == kind]
        held = [member.weapons[mount.id] for mount in alike if mount.id in member.weapons]
        filled = sum(weapon.fills for weapon in held)
        if len(held) > 1 and filled > len(alike):
            large = max(held, key=lambda weapon: weapon.fills)
            cause = f"{member.name}: the {large.name} fills {large.fills} {kind} mounts"
            member.fault("mount_filled", f"{cause}. Remove the weapon beside it.")
        elif picked(member) and filled < sum(not mount.optional for mount in alike):
            member.warn("empty_mount", f"{member.name} has an empty {kind} mount. Pick a weapon for it.")

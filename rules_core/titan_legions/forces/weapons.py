"""Which weapons a datacard's mounts may take."""

from collections import Counter
from collections.abc import Iterator, Mapping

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


def crowding(name: str, weapons: Mapping[str, WeaponCard], datacard: Datacard) -> Iterator[tuple[str, str, str]]:
    """The code, cause and cure of each way in which these weapons, by mount, cannot go together."""
    carried = Counter(weapon.name for weapon in weapons.values())
    mounts = [mount for mount in datacard.mounts if not mount.fixed and mount.id in weapons]
    for weapon in {weapons[mount.id].name: weapons[mount.id] for mount in mounts}.values():
        if weapon.most and carried[weapon.name] > weapon.most:
            cause = f"{name} may carry at most {weapon.most} of the {weapon.name}"
            yield "too_many_weapons", cause, f"Remove {carried[weapon.name] - weapon.most}."
    for kind in dict.fromkeys(mount.kind for mount in mounts):
        held = [weapons[mount.id] for mount in mounts if mount.kind == kind]
        if len(held) > 1 and sum(weapon.fills for weapon in held) > len(_pickable(kind, datacard)):
            large = max(held, key=lambda weapon: weapon.fills)
            cause = f"{name}: the {large.name} fills {large.fills} {kind} mounts"
            yield "mount_filled", cause, "Remove the weapon beside it."


def why_not(
    weapon: WeaponCard, mount: Mount, held: Mapping[str, WeaponCard], datacard: Datacard, catalogue: Catalogue
) -> str:
    """Why the weapon cannot go on this mount beside those that are `held`, or nothing if it can."""
    if why := objection(weapon, mount, datacard, catalogue):
        return f"{why[0].upper()}{why[1:]}."
    others = {place: each for place, each in held.items() if place != mount.id}
    already = {cause for _, cause, _ in crowding(datacard.name, others, datacard)}
    causes = (cause for _, cause, _ in crowding(datacard.name, others | {mount.id: weapon}, datacard))
    return next((f"{cause}." for cause in causes if cause not in already), "")


def lacks_a_weapon(kind: str, weapons: Mapping[str, WeaponCard], datacard: Datacard) -> bool:
    """Whether a mount of this kind is empty that usually is not."""
    mounts = _pickable(kind, datacard)
    filled = sum(weapons[mount.id].fills for mount in mounts if mount.id in weapons)
    return filled < sum(not mount.optional for mount in mounts)


def _pickable(kind: str, datacard: Datacard) -> list[Mount]:
    return [mount for mount in datacard.mounts if mount.kind == kind and not mount.fixed]


def _check_room(member: Member) -> None:
    for code, cause, cure in crowding(member.name, member.weapons, member.datacard):
        member.fault(code, f"{cause}. {cure}")
    for kind in dict.fromkeys(mount.kind for mount in member.datacard.mounts):
        if picked(member) and lacks_a_weapon(kind, member.weapons, member.datacard):
            member.warn("empty_mount", f"{member.name} has an empty {kind} mount. Pick a weapon for it.")

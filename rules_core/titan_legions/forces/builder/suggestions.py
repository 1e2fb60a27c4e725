"""A sensible start, worked out from the cards' figures so that it suits a club's catalogue too."""

from collections.abc import Callable
from itertools import cycle
from typing import TypeAlias

from rules_core.forces import Machine
from rules_core.titan_legions.catalogue.cards import ArmyCard, Datacard, WeaponCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Member, Pick
from rules_core.titan_legions.forces.checks import check
from rules_core.titan_legions.forces.force_file import CardListing, ForceFile
from rules_core.titan_legions.forces.lookup import look_up
from rules_core.titan_legions.forces.weapons import lacks_a_weapon, why_not

_FAR_ENOUGH = 75  # In cm. Range beyond this seldom counts on a table.
_Merit: TypeAlias = Callable[[WeaponCard], float]
Arms: TypeAlias = dict[Member, dict[str, WeaponCard]]


def suggested_weapons(pick: Pick, army: Army, catalogue: Catalogue) -> Arms:
    """Weapons for the card's empty mounts: by turns to strip shields and to do damage, or the cheapest if need be."""
    for merits in ((_stripping, _damage), (_thrift,)):
        arms = {member: _for_empty_mounts(member, merits, catalogue) for member in pick.present}
        if not army.file.limit or army.points + price_of(arms, pick) <= army.file.limit:
            break
    return {member: weapons for member, weapons in arms.items() if weapons}


def price_of(arms: Arms, pick: Pick) -> int:
    priced = bool(pick.card and pick.card.plus_weapons)
    return priced * sum(weapon.points for weapons in arms.values() for weapon in weapons.values())


def suggested_company(army: Army, catalogue: Catalogue) -> tuple[ArmyCard, int] | None:
    """For an army without one: the first company that mends all its faults, and what it would cost once armed."""
    if army.companies:
        return None
    for card in (card for card in catalogue.cards.offered if card.kind == "company"):
        cards = [*army.file.cards, CardListing(id="suggested", card=card.name)]
        trial = check(look_up(ForceFile(limit=army.file.limit, army=army.file.army, cards=cards), catalogue), catalogue)
        company = trial.picks[-1]
        if not any(part.faults or part.warnings for part in (trial, company)) and all(
            pick.company for pick in trial.picks[:-1] if pick.card
        ):
            points = company.points + price_of(suggested_weapons(company, trial, catalogue), company)
            if not army.file.limit or army.points + points <= army.file.limit:
                return card, points
    return None


def as_last_armed(machine: Machine, datacard: Datacard, catalogue: Catalogue) -> dict[str, str]:
    """Those of the weapons that it last carried which it still may, by mount."""
    held = catalogue.fixed_weapons(datacard)
    for weapon in filter(None, map(catalogue.weapons.find, machine.equipment)):
        free = (mount for mount in datacard.mounts if mount.id not in held and not weapon.retired)
        if mount := next((mount for mount in free if not why_not(weapon, mount, held, datacard, catalogue)), None):
            held[mount.id] = weapon
    return {mount.id: held[mount.id].name for mount in datacard.mounts if mount.id in held and not mount.fixed}


def _for_empty_mounts(member: Member, merits: tuple[_Merit, ...], catalogue: Catalogue) -> dict[str, WeaponCard]:
    datacard, held = member.datacard, dict(member.weapons)
    for mount, merit in zip(datacard.mounts, cycle(merits), strict=False):
        if mount.id in held or mount.optional or not lacks_a_weapon(mount.kind, held, datacard):
            continue
        fitting = (each for each in catalogue.weapons.offered if datacard.faction in each.fits and each.fills == 1)
        ranked = sorted(fitting, key=lambda each: (not each.shots, bool(each.ammo), -merit(each)))
        if weapon := next((each for each in ranked if not why_not(each, mount, held, datacard, catalogue)), None):
            held[mount.id] = weapon
    return {mount: weapon for mount, weapon in held.items() if mount not in member.weapons}


def _stripping(weapon: WeaponCard) -> float:
    """Its hits, weighed by its reach."""
    shots = (shot for shot in weapon.shots if shot.hit and shot.range)
    return max((shot.dice * (7 - (shot.hit or 6)) * min(shot.range or 0, _FAR_ENOUGH) for shot in shots), default=0)


def _damage(weapon: WeaponCard) -> float:
    """How hard a hit of it strikes, weighed by its reach."""
    return max(((shot.damage - shot.modifier) * min(shot.range or 0, _FAR_ENOUGH) for shot in weapon.shots), default=0)


def _thrift(weapon: WeaponCard) -> float:
    return -weapon.points

"""The rules for a Household force: its allegiance, its Lances and who leads them."""

from collections import Counter

from rules_core.names import counted, listed, name_key
from rules_core.titanicus.forces.battlegroup import Banner, Battlegroup, Household, Lance

LANCE_SIZE = 3


def check_household(force: Battlegroup, household: Household) -> None:
    _check_allegiance(force, household)
    _check_make_up(force)
    _check_seneschal(force, household)
    for lance in force.lances:
        _check_lance(lance)
        for banner in lance.banners:
            _check_lance_banner(banner)


def lance_objection(family: str, seneschal: bool) -> str | None:
    """Why a banner of this family may not serve in a Lance."""
    if family == "Stalker":
        return "Stalkers join no Lance"
    return "in a Lance, only the Seneschal’s banner may be Acastus" if family == "Acastus" and not seneschal else None


def _check_allegiance(force: Battlegroup, household: Household) -> None:
    allegiance = household.allegiance
    if not (force.listing.household and force.listing.household.allegiance):
        cure = "Choose one, such as Questoris Imperialis."
        force.fault("no_household_allegiance", f"The Household has no allegiance, and needs one. {cure}")
    elif allegiance and force.allegiance and force.allegiance not in allegiance.sides:
        cause = f"A {allegiance.name} Household is {listed(side.title() for side in allegiance.sides)}"
        force.fault("wrong_allegiance", f"{cause}, but the force is {force.allegiance.title()}. Change one of them.")


def _check_make_up(force: Battlegroup) -> None:
    lances, titans = len(force.lances), len(force.reinforcements)
    if not lances:
        force.fault("no_lance", "A Household needs at least one Lance. Add one.")
    elif titans > lances:
        cause = f"The Household has {titans} Titans for {counted(lances, 'Lance')}, and may have one for each."
        force.fault("too_many_titans", f"{cause} Remove {titans - lances}, or add a Lance.")
    for maniple in force.maniples:
        cause = f"{maniple.title} is in a Household, whose Titans are all reinforcements."
        maniple.fault("maniple_in_household", f"{cause} Remove it, or field the Knights as a battlegroup’s banners.")


def _check_seneschal(force: Battlegroup, household: Household) -> None:
    courts = [banner for lance in force.lances for banner in lance.banners if banner.listing.seneschal]
    if force.lances and not courts:
        force.fault("no_seneschal", "The Household has no Seneschal, and needs one. Give a Lance’s banner the rank.")
    elif len(courts) > 1:
        cause = f"{listed((banner.name for banner in courts), 'and')} each have a Seneschal"
        force.fault("too_many_seneschals", f"{cause}, but a Household has one. Make the others High Scions.")
    known = set(map(name_key, household.qualities))
    for court in courts:
        if court.listing.quality and name_key(court.listing.quality) not in known:
            cause = f"{court.name}: {court.listing.quality} is not a quality of this House or allegiance."
            court.warn("unusual_quality", f"{cause} Choose another, or agree it with your opponent.")


def _check_lance(lance: Lance) -> None:
    size = len(lance.banners)
    if size != LANCE_SIZE:
        cure = f"Add {LANCE_SIZE - size}." if size < LANCE_SIZE else f"Remove {size - LANCE_SIZE}."
        lance.fault("lance_size", f"{lance.title} has {counted(size, 'banner')}, and needs {LANCE_SIZE}. {cure}")
    leaders = [banner.name for banner in lance.banners if banner.rank]
    if not leaders:
        lance.fault("no_high_scion", f"{lance.title} has no High Scion. Give one of its banners the rank.")
    elif len(leaders) > 1:
        cause = f"{lance.title} is led by {listed(leaders, 'and')}, and may have one High Scion or Seneschal."
        lance.fault("too_many_high_scions", f"{cause} Choose who leads.")
    families = Counter(banner.family for banner in lance.banners)
    if families["Retainer"] > 1:
        cause = f"{lance.title} has {families['Retainer']} Armiger or Moirax banners, and may have one."
        lance.fault("too_many_retainers", f"{cause} Replace the others.")
    if len(families) == size == LANCE_SIZE:
        cause = f"No two banners of {lance.title} are of one type, as two should be."
        lance.warn("mixed_lance", f"{cause} Change one, or agree it with your opponent.")


def _check_lance_banner(banner: Banner) -> None:
    if rule := lance_objection(banner.family, banner.listing.seneschal):
        banner.fault("not_in_lance", f"{banner.name}: {rule}. Field it as a reinforcement.")
    if banner.uniform and len({knight.pattern.name for knight in banner.knights if knight.pattern}) > 1:
        cause = f"{banner.name} mixes weapons, which in a Lance only the Seneschal’s banner may."
        banner.fault("mixed_arms", f"{cause} Arm its Knights alike.")

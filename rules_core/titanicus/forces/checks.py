"""The rules for building a battlegroup. Each check adds its faults to the part that they concern."""

from collections import Counter, defaultdict

from rules_core.names import counted, listed, name_key
from rules_core.titanicus.catalogue.cards import ALLEGIANCES, ManipleType
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Banner, Battlegroup, Maniple, Titan
from rules_core.titanicus.forces.conditions import available, stock_of
from rules_core.titanicus.forces.knights.checks import check_knights
from rules_core.titanicus.forces.slots import fit, tallied
from rules_core.titanicus.forces.stratagems import check_stratagems
from rules_core.titanicus.forces.titan_checks import check_titan

TITANIC_CLASH = "titanic-clash"


def needs_no_maniple(mission: str | None) -> bool:
    return name_key(mission or "") == name_key(TITANIC_CLASH)


def check_battlegroup(force: Battlegroup, catalogue: Catalogue, mission: str | None = None) -> None:
    _check_make_up(force, mission)
    _check_allegiance(force)
    _check_ids(force)
    _check_rare_wargear(force)
    check_auxiliaries(force)
    _check_legends(force)
    for maniple in force.maniples:
        _check_seniores(maniple)
        _check_legio(maniple)
        if maniple.type:
            _check_slots(maniple, maniple.type)
    for titan in force.titans:
        check_titan(titan, force, catalogue)
        _warn_of_custom_items(titan, titan.name)
    for banner in force.all_banners:
        _warn_of_custom_items(banner, banner.name)
    _warn_of_custom_items(force, "The force")
    check_stratagems(force, catalogue)
    check_knights(force)


def _check_make_up(force: Battlegroup, mission: str | None) -> None:
    if not force.maniples and not force.household:
        if not (needs_no_maniple(mission) or needs_no_maniple(force.listing.mission)):
            force.fault("no_maniple", "A battlegroup needs at least one maniple, except in Titanic Clash. Add one.")
        elif not (force.reinforcements or force.banners):
            force.fault("no_units", "The battlegroup has no Titans, and needs at least one. Add a reinforcement.")
    limit, points = force.listing.limit, force.points
    if limit and points > limit:
        cause = f"The battlegroup costs {points:,} points, {points - limit:,} over its limit of {limit:,}."
        force.fault("over_limit", f"{cause} Remove something, or raise the limit.")


def _check_allegiance(force: Battlegroup) -> None:
    if not force.allegiance and not name_key(force.listing.allegiance or ""):
        sides = listed(side.title() for side in ALLEGIANCES)
        if not force.household:
            force.warn("no_allegiance", f"The battlegroup has no allegiance. Choose {sides}.")
        claimed = {item.wargear.allegiance for titan in force.titans for item in titan.purchases}
        claimed |= {card.allegiance for titan in force.titans for card in (titan.chassis, titan.legend) if card}
        if len(claimed - {None}) > 1:
            force.fault("wrong_allegiance", "The battlegroup mixes the cards of rival sides. Choose one allegiance.")
    if force.allegiance in (None, "blackshield"):
        return
    owners: list[Maniple | Titan] = [*force.maniples, *force.reinforcements]
    for owner in owners:
        if owner.legio and owner.legio.allegiance not in (force.allegiance, "blackshield"):
            cause = f"Legio {owner.legio.name} is usually {owner.legio.allegiance.title()}."
            owner.warn("unusual_allegiance", f"{cause} Check the force’s allegiance, or agree it with your opponent.")


def _check_ids(force: Battlegroup) -> None:
    seen: set[str] = set()
    units: list[Titan | Banner] = [*force.titans, *force.all_banners]
    for unit in units:
        if unit.listing.id in seen:
            unit.fault("repeated_id", f"{unit.name} has the id “{unit.listing.id}”, as another unit does. Change one.")
        seen.add(unit.listing.id)


def _check_rare_wargear(force: Battlegroup) -> None:
    carriers: dict[tuple[str, tuple[int, int]], list[Titan]] = defaultdict(list)
    for titan in force.titans:
        rare = {(item.wargear.name, stock) for item in titan.purchases if (stock := stock_of(item.wargear, force))}
        for wargear in rare:
            carriers[wargear].append(titan)
    for (name, (fewest, most)), titans in sorted(carriers.items()):
        cause = f"{name} is carried by {listed((titan.name for titan in titans), 'and')}"
        if len(titans) > most:
            force.fault("wargear_count", f"{cause}, but a force may have {most}. Remove {len(titans) - most}.")
        elif len(titans) < fewest:
            force.fault("wargear_count", f"{cause}, but must be on {fewest} Titans or none. Add or remove it.")


def _check_seniores(maniple: Maniple) -> None:
    names = [titan.name for titan in maniple.titans if titan.listing.seniores]
    if len(names) > maniple.seniores_allowed:
        cause = f"{maniple.title} has {len(names)} Princeps Seniores, {listed(names, 'and')}"
        maniple.fault("too_many_seniores", f"{cause}, and may have {maniple.seniores_allowed}. Choose who leads.")
    elif not names:
        maniple.warn("no_seniores", f"{maniple.title} has no Princeps Seniores. Give one of its Titans the rank.")


def _check_legio(maniple: Maniple) -> None:
    if maniple.type and not available(maniple.type, maniple.legio):
        cause = f"{maniple.title} is for Legio {maniple.type.legio} only."
        maniple.fault("wrong_legio", f"{cause} Choose that Legio, or another maniple.")
    for titan in maniple.titans:
        if titan.legio and titan.legio != maniple.legio:
            cause = f"{titan.name} is of Legio {titan.legio.name}, but a maniple’s Titans all share its Legio."
            titan.fault("mixed_legio", f"{cause} Set the Legio on the maniple instead.")


def _check_slots(maniple: Maniple, kind: ManipleType) -> None:
    # Sorted, so that the same Titan is found surplus however the list is ordered.
    titans = sorted(
        (titan for titan in maniple.titans if titan.chassis),
        key=lambda titan: (titan.kind, not titan.listing.seniores, titan.listing.id),
    )
    seating = fit(kind, maniple.swaps, [titan.kind for titan in titans])
    optional = f", and may add {tallied(kind.optional)}" if kind.optional else ""
    rule = f"It takes {tallied(kind.mandatory)}{optional}."
    for slot, number in Counter(slot.takes for slot in seating.unfilled).items():
        cause = f"{maniple.title} lacks {counted(number, f'mandatory {slot[0]}')}."
        maniple.fault("missing_titan", f"{cause} {rule} Add {listed(counted(number, name) for name in slot)}.")
    for titan in (titans[place] for place in seating.surplus):
        if titan.chassis and titan.chassis.independent:
            cause = f"{titan.name} is a {titan.kind}, and joins no maniple."
            titan.fault("no_slot", f"{cause} Field it as a reinforcement.")
        else:
            cause = f"{maniple.title} has no slot left for {titan.name}, a {titan.kind}."
            titan.fault("no_slot", f"{cause} {rule} Remove a {titan.kind}, or field it as a reinforcement.")


def check_auxiliaries(force: Battlegroup) -> None:
    names = [titan.name for titan in force.reinforcements if titan.chassis and titan.chassis.auxiliary]
    # With no maniple it is a Household or a Titanic Clash force, or is at fault for that already.
    if force.maniples and len(names) > len(force.maniples):
        cause = f"{listed(names, 'and')} are Auxiliary Titans, and the reinforcements may have one for each maniple."
        force.fault("too_many_auxiliaries", f"{cause} Remove {len(names) - len(force.maniples)}, or add a maniple.")


def _check_legends(force: Battlegroup) -> None:
    seen: set[str] = set()
    for titan in sorted(force.titans, key=lambda titan: titan.listing.id):
        if titan.legend:
            if titan.legend.name in seen:
                cause = f"{titan.name} is {titan.legend.name}, as another Titan is, and a force may have it once."
                titan.fault("repeated_legend", f"{cause} Field an ordinary {titan.kind}.")
            seen.add(titan.legend.name)


def _warn_of_custom_items(owner: Battlegroup | Titan | Banner, name: str) -> None:
    for item in owner.listing.custom:
        cause = f"{name} has the custom item “{item.name}”, at {item.points} points."
        owner.warn("custom_item", f"{cause} Agree it with your opponent.")

"""The rules for building a battlegroup. Each check adds its faults to the part that they concern."""

from collections import Counter, defaultdict

from rules_core.names import counted, listed, name_key
from rules_core.titanicus.catalogue.entries import ALLEGIANCES, Chassis, ManipleType
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Maniple, Titan
from rules_core.titanicus.forces.conditions import open_to, too_large, wargear_objections, weapon_objections
from rules_core.titanicus.forces.lookup import suggestion
from rules_core.titanicus.forces.slots import fit, tallied

TITANIC_CLASH = "titanic-clash"


def needs_no_maniple(mission: str | None) -> bool:
    return name_key(mission or "") == name_key(TITANIC_CLASH)


def check_battlegroup(force: Battlegroup, catalogue: Catalogue, mission: str | None = None) -> None:
    _check_make_up(force, mission)
    _check_allegiance(force)
    _check_ids(force)
    _check_rare_wargear(force)
    for maniple in force.maniples:
        _check_seniores(maniple)
        _check_legio(maniple)
        if maniple.type:
            _check_slots(maniple, maniple.type)
    for titan in force.titans:
        _check_princeps(titan)
        if titan.chassis:
            _check_scale(titan, titan.chassis)
            _check_weapons(titan, titan.chassis, catalogue)
            _check_wargear(titan, force)


def _check_make_up(force: Battlegroup, mission: str | None) -> None:
    if not force.maniples:
        if not (needs_no_maniple(mission) or needs_no_maniple(force.sheet.mission)):
            force.fault("no_maniple", "A battlegroup needs at least one maniple, except in Titanic Clash. Add one.")
        elif not force.reinforcements:
            force.fault("no_units", "The battlegroup has no Titans, and needs at least one. Add a reinforcement.")
    limit, points = force.sheet.limit, force.points
    if limit and points > limit:
        cause = f"The battlegroup costs {points:,} points, {points - limit:,} over its limit of {limit:,}."
        force.fault("over_limit", f"{cause} Remove something, or raise the limit.")


def _check_allegiance(force: Battlegroup) -> None:
    if not name_key(force.sheet.allegiance or ""):
        sides = listed(side.title() for side in ALLEGIANCES)
        force.warn("no_allegiance", f"The battlegroup has no allegiance. Choose {sides}.")
        claimed = {item.wargear.allegiance for titan in force.titans for item in titan.purchases} - {None}
        if len(claimed) > 1:
            force.fault("wrong_allegiance", "The battlegroup mixes the wargear of rival sides. Choose one allegiance.")
    if force.allegiance in (None, "blackshield"):
        return
    owners: list[Maniple | Titan] = [*force.maniples, *force.reinforcements]
    for owner in owners:
        if owner.legio and owner.legio.allegiance != force.allegiance:
            cause = f"Legio {owner.legio.name} is usually {owner.legio.allegiance.title()}."
            owner.warn("unusual_allegiance", f"{cause} Check the force’s allegiance, or agree it with your opponent.")


def _check_ids(force: Battlegroup) -> None:
    seen: set[str] = set()
    for titan in force.titans:
        if titan.sheet.id in seen:
            titan.fault("repeated_id", f"{titan.name} has the id “{titan.sheet.id}”, as another unit does. Change one.")
        seen.add(titan.sheet.id)


def _check_rare_wargear(force: Battlegroup) -> None:
    carriers: dict[tuple[str, tuple[int, int]], list[Titan]] = defaultdict(list)
    for titan in force.titans:
        for rare in {(item.wargear.name, item.wargear.per_force) for item in titan.purchases if item.wargear.per_force}:
            carriers[rare].append(titan)
    for (name, (fewest, most)), titans in sorted(carriers.items()):
        cause = f"{name} is carried by {listed((titan.name for titan in titans), 'and')}"
        if len(titans) > most:
            force.fault("wargear_count", f"{cause}, but a force may have {most}. Remove {len(titans) - most}.")
        elif len(titans) < fewest:
            force.fault("wargear_count", f"{cause}, but must be on {fewest} Titans or none. Add or remove it.")


def _check_seniores(maniple: Maniple) -> None:
    names = [titan.name for titan in maniple.titans if titan.sheet.seniores]
    if len(names) > maniple.seniores_allowed:
        cause = f"{maniple.title} has {len(names)} Princeps Seniores, {listed(names, 'and')}"
        maniple.fault("too_many_seniores", f"{cause}, and may have {maniple.seniores_allowed}. Choose who leads.")
    elif not names:
        maniple.warn("no_seniores", f"{maniple.title} has no Princeps Seniores. Give one of its Titans the rank.")


def _check_legio(maniple: Maniple) -> None:
    if maniple.type and not open_to(maniple.type.legio, maniple.legio):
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
        key=lambda titan: (titan.kind, not titan.sheet.seniores, titan.sheet.id),
    )
    seating = fit(kind, maniple.legio, [titan.kind for titan in titans])
    rule = f"It takes {tallied(kind.mandatory)}" + (
        f", and may add {tallied(kind.optional)}." if kind.optional else "."
    )
    for slot, number in Counter(slot.takes for slot in seating.unfilled).items():
        cause = f"{maniple.title} lacks {counted(number, f'mandatory {slot[0]}')}."
        maniple.fault("missing_titan", f"{cause} {rule} Add {listed(counted(number, name) for name in slot)}.")
    for titan in (titans[place] for place in seating.surplus):
        cause = f"{maniple.title} has no slot left for {titan.name}, a {titan.kind}."
        titan.fault("no_slot", f"{cause} {rule} Remove a {titan.kind}, or field it as a reinforcement.")


def _check_princeps(titan: Titan) -> None:
    if titan.sheet.seniores and not titan.maniple:
        cause = f"{titan.name} is a reinforcement, and only a maniple has a Princeps Seniores."
        titan.fault("seniores_outside_maniple", f"{cause} Remove the rank.")
    if titan.sheet.trait and not titan.sheet.seniores:
        cause = f"{titan.name} has the personal trait {titan.sheet.trait}, which is for a Princeps Seniores only."
        titan.fault("needs_seniores", f"{cause} Remove the trait, or give it the rank.")


def _check_scale(titan: Titan, chassis: Chassis) -> None:
    if titan.legio and too_large(chassis, titan.legio):
        rule = f"Legio {titan.legio.name} fields nothing above Scale {titan.legio.max_scale}"
        titan.fault("scale_too_large", f"{titan.name} is Scale {chassis.scale}; {rule}. Replace it, or change Legio.")


def _check_weapons(titan: Titan, chassis: Chassis, catalogue: Catalogue) -> None:
    for mount in chassis.mounts:
        if weapon := titan.weapons.get(mount.id):
            for code, rule in weapon_objections(weapon, mount, titan):
                allowed = (card.name for card in catalogue.weapons if not any(weapon_objections(card, mount, titan)))
                cure = suggestion(weapon.name, allowed, otherwise="Choose another weapon.")
                titan.fault(code, f"{titan.name}: {weapon.name} {rule}. {cure}")


def _check_wargear(titan: Titan, force: Battlegroup) -> None:
    for item in titan.purchases:
        for code, rule in wargear_objections(item.wargear, item.mount, titan, force.allegiance):
            cure = "Move it there." if code == "misplaced_wargear" else "Remove it."
            titan.fault(code, f"{titan.name}: {item.name} {rule}. {cure}")
    for name, number in Counter(item.name for item in titan.purchases).items():
        if number > 1:
            titan.fault("repeated_wargear", f"{titan.name} has {name} {number} times, and may have it once. Keep one.")

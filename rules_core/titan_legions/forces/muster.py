"""A checked army as the rest of the site sees it: a report to read, cards to fight with, and their house values."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.catalogue.cards import figures_from
from rules_core.catalogue.house_values import HouseValues, house_values
from rules_core.force_rules.faults import refuse_unknown, report_on
from rules_core.forces import Card, ForceReport, UnitLine
from rules_core.titan_legions.catalogue.cards import ArmyCard
from rules_core.titan_legions.figures import Figures, Mission, Stand, Weapon
from rules_core.titan_legions.forces.army import Army, Contingent, Member, Pick
from rules_core.titan_legions.forces.values import read_values
from rules_core.titan_legions.forces.weapons import picked

_LABELS = {"vp": "Worth", "caf": "CAF", "shields": "Void shields"}
_OF_GARGANTS = _LABELS | {"shields": "Power fields", "shield_die": "Power fields"}


def report(army: Army) -> ForceReport:
    lines = (line for pick in army.picks for line in _lines(pick, army))
    found = report_on(army.parts(), lines, name=army.file.name, points=army.points, limit=army.file.limit or None)
    return replace(found, facts=(("Army", army.file.army),) if army.file.army else ())


def cards(army: Army) -> tuple[Card[Figures], ...]:
    refuse_unknown(fault for part in army.parts() for fault in part.faults)
    return tuple(_card(member, pick, pick.card, army) for pick in army.picks if pick.card for member in pick.present)


def _lines(pick: Pick, army: Army) -> Iterator[UnitLine]:
    """One for the card, and one for each of its other Titans that the force writes out."""
    company = pick if pick.is_company else pick.company
    group = army.title_of(company) if company else ""
    if pick.card is None:
        yield UnitLine(id=pick.listing.id, name=pick.name, kind=pick.listing.card, points=0, group=group, crewed=False)
    written = [member for member in pick.members[: len(pick.listing.units)] if not member.listing.absent]
    implied = pick.points - sum(member.points for member in written)
    for member in written:
        first = member is written[0]
        equipment = (
            pick.name if len(pick.members) > 1 else "",
            *(weapon.name for weapon in picked(member)),
            *(f"Bought honour: {name}" for name in member.listing.bought_honours),
            f"Mission: {pick.mission.name}" if first and pick.mission else "",
        )
        yield UnitLine(
            id=member.listing.id,
            name=member.name,
            kind=member.kind,
            points=member.points + implied * first,
            group=group,
            in_formation=company is not None,
            equipment=tuple(filter(None, equipment)),
            crewed=member.crew is not None,
        )


def _card(member: Member, pick: Pick, card: ArmyCard, army: Army) -> Card[Figures]:
    datacard, first = member.datacard, member is pick.present[0]
    formation = not datacard.titan
    parent = pick.company if card.merges and formation else None
    weapons, stands = _weapons_and_stands(member, card.strength)
    figures = figures_from(
        datacard,
        Figures,
        vp=member.vp,
        weapons=weapons,
        stands=stands,
        chart=datacard.chart if datacard.use_chart else None,
        models=card.strength if formation else 1,
        detachments=card.detachments if formation else (),
        break_point=card.break_point if formation else 1,
        morale=card.morale,
        merged_into=parent.listing.id if parent and not parent.members[0].datacard.titan else "",
        group=pick.listing.id if len(pick.members) > 1 else "",
        draws_mission=card.draws_mission and first,
        missions=(figures_from(pick.mission, Mission),) if pick.mission and first else (),
        limit=army.file.limit or army.points,
    )
    return Card(
        id=member.listing.id,
        name=member.name,
        kind=member.kind,
        points=member.points,
        worth=member.vp,
        figures=figures,
        crew=member.crew,
        berth=member.berth,
    )


def _weapons_and_stands(member: Member, strength: int) -> tuple[dict[str, Weapon], tuple[Stand, ...]]:
    """A mount that two kinds of stand both have is numbered for the later kind."""
    own = Contingent(member.datacard, strength - sum(each.models for each in member.other_stands), member.weapons)
    weapons: dict[str, Weapon] = {}
    stands = []
    for place, kind in enumerate((own, *member.other_stands), start=1):
        carried = {f"{mount}-{place}" if mount in weapons else mount: gun for mount, gun in _weapons(kind).items()}
        weapons |= carried
        stands.append(figures_from(kind.datacard, Stand, models=kind.models, mounts=tuple(carried)))
    return weapons, tuple(stands) if member.other_stands else ()


def _weapons(kind: Contingent) -> dict[str, Weapon]:
    weapons = {}
    for mount in kind.datacard.mounts:
        if card := kind.weapons.get(mount.id):
            shots = tuple(replace(shot, dice=mount.dice or shot.dice) for shot in card.shots)
            weapons[mount.id] = figures_from(card, Weapon, shots=shots)
    return weapons


def house_values_by_unit(army: Army) -> dict[str, tuple[HouseValues, ...]]:
    """A force's own `values` count as house values."""
    members = ((member, pick) for pick in army.picks for member in pick.present)
    return {member.listing.id: tuple(dict.fromkeys(_house_values_of(member, pick))) for member, pick in members}


def _house_values_of(member: Member, pick: Pick) -> Iterator[HouseValues]:
    labels = _OF_GARGANTS if member.datacard.protection == "power-fields" else _LABELS
    for card in (pick.card, member.datacard):
        yield from house_values(card, "unit", changed=read_values(pick.listing), labels=labels)
    for weapon in member.weapons.values():
        yield from house_values(weapon, "weapon")
    for kind in member.other_stands:
        yield from house_values(kind.datacard, "rule")
        for weapon in kind.weapons.values():
            yield from house_values(weapon, "weapon")
    yield from house_values(pick.mission, "rule")

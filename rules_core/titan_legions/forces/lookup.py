"""Looks a sheet's cards up, and prices them."""

from msgspec.structs import replace

from rules_core.crews.bought_honours import bought_crew
from rules_core.crews.honours import crew_from
from rules_core.crews.picks import objection
from rules_core.crews.records import Crew, CrewSheet
from rules_core.refusal import Refusal
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.files.force_file import CardSheet, ForceSheet, UnitSheet
from rules_core.titan_legions.forces.army import Host, Member, Pick
from rules_core.titan_legions.forces.values import read_values, valued
from rules_core.titan_legions.forces.weapons import arm, picked

WEAPON_POINTS_A_VP = 100


def look_up(sheet: ForceSheet, catalogue: Catalogue) -> Host:
    return Host(sheet=sheet, picks=[_pick(card, catalogue) for card in sheet.cards])


def write_out(pick: Pick) -> None:
    """Puts on the card's sheet those of its Titans that it only implied, so that they can be changed."""
    pick.sheet.others += [member.sheet for member in pick.members[len(pick.sheet.units) :]]


def _pick(sheet: CardSheet, catalogue: Catalogue) -> Pick:
    found = valued(sheet, catalogue)
    pick = Pick(sheet=sheet, card=found[0] if found else None)
    if found is None:
        cure = f"{catalogue.cards.cure(sheet.card)} Or give its “points” and “vp” under “values”."
        pick.fault("unknown_card", f"There is no card “{sheet.card}”. {cure}")
        return pick
    card, datacards = found
    count, values = len(datacards), read_values(sheet)
    if len(sheet.units) > count:
        pick.fault(
            "too_many_titans", f"{card.name} holds {count}, not {len(sheet.units)}. Remove some of its “others”."
        )
    if "vp" not in values and not catalogue.cards.find(sheet.card):
        pick.warn("no_vp", f"{card.name} is worth no victory points. Give its “vp” under “values”.")
    for place, datacard in enumerate(datacards):
        unit = sheet.units[place] if place < len(sheet.units) else UnitSheet(id=f"{sheet.id}-{place + 1}")
        member = Member(
            sheet=unit,
            name=unit.name or (f"{datacard.name} {place + 1}" if count > 1 else card.name),
            kind=datacard.name if datacard.titan else card.name,
            datacard=datacard,
            points=_share(card.points, count, place),
            vp=_share(card.vp, count, place),
        )
        arm(member, catalogue)
        if card.plus_weapons:
            price = sum(weapon.points for weapon in picked(member))
            member.points += price
            member.vp += 0 if "vp" in values else price // WEAPON_POINTS_A_VP
        _crew(member)
        pick.members.append(member)
    if sheet.mission:
        pick.mission = catalogue.missions.find(sheet.mission)
        if pick.mission is None:
            cure = catalogue.missions.cure(sheet.mission)
            pick.fault("unknown_mission", f"{pick.name}: there is no mission card “{sheet.mission}”. {cure}")
        elif not card.draws_mission:
            pick.fault("no_mission", f"{pick.name} draws no mission card. Remove {pick.mission.name}.")
    return pick


def _share(total: int, count: int, place: int) -> int:
    return total // count + (place < total % count)


def _crew(member: Member) -> None:
    sheet = member.sheet
    if not member.datacard.titan:
        if sheet.bought_honours or (sheet.crew and sheet.crew.honours):
            member.fault("no_crew", f"{member.name} cannot hold honours: only Titans and Gargants do. Remove them.")
        return
    member.points += member.honours_cost
    try:
        if sheet.bought_honours:
            member.crew = bought_crew(sheet.bought_honours, member.berth)
        else:
            member.crew = crew_from(sheet.crew or CrewSheet(), member.datacard.faction)
            _check_honours(member, member.crew)
    except Refusal as refusal:
        member.crew = Crew(bought=bool(sheet.bought_honours))
        member.fault(refusal.code, f"{member.name}: {refusal.message}")


def _check_honours(member: Member, crew: Crew) -> None:
    """A Kaptin who escaped to a lesser Gargant keeps a skill that does nothing there."""
    for place, honour in enumerate(crew.honours):
        portable = replace(honour, only_for="") if honour.list == "commander" else honour
        if why := objection(portable, Crew(honours=crew.honours[:place]), member.berth):
            member.fault("illegal_honour", f"{member.name} cannot hold {honour.name}: {why}. Remove it.")

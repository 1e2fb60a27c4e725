"""Looks a force's cards up, and prices them."""

from msgspec.structs import replace

from rules_core.crews.bought_honours import bought_crew, honour_price
from rules_core.crews.honours import crew_from, unearned_honours
from rules_core.crews.picks import objection
from rules_core.crews.records import Crew, WrittenCrew
from rules_core.refusal import Refusal
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Contingent, Member, Pick
from rules_core.titan_legions.forces.force_file import CardListing, ForceFile, UnitListing
from rules_core.titan_legions.forces.values import read_values, valued
from rules_core.titan_legions.forces.weapons import arm, picked

WEAPON_POINTS_A_VP = 100


def look_up(file: ForceFile, catalogue: Catalogue) -> Army:
    return Army(file=file, picks=[_pick(card, catalogue) for card in file.cards])


def write_out(pick: Pick) -> None:
    """Writes into the file those of a card's Titans that it only implied, so that they can be changed."""
    pick.listing.others += [member.listing for member in pick.members[len(pick.listing.units) :]]


def _pick(listing: CardListing, catalogue: Catalogue) -> Pick:
    found = valued(listing, catalogue)
    pick = Pick(listing=listing, card=found[0] if found else None)
    if found is None:
        cure = f"{catalogue.cards.cure(listing.card)} Or give its “points” and “vp” under “values”."
        pick.fault("unknown_card", f"There is no card “{listing.card}”. {cure}")
        return pick
    card, datacards = found
    count, values = len(datacards), read_values(listing)
    if len(listing.units) > count:
        cause = f"{card.name} holds {count}, not {len(listing.units)}."
        pick.fault("too_many_titans", f"{cause} Remove some of its “others”.")
    if "vp" not in values and not catalogue.cards.find(listing.card):
        pick.warn("no_vp", f"{card.name} is worth no victory points. Give its “vp” under “values”.")
    for place, datacard in enumerate(datacards):
        unit = listing.units[place] if place < len(listing.units) else UnitListing(id=f"{listing.id}-{place + 1}")
        member = Member(
            listing=unit,
            name=unit.name or (f"{datacard.name} {place + 1}" if count > 1 else card.name),
            kind=datacard.name if datacard.titan else card.name,
            datacard=datacard,
            points=_share(card.points, count, place),
            vp=_share(card.vp, count, place),
        )
        arm(member, catalogue)
        for other, models in () if datacard.titan else catalogue.other_stands_of(card):
            member.other_stands.append(Contingent(other, models, catalogue.fixed_weapons(other)))
        if card.plus_weapons:
            price = sum(weapon.points for weapon in picked(member))
            member.points += price
            member.vp += 0 if "vp" in values else price // WEAPON_POINTS_A_VP
        _crew(member)
        pick.members.append(member)
    if listing.mission:
        pick.mission = catalogue.missions.find(listing.mission)
        if pick.mission is None:
            cure = catalogue.missions.cure(listing.mission)
            pick.fault("unknown_mission", f"{pick.name}: there is no mission card “{listing.mission}”. {cure}")
        elif not card.draws_mission:
            pick.fault("no_mission", f"{pick.name} draws no mission card. Remove {pick.mission.name}.")
    return pick


def _share(total: int, count: int, place: int) -> int:
    return total // count + (place < total % count)


def _crew(member: Member) -> None:
    listing = member.listing
    if not member.datacard.titan:
        if listing.bought_honours or (listing.crew and listing.crew.honours):
            member.fault("no_crew", f"{member.name} cannot hold honours: only Titans and Gargants do. Remove them.")
        return
    member.points += len(listing.bought_honours) * honour_price(member.berth)
    try:
        if listing.bought_honours:
            member.crew = bought_crew(listing.bought_honours, member.berth)
        else:
            member.crew = crew_from(listing.crew or WrittenCrew(), member.datacard.faction)
            _check_honours(member, member.crew)
    except Refusal as refusal:
        member.crew = Crew(bought=bool(listing.bought_honours))
        member.fault(refusal.code, f"{member.name}: {refusal.message}")


def _check_honours(member: Member, crew: Crew) -> None:
    """A Kaptin who escaped to a lesser Gargant keeps a skill that does nothing there."""
    for code, cause in unearned_honours(crew):
        member.fault(code, f"{member.name}: {cause}")
    for place, honour in enumerate(crew.honours):
        portable = replace(honour, only_for="") if honour.list == "commander" else honour
        if why := objection(portable, Crew(honours=crew.honours[:place]), member.berth):
            member.fault("illegal_honour", f"{member.name} cannot hold {honour.name}: {why}. Remove it.")

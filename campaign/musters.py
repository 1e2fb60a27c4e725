"""Each player's force before a battle: what could march, in what state, and what is still owed."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from campaign.marching import Marching, crewed, marching_force
from campaign.models import Member
from campaign.pairing_sheet import PairingSheet
from rules_core.campaign.fixtures import Fixture
from rules_core.campaign.lineups import broken_rules, has_chosen, lineup
from rules_core.campaign.season import Season
from rules_core.forces import UnitLine


@dataclass(frozen=True)
class Marcher:
    line: UnitLine
    ticked: bool
    honours: tuple[str, ...]
    damaged: bool
    wrecked: bool


@dataclass(frozen=True)
class Muster:
    member: Member
    units: list[Marcher]
    points: int  # Of those ticked, as are the faults.
    faults: list[str]
    owed: list[str]
    own: bool  # The viewer speaks for this player, and so may tick a wreck.
    open: bool  # The viewer may change the ticks.


def speaks_for(actor: Member | None, member: Member, players: Collection[int]) -> bool:
    """An organiser speaks for any player, but not for their own opponent, unless that one has no account."""
    if actor is None or actor == member:
        return actor is not None
    return actor.organiser and (actor.number not in players or member.user_id is None)


def musters(sheet: PairingSheet, marching: Marching, viewer: Member | None) -> list[Muster]:
    """One who answers a challenge sees the challenged force first, and ticks only that."""
    fixture = sheet.fixture
    found = [muster_of(sheet.season, fixture, member, marching.get(member.number), viewer) for member in sheet.players]
    answering = [each for each in found if fixture.offer and each.own and each.member.number in fixture.challenged]
    return answering + [replace(each, open=False) for each in found if each not in answering] if answering else found


def muster_of(
    season: Season, fixture: Fixture | None, member: Member, ticked: Collection[str] | None, viewer: Member | None
) -> Muster:
    """With nothing `ticked`, the player's usual line-up. A challenge that is yet to be sent has no `fixture`."""
    game, number, players = member.campaign.game, member.number, fixture.members if fixture else ()
    own = speaks_for(viewer, member, players)
    if member.force is None:
        return Muster(member, [], 0, [], season.owed(number), own, open=False)
    lines = game.forces.check(crewed(game, season, number, member.force)).units
    ids = [line.id for line in lines]
    ticked = lineup(season, fixture, number, ids) if ticked is None else [unit for unit in ids if unit in ticked]
    identities, damage = season.barracks.identities(number), season.armoury.damage(number)
    honours = {unit: identity.crew.honours for unit, identity in identities.items() if identity.crew}
    wrecks = season.armoury.stores[number].wrecks() if season.armoury.settings.armoury else {}
    units = [
        Marcher(line, line.id in ticked, honours.get(line.id, ()), bool(damage.get(line.id)), line.id in wrecks)
        for line in lines
    ]
    force = marching_force(game, season, member, ticked) if ticked else None
    limit = season.settings.limit_in(fixture.round if fixture else season.schedule.round)
    # On a shared phone, one player ticks for another who has not chosen.
    lent = viewer is not None and viewer.number in players and not has_chosen(fixture, number)
    return Muster(
        member,
        units,
        points=game.forces.check(force).points if force else 0,
        faults=broken_rules(game.forces, force, limit) if force else [],
        owed=season.owed(number),
        own=own,
        open=own or lent,
    )

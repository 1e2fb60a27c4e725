"""Starting a campaign's battles. Each belongs to a fixture: the one that awaits its players, or a new challenge."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from battles.campaign_port import Admission
from battles.models import Battle
from battles.starting.services import open_battle
from campaign import journal
from campaign.challenges.services import check_challenges_allowed
from campaign.marching import Marching, Opening
from campaign.models import Combatant, Member
from campaign.musters import speaks_for
from campaign.pairing_sheet import PairingSheet, pairing_sheet
from campaign.services.handovers import lock_places
from rules_core.campaign.challenges import Accepted, check_active
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures import Engaged, Fixture, Paired
from rules_core.campaign.lineups import has_chosen, idle_wrecks
from rules_core.campaign.schedule import check_unbegun
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


def begin(
    *, actor: Member, fixture_id: int, options: Mapping[str, Any], marching: Marching, key: str | None = None
) -> Battle:
    """Starts a pairing's battle. If the opponent has just done so, gives that one."""

    def admit() -> Admission:
        sheet = pairing_sheet(actor.campaign, fixture_id)
        check_unbegun(sheet.fixture)
        opening = sheet.opening(options, marching, actor.number)
        _check_left_at_home(sheet, actor, marching)
        spoken_for = {each.number for each in sheet.players if speaks_for(actor, each, sheet.fixture.members)}
        return admission(actor, opening, sheet.teams, fixture_id, ticked_for=spoken_for & marching.keys())

    try:
        return open_battle(creator=cast(User, actor.user), admit=admit, key=key)
    except Refusal as refusal:
        if refusal.code == "already_begun" and (battle := pairing_sheet(actor.campaign, fixture_id).battle):
            return battle
        raise


def _check_left_at_home(sheet: PairingSheet, actor: Member, marching: Marching) -> None:
    own_choices = sheet.chosen({})
    for member in sheet.players:
        added = set(marching.get(member.number, ())) - set(own_choices[member.number])
        if added and has_chosen(sheet.fixture, member.number) and not speaks_for(actor, member, sheet.fixture.members):
            raise Refusal("already_chosen", f"{member.name} has said who marches, and only they can add to it.")


def admission(
    actor: Member,
    opening: Opening,
    teams: Sequence[Sequence[Member]],
    fixture_id: int | None = None,
    ticked_for: Collection[int] = (),
) -> Admission:
    """`teams` fight as the sides of the `start` entry, in that order.

    The actor agrees to field their own wrecks, and those of the members that an organiser has `ticked_for`.
    """
    campaign = actor.campaign
    if not actor.organiser and all(actor not in team for team in teams):
        raise PermissionDenied("Only an organiser may start a battle between other players.")
    by_side = {side["id"]: team for side, team in zip(opening.start["sides"], teams, strict=True)}

    def engage(battle: Battle) -> None:
        journal.lock(campaign)
        for enlistment in opening.enlistments:
            enlistment.record(cast(User, actor.user))
        lock_places(*(member for team in teams for member in team))  # The battle takes their names and hands.
        journal.write(
            campaign,
            lambda season: _engagement(
                season, actor, battle, by_side, opening, fixture_id, {actor.number, *ticked_for}
            ),
            actor=cast(User, actor.user),
        )
        Combatant.objects.bulk_create(
            Combatant(battle=battle, member=member, side=side) for side, team in by_side.items() for member in team
        )

    return Admission(
        ruleset=campaign.game,
        start=opening.start,
        players={side: team[0].user for side, team in by_side.items()},
        campaign_id=campaign.pk,
        labels={side: " & ".join(member.name for member in team) for side, team in by_side.items()},
        opened=engage,
    )


def _engagement(
    season: Season,
    actor: Member,
    battle: Battle,
    teams: Mapping[str, Sequence[Member]],
    opening: Opening,
    fixture_id: int | None,
    willing: Collection[int],
) -> Iterator[Event]:
    first, second = teams
    home, away = (tuple(member.number for member in team) for team in teams.values())
    fixture = season.schedule.named(fixture_id) if fixture_id else season.schedule.awaiting(home + away)
    if fixture is None:
        check_challenges_allowed(season, actor)
        check_active(home + away, season.members)
        yield Paired(
            season.schedule.round, (home, away), extra=True, challenger=None if actor.organiser else actor.number
        )
    elif fixture.status == "offered" and actor.number in fixture.challenged:
        yield Accepted(actor.number, fixture.id)
    elif fixture.status == "offered" and actor.organiser and not fixture_id:  # They pair whomever they name.
        yield Accepted(fixture.challenged[0], fixture.id)
    yield Engaged(
        fixture.id if fixture else len(season.events) + 1,
        str(battle.pk),
        (second, first) if fixture and home[0] in fixture.teams[1] else (first, second),
        opening.owners,
        on_loan=_on_loan(season, fixture, opening, willing),
        faults={member: faults for member, faults in opening.faults.items() if faults},
    )


def _on_loan(season: Season, fixture: Fixture | None, opening: Opening, willing: Collection[int]) -> tuple[str, ...]:
    """The wrecks in the battle that their owner did not agree to field, and so does not pay for."""
    unasked = {member for member, _ in opening.owners.values() if member not in willing}
    idle = {(member, unit) for member in unasked for unit in idle_wrecks(season, fixture, member)}
    return tuple(unit for unit, owner in opening.owners.items() if owner in idle)

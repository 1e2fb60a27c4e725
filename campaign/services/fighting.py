"""Starting a campaign's battles. Each belongs to a fixture: the one that awaits its players, or a new challenge."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from battles.hosts import Admission
from battles.models import Battle
from battles.services.starting import open_battle
from campaign import journal
from campaign.marching import Marching, Owners, opening
from campaign.models import Combatant, Member
from campaign.pairing_sheet import pairing_sheet
from rules_core.documents import Json
from rules_core.league.events import Event
from rules_core.league.fixtures import Engaged, Paired
from rules_core.league.schedule import check_unbegun
from rules_core.league.season import Season
from rules_core.refusal import Refusal


def challenge(
    *, actor: Member, challenger: Member, opponent: Member, options: Mapping[str, Any], key: str | None = None
) -> Battle:
    """Starts a battle between the forces that two members have entered."""

    def admit() -> Admission:
        teams = [[challenger], [opponent]]
        start, owners = opening(journal.season_now(actor.campaign), teams, options=options, marching={})
        return admission(actor, start, teams, owners)

    return open_battle(creator=cast(User, actor.user), admit=admit, key=key)


def begin(
    *, actor: Member, fixture_id: int, options: Mapping[str, Any], marching: Marching, key: str | None = None
) -> Battle:
    """Starts a pairing's battle. If the opponent has just done so, gives that one."""

    def admit() -> Admission:
        sheet = pairing_sheet(actor.campaign, fixture_id)
        check_unbegun(sheet.fixture)
        start, owners = sheet.opening(options, marching)
        return admission(actor, start, sheet.teams, owners, fixture_id)

    try:
        return open_battle(creator=cast(User, actor.user), admit=admit, key=key)
    except Refusal as refusal:
        if refusal.code == "already_begun" and (battle := pairing_sheet(actor.campaign, fixture_id).battle):
            return battle
        raise


def admission(
    actor: Member,
    start: Json,
    teams: Sequence[Sequence[Member]],
    owners: Owners,
    fixture_id: int | None = None,
) -> Admission:
    """`teams` fight as the sides of `start`, in that order."""
    campaign = actor.campaign
    if not actor.organiser and all(actor not in team for team in teams):
        raise PermissionDenied("Only an organiser may start a battle between other players.")
    by_side = {side["id"]: team for side, team in zip(start["sides"], teams, strict=True)}

    def engage(battle: Battle) -> None:
        numbers = {side: tuple(member.number for member in team) for side, team in by_side.items()}
        journal.write(
            campaign,
            lambda season: _engagement(season, actor, battle, numbers, owners, fixture_id),
            actor=cast(User, actor.user),
        )
        Combatant.objects.bulk_create(
            Combatant(battle=battle, member=member, side=side) for side, team in by_side.items() for member in team
        )

    return Admission(
        ruleset=campaign.game,
        start=start,
        players={side: team[0].user for side, team in by_side.items()},
        campaign_id=campaign.pk,
        labels={side: " & ".join(member.name for member in team) for side, team in by_side.items()},
        opened=engage,
    )


def _engagement(
    season: Season,
    actor: Member,
    battle: Battle,
    teams: Mapping[str, tuple[int, ...]],
    owners: Owners,
    fixture_id: int | None,
) -> Iterator[Event]:
    (first, home), (second, away) = teams.items()
    if fixture := season.schedule.named(fixture_id) if fixture_id else season.schedule.awaiting(home + away):
        sides = (first, second) if home[0] in fixture.teams[0] else (second, first)
        yield Engaged(fixture.id, str(battle.pk), sides, owners)
        return
    if not season.settings.challenges and not actor.organiser:
        raise Refusal("no_challenges", "This campaign plays only its pairings. Ask an organiser to pair you.")
    yield Paired(season.schedule.round, (home, away), extra=True)
    yield Engaged(len(season.events) + 1, str(battle.pk), (first, second), owners)

"""Starting a campaign's battles. Each belongs to a fixture: the one that awaits its players, or a new challenge."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from battles.hosts import Admission
from battles.models import Battle
from battles.services import open_battle, start_entry
from campaign import journal
from campaign.models import Combatant, Member
from rules_core.documents import Json
from rules_core.league.events import Event
from rules_core.league.fixtures import Engaged, Paired
from rules_core.league.season import Season
from rules_core.refusal import Refusal


def challenge(
    *, actor: Member, challenger: Member, opponent: Member, options: Mapping[str, Any], key: str | None = None
) -> Battle:
    """Starts a battle between the forces that two members have entered."""

    def admit() -> Admission:
        campaign, members = actor.campaign, (challenger, opponent)
        season = journal.season_now(campaign)
        forces = [outfitted(season, member, _entered_force(member)) for member in members]
        start = start_entry(
            ruleset=campaign.game, seats=[(None, force) for force in forces], options=options, campaign_id=campaign.pk
        )
        rules = campaign.game.forces
        owners = {
            fielded.id: (member.number, own.id)
            for member, force, side in zip(members, forces, start["sides"], strict=True)
            for own, fielded in zip(rules.check(force).units, rules.check(side["force"]).units, strict=True)
            if own.id != fielded.id
        }
        return admission(actor, start, [[member] for member in members], owners)

    return open_battle(creator=cast(User, actor.user), admit=admit, key=key)


def outfitted(season: Season, member: Member, force: Json) -> Json:
    """The force with each crew as the campaign knows it, whatever the file says."""
    game, identities = member.campaign.game, season.barracks.identities(member.number)
    return game.forces.relabel({"ruleset": game.id, **force}, identities) if identities else force


def admission(
    actor: Member, start: Json, teams: Sequence[Sequence[Member]], owners: dict[str, tuple[int, str]]
) -> Admission:
    """`teams` fight as the sides of `start`, in that order."""
    campaign = actor.campaign
    if not actor.organiser and all(actor not in team for team in teams):
        raise PermissionDenied("Only an organiser may start a battle between other players.")
    by_side = {side["id"]: team for side, team in zip(start["sides"], teams, strict=True)}

    def engage(battle: Battle) -> None:
        numbers = {side: tuple(member.number for member in team) for side, team in by_side.items()}
        journal.write(
            campaign, lambda season: _engagement(season, actor, battle, numbers, owners), actor=cast(User, actor.user)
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
    owners: dict[str, tuple[int, str]],
) -> Iterator[Event]:
    (first, home), (second, away) = teams.items()
    if fixture := season.schedule.awaiting(home + away):
        sides = (first, second) if home[0] in fixture.teams[0] else (second, first)
        yield Engaged(fixture.id, str(battle.pk), sides, owners)
        return
    if not season.settings.challenges and not actor.organiser:
        raise Refusal("no_challenges", "This campaign plays only its pairings. Ask an organiser to pair you.")
    yield Paired(season.schedule.round, (home, away), extra=True)
    yield Engaged(len(season.events) + 1, str(battle.pk), (first, second), owners)


def _entered_force(member: Member) -> Json:
    if member.force is None:
        raise Refusal("no_force", f"{member.name} has not entered a force yet. They can on the campaign’s page.")
    return cast(Json, member.force)

"""Where campaigns are connected to battles: this answers every question that `battles` has about a campaign.

`battles.campaign_port.CampaignPort` describes each method, and `campaign.apps` plugs this class in at start-up.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from battles.campaign_port import Admission, CampaignLinks, Command, Footing, Role
from battles.log_cache import History
from battles.models import Battle
from battles.sight import Sight, Sights
from campaign import battle_logs, journal
from campaign.clock.readings import clock_news, is_timed
from campaign.fixtures.commands import commands_in
from campaign.fixtures.lineup import written_start
from campaign.fixtures.services import admission
from campaign.list_guards.seal import seal_for
from campaign.missions.battles import check_players_change, with_campaign_cards
from campaign.models import Campaign, Combatant, Member
from campaign.selectors import Visitor, names_in, place_of, place_to_play
from eventlog.news import Position
from eventlog.plain_sql import rows
from legions.careers.services import bring_up_to_date
from rules_core.campaign.fixtures.fixture import UNACCEPTED
from rules_core.campaign.fixtures.result_events import Counted
from rules_core.campaign.forces.seal import SEALED
from rules_core.campaign.results.authority import is_locked
from rules_core.campaign.results.consequences import consequences
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.result import Result, result_of
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

# `organiser` is null for someone who has no place in the campaign.
_ROLE = """
    SELECT campaign.public, member.organiser,
        EXISTS (SELECT 1 FROM campaign_combatant WHERE battle_id = %s AND member_id = member.id)
    FROM campaign_campaign campaign
    LEFT JOIN campaign_member member ON member.campaign_id = campaign.id AND member.user_id = %s
    WHERE campaign.id = %s
"""
_SIGHTS = """
    SELECT side, secrets_after, notes_after FROM campaign_combatant JOIN campaign_member member ON member.id = member_id
    WHERE battle_id = %s AND member.user_id = %s
"""
_NAME_AND_STATUS = """
    SELECT name, (SELECT status FROM campaign_fixturerecord WHERE campaign_id = campaign.id AND battle = %s LIMIT 1)
    FROM campaign_campaign campaign WHERE id = %s
"""


class BattleAccess:
    def admit(self, campaign_id: str, *, creator: User, start: Json, players: Mapping[str, User | None]) -> Admission:
        starter = place_to_play(_as_id(campaign_id), creator)
        campaign = starter.campaign
        if start["ruleset"] != campaign.ruleset:
            raise Refusal("wrong_ruleset", f"{campaign.name} plays {campaign.game.name}.")
        members = {side: _member(campaign, player or creator) for side, player in players.items()}
        if len(set(members.values())) < len(start["sides"]):
            raise Refusal("one_player", "A campaign battle needs two of its players. Name each side’s “player”.")
        bring_up_to_date([member.user_id for member in members.values() if member.user_id])
        season = journal.season_now(campaign)
        fixture = season.schedule.awaiting(member.number for member in members.values())
        fielded = written_start(season, start, members, fixture, starter=starter)
        return admission(starter, fielded, [[member] for member in members.values()])

    def role(self, battle: Battle, user: Visitor) -> Role | None:
        [(public, organiser, fights)] = rows(_ROLE, battle.pk.hex, user.pk, _campaign_key(battle))
        if fights:
            return "player"
        if organiser:
            return "organiser"
        if organiser is None and not public:
            return None
        if seal_for(journal.read_season(_campaign_of(battle)), None).on:
            raise PermissionDenied(f"{SEALED} Until then, only its players can open a battle.")
        return "viewer"

    def game(self, battle: Battle) -> Ruleset[Any]:
        return _campaign_of(battle).game

    def stream_of(self, battle: Battle) -> int:
        return _campaign_of(battle).stream_id

    def sights(self, battle: Battle, user: Visitor) -> Sights:
        return {side: Sight(*after) for side, *after in rows(_SIGHTS, battle.pk.hex, user.pk)}

    def commands(self, battle: Battle, user: Visitor) -> Sequence[Command]:
        return commands_in(battle, user.pk)

    def fought_by(self, user: User) -> QuerySet[Any]:
        return Combatant.objects.filter(member__user=user).values("battle")

    def links(self, battle: Battle) -> CampaignLinks:
        [(name, status)] = rows(_NAME_AND_STATUS, battle.pk.hex, _campaign_key(battle))
        # The projection lags behind a new battle and an answer, so it is trusted only once it shows the game accepted.
        offer = _offer_of(battle) if status is None or status in UNACCEPTED else None
        return CampaignLinks(name=name, offer=offer, **_addresses(battle.campaign_id, battle.pk))

    def round_clock(self, battle: Battle) -> str:
        campaign = _campaign_of(battle)
        season = journal.read_season(campaign)
        fixture = season.schedule.by_battle.get(str(battle.pk))
        if not (is_timed(season) and fixture and fixture.round >= season.schedule.round):
            return ""
        return render_to_string("campaign/clock/clock.html", {"campaign": campaign, "round": fixture.round})

    def clock_news(self, battle: Battle) -> tuple[str, dict[int, Position]]:
        return clock_news(cast(UUID, battle.campaign_id))

    def posts_about(self, battle: Battle, user: Visitor) -> str:
        campaign = _campaign_of(battle)
        fixture = journal.read_season(campaign).schedule.by_battle.get(str(battle.pk))
        context = {"campaign": campaign, "member": place_of(campaign, user), "fixture": fixture}
        return render_to_string("campaign/posts/beside_report.html", context) if fixture else ""

    def consequences(self, battle: Battle, log: Log[Any]) -> Consequences:
        campaign, result = _campaign_of(battle), result_of(log.ruleset.battles, log.state)
        season, key = journal.season_now(campaign), str(battle.pk)
        others = {other: kept for other, kept in season.results.items() if other != key}
        after = season.after(
            Counted(key, result.upto, change="final" if season.schedule.by_battle[key].settled else "report"),
            results=others | ({key: result} if result.ended else {}),
        )
        return consequences(season, after, names_in(campaign))

    def footing(self, battle: Battle, user: Visitor) -> Footing:
        campaign = _campaign_of(battle)
        season, member = journal.season_now(campaign), place_of(campaign, user)
        if (fixture := season.schedule.by_battle.get(str(battle.pk))) is None:
            return Footing()
        if member is None or fixture.result is None:
            return Footing(counts_upto=fixture.counts_upto)
        alone = not is_locked(season, fixture) and fixture.reporter == fixture.team_of(member.number)
        return Footing(
            counts_upto=fixture.counts_upto,
            proposes=not (alone or member.organiser),
            overrules=member.organiser and not alone,
        )

    def strikes_before(self, battle: Battle, user: User, log: Log[Any], entries: Sequence[Json]) -> list[Json]:
        member = place_of(_campaign_of(battle), user)
        return battle_logs.strikes_before(member, battle, log, entries) if member else []

    def with_campaign_cards(self, battle: Battle, entry: Json) -> Json:
        return with_campaign_cards(_campaign_of(battle), entry)

    def check_mission_change(self, battle: Battle, user: Visitor, log: Log[Any], after: Log[Any]) -> None:
        member = place_of(_campaign_of(battle), user)
        if not (member and member.organiser):
            check_players_change(_campaign_of(battle), log, after)

    def prepare_to_count(self, battle: Battle) -> None:
        journal.read_season(_campaign_of(battle))

    def count(self, battle: Battle, history: History, result: Result) -> None:
        battle_logs.count_battle(_campaign_of(battle), battle, history, result)


def _campaign_key(battle: Battle) -> str:
    return cast(UUID, battle.campaign_id).hex


def _campaign_of(battle: Battle) -> Campaign:
    """Kept on the instance, as Django keeps a foreign key's row."""
    kept = vars(battle)
    if "_campaign" not in kept:
        kept["_campaign"] = Campaign.objects.get(pk=cast(UUID, battle.campaign_id))
    return cast(Campaign, kept["_campaign"])


@lru_cache(512)
def _addresses(campaign_id: UUID, battle_id: UUID) -> dict[str, str]:
    pages = ("fixture", "report", "after_battle")
    addresses = {page: reverse("campaign:via_battle", args=[campaign_id, battle_id, page]) for page in pages}
    return addresses | {"campaign": Campaign(pk=campaign_id).get_absolute_url()}


def _offer_of(battle: Battle) -> str | None:
    fixture = journal.read_season(_campaign_of(battle)).schedule.by_battle.get(str(battle.pk))
    return fixture.offer if fixture else None


def _as_id(typed: str) -> UUID:
    try:
        return UUID(typed)
    except ValueError:
        cause = f"“{typed}” is not a campaign’s id. Use the “id” that it was given."
        raise Refusal("unknown_campaign", cause) from None


def _member(campaign: Campaign, player: User) -> Member:
    member = place_of(campaign, player)
    if member is None:
        raise Refusal("not_a_member", f"{player.username} has not joined {campaign.name}. Send them its invitation.")
    return member

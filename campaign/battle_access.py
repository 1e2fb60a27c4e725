"""Where campaigns are connected to battles: this answers every question that `battles` has about a campaign.

`battles.campaign_port.CampaignPort` describes each method, and `campaign.apps` plugs this class in at start-up.
"""

from collections.abc import Mapping, Sequence
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from battles.campaign_port import Admission, CampaignLinks, Footing, Role
from battles.log_cache import History
from battles.models import Battle
from battles.sight import Sights
from campaign import battle_logs, journal
from campaign.fixtures.lineup import written_start
from campaign.fixtures.services import admission
from campaign.models import Campaign, Combatant, FixtureRecord, Member
from campaign.selectors import Visitor, names_in, place_of, place_to_play
from legions.careers.services import bring_up_to_date
from rules_core.campaign.fixtures.fixture import UNACCEPTED
from rules_core.campaign.fixtures.result_events import Counted
from rules_core.campaign.results.authority import is_locked
from rules_core.campaign.results.consequences import consequences
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.result import Result, result_of
from rules_core.refusal import Refusal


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
        campaign = _campaign_of(battle)
        member = place_of(campaign, user)
        if member and member.combats.filter(battle=battle).exists():
            return "player"
        if member and member.organiser:
            return "organiser"
        return "viewer" if member or campaign.public else None

    def grounds_to_watch(self, battle: Battle, user: Visitor) -> QuerySet[Any]:
        """A member watches by their place, and anyone else while the campaign is public."""
        campaign = cast(UUID, battle.campaign_id)
        if user.is_authenticated and (place := Member.objects.filter(campaign=campaign, user=user.pk)).exists():
            return place
        return Campaign.objects.filter(pk=campaign, public=True)

    def sights(self, battle: Battle, user: Visitor) -> Sights:
        fighting = Combatant.objects.filter(battle=battle, member__user=user.pk)
        return {combatant.side: combatant.sight for combatant in fighting} if user.pk else {}

    def links(self, battle: Battle) -> CampaignLinks:
        campaign = _campaign_of(battle)
        pages = ("fixture", "report", "after_battle")
        addresses = {page: reverse("campaign:via_battle", args=[campaign.pk, battle.pk, page]) for page in pages}
        return CampaignLinks(
            name=campaign.name, campaign=campaign.get_absolute_url(), offer=_offer_of(battle), **addresses
        )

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

    def count(self, battle: Battle, history: History, result: Result) -> None:
        battle_logs.count_battle(_campaign_of(battle), battle, history, result)


def _campaign_of(battle: Battle) -> Campaign:
    """Kept on the instance, as Django keeps a foreign key's row: a page asks both for a role and for links."""
    kept = vars(battle)
    if "_campaign" not in kept:
        records = FixtureRecord.objects.filter(campaign=OuterRef("pk"), battle=battle.pk)
        campaigns = Campaign.objects.annotate(battle_accepted=Exists(records.exclude(status__in=UNACCEPTED)))
        kept["_campaign"] = campaigns.get(pk=cast(UUID, battle.campaign_id))
    return cast(Campaign, kept["_campaign"])


def _offer_of(battle: Battle) -> str | None:
    """The projection lags behind a new battle and an answer, so it is trusted only once it shows the game accepted."""
    campaign = _campaign_of(battle)
    if vars(campaign)["battle_accepted"]:
        return None
    fixture = journal.read_season(campaign).schedule.by_battle.get(str(battle.pk))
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

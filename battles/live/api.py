"""A battle's event stream."""

from uuid import UUID

from rest_framework.request import Request

from battles.access import battle_to_watch
from battles.campaign_port import campaign_port
from battles.live.editions import edition_of, followed
from battles.log_cache import history_of
from sitekit.live import GIVES_EVENTS, LiveView, News
from sitekit.schema import describe


class BattleLive(LiveView):
    @describe(gives=GIVES_EVENTS)
    def get(self, request: Request, battle_id: UUID) -> News:
        """An event stream that says when there is news. Each message's `head` is the number of the last entry."""
        battle, _ = battle_to_watch(battle_id, request.user)
        history = history_of(battle)
        follows = followed(battle, history)
        timed = battle.campaign_id and "clock" in request.query_params
        clock, campaign = campaign_port().clock_news(battle) if timed else ("", {})
        return News(head=history.tip.head, edition=edition_of(follows), follows=campaign | follows, clock=clock)

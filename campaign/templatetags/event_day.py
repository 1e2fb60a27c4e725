"""The parts of the organiser's Round page that run a day, and the schedule on any page."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.urls import reverse

from campaign.event_day import board
from campaign.models import Campaign, Member
from campaign.timetables import day_of, next_line
from legions.printouts.printout import QrLink
from rules_core.campaign.event_day import Timetable
from rules_core.campaign.fixtures.wording import Names
from rules_core.campaign.season import Season

register = template.Library()

TABLES_A_PAGE = 64
TICKS_AT_ONCE = 400  # Each is two fields, and Django reads 1,000.


@register.inclusion_tag("campaign/event_day/schedule.html")
def schedule(timetable: Timetable, reader: Member | None = None, *, folded: bool = False) -> dict[str, Any]:
    return {"lines": timetable.lines, "day": day_of(timetable), "next": next_line(timetable, reader), "folded": folded}


@register.simple_tag(takes_context=True)
def check_in_desk(context: template.RequestContext, campaign: Campaign, season: Season, names: Names) -> dict[str, Any]:
    invitation = context.request.build_absolute_uri(reverse("campaign:invitation", args=[campaign.invite]))
    missing, here = season.members.yet_to_check_in(), board.arrivals(campaign, season, names, board.waiting_in(season))
    return {
        "link": QrLink(address=invitation, caption="Join"),
        "players": len(season.members.active()),
        "missing": board.arrivals(campaign, season, names, board.by_name(missing, names)[:TICKS_AT_ONCE]),
        "here": here,
        "troubled": sum(bool(each.list_trouble) for each in here),
    }


@register.simple_tag(takes_context=True)
def day_board(context: template.RequestContext, season: Season, names: Names) -> dict[str, Any]:
    """`?round=` lists the results of an earlier round, to be mended."""
    schedule, query, refused = season.schedule, context.request.GET, context.get("refused_scores") or {}
    games, rounds = schedule.games_in(schedule.round), range(1, schedule.round + 1)
    shown = next((number for number in rounds if str(number) == query.get("round")), schedule.round)
    out = [game for game in schedule.fixtures.values() if game.status in board.STILL_OUT or game.id in refused]
    done = [game for game in schedule.games_in(shown) if game.status not in board.STILL_OUT and game.id not in refused]
    waiting = board.waiting_in(season) if games else []
    resting = [member for game in games if game.untouched and not game.teams[1] for member in game.members]
    step, active = board.next_step(season), season.members.active()
    voted = season.awards.open_categories or season.awards.counts
    to_pair = schedule.round + (step == "next")

    def named(members: Iterable[int]) -> list[tuple[int, str]]:
        return [(member, names[member]) for member in board.by_name(members, names)]

    return {
        "step": step,
        "paired": bool(games),
        "vote_is_due": step == "results" and schedule.round == season.settings.rounds and not voted,
        "to_pair": to_pair,
        "here": len(season.members.present_in(to_pair)),
        "out": Paginator(board.table_lines(out, names, refused), TABLES_A_PAGE).get_page(query.get("out")),
        "done": Paginator(board.table_lines(done, names, {}), TABLES_A_PAGE).get_page(query.get("done")),
        "shown": shown,
        "rounds": rounds,
        "waiting": named(waiting),
        "free": [name for member, name in named([*resting, *waiting]) if member in active],
        "absent": named({*season.members.yet_to_check_in(), *season.players().difference(active)}),
        "playing": named(season.members.present_in(schedule.round)),
    }

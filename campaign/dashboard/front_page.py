"""All that the dashboard's page shows one reader. It reads projections, and never folds the log."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from campaign.crews.portraits import Appearance, appearances, life_key
from campaign.dashboard.chart import chart_of
from campaign.dashboard.figures import CampaignFigures, Dashboard, PairingRow, TableRow
from campaign.dashboard.next_steps import next_steps
from campaign.dashboard.queries import dashboard_of
from campaign.models import Campaign, Member
from campaign.war.selectors import briefing_of
from rules_core.campaign.dashboard.highlights import LeadingTitan
from rules_core.campaign.war.sides import Banner
from sitekit.markdown import excerpt

ROWS_IN_A_LEAGUE, ROWS_IN_A_WAR = 12, 5
OPENING_LENGTH = 280


class Report(NamedTuple):
    battle: PairingRow
    losses: str
    banner: Banner | None  # The winner's.


class ShownTitan(NamedTuple):
    titan: LeadingTitan
    look: Appearance
    banner: Banner | None


def front_page(campaign: Campaign, member: Member | None) -> dict[str, Any]:
    board, own = dashboard_of(campaign, member), member.number if member else None
    summary, banners = board.summary, board.summary.banners
    leads_with_ladder = not (summary.at_war or summary.ladder_hidden)
    return {
        "board": board,
        "summary": summary,
        "steps": next_steps(member, board) if member else [],
        "stake": board.next_battle and summary.stakes.get(board.next_battle.id),
        "own_banner": banners.get(board.side),
        "opening": summary.chapter and _opening(briefing_of(campaign, summary.chapter)),
        "leads_with_ladder": leads_with_ladder,
        "table": _in_brief(board.standings, own, ROWS_IN_A_LEAGUE if leads_with_ladder else ROWS_IN_A_WAR),
        "chart": chart_of(board.standings, own) if leads_with_ladder else None,
        "muster": [(recruit, banners.get(recruit.side)) for recruit in summary.muster if not leads_with_ladder],
        "reports": list(_reports(board)),
        "titans": _titans(campaign, summary),
    }


def _opening(markdown: str) -> str:
    """Its first paragraph, after any heading."""
    paragraphs = markdown.split("\n\n", 3)[:3]
    return next(filter(None, (excerpt(each, OPENING_LENGTH) for each in paragraphs)), "")


def _in_brief(table: Sequence[TableRow], own: int | None, most: int) -> list[TableRow]:
    return [row for position, row in enumerate(table) if position < most or row.member == own]


def _reports(board: Dashboard) -> Iterator[Report]:
    for battle in board.recent:
        tale = board.summary.tales.get(battle.id)
        yield Report(battle, tale.losses, board.summary.banners.get(tale.side)) if tale else Report(battle, "", None)


def _titans(campaign: Campaign, summary: CampaignFigures) -> list[ShownTitan]:
    """Pictures and colours are no part of the log, so they are looked up now."""
    looks = appearances(campaign, summary.titans)
    return [ShownTitan(each, looks[life_key(each)], summary.banners.get(each.side)) for each in summary.titans]

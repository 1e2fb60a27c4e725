"""Pairings, standings and reminders as text for a club's chat, which has no tables and no fixed-width type."""

from campaign import journal
from campaign.awards.prizes import Prize, announced
from campaign.dashboard.figures import CampaignFigures, PairingRow, TableRow
from campaign.dashboard.queries import dashboard_of, duties_in
from campaign.models import Campaign
from rules_core.campaign.dashboard.agenda import Duty
from rules_core.direction import isolated
from rules_core.names import counted, listed


def chat_text(campaign: Campaign, *, address: str) -> str:
    """`address` is the dashboard's."""
    board = dashboard_of(campaign, None)
    summary = board.summary
    stage = _ending(summary) if summary.finished else f"round {summary.round}"
    if summary.date and not summary.finished:
        stage += f", {summary.date:%a} {summary.date.day} {summary.date:%b}"
    limit = f", {summary.limit:,} points" if summary.limit and not summary.finished else ""
    mission = summary.mission if not summary.finished else None
    prizes = announced(campaign, journal.read_season(campaign), None) if summary.finished or summary.has_awards else []
    sections = {
        "Chapter": [summary.chapter.name] if summary.chapter and not summary.finished else [],
        "Mission": list(filter(None, (mission.name, mission.summary, mission.who_is_red))) if mission else [],
        "Pairings": [_pairing(row, summary.round) for row in board.pairings],
        "Standings": [_standing(row) for row in board.standings],
        "Sides": _sides(summary),
        "Prizes": [_prize(each) for each in prizes],
        "Voting is open": summary.voting.categories if summary.voting else [],
        "Reminders": [_reminder(name, owed, summary) for name, owed in duties_in(campaign).items()],
    }
    paragraphs = ["\n".join((heading, *lines)) for heading, lines in sections.items() if lines]
    return isolated("\n\n".join((f"{campaign.name}: {stage}{limit}", *paragraphs, address)))


def _reminder(name: str, owed: list[Duty], summary: CampaignFigures) -> str:
    lines = dict.fromkeys(duty.discreet_text if summary.lists_sealed else duty.text for duty in owed)
    return f"{name}: {'; '.join(lines)}"


def _ending(summary: CampaignFigures) -> str:
    return (summary.ending or "over") if summary.at_war or summary.ladder_hidden else "final standings"


def _prize(prize: Prize) -> str:
    winners = (f"{each.name} ({each.figure})" if each.figure else each.name for each in prize.winners)
    return f"{prize.name}: {listed(winners, 'and')}"


def _sides(summary: CampaignFigures) -> list[str]:
    if summary.at_war and summary.tide:
        return [f"{each.banner.side}: {counted(each.score, 'pt')}" for each in summary.tide.sides]
    return [f"{total.rank}. {total.side}: {counted(total.points, 'pt')}" for total in summary.sides]


def _pairing(row: PairingRow, current_round: int) -> str:
    remarks = (
        f"table {row.table}" if row.table and not row.outcome else "",
        "–".join(map(str, row.scores or ())),
        row.outcome,
        row.limit if row.status == "unplayed" else "",
        "" if row.status in ("unplayed", "confirmed") else row.status,
        "" if row.round == current_round else f"from round {row.round}",
    )
    return ": ".join(filter(None, (row.title, ", ".join(filter(None, remarks)))))


def _standing(row: TableRow) -> str:
    record = f"W{row.won} D{row.drawn} L{row.lost}, VP {row.vp_for}:{row.vp_against}"
    return (
        f"{row.rank}. {row.player}: {counted(row.points, 'pt')} ({record}){', provisional' if row.provisional else ''}"
    )

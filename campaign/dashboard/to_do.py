"""What a member should do next, each thing with the page on which it is done."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.dashboard.figures import Dashboard
from campaign.models import Member
from campaign.webhooks.selectors import has_stopped_webhook
from rules_core.campaign.fixtures.fixture import NO_GAME
from rules_core.names import counted


def why_no_battle(member: Member, board: Dashboard) -> str:
    """For a member who has no next battle."""
    this_round = [row for row in board.pairings if row.round == board.summary.round and row.status not in NO_GAME]
    own = [row for row in this_round if any(member.number in team for team in row.members)]
    if not board.playing:
        return "You organise, and do not play." if member.organiser else "You are not playing for now."
    if member.number in board.summary.away:
        return "You are away this round."
    if any(row.status == "bye" for row in own):
        return "You have the bye this round."
    if own:
        return "You have had your game this round."
    if not member.organiser:
        return "None yet. Wait to be paired."
    return "You are not paired this round." if this_round else "None yet. Pair the round under Organise."


def to_do(member: Member, board: Dashboard) -> Iterator[tuple[str, str]]:
    """Entering a force is left out, as the card for the next battle offers it."""

    def page(name: str, *more: int) -> str:
        return reverse(f"campaign:{name}", args=[member.campaign_id, *more])

    yield from ((duty.text, page("fixture", duty.fixture)) for duty in board.duties if duty.fixture)
    if paperwork := [duty.text for duty in board.duties if duty.kind in ("crews", "armoury")]:
        first, *rest = paperwork  # One page settles them all.
        yield f"{first}, and {len(rest)} more" if rest else first, page("paperwork")
    if not member.organiser:
        return
    summary = board.summary
    if summary.paired_though_away:
        yield f"Mend {counted(summary.paired_though_away, 'pairing')} whose player is away", page("organise")
    if summary.disputes:
        yield f"Rule on {counted(summary.disputes, 'disputed result')}", page("organise")
    if summary.flags:
        yield f"Rule on {counted(summary.flags, 'matter')} left by a correction", page("organise")
    if has_stopped_webhook(member.campaign_id):
        yield "A Discord or Slack channel has stopped getting news", page("webhooks")
    if len(board.standings) < 2 and not summary.finished:
        yield "Invite your players", page("players")

"""What a member should do next, each thing with the page on which it is done."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.dashboard.figures import Dashboard
from campaign.models import Member
from rules_core.names import counted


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
    if summary.disputes:
        yield f"Rule on {counted(summary.disputes, 'disputed result')}", page("organise")
    if summary.flags:
        yield f"Rule on {counted(summary.flags, 'matter')} left by a correction", page("organise")
    if len(board.standings) < 2 and not summary.finished:
        yield "Invite your players", page("players")

"""The column that names the players to whom a game gives no points."""

from collections.abc import Iterable, Sequence

from campaign.spreadsheets.questions import BadCell
from campaign.spreadsheets.results.odd_names import partners_in, unescaped
from campaign.spreadsheets.results.statuses import meaning_of
from sitekit.names import folded

EXPERIENCE_ALONE = "Experience alone"


def unscored_players(cells: Iterable[str], players: Sequence[str]) -> frozenset[str]:
    """A cell has names from the row, or a yes for all of them, or a no."""
    by_key = {folded(player): player for player in players}
    unscored: set[str] = set()
    for typed in (name for cell in cells for name in partners_in(cell)):
        if player := by_key.get(folded(unescaped(typed))):
            unscored.add(player)
        elif meaning_of(typed) == "played":
            unscored.update(players)
        elif meaning_of(typed) not in ("", "to-come"):  # “No” means that too.
            raise BadCell(f"“{typed[:40]}”, under {EXPERIENCE_ALONE}, is not a player in this game.")
    return frozenset(unscored)

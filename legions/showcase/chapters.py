"""A Titan's life as one reader may see it.

A visitor is told the name of a campaign or an opponent only where they could open that campaign or battle and read it
there. What the Titan did is its owner's to show, so the score and the kills are always given.
"""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct

from legions.careers.lines import line_up_to
from legions.careers.lives import Life, ToldChapter
from legions.models import Titan
from legions.showcase.models import BattleNote
from legions.showcase.viewpoints import Viewpoint
from rules_core.crews.chapters import SortieOutcome

UNNAMED = {"campaign": "A club campaign", "battle": "A one-off battle"}


class BattleLine(Struct, frozen=True, kw_only=True):
    """`battle` and `opponent` are null where a visitor cannot open the battle. The Titan's own score is first."""

    battle: str | None
    url: str | None
    round: int | None
    date: str | None  # The day on which a campaign's game was played.
    opponent: str | None
    scores: tuple[int, int]
    outcome: SortieOutcome
    victims: tuple[str, ...]
    earned: int
    loss: str
    note: str


class ShownChapter(Struct, frozen=True, kw_only=True):
    kind: str
    title: str
    url: str | None
    began: datetime | None
    counts: bool
    serving: bool
    remark: str
    corrected: str
    gained: int
    honours: tuple[str, ...]
    battles: tuple[BattleLine, ...]

    @property
    def kills(self) -> int:
        return sum(len(line.victims) for line in self.battles)


def chapters_seen(viewpoint: Viewpoint, titan: Titan, life: Life) -> list[ShownChapter]:
    """Oldest first."""
    addresses = viewpoint.open_addresses(
        [chapter.source for chapter in life.chapters if chapter.kind == "campaign"],
        [sortie.battle for chapter in life.chapters for sortie in chapter.sorties if sortie.battle],
    )
    # If a loss was reported late, notes on the later battles are still stored under the Titan that this one replaced.
    written = BattleNote.objects.filter(titan__in=line_up_to(titan)).order_by("titan")
    notes = {str(battle): text for battle, text in written.values_list("battle", "text")}
    return [_shown(chapter, addresses, notes, is_owner=viewpoint.is_owner) for chapter in life.chapters]


def _shown(
    chapter: ToldChapter, addresses: Mapping[str, str], notes: Mapping[str, str], *, is_owner: bool
) -> ShownChapter:
    named = is_owner or chapter.kind == "opening" or chapter.source in addresses
    lines = []
    for sortie in chapter.sorties:
        battle = sortie.battle
        known = is_owner or battle in addresses
        lines.append(
            BattleLine(
                battle=battle if known else None,
                url=addresses.get(battle),
                round=sortie.round,
                date=sortie.date or None,
                opponent=sortie.opponent if known else None,
                scores=sortie.scores,
                outcome=sortie.outcome,
                victims=sortie.victims,
                earned=sortie.earned,
                loss=sortie.loss,
                note=notes.get(battle, ""),
            )
        )
    return ShownChapter(
        kind=chapter.kind,
        title=chapter.title if named else UNNAMED[chapter.kind],
        url=addresses.get(chapter.source),
        began=chapter.began,
        counts=chapter.counts,
        serving=chapter.serving,
        remark=chapter.remark if named else "",
        corrected=chapter.corrected if is_owner else "",  # It may name any other chapter.
        gained=chapter.gained,
        honours=tuple(chapter.honours),
        battles=tuple(lines),
    )

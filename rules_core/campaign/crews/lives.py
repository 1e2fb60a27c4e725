"""A Titan's whole life: its chapters, and the honours that its owner picked between them, folded in order.

Each chapter's steps are taken from wherever the career stands. So a late correction to one chapter moves the career,
though a later campaign keeps the record that it opened with.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias, get_args

from msgspec import Struct

from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.crews.checks import check_crew_event
from rules_core.campaign.crews.memorials import honours_won
from rules_core.campaign.crews.veterans import Veteran
from rules_core.crews.careers import Career
from rules_core.crews.chapters import Chapter
from rules_core.crews.ladder import LADDER
from rules_core.crews.records import Berth, Crew
from rules_core.crews.steps import Awarded, Rejoined
from rules_core.refusal import Refusal

OWNER = 0  # Stands for the member in events about a crew that is in no campaign.


OwnersEvent: TypeAlias = said.HonourRolled | said.SiteRolled | said.HonourPicked | said.WeaponNamed
CHOICE_VERSIONS = {kind.tag(): kind.VERSION for kind in get_args(OwnersEvent)}


class HonourChoice(Struct, frozen=True):
    """What an owner says about an honour outside any campaign. `berth` is the machine as it was armed then."""

    event: OwnersEvent
    berth: Berth


@dataclass
class ChapterGain:
    """What one chapter did to the career."""

    before: Crew
    gained: int
    honours: list[str] = field(default_factory=list)


class LifeFold:
    """A barracks of one, so that honours are rolled and picked by the same rules as in a campaign."""

    def __init__(self, ruleset: str, unit: str, name: str, kind: str) -> None:
        self.veteran = Veteran(OWNER, unit, name, kind, Career(crew=Crew(), ladder=LADDER))
        self.barracks = Barracks(ruleset, veterans={(OWNER, unit): self.veteran})
        self.changes: list[ChapterGain] = []  # One for each chapter.
        self._latest: ChapterGain | None = None  # Of the last chapter that counted.

    def add_chapter(self, chapter: Chapter) -> None:
        veteran, before = self.veteran, self.veteran.career.crew
        self.changes.append(change := ChapterGain(before, gained=sum(sortie.earned for sortie in chapter.sorties)))
        if chapter.kind == "opening" and chapter.opening:
            change.gained, change.honours = chapter.opening.experience, [*map(str, chapter.opening.honours)]
        change.gained += sum(step.experience for step in chapter.steps if isinstance(step, Awarded))
        change.honours += map(str, honours_won(chapter.steps))
        if not chapter.counts:
            return
        for step in chapter.steps:
            veteran.take(0, step)
        if chapter.kind == "battle" and not (veteran.career.alive or veteran.career.lost):
            veteran.take(0, Rejoined())  # No campaign is there to ask, so the machine takes a fresh crew.
        veteran.berth, self._latest = chapter.berth or veteran.berth, change

    def add_choice(self, number: int, choice: HonourChoice) -> None:
        """Replays a stored choice. If a correction has left it unearned, it is skipped, and the owner chooses anew."""
        with suppress(Refusal):
            self.make_choice(number, choice)

    def make_choice(self, number: int, choice: HonourChoice) -> None:
        self.veteran.berth = choice.berth
        check_crew_event(self.barracks, self.veteran, choice.event)
        self.barracks.apply(number, choice.event)
        if self._latest and number in self.veteran.picks:
            self._latest.honours.append(str(self.veteran.picks[number]))

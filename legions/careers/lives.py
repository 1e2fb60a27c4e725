"""Each Titan as it stands now, folded from its typed record, its chapters and its owner's choices."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

import msgspec
from msgspec.structs import asdict, replace

from eventlog import store
from legions.careers.lines import lines_of
from legions.models import ChapterRecord, Legion, Titan
from rules_core.campaign.crews.lives import CHOICE_VERSIONS, ChapterGain, HonourChoice, LifeFold
from rules_core.campaign.crews.memorials import remembered
from rules_core.crews.careers import Career
from rules_core.crews.chapters import Chapter, Sortie
from rules_core.crews.honours import crew_of_any_faction
from rules_core.crews.records import Crew
from rules_core.crews.steps import Restated
from rules_core.names import counted

Timeline: TypeAlias = list[ChapterRecord | store.Stored[HonourChoice]]


_decode_chapter = msgspec.json.Decoder(Chapter).decode


class ToldChapter(msgspec.Struct, frozen=True, kw_only=True):
    """A chapter, with what it did to the career. `corrected` explains a campaign that opened with another record."""

    kind: str
    source: str
    title: str
    url: str
    began: datetime | None
    counts: bool
    serving: bool
    remark: str
    gained: int
    honours: list[str]
    corrected: str
    sorties: tuple[Sortie, ...]


@dataclass(frozen=True)
class Life:
    """`due` is what the owner has yet to do for it. That is done at `due_at` or, if that is empty, in the legion."""

    titan: Titan
    fold: LifeFold
    chapters: list[ToldChapter]
    due: str
    due_at: str

    @property
    def career(self) -> Career:
        return self.fold.veteran.career

    @property
    def remembered(self) -> Career:
        """The career or, once the Titan is lost, the record that it fell with."""
        return remembered(self.fold.veteran) if self.lost else self.career

    @property
    def lost(self) -> bool:
        return self.career.lost

    @property
    def serving(self) -> ToldChapter | None:
        return next((chapter for chapter in reversed(self.chapters) if chapter.serving), None)

    @property
    def battles(self) -> int:
        return sum(len(chapter.sorties) for chapter in self.chapters if chapter.counts)

    @property
    def kills(self) -> int:
        return sum(len(sortie.victims) for chapter in self.chapters if chapter.counts for sortie in chapter.sorties)


def life_of(titan: Titan) -> Life:
    return lives_of([titan])[titan.tag]


def lives_of(titans: Iterable[Titan]) -> dict[str, Life]:
    """By tag. Give Titans with their `crew` and `legion` loaded, and it takes two queries, and one for each legion.

    If a loss is reported late, the battles fought since then pass to the Titan's replacement.
    """
    titans = list(titans)
    lines = lines_of(titans)
    kin = {titan.pk: titan for line in lines for titan in line}
    timelines: defaultdict[str, Timeline] = defaultdict(list)
    for record in ChapterRecord.objects.filter(titan__in=kin).order_by("began", "stream"):
        timelines[kin[record.titan_id].tag].append(record)
    for legion in {titan.legion for titan in titans}:
        for stored in choices_in(legion):
            timelines[stored.body.event.unit].append(stored)
    lives = {}
    for line in lines:
        since: Timeline = []
        for titan in line:
            lives[titan.tag], since = _life(titan, [*since, *timelines[titan.tag]], has_heir=titan is not line[-1])
    return {titan.tag: lives[titan.tag] for titan in titans}


def fielded_lives(titans: Iterable[Titan], tags: Collection[str] | None = None) -> dict[str, Life]:
    """For each tag, the Titan that fights under it: its own Titan or, once that is lost, the replacement.

    A force keeps a lost Titan's tag, so no force needs changing when a correction undoes the loss.
    """
    titans = list(titans)
    heirs = {titan.replaces_id: titan for titan in titans if titan.replaces_id}

    def line_of(titan: Titan) -> Iterator[Titan]:
        yield titan
        while titan.pk in heirs:
            yield (titan := heirs[titan.pk])

    lines = {titan.tag: list(line_of(titan)) for titan in titans if tags is None or titan.tag in tags}
    lives = lives_of({each for line in lines.values() for each in line})
    return {
        tag: next((lives[each.tag] for each in line if not lives[each.tag].lost), lives[line[-1].tag])
        for tag, line in lines.items()
    }


def listed_lives(titans: Iterable[Titan]) -> list[Life]:
    """The lives that a legion lists. An unused replacement is left out if a correction has undone the loss."""
    lives = lives_of(titans).values()
    lost = {life.titan.pk for life in lives if life.lost}
    return [life for life in lives if life.titan.replaces_id in (None, *lost) or life.battles]


def choices_in(legion: Legion) -> list[store.Stored[HonourChoice]]:
    return store.read(legion.stream_id, HonourChoice, CHOICE_VERSIONS) if legion.stream_id else []


def _life(titan: Titan, timeline: Timeline, *, has_heir: bool) -> tuple[Life, Timeline]:
    """Its life, and the part of the timeline after its loss, which passes to its replacement.

    A game that did not count never passes on.
    """
    fold = LifeFold(titan.legion.ruleset, titan.tag, titan.name, titan.kind)
    chapters: list[tuple[Chapter, ChapterRecord | None]] = []
    if (typed := crew_of_any_faction(titan.crew.written)) != Crew():
        chapters.append(
            (Chapter(kind="opening", title="Its earlier record", opening=typed, steps=(Restated(typed),)), None)
        )
        fold.add_chapter(chapters[0][0])
    since: Timeline = []
    for item in sorted(timeline, key=lambda item: item.began if isinstance(item, ChapterRecord) else item.at):
        replaced = has_heir and fold.veteran.career.lost
        if isinstance(item, ChapterRecord):
            chapter = _decode_chapter(item.text)
            if replaced and chapter.counts:
                since.append(item)
            else:
                chapters.append((chapter, item))
                fold.add_chapter(chapter)
        elif replaced:
            since.append(item)
        else:
            fold.add_choice(item.number, replace(item.body, event=replace(item.body.event, unit=titan.tag)))
    told = [_told(*chapter, change) for chapter, change in zip(chapters, fold.changes, strict=True)]
    counting = [(chapter, record) for chapter, record in chapters if record and chapter.counts]
    return Life(titan, fold, told, *_due(fold.veteran.career, counting)), since


def _told(chapter: Chapter, record: ChapterRecord | None, change: ChapterGain) -> ToldChapter:
    said = {name: value for name, value in asdict(chapter).items() if name in ToldChapter.__struct_fields__}
    corrected = ""
    if record and chapter.counts and chapter.opening and chapter.opening.experience != change.before.experience:
        corrected = (
            f"The crew joined with {chapter.opening.experience} experience, which this campaign keeps. "
            f"Its earlier chapters come to {change.before.experience}."
        )
    return ToldChapter(
        **said,
        url=record.url if record else "",
        began=record.began if record else None,
        serving=bool(record and record.serving),
        gained=change.gained,
        honours=change.honours,
        corrected=corrected,
    )


def _due(career: Career, chapters: list[tuple[Chapter, ChapterRecord]]) -> tuple[str, str]:
    """A crew that serves in a campaign does all its paperwork there."""
    for chapter, record in reversed(chapters):
        if record.serving or (chapter.due and record is chapters[-1][1]):
            return chapter.due, record.due_at
    return (f"Choose {counted(career.rolls_owed, 'battle honour')}" if career.rolls_owed else ""), ""

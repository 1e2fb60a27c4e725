"""How battles and campaigns write their chapters. Each calls this from its projection."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db import transaction

from legions.careers.lines import line_from, line_up_to
from legions.models import ChapterRecord, Crew, Titan
from rules_core.crews.chapters import Chapter

COLUMNS = ("titan_id", "began", "url", "due_at", "serving", "text")


@dataclass(frozen=True, kw_only=True)
class TitanChapter:
    """One Titan's chapter, with its date and addresses, which the rules do not know."""

    titan: Titan
    chapter: Chapter
    began: datetime
    url: str
    due_at: str = ""
    serving: bool = False

    def row(self) -> tuple[int, datetime, str, str, bool, str]:
        """The values of its `COLUMNS`."""
        text = msgspec.json.encode(self.chapter).decode()
        return self.titan.pk, self.began, self.url, self.due_at, self.serving, text


def write_chapters(stream_id: int, entries: Iterable[TitanChapter]) -> None:
    """Makes these the only chapters that come from this log. Only rows that differ are written."""
    wanted = {entry.titan.pk: entry for entry in entries}
    rows = {pk: entry.row() for pk, entry in wanted.items()}
    own = ChapterRecord.objects.filter(stream=stream_id)
    stored = set(own.values_list(*COLUMNS))
    stale, fresh = stored - set(rows.values()), set(rows.values()) - stored
    if not (stale or fresh):
        return
    with transaction.atomic():
        own.filter(titan__in=[row[0] for row in stale]).delete()
        ChapterRecord.objects.bulk_create(
            ChapterRecord(stream_id=stream_id, **dict(zip(COLUMNS, row, strict=True))) for row in fresh
        )
        for entry in (wanted[row[0]] for row in fresh):
            if entry.chapter.counts and entry.chapter.ends_in_loss:
                _replace_losses(entry.titan)


def _replace_losses(titan: Titan) -> None:
    """Makes one replacement for each loss in its line. Two logs may each report the loss of the same Titan."""
    replacement_for(titan)
    line = line_from(line_up_to(titan)[0])
    texts = ChapterRecord.objects.filter(titan__in=line).values_list("text", flat=True)
    chapters = (msgspec.json.decode(text, type=Chapter) for text in texts)
    losses = sum(chapter.counts and chapter.ends_in_loss for chapter in chapters)
    while len(line) <= losses:
        line.append(replacement_for(line[-1]))


@transaction.atomic
def replacement_for(titan: Titan) -> Titan:
    """The Titan that takes this one's place in its forces. It bears the same name until it is given another."""
    Titan.objects.select_for_update(no_key=True).get(pk=titan.pk)  # Two logs may both tell of its loss.
    return Titan.objects.filter(replaces=titan).first() or Titan.objects.create(
        legion_id=titan.legion_id,
        name=titan.name,
        kind=titan.kind,
        crew=Crew.objects.create(legion_id=titan.legion_id),
        replaces=titan,
    )

"""Compares one log's projections with fresh ones, or replaces them. Both run the very code that the workers run."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Model, QuerySet

from battles.apps import STREAM_KIND as BATTLE
from battles.log_cache import history_of
from battles.models import Battle, BattleResult
from battles.projection import score_battle
from campaign import season_cache
from campaign.apps import STREAM_KIND as CAMPAIGN
from campaign.models import Campaign, Projection
from campaign.projection import Columns, project, projected
from eventlog import dispatch
from eventlog.locks import exclusively
from eventlog.models import Stream
from legions.careers.chapters import COLUMNS as CHAPTER_COLUMNS
from legions.models import ChapterRecord
from rules_core.names import counted
from titanledger.audit.findings import Finding


@dataclass(frozen=True)
class Projector:
    expect: Callable[[int], list[list[Columns]]]  # The rows that each of its `tables` should hold. It saves nothing.
    replace: Callable[[int], None]  # Writes them all anew, in one short transaction.
    base: type[Model]  # Every model of this class is one of its tables.
    stream: str  # The lookup from such a table to its stream.

    def tables(self, stream_id: int) -> list[QuerySet[Any]]:
        models = (model for model in apps.get_models() if issubclass(model, self.base))
        own = [model._default_manager.filter(**{self.stream: stream_id}) for model in models]
        return [*own, ChapterRecord.objects.filter(stream=stream_id)]


def _battle_rows(stream_id: int) -> list[list[Columns]]:
    """One battle is quick to score, so it is scored and then rolled back."""
    history_of(Battle.objects.get(stream=stream_id))  # Replayed outside the transaction.
    with transaction.atomic():
        score_battle(stream_id)
        rows = [list(table.values()) for table in PROJECTORS[BATTLE].tables(stream_id)]
        transaction.set_rollback(True)
    return rows


def _replace_battle(stream_id: int) -> None:
    battle = Battle.objects.get(stream=stream_id)
    history_of(battle)  # Replayed outside the transaction.
    with transaction.atomic():
        for table in PROJECTORS[BATTLE].tables(stream_id):
            table.delete()
        score_battle(stream_id)
        if battle.campaign_id:
            # With the old result gone, scoring cannot tell that it had counted, and other processes still hold it.
            dispatch.touch(Campaign.objects.get(pk=battle.campaign_id).stream_id)


def _campaign_rows(stream_id: int) -> list[list[Columns]]:
    campaign = Campaign.objects.get(stream=stream_id)
    rows, chapters = projected(campaign)
    by_titan = {entry.titan.pk: entry.row() for entry in replace(chapters, reading_only=True)}
    *own, _ = PROJECTORS[CAMPAIGN].tables(stream_id)
    return [
        *([row | {"campaign_id": campaign.pk} for row in rows[table.model]] for table in own),
        [dict(zip(CHAPTER_COLUMNS, row, strict=True), stream_id=stream_id) for row in by_titan.values()],
    ]


# Battles come first, since a campaign is computed from their results.
PROJECTORS = {
    BATTLE: Projector(_battle_rows, _replace_battle, BattleResult, "battle__stream"),
    CAMPAIGN: Projector(_campaign_rows, partial(project, afresh=True), Projection, "campaign__stream"),
}


def check_projections(stream: Stream) -> Iterator[Finding]:
    projector = PROJECTORS[stream.kind]
    tables = projector.tables(stream.pk)
    with _afresh(), exclusively("projection", stream.pk):
        stored = [_counted(table, table.values()) for table in tables]
        fresh = list(map(_counted, tables, projector.expect(stream.pk)))
        stream.refresh_from_db()
    # With the lock held no worker can have caught up, so whatever landed meanwhile has left the stream behind.
    if dispatch.is_behind(stream):
        yield _behind(stream)
        return
    for table, was, now in zip(tables, stored, fresh, strict=True):
        if was != now:
            name = table.model._meta.verbose_name
            yield Finding(f"Its “{name}” projection {_contrast(was, now)}. Run `titanledger rebuild`.")


def replace_projections(stream: Stream) -> None:
    """In one transaction, so that a running site never sees a battle or a campaign without them."""
    projector = PROJECTORS[stream.kind]
    stream.refresh_from_db()
    with _afresh():
        if dispatch.is_behind(stream):
            # Waiting work is done first, as it may need the old rows. The touch revives a stream that was given up on.
            dispatch.touch(stream.pk)
            dispatch.project_stream(stream.pk)
        with exclusively("projection", stream.pk):
            projector.replace(stream.pk)


@contextmanager
def _afresh() -> Iterator[None]:
    """No season is taken on trust, and none stays in memory afterwards."""
    season_cache.forget_all()
    try:
        yield
    finally:
        season_cache.forget_all()


def _behind(stream: Stream) -> Finding:
    if stream.failures >= dispatch.MAX_FAILURES:
        return Finding(f"Its projection was given up on after {stream.error}. Run `titanledger rebuild`.")
    return Finding("Its projection is waiting to be recomputed, so it was not compared.", fault=False)


_Row = tuple[tuple[str, str], ...]  # Each column's name, and its value as JSON.


def _counted(table: QuerySet[Any], rows: Iterable[Columns]) -> Counter[_Row]:
    columns = [field.attname for field in table.model._meta.concrete_fields if not field.primary_key]
    return Counter(
        tuple((column, json.dumps(row[column], sort_keys=True, default=str)) for column in columns) for row in rows
    )


def _contrast(stored: Counter[_Row], fresh: Counter[_Row]) -> str:
    if stored.total() != fresh.total():
        return f"has {counted(stored.total(), 'row')}, and the log gives {fresh.total()}"
    wrong, right = stored - fresh, fresh - stored
    # A wrong row is taken to stand for the right one that it is most like.
    columns = {column for row in wrong for column, _ in min((set(row) - set(other) for other in right), key=len)}
    return f"is wrong in {counted(wrong.total(), 'row')} ({', '.join(sorted(columns))})"

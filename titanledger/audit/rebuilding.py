"""Works projections out again from their logs, a batch at a time, unless a log cannot be trusted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import msgspec
from django.db.models import Q

from battles.apps import STREAM_KIND as BATTLE
from battles.careers import services
from battles.log_cache import forget_all, history_of
from campaign.models import Campaign
from eventlog.chain import check_chain
from eventlog.dispatch import is_behind
from eventlog.models import Stream
from rules_core.engine.result import result_of
from titanledger.audit.findings import OUTAGES, cause_of
from titanledger.audit.projections import PROJECTORS, replace_projections
from titanledger.audit.streams import id_batches, name_of

BATTLES_A_BATCH = 50


class RebuiltBatch(NamedTuple):
    logs: int
    failures: list[str]  # Each names a log and the cause. Its old rows stay.


class Progress(NamedTuple):
    kind: str
    done: int
    total: int
    failures: list[str]  # Of the last batch.


Runner: TypeAlias = Callable[
    [Iterable[list[int]]], Iterator[RebuiltBatch]
]  # Rebuilds batches of streams, in any order.


def run_here(batches: Iterable[list[int]]) -> Iterator[RebuiltBatch]:
    return map(rebuild_batch, batches)


def rebuild(*, campaign: Campaign | None = None, run: Runner = run_here) -> Iterator[Progress]:
    """The whole site, or one campaign with its battles. It does its work as it is iterated."""
    for kind in PROJECTORS:
        streams = Stream.objects.filter(kind=kind)
        if campaign:
            streams = streams.filter(Q(battle__campaign_id=campaign.pk) if kind == BATTLE else Q(pk=campaign.stream_id))
        total, done = streams.count(), 0
        for report in run(id_batches(streams, BATTLES_A_BATCH if kind == BATTLE else 1)):
            done += report.logs
            yield Progress(kind, done, max(total, done), report.failures)  # A running site may add some.


def rebuild_batch(stream_ids: Sequence[int]) -> RebuiltBatch:
    forget_all()  # No log is read twice, so keeping the last batch's would only take memory.
    streams = Stream.objects.filter(pk__in=stream_ids).select_related("battle__result").order_by("pk")
    return RebuiltBatch(len(stream_ids), [f"{name_of(each)}: {cause}" for each in streams if (cause := _rebuild(each))])


def _rebuild(stream: Stream) -> str | None:
    """Says why it could not."""
    try:
        if broken := check_chain(stream.pk):
            return broken[0]
        if not (stream.kind == BATTLE and _has_right_result(stream)):
            replace_projections(stream)
    except OUTAGES:
        raise
    except Exception as error:  # A bad log can fail anywhere in the rules, and must hold up no other.
        return cause_of(error)
    return None


def _has_right_result(stream: Stream) -> bool:
    """Most have. Writing one again would cost a commit, and have its whole campaign recomputed."""
    stored = getattr(stream.battle, "result", None)
    if stored is None or is_behind(stream):
        return False
    history = history_of(stream.battle)
    if services.counts(history):  # It has chapters too.
        return False
    log = history.log
    fresh = result_of(log.ruleset.battles, log.state)
    columns = fresh.upto, fresh.ended, fresh.score, fresh.winner, msgspec.json.encode(fresh).decode()
    return (stored.upto, stored.ended, stored.score, stored.winner, stored.text) == columns

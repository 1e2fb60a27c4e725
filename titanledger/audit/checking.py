"""Every check of one log, in the order in which each relies on the last."""

from collections.abc import Iterator

from battles.apps import STREAM_KIND as BATTLE
from battles.log_cache import history_of
from battles.models import Battle
from eventlog.chain import check_chain
from eventlog.models import Stream
from legions.careers.lives import choices_in
from legions.honours.services import STREAM_KIND as LEGION
from legions.models import Legion
from titanledger.audit.decisions import check_decisions
from titanledger.audit.findings import OUTAGES, Finding, cause_of
from titanledger.audit.projections import PROJECTORS, check_projections


def check_stream(stream: Stream) -> Iterator[Finding]:
    try:
        if broken := check_chain(stream.pk):
            yield from map(Finding, broken)
            return  # Nothing worked out from a broken log would mean anything.
        if stream.kind == BATTLE:
            yield from check_decisions(history_of(Battle.objects.get(stream=stream)))
        if stream.kind == LEGION:
            choices_in(Legion.objects.get(stream=stream))  # Reading them checks their versions.
        if stream.kind in PROJECTORS:
            yield from check_projections(stream)
    except OUTAGES:
        raise
    except Exception as error:  # A bad log can fail anywhere in the rules, and must hold up no other.
        yield Finding(f"It cannot be computed: {cause_of(error)}")

"""Rebuilds one log's projections, unless the log cannot be trusted."""

from eventlog.models import Stream
from eventlog.store import check_chain
from titanledger.audit.findings import OUTAGES, cause_of
from titanledger.audit.projections import replace_projections


def rebuild_stream(stream: Stream) -> str | None:
    """Says why it could not, in which case the old rows stay."""
    try:
        if broken := check_chain(stream.pk):
            return broken[0]
        replace_projections(stream)
    except OUTAGES:
        raise
    except Exception as error:  # A bad log can fail anywhere in the rules, and must hold up no other.
        return cause_of(error)
    return None

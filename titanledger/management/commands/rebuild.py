"""`titanledger rebuild`"""

from typing import Any

from django.core.management import CommandError

from eventlog.models import Stream
from rules_core.names import counted
from titanledger.audit.projections import PROJECTORS
from titanledger.audit.rebuilding import rebuild_stream
from titanledger.audit.streams import each_of, name_of
from titanledger.management.base import SiteCommand

PROGRESS_LINES = 10  # For each kind of log.


class Command(SiteCommand):
    help = (
        "Drop every result, standing and crew record, and compute it again from its log. Example: titanledger rebuild"
    )

    def handle(self, **options: Any) -> None:
        self.prepare_site()
        if failed := sum(self._rebuild_all(kind) for kind in PROJECTORS):
            raise CommandError(f"{counted(failed, 'log')} could not be rebuilt. `titanledger verify` says more.")
        self.stdout.write("Every projection is rebuilt.")

    def _rebuild_all(self, kind: str) -> int:
        """Gives the number that failed."""
        streams = Stream.objects.filter(kind=kind)
        total, failed = streams.count(), 0
        for done, stream in enumerate(each_of(streams), start=1):
            if cause := rebuild_stream(stream):
                failed += 1
                self.stderr.write(f"Could not rebuild {name_of(stream)}: {cause}")
            total = max(total, done)  # A running site may add some.
            if done * PROGRESS_LINES // total > (done - 1) * PROGRESS_LINES // total:
                self.stdout.write(f"{kind.capitalize()}s: {done:,} of {total:,}")
                self.stdout.flush()
        return failed

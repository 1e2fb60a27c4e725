"""`titanledger verify`"""

from typing import Any

from django.core.management import CommandError

from eventlog.models import Stream
from rules_core.names import counted
from titanledger.audit.checking import check_stream
from titanledger.audit.streams import each_of, name_of
from titanledger.management.base import SiteCommand


class Command(SiteCommand):
    help = (
        "Check every log's hash chain, decide every battle entry again and compare every projection with a fresh one. "
        "Exits with 1 on a fault. Example: titanledger verify"
    )

    def handle(self, **options: Any) -> None:
        self.prepare_site()
        logs = events = faults = notices = 0
        for stream in each_of(Stream.objects.all()):
            logs += 1
            events += stream.head
            for finding in check_stream(stream):
                if finding.fault:
                    faults += 1
                    self.stderr.write(f"Fault in {name_of(stream)}: {finding.text}")
                else:
                    notices += 1
                    self.stdout.write(f"Notice for {name_of(stream)}: {finding.text}")
        found = counted(faults, "fault") if faults else "no faults"
        noted = f", {counted(notices, 'notice')}" if notices else ""
        summary = f"Checked {counted(events, 'event')} in {counted(logs, 'log')}: {found}{noted}."
        if faults:
            raise CommandError(summary)
        self.stdout.write(summary)

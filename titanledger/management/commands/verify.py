"""`titanledger verify`"""

from typing import Any

from django.core.management import CommandError
from django.db.models import Sum

from eventlog.models import Stream
from rules_core.names import counted
from sitekit.printable import printable
from titanledger.audit.checking import check_stream
from titanledger.audit.findings import Finding
from titanledger.audit.streams import each_of, name_of
from titanledger.management.progress import Bar
from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = (
        "Check every log's hash chain, decide every battle entry again and compare every projection with a fresh "
        "one. It changes no log or result, and the site can stay up."
    )
    examples = {
        "titanledger verify": "after a restore, an upgrade or a power cut",
        "titanledger verify && titanledger backup club.backup": "replace the backup only if the site is sound",
    }
    exit_status = "0 no faults; 1 a fault."

    def handle(self, **options: Any) -> None:
        self.open_site()
        total = Stream.objects.aggregate(events=Sum("head", default=0))["events"]
        logs = events = faults = notices = 0
        with Bar("Checking the logs") as bar:
            for stream in each_of(Stream.objects.all()):
                for finding in check_stream(stream):
                    faults += finding.fault
                    notices += not finding.fault
                    with bar.hidden():
                        self._tell(stream, finding)
                logs += 1
                events += stream.head
                bar.show(events, total)
        found = counted(faults, "fault") if faults else "no faults"
        noted = f", {counted(notices, 'notice')}" if notices else ""
        summary = f"Checked {counted(events, 'event')} in {counted(logs, 'log')}: {found}{noted}."
        if faults:
            raise CommandError(summary)
        self.stdout.write(summary)

    def _tell(self, stream: Stream, finding: Finding) -> None:
        output, opening = (self.stderr, "Fault in") if finding.fault else (self.stdout, "Notice for")
        output.write(printable(f"{opening} {name_of(stream)}: {finding.text}"))

"""`titanledger rebuild`"""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.management import CommandError, CommandParser

from campaign.models import Campaign
from rules_core.names import counted
from titanledger.audit.rebuilding import Runner, rebuild, run_here
from titanledger.management.base import SiteCommand

PROGRESS_LINES = 10  # For each kind of log.


class Command(SiteCommand):
    help = "Compute every result, standing and crew record again from its log. Example: titanledger rebuild"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="ID", help="only this campaign and its battles")
        parser.add_argument("--workers", action="store_true", help="share the work among the running Celery workers")

    def handle(self, *, campaign: str | None, workers: bool, **options: Any) -> None:
        run = self._workers() if workers else run_here
        self.prepare_site()
        failed, shown = 0, set()
        for progress in rebuild(campaign=None if campaign is None else _campaign_with_id(campaign), run=run):
            failed += len(progress.failures)
            for failure in progress.failures:
                self.stderr.write(f"Could not rebuild {failure}")
            line = progress.done * PROGRESS_LINES // progress.total
            if line and (progress.kind, line) not in shown:
                shown.add((progress.kind, line))
                self.stdout.write(f"{progress.kind.capitalize()}s: {progress.done:,} of {progress.total:,}")
                self.stdout.flush()
        if failed:
            raise CommandError(f"{counted(failed, 'log')} could not be rebuilt. `titanledger verify` says more.")
        self.stdout.write("Every projection is rebuilt." if campaign is None else "The campaign is rebuilt.")

    def _workers(self) -> Runner:
        if not settings.REDIS_URL:
            raise CommandError("--workers needs REDIS_URL. Leave it out to rebuild in this process.", returncode=2)
        from titanledger.audit.sharing import Workers  # Celery is slow to import, and most sites never use it.

        return Workers(lambda: self.stderr.write("No worker answers, so this process is doing the rest."))


def _campaign_with_id(typed: str) -> Campaign:
    try:
        return Campaign.objects.get(pk=UUID(typed))
    except (ValueError, Campaign.DoesNotExist):
        raise CommandError(f"No campaign has the id “{typed}”. Copy it from its address.", returncode=2) from None

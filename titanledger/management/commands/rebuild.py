"""`titanledger rebuild`"""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.management import CommandError, CommandParser

from campaign.models import Campaign
from rules_core.names import counted, listed
from sitekit.printable import printable
from titanledger.audit.projections import PROJECTORS
from titanledger.audit.rebuilding import Runner, rebuild, run_here
from titanledger.management.progress import Bar
from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Work out every result, standing and crew record again from its log. The site can stay up."
    examples = {
        "titanledger rebuild": "the whole site",
        "titanledger rebuild --campaign ID": "one campaign, by the id in its address",
        "titanledger rebuild --workers": "sooner, on a site with Celery workers",
    }
    exit_status = "0 rebuilt; 1 a log could not be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="ID", help="only this campaign and its battles")
        parser.add_argument("--workers", action="store_true", help="share the work among the running Celery workers")

    def handle(self, *, campaign: str | None, workers: bool, **options: Any) -> None:
        if workers and not settings.REDIS_URL:
            raise CommandError("--workers needs REDIS_URL. Leave it out to rebuild in this process.", returncode=2)
        self.open_site()
        chosen = None if campaign is None else _campaign_with_id(campaign)
        failed, done = 0, dict.fromkeys(PROJECTORS, 0)
        with Bar("Rebuilding") as bar:
            for progress in rebuild(campaign=chosen, run=self._workers(bar) if workers else run_here):
                for failure in progress.failures:
                    self._warn(bar, f"Could not rebuild {failure}")
                failed += len(progress.failures)
                done[progress.kind] = progress.done
                bar.show(progress.done, progress.total, f"Rebuilding {progress.kind}s")
        if failed:
            raise CommandError(f"{counted(failed, 'log')} could not be rebuilt. `titanledger verify` says more.")
        self.stdout.write(f"Rebuilt {listed((counted(number, kind) for kind, number in done.items()), 'and')}.")

    def _workers(self, bar: Bar) -> Runner:
        from titanledger.audit.sharing import Workers  # Celery is slow to import, and most sites never use it.

        return Workers(lambda: self._warn(bar, "No worker answers, so this process is doing the rest."))

    def _warn(self, bar: Bar, line: str) -> None:
        with bar.hidden():
            self.stderr.write(printable(line))


def _campaign_with_id(typed: str) -> Campaign:
    try:
        return Campaign.objects.get(pk=UUID(typed))
    except (ValueError, Campaign.DoesNotExist):
        raise CommandError(f"No campaign has the id “{typed}”. Copy it from its address.", returncode=2) from None

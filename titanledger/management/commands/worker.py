"""`titanledger worker`"""

import logging
import os
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Run a Celery worker that recomputes scores and standings. Give it the same settings as `serve`."
    examples = {
        "REDIS_URL=redis://127.0.0.1:6379/0 titanledger worker --concurrency 2": "two processes",
    }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=1, metavar="N", help="processes to run; 1 by default")

    def handle(self, *, concurrency: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A worker needs REDIS_URL, such as redis://127.0.0.1:6379/0. "
                "Without it `titanledger serve` does the recomputing itself."
            )
        if concurrency < 1:
            raise CommandError("--concurrency must be 1 or more.", returncode=2)
        self.prepare_site()
        self.release_database()
        # Celery would run Django's system checks, which load every page's code into the worker.
        os.environ["CELERY_SKIP_CHECKS"] = "1"

        from celery.signals import setup_logging, worker_ready

        import titanledger.audit.sharing  # noqa: F401 - so that the worker knows its task
        from eventlog.broker import app

        # With any receiver here, Celery leaves the site's own logging in place.
        setup_logging.connect(lambda **signal: None, weak=False)
        logging.captureWarnings(True)
        worker_ready.connect(self.announce)
        app.worker_main(["--quiet", "worker", f"--concurrency={concurrency}", "--without-heartbeat"])

    def announce(self, **signal: Any) -> None:
        self.stdout.write(f"Worker ready on the queue {settings.PROJECTION_QUEUE}. Press Ctrl+C to stop.")
        self.stdout.flush()

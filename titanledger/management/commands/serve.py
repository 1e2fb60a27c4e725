"""`titanledger serve`"""

from argparse import ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import DatabaseError

from eventlog.locks import exclusively
from titanledger import addresses, server
from titanledger.accounts.sessions import SessionStore
from titanledger.data_folder import data_folder
from titanledger.management.progress import Bar
from titanledger.management.site_command import SiteCommand


def port_number(typed: str) -> int:
    if not (typed.isdecimal() and 1 <= int(typed) <= 65535):
        raise ArgumentTypeError(f"{typed!r} is not a port: give a number from 1 to 65535")
    return int(typed)


class Command(SiteCommand):
    help = "Bring the database up to date and run the site."
    examples = {
        "titanledger serve --demo": "on this computer alone, with a sample campaign of each game",
        "titanledger serve --host 0.0.0.0 --port 8080": "for the phones on this network too",
        "TITANLEDGER_HOME=club-data titanledger serve": "with its data in a folder of your choice",
    }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="127.0.0.1 by default; 0.0.0.0 lets phones on this network in"
        )
        parser.add_argument("--port", type=port_number, default=8000, metavar="N", help="8000 by default")
        parser.add_argument("--demo", action="store_true", help="add the sample campaigns, if they are not there yet")

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        address = addresses.check_address(host, port)
        self.say("Starting Titan Ledger")
        self.prepare_site()
        with suppress(DatabaseError):  # On a full disk the site must still start, to be read.
            SessionStore.clear_expired()
        if demo:
            from titanledger.demo.campaigns import add_sample_campaigns, samples_due

            if samples_due():
                with self.step("Playing the sample campaigns") as bar, exclusively("demo"):
                    add_sample_campaigns(on_progress=bar.show)
        self.release_database()
        server.become_server(address, port, self.greeting(addresses.site_urls(address, port)))

    def step(self, label: str) -> Bar:
        bar = Bar(label)
        if not bar.drawn:  # As in a service's log, or a container's.
            self.say(label)
        return bar

    def say(self, doing: str) -> None:
        self.stdout.write(f"{doing}...")
        self.stdout.flush()

    def greeting(self, urls: list[str]) -> str:
        lines = [f"Titan Ledger is at {urls[0]}", *(f"On this network: {url}" for url in urls[1:])]
        if settings.REDIS_URL:
            lines.append("REDIS_URL is set, so scores and standings wait for `titanledger worker`.")
        return "\n".join([*lines, f"Data folder: {data_folder()}", "Press Ctrl+C to stop."])

"""`titanledger backup`"""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from titanledger.backups.archive import Refused
from titanledger.backups.saving import back_up
from titanledger.management.base import SiteCommand


class Command(SiteCommand):
    help = "Write the whole site to one file, even while it runs. Example: titanledger backup club.backup"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write; an earlier backup of that name is replaced")

    def handle(self, *, file: Path, **options: Any) -> None:
        self.reach_database()
        try:
            back_up(file=file)
        except Refused as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(f"Backed up the site to {file} ({file.stat().st_size:,} bytes).")

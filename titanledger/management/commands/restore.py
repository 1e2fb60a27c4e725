"""`titanledger restore`"""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from titanledger.backups.archive import Refused, Unreadable
from titanledger.backups.restoring import check_backup, restore
from titanledger.management.base import SiteCommand


class Command(SiteCommand):
    help = "Fill an empty site from a backup, on either database. Example: titanledger restore club.backup"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `titanledger backup` wrote")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            header = check_backup(file=file)
            self.reach_database()
            restore(file=file, header=header)
        except Unreadable as error:
            raise CommandError(error, returncode=2) from None
        except Refused as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(f"Restored the site as it was at {header.made_at:%Y-%m-%d %H:%M} UTC.")

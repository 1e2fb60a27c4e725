"""`titanledger restore`"""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from titanledger.backups.restore import check_backup, restore
from titanledger.management.progress import Bar
from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Fill an empty site from a backup, on SQLite or PostgreSQL, whichever it came from."
    examples = {
        "TITANLEDGER_HOME=new-folder titanledger restore club.backup": "into a new data folder",
        "DATABASE_URL=postgres:///club titanledger restore club.backup": "move the site to PostgreSQL",
    }
    exit_status = "0 restored; 1 the site is not empty; 2 an unreadable file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file that `titanledger backup` wrote")

    def handle(self, *, file: Path, **options: Any) -> None:
        with Bar("Checking the backup"):
            backup = check_backup(file=file)
        self.reach_database()
        with Bar("Restoring") as bar:
            restore(file=file, backup=backup, on_progress=bar.show)
        self.stdout.write(f"Restored the site as it was at {backup.header.made_at:%Y-%m-%d %H:%M} UTC.")

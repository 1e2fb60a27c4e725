"""`titanledger backup`"""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from titanledger.backups.save import back_up
from titanledger.management.progress import Bar
from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = (
        "Write the whole site to one file, even while it runs. The file holds accounts and secrets, so keep it private."
    )
    examples = {
        "titanledger backup club.backup": "replaces last week's club.backup only once the new one is whole",
    }
    exit_status = "0 written; 1 no site here, or the file cannot be written."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="the file to write; an earlier backup of that name is replaced"
        )

    def handle(self, *, file: Path, **options: Any) -> None:
        if str(file) == "-":
            raise CommandError("A backup cannot go to standard output. Give the name of a file.", returncode=2)
        self.reach_database(any_encoding=True)  # A backup is the way out of the wrong one.
        with Bar("Backing up") as bar:
            back_up(file=file, on_progress=bar.show)
        self.stdout.write(f"Backed up the site to {file} ({file.stat().st_size:,} bytes).")

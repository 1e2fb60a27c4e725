"""What all our commands have in common. Those that only read a file need no more, and so start quickly."""

import sys
import textwrap
from argparse import RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import DjangoHelpFormatter

from rules_core.refusal import Unreadable

HELP_WIDTH = 78
_DJANGO_OPTIONS = {"--force-color", "--no-color", "--pythonpath", "--settings", "--verbosity", "--version"}


class _Formatter(DjangoHelpFormatter, RawDescriptionHelpFormatter):
    """Leaves the examples on their own lines."""


class PlainCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = _DJANGO_OPTIONS | {"--traceback"}
    examples: dict[str, str] = {}  # What each command line does.
    exit_status = ""

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, formatter_class=_Formatter, **kwargs)
        parser.description = textwrap.fill(self.help, HELP_WIDTH)
        examples = "".join(f"  {line}\n      {meaning}\n" for line, meaning in self.examples.items())
        status = self.exit_status and textwrap.fill(f"exit status: {self.exit_status}", HELP_WIDTH)
        parser.epilog = f"examples:\n{examples}\n{status}"
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            # This option has Django raise the error, which it would otherwise print after the name of its class.
            super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])
        except CommandError as error:
            self.stderr.write(str(error))
            sys.exit(error.returncode)

    def show(self, text: str) -> None:
        """Print text that may have come from a file, with a mark for each letter that the terminal lacks."""
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def contents(name: str, *, most: int, wanted: str) -> bytes:
    """The file, or standard input for `-`. One byte more than `most` is enough for its reader to refuse it."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(most + 1)
        with Path(name).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Unreadable("no_file", f"{error.strerror}. Give the path of {wanted}.") from None

"""What all our commands have in common. Those that only read a file need no more, and so start quickly."""

from typing import Any

from django.core.management import BaseCommand, CommandParser

_DJANGO_OPTIONS = {"--force-color", "--no-color", "--pythonpath", "--settings", "--verbosity", "--version"}


class PlainCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = _DJANGO_OPTIONS | {"--traceback"}

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

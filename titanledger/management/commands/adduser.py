"""`titanledger adduser`"""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from titanledger.accounts.names import create_player
from titanledger.accounts.tokens import issue_token
from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Create a player with a generated password."
    examples = {
        'titanledger adduser "Ada Byron"': "print a password for her first sign-in",
        "titanledger adduser Scorer --token | tail -1": "keep only an API token",
    }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name; quote it if it has spaces")
        parser.add_argument("--token", action="store_true", help="also print an API token, as the last line")

    def handle(self, *, name: str, token: bool, **options: Any) -> None:
        self.prepare_site()
        password = secrets.token_hex(8)
        try:
            player = create_player(name=name, password=password)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        self.stdout.write(f"Created {player.username}, who can change this password on the account page: {password}")
        if token:
            self.stdout.write(f"API token:\n{issue_token(user=player, label='Made by adduser')}")

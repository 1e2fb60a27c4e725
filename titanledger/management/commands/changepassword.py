"""`titanledger changepassword`"""

from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError, CommandParser, call_command

from titanledger.accounts.names import find_player
from titanledger.accounts.recovery import forget_proofs
from titanledger.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Replace a player's password. It signs their devices out, and their next sign-in gives a new recovery code."
    examples = {'titanledger changepassword "Ada Byron"': "ask twice for her new password"}

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name; quote it if it has spaces")

    def handle(self, *, name: str, **options: Any) -> None:
        self.open_site()
        player = find_player(name)
        if player is None:
            raise CommandError(f"No player is called {name}. Check the spelling.")
        call_command(changepassword.Command(), player.username, stdout=self.stdout)
        forget_proofs(user=player)

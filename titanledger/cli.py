"""The `titanledger` command. Each subcommand is a Django management command; this adds help and plain errors."""

import difflib
import os
import sys
from typing import NoReturn

import django
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from eventlog.versions import NewerEvent
from rules_core.refusal import BrokenGame
from titanledger.start_up import loading_code

HELP = """\
Titan Ledger: forces, battle logs and campaigns for Titan wargames.

Usage: titanledger COMMAND [OPTIONS]

Commands:
  serve           Run the site
  worker          Run a Celery worker, for a site that has REDIS_URL set
  adduser         Create a player
  changepassword  Replace a player's lost password
  backup          Write the whole site to one file, even while it runs
  restore         Fill an empty site from a backup, on SQLite or PostgreSQL
  verify          Check the logs, and all that was worked out from them
  rebuild         Work out all scores, experience and standings again
  validate        Check a force or roster file
  replay          Play a battle file through the rules
  odds            Work out the exact odds of the attack that ends a battle file
  standings       Work out standings from a sheet of results
  catalogue       Compare our points and profiles with BattleScribe data files

Examples:
  titanledger serve --demo           the site, with sample campaigns
  titanledger serve --host 0.0.0.0   let phones on this network in
  titanledger adduser Ada --token    a player and an API token
  titanledger backup club.backup
  titanledger validate axiom.rosz
  titanledger replay clash.jsonl --upto 5 --json
  titanledger odds volley.jsonl
  titanledger standings results.csv
  titanledger catalogue compare Titanicus.gst Household.cat

`titanledger COMMAND --help` gives a command's options and more examples.
Data is kept in TITANLEDGER_HOME, by default your user data folder.
Exit status: 0 fine; 1 an illegal force, refused entry or failed check; 2 an unreadable file or wrong usage."""

# These work on a file alone, so they run without settings, apps or a data folder.
STANDALONE = frozenset({"validate", "replay", "odds", "standings", "catalogue"})


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (ImproperlyConfigured, BrokenGame, NewerEvent) as error:
        _fail(str(error))
    except DatabaseError as error:
        _fail(f"Cannot use the database: {error}\nCheck DATABASE_URL, or TITANLEDGER_HOME if you use SQLite.")


def _run(arguments: list[str]) -> None:
    match arguments:
        case [] | ["help" | "--help" | "-h"]:
            print(HELP)
        case ["--version" | "-V"]:
            from importlib.metadata import version  # Slow to import.

            print(f"Titan Ledger {version('titan-ledger')}")
        case ["help", name]:
            _run([name, "--help"])
        case [name, *options]:
            _load(name).run_from_argv(["titanledger", name, *options])


@loading_code()
def _load(name: str) -> management.BaseCommand:
    if name in STANDALONE:
        return management.load_command_class("titanledger", name)
    os.umask(0o077)  # All that a site writes is private, and SQLite has no setting for its files' mode.
    django.setup()
    from rules_core.registry import rulesets  # Not every command needs it, but the apps have loaded it by now.

    rulesets()  # So that a broken game stops the command, and not each of its child processes.
    commands = management.get_commands()
    if name not in commands:
        ours = [command for command, app in commands.items() if app == "titanledger"]
        guess = "".join(f" Did you mean `{near}`?" for near in difflib.get_close_matches(name, ours, n=1))
        _fail(f"There is no command `{name}`.{guess} See `titanledger --help`.", status=2)
    return management.load_command_class(commands[name], name)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)

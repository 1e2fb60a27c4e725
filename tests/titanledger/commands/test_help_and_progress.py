"""What the commands teach, and what they show while they work."""

import os
import re
import shlex
import subprocess
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.support.site import Site
from titanledger import cli

OURS = sorted(name for name, app in get_commands().items() if app == "titanledger")
RESULTS = "Player 1,Score 1,Player 2,Score 2\nAda,3,Bo,1\n"


def parser_of(name):
    return load_command_class("titanledger", name).create_parser("titanledger", name)


def test_the_first_help_lists_exactly_our_commands():
    assert sorted(re.findall(r"^  (\w+)  +[A-Z]", cli.HELP, re.MULTILINE)) == OURS


@pytest.mark.parametrize("name", OURS)
def test_a_commands_help_gives_examples_that_it_accepts(name):
    shown = parser_of(name).format_help()
    examples = re.findall(rf"titanledger {name}\b(.*?)(?: [|&]|$)", shown.partition("examples:")[2], re.MULTILINE)

    assert examples
    for arguments in examples:
        parser_of(name).parse_args(shlex.split(arguments))


def on_a_terminal(site, *arguments):
    """Runs a command with only its standard error on a terminal. Gives what it piped and what it drew."""
    screen, device = pytest.importorskip("pty").openpty()
    environment = site.environment | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen([*site.command, *arguments], env=environment, stdout=subprocess.PIPE, stderr=device) as run:
        os.close(device)
        drawn = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while more := os.read(screen, 4096):
                drawn += more
        os.close(screen)
        return run.stdout.read().decode(), drawn.decode()


def test_progress_is_drawn_on_a_terminal_and_never_in_a_pipe(tmp_path):
    site, sheet = Site(tmp_path, FORCE_COLOR="1"), tmp_path / "results.csv"
    sheet.write_text(RESULTS)

    piped, drawn = on_a_terminal(site, "standings", sheet, "--json")
    unwatched = site.run("standings", sheet, "--json")

    assert "Reading the sheet" in drawn
    assert (piped, "") == (unwatched.stdout, unwatched.stderr)


def test_an_answer_to_no_question_is_pointed_out(tmp_path, capsys):
    (sheet := tmp_path / "results.csv").write_text(RESULTS)

    call_command("standings", sheet, "--answer=colum-score1=2", "--answer=column-score1=2")

    assert capsys.readouterr().err == f"{sheet}: Warning. The sheet raises no question “colum-score1”.\n"


def test_verifying_the_wrong_folder_is_not_a_clean_bill(tmp_path):
    site = Site(tmp_path)

    done = site.run("verify")

    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"There is no site in {site.home}.")


def test_a_database_from_a_newer_release_is_left_alone(db):
    MigrationRecorder(connection).record_applied("battles", "9999_from_the_future")

    with pytest.raises(CommandError, match="A newer Titan Ledger"):
        call_command("adduser", "Ada")

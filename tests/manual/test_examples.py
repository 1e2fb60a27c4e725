"""Runs each page's examples, in order, in a folder of their own.

A block with a file name is saved there, and a later command must use it. `sh` and `python` blocks must succeed. In a
`console` block each `$` command must also print what follows it, where `...` stands for any text.
"""

import io
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from catalogues import services
from catalogues.files import card_set_of, read_card_set
from tests.manual.pages import PAGES, ROOT, page
from tests.support.site import PATIENCE_SECONDS, Site

# Why a block may be marked `<!-- not run: ... -->`, and what stands in for running it.
EXCUSES = {
    "installs": "It needs the package index. test_packaging.py installs the project, and .ci/run uses scripts/test.py.",
    "needs servers": "It starts processes that never end. Every live site does the same when DATABASE_URL is set.",
    "needs Docker": "The commands of compose.yaml are run as plain processes instead.",
    "measures for minutes": "Too slow for the suite, which runs a small share of most and times nothing.",
    "a diagram": "It is no command.",
}
CARDS = (page("cards.md"), page("stratagems.md"), page("abilities.md"))  # No command reads their files.
EXTENDING = page("extending.md")  # Its blocks make one package, which a test of its own plugs in.
WITH_COMMANDS = [
    each for each in PAGES if each not in (*CARDS, EXTENDING) and any(not block.excuse for block in each.blocks)
]


class Terminal:
    """A shell in which `titanledger` is this checkout's, and exported variables last from one command to the next."""

    def __init__(self, folder, site):
        self.folder, self.site = folder, site
        shutil.copytree(ROOT / "tests" / "fixtures", folder / "tests" / "fixtures")

    def run(self, command):
        script = f"""set -e -o pipefail
            titanledger() {{ {shlex.join(self.site.command)} "$@"; }}
            [ ! -f .exports ] || . ./.exports
            {command}
            export -p > .exports"""
        done = subprocess.run(
            ["bash", "-c", script],
            cwd=self.folder,
            env=self.site.environment | {"PYTHONPATH": str(ROOT)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    def follow(self, block):
        if block.file:
            (self.folder / block.file).write_text(block.text, encoding="utf-8")
        elif block.language == "sh":
            self.run(block.text)
        elif block.language == "python":
            source = block.text.replace("http://127.0.0.1:8000", self.site.url)
            self.run(shlex.join([sys.executable, "-c", source]))
        else:
            assert block.language == "console", f"{block.place}: give the block a file name, or mark it as not run."
            for step in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                printed = self.run(command)
                assert reads_as(printed, shown), f"{block.place}: {command}\n{printed}"


def reads_as(printed, shown):
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    return re.fullmatch(".*".join(parts), " ".join(printed.split())) is not None


def test_an_ellipsis_stands_for_any_text_but_the_rest_must_be_printed():
    assert reads_as("Units\nLegal: 700 points.\n", "...\nLegal: 700 points.\n")
    assert not reads_as("Units\nLegal: 705 points.\n", "...\nLegal: 700 points.\n")
    assert not reads_as("Legal: 700 points.\nOne more line", "Legal: 700 points.\n")


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for bash")
@pytest.mark.parametrize("manual_page", WITH_COMMANDS, ids=str)
def test_the_examples_do_as_the_page_says(manual_page, tmp_path, request):
    blocks = [block for block in manual_page.blocks if not block.excuse]
    calls_a_site = any("http://127.0.0.1:8000" in block.text for block in blocks)
    terminal = Terminal(tmp_path, request.getfixturevalue("common_site") if calls_a_site else Site(tmp_path))

    for block in blocks:
        terminal.follow(block)

    commands = "".join(block.text for block in blocks if not block.file)
    assert [block.place for block in blocks if block.file not in commands] == []


@pytest.mark.django_db
@pytest.mark.parametrize("block", [block for each in CARDS for block in each.blocks], ids=lambda block: block.file)
def test_a_catalogue_takes_each_file_of_cards(block, django_user_model):
    owner = django_user_model.objects.create_user("Ada")
    cards = read_card_set(io.BytesIO(block.text.encode()))
    catalogue = services.create_catalogue(owner=owner, name="Club", ruleset=cards.ruleset)

    services.save_cards(catalogue=catalogue, actor=owner, cards=cards.cards)

    catalogue.refresh_from_db()
    assert card_set_of(catalogue).cards.keys() == cards.cards.keys()


@pytest.mark.parametrize(
    "block", [block for each in PAGES for block in each.blocks if block.excuse], ids=lambda block: block.place
)
def test_a_block_that_is_not_run_has_a_known_reason_and_names_real_scripts(block):
    files = re.findall(r"\b(?:scripts|benchmarks|tests)/[\w/]+\.py", block.text)
    files += [f"scripts/{name}.py" for name in re.findall(r"-m scripts\.(\w+)", block.text)]

    assert block.excuse in EXCUSES
    assert [file for file in files if not (ROOT / file).is_file()] == []

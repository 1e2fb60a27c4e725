"""Every game reads its own chat text through one line reader."""

from random import Random

import pytest

from rules_core.registry import ruleset_named
from rules_core.rosters import Roster
from tests.rules_core.blind_play import a_force

pytestmark = pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])


def imported(ruleset, change):
    """A force's text, changed on its way, and read back."""
    game = ruleset_named(ruleset)
    _, _, text = game.forces.as_text(a_force(game, "red", Random(1), units=1)).partition("\n")
    roster = Roster(name="", system_id="", system_name=game.name, costs={}, limits={}, forces=(), own_text=change(text))
    return game.forces.import_roster(roster)


def test_a_line_without_words_is_passed_over(ruleset):
    assert imported(ruleset, lambda text: f"```\n{text}```") == imported(ruleset, str)


def test_an_unknown_line_inside_the_list_must_be_settled(ruleset):
    (line,) = imported(ruleset, lambda text: text.replace("Total:", "Mascot: Grox\nTotal:")).force["unsettled"]
    assert "“Mascot: Grox”, was not recognised" in line


def test_a_greeting_is_reported_but_is_no_fault(ruleset):
    read = imported(ruleset, lambda text: f"Hello all\n{text}")
    assert read.force == imported(ruleset, str).force
    assert [notice.message.split(", was")[0] for notice in read.notices] == ["Line 1, “Hello all”"]

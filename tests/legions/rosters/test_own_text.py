import pytest

from legions.rosters.reader import read_force
from rules_core.registry import rulesets


@pytest.mark.parametrize("game", rulesets(), ids=lambda game: game.id)
def test_exported_text_reads_the_same_with_non_breaking_spaces(game):
    text = game.forces.as_text(game.forces.blank("Iron Vanguard"))
    assert read_force(text.replace(" ", "\xa0").encode()).force == read_force(text.encode()).force

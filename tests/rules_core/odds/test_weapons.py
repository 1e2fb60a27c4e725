"""Comparing weapons in the older games, whose hits are resolved in turn."""

import pytest

from rules_core.dice import Dice
from rules_core.forms import Option
from rules_core.odds import budget
from rules_core.odds.weapons import FiringRange
from rules_core.registry import ruleset_named


def figures(ruleset, mount, weapons, *, against, shields):
    game = ruleset_named(ruleset)
    armed = [
        (Option(name, name), {"cards": [{"id": "w", "card": "Warlord", "weapons": {mount: name}}]}) for name in weapons
    ]
    firing = FiringRange.set_up(game, game.weapon_trials, armed, unit="w", against=against, shields=shields)
    return [value for measure in firing.compare("short").measures for value in measure.values]


@pytest.mark.parametrize(
    ("ruleset", "weapons", "against", "shields"),
    [
        ("titan-legions", ("Gatling Blaster", "Melta-cannon"), "Warhound", True),
        ("titan-legions", ("Plasma Cannon", "Turbo-laser Destructor"), "Slasher Gargant", True),
        ("titanicus-ii", ("Turbo-laser", "Volcano Cannon"), "Warhound", False),
    ],
)
def test_working_one_hit_out_once_gives_the_odds_of_trying_every_fall(monkeypatch, ruleset, weapons, against, shields):
    quick = figures(ruleset, "left", weapons, against=against, shields=shields)
    monkeypatch.setattr(budget, "MOST_STEPS", 20_000_000)
    monkeypatch.setattr(Dice, "in_turn", lambda _, count, resolve, key: [resolve(each + 1) for each in range(count)])

    assert any(quick)
    assert figures(ruleset, "left", weapons, against=against, shields=shields) == pytest.approx(quick)

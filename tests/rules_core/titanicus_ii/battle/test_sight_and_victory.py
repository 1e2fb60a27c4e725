import pytest

from rules_core.engine.result import result_of
from tests.rules_core.titanicus_ii.support import GAME, asked, battle, refusal, shot

SUPPORT = {"type": "support", "target": "b", "shots": 1, "strength": 5}


@pytest.mark.parametrize("entry", [shot(), SUPPORT])
@pytest.mark.parametrize(
    ("facts", "covered"),
    [
        ({"sight": "legs-hidden"}, False),
        ({"sight": "legs-hidden", "cover": 49}, False),
        ({"sight": "legs-hidden", "cover": 50}, True),
        ({"sight": "cover-legs-hidden"}, True),
        ({"sight": "legs-only", "aim": "low"}, True),
        ({"sight": "legs-only", "aim": "low", "cover": 40}, False),
    ],
)
def test_only_a_target_at_least_half_hidden_is_harder_to_hit(entry, facts, covered):
    assert asked(battle().play(entry | facts)).text.endswith("5+" if covered else "4+")


@pytest.mark.parametrize(
    "entry", [shot(), SUPPORT, {"type": "declare", "unit": "a", "weapon": "gatling", "target": "b", "aim": "high"}]
)
def test_a_target_wholly_hidden_cannot_be_shot(entry):
    assert refusal(battle(), entry | {"cover": 100}) == "no_sight"


def test_a_wipe_out_gives_the_winner_with_no_points_asked_for():
    log = battle().play({"type": "destroyed", "unit": "b", "fate": "fell"})
    assert asked(log.play({"type": "end", "interactive": "brief"})).name == "red/score"
    log = log.play({"type": "destroyed", "unit": "b2", "fate": "fell"}, {"type": "end", "interactive": "brief"})
    assert (result_of(GAME.battles, log.state).winner, log.outcomes[-1].warnings) == ("red", ())

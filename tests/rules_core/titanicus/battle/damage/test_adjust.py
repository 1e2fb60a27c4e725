import pytest

from tests.rules_core.titanicus.battle.support import duel, hurt, reaver, refused


def test_a_change_is_relative_and_stops_at_the_end_of_its_track():
    game = duel(reaver(), reaver(), body=hurt(2))
    outcome = game.do("adjust", unit="b", change={"shields": -9, "body": {"damage": 1}})
    assert outcome.summary == "B: shields collapse, body damage 2 → 3."
    assert outcome.warnings == ("“shields” of B stops at the end of its track.",)


def test_a_burnout_that_is_set_fells_the_shields_and_keeps_them_down():
    game = duel(reaver(), reaver(), body=hurt(0, 2), shields=3)
    assert game["b"]["shields"] == 0
    with refused("Burnout"):
        game.set("b", shields=1)
    assert game.set("b", shields=1, body={"critical": 1})["b"]["shields"] == 1


def test_a_critical_past_the_last_level_is_catastrophic_and_credited():
    game = duel(reaver(), reaver(), legs=hurt(0, 3))
    game.do("adjust", {"catastrophe": [10]}, unit="b", change={"legs": {"critical": 1}}, by="a")
    assert (game["b"]["fate"], game["a"]["crew"]["earned"]) == ("meltdown", 8)


def test_damage_tapped_onto_a_silenced_titan_topples_it():
    game = duel(reaver(), reaver())
    game.do("destroyed", unit="b", fate="silenced")
    assert game.set("b", legs=hurt(1))["b"]["fate"] == "fell"


def terminal_of(game, unit):
    return game.log.ruleset.battles.terminal(game.log.state, game.log.state.units[unit])


def test_every_tap_that_may_bring_a_titan_down_offers_rerolls():
    game = duel(reaver(), reaver())
    criticals = [gauge.worse for gauge in terminal_of(game, "b").gauges if gauge.label.endswith("critical")]
    game.do("destroyed", unit="b", fate="silenced")
    disablings = [switch.button for switch in terminal_of(game, "b").switches]
    assert [button.sends.get("interactive") for button in (*criticals, *disablings)] == ["brief"] * 6


def test_a_repair_does_not_reload_a_spent_weapon():
    game = duel(reaver(), reaver(), weapons={"carapace": "spent"})
    states = [
        game.set("b", weapons={"carapace": to})["b"]["weapons"]["carapace"] for to in ("disabled", "ready", "ready")
    ]
    assert states == ["disabled", "spent", "ready"]


@pytest.mark.parametrize(
    ("tracks", "words"),
    [
        ({"shields": 5}, "“shields” of B cannot be 5. Give 0 to 4"),
        ({"reactor": 0}, "Give 1 to 6"),
        ({"shields": True}, "whole number"),
        ({"body": 3}, "“body” cannot be 3"),
        ({"body": {"dents": 1}}, "no track “dents”"),
        ({"head": {"critical": 4}}, "“head.critical”"),
        ({"weapons": {"left": "spent"}}, "Give ready or disabled"),
        ({"weapons": {"tail": "ready"}}, "“tail”"),
        ({"destroyed": True}, "“destroyed” entry"),
        ({}, "Nothing is adjusted"),
    ],
)
def test_a_bad_value_is_refused_by_name(tracks, words):
    with refused(words):
        duel(reaver(), reaver()).set("b", **tracks)

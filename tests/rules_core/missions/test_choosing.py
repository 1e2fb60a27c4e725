"""Choosing or rolling the mission, taking its secrets, and playing it to its end."""

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.scorecard import scorecard
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from tests.rules_core.missions.support import (
    END,
    SPINE,
    battle,
    claim,
    in_every_game,
    in_round,
    lose,
    score,
    secret,
    strike,
    warned,
    with_objectives,
)

GAME = "titanicus-2018"
HUNT = {"name": "Hunt", "points": 4, "per": "enemy-destroyed", "secret": True}
RAID = {"name": "Raid", "points": 3, "secret": True}
SECRETIVE = with_objectives(HUNT, RAID, secrets_each=1)


def choose(mission, **more):
    return {"type": "set-mission", "mission": mission, **more}


def card_of(log, *reader):
    return scorecard(log.ruleset.battles, log.state, reader)


def boons_held(log):
    return {tuple(boon.name for boon in unit.card.boons if boon.name == "Ion Storm") for unit in log.state.survivors()}


@in_every_game
def test_a_mission_chosen_after_the_start_is_in_force_until_it_is_undone(game):
    log = battle(game, "Hold the Ridge", choose(SPINE))

    assert summarise(read_battle(write_battle(log))).mission == "Hold the Spine"
    assert summarise(log.play(strike(2))).mission == "Hold the Ridge"
    with pytest.raises(Refusal, match="already logged"):
        log.play(choose(SPINE, during="any"))


def test_a_roll_is_logged_and_is_not_made_again_without_an_override():
    roll = {"type": "set-mission", "among": ["hold-the-ridge", SPINE, "Reaping Ground"]}
    log = battle(GAME, "open")
    log = log.play(with_dice_rolled(log, roll, lambda sides: sides - 1))

    assert (log.state.mission.name, log.records[-1].entry["answers"]) == ("Hold the Spine", {"mission": [2]})
    with pytest.raises(Refusal, match="has been rolled"):
        log.play(roll)


@pytest.mark.parametrize(
    ("entries", "settings", "code"),
    [([], {"mission_fixed": True}, "mission_fixed"), ([in_round(GAME, 1)], {}, "mission_settled")],
)
def test_a_fixed_or_begun_mission_changes_only_by_an_override(entries, settings, code):
    log = battle(GAME, SPINE, *entries, **settings)
    with pytest.raises(Refusal) as refused:
        log.play(choose("open"))

    assert refused.value.code == code
    assert "against the rules" in warned(log.play(choose("open", override="Agreed")))


def test_either_side_may_take_reds_part_whatever_the_sides_are_called():
    log = battle(GAME, "Storm the Line", ids=("ann", "bob"), mission_fixed=True)
    swapped = log.play(*[{"type": "set-mission", "red": "bob"}] * 2)

    for each, attacker in ((log, "ann"), (swapped, "bob")):
        assert each.state.objective("Bastions Razed").side == each.state.mission.deployment.zones[0].side == attacker


@in_every_game
def test_a_battlefield_effect_is_on_every_unit_while_its_mission_lasts(game):
    log = battle(game, "Hold the Ridge", choose("The Fallen Engine"))

    assert boons_held(log) == boons_held(battle(game, "The Fallen Engine")) == {("Ion Storm",)}
    assert boons_held(log.play(choose(SPINE))) == {()}


def test_a_battlefield_effect_changes_the_roll():
    log = battle(GAME, "The Fallen Engine")
    titan = next(unit for unit in log.state.survivors() if "reactor" in unit.tracks)
    heated = {"type": "adjust", "unit": titan.id, "set": {"reactor": 1}}
    repair = {"type": "repair", "unit": titan.id, "answers": {"repair": [4] * titan.figures.clades}}

    assert "Ion Storm" in " ".join(log.play(heated, repair).outcomes[-1].lines)


def test_a_missions_stratagem_points_take_the_place_of_the_levels():
    log = battle(GAME, SPINE)
    usual, set_by_mission = (
        each.state.budget_of("red").lines for each in (log, log.play(choose(SPINE | {"stratagem_points": 9})))
    )

    assert [line.points for line in set_by_mission] == [9, *(line.points for line in usual[1:])]


def test_a_side_takes_only_so_many_secret_objectives():
    log = battle(GAME, SECRETIVE, secret("Hunt"))

    for second in (secret("Raid"), claim("Raid")):
        with pytest.raises(Refusal, match="taken all the secret objectives"):
            log.play(second)
    assert score(log.play(strike(2), secret("Raid"), claim("Raid")))["red"] == 3


def test_the_scorecard_shows_a_secret_to_its_own_side_alone():
    log = battle(GAME, SECRETIVE, secret("Hunt"), secret("A Score to Settle"))
    log = log.play(lose(log.state.survivors("blue")[0].id))
    own, theirs = card_of(log, "red"), card_of(log, "blue")

    assert [(row.objective.name, each.points, each.hidden) for row in own.rows for each in row.standings] == [
        ("Hunt", 4, True)
    ]
    assert ([(line.why, line.points) for line in own.hidden], own.choices) == ([("A Score to Settle", 1)], ())
    assert (theirs.rows, theirs.hidden, theirs.choices[0].owed) == ((), (), 1)
    assert own.score == theirs.score == {"red": 0, "blue": 0}


@in_every_game
def test_a_scorecards_tap_sets_the_count_and_a_second_tap_is_dropped(game):
    log = battle(game, SPINE, in_round(game, 2))
    markers, attrition, _ = card_of(log).rows
    tap = markers.standings[0].taps[2]
    late = log.play(in_round(game, 3), tap.sends)

    assert [each.label for each in markers.standings[0].taps] == ["0", "1", "2", "3"]
    assert attrition.standings[0].progress == "has 0%; 25% scores 5"
    assert card_of(late).by_round["2"] == {"red": 4, "blue": 0}
    with pytest.raises(Refusal, match="already logged"):
        late.play(tap.sends)


@in_every_game
def test_the_lead_ends_the_battle_after_the_missions_last_round(game):
    def onward(number):
        log = battle(game, SPINE, in_round(game, number))
        return log.ruleset.battles.lead(log.state).onward.entry["type"]

    assert (onward(4), onward(5)) == ("phase", "end")
    assert "Hold the Spine ends after" in warned(battle(game, SPINE, in_round(game, 6)))


@in_every_game
def test_a_mission_with_no_objectives_asks_for_the_scores(game):
    log = battle(game, {"name": "From Our Book", "text": "Pasted.\nIn two lines."}, END | {"interactive": True})

    assert log.state.pending.question.name == "red/score"
    assert score(log.play({"type": "answer", "entry": 2, "answers": {"red/score": 7, "blue/score": 2}}))["red"] == 7

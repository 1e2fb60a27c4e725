"""Which honours a crew has a right to, and when its experience is cut."""

import msgspec
import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.crews import steps
from rules_core.crews.careers import Career
from rules_core.crews.honours import crew_from, honour_named, honours_of
from rules_core.crews.ladder import LADDER, Ladder, Rung
from rules_core.crews.records import WrittenCrew
from rules_core.documents import to_json
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.engine.summary import summarise
from rules_core.registry import ruleset_named

GAMES = ("titanicus-2018", "titan-legions", "titanicus-ii")
TWO = ("Lucky", "Legend")
QUICK = Ladder((Rung(0, "New"), Rung(2, "Blooded"), Rung(4, "Old")))


def force_with(game, crew, unit="a"):
    if game == "titanicus-2018":
        return {"ruleset": game, "reinforcements": [{"id": unit, "class": "Reaver", "crew": crew}]}
    return {"ruleset": game, "cards": [{"id": unit, "card": "Warlord", "crew": crew}]}


def unearned(game, crew):
    report = ruleset_named(game).forces.check(force_with(game, to_json(crew)))
    return [fault.message.partition(": ")[2] for fault in report.faults if fault.code == "unearned_honours"]


def battle(crew, **start):
    game = ruleset_named(GAMES[0])
    sides = [{"id": "red", "force": force_with(game.id, crew)}, {"id": "blue", "force": force_with(game.id, {}, "b")}]
    return Log.start(game, {"type": "start", "ruleset": game.id, "sides": sides, **start})


@pytest.mark.parametrize("game", GAMES)
def test_honours_beyond_what_experience_earns_make_a_force_illegal(game):
    assert unearned(game, WrittenCrew(19, TWO)) == [
        "its crew holds 2 honours, and 19 experience earns 1. Remove 1, or correct its experience."
    ]
    assert unearned(game, WrittenCrew(20, TWO)) == unearned(game, WrittenCrew(19, TWO, granted=1)) == []


@pytest.mark.parametrize(
    "step", [steps.Awarded(-15), steps.Honoured(honour_named("Trample", honours_of("imperial")))], ids=repr
)
def test_what_a_campaign_does_to_a_crew_never_makes_it_illegal_nor_excuses_typed_honours(step):
    sound, typed = (Career(crew=crew_from(WrittenCrew(xp, TWO)), ladder=LADDER).take(step).crew for xp in (20, 10))

    assert (sound.unearned, typed.unearned) == (0, 1)
    assert unearned(GAMES[0], sound.written) == []


def test_a_clubs_own_ladder_earns_its_honours():
    crew = WrittenCrew(4, TWO)
    career = Career(crew=crew_from(crew), ladder=LADDER).take(steps.LadderChanged(QUICK))
    by_the_book, clubs = battle(to_json(crew)), battle(to_json(crew), crews={"ladder": to_json(QUICK)})

    assert career.take(steps.LadderChanged(LADDER)).crew.unearned == 0
    assert [any("2 honours" in text for _, text in log.warnings) for log in (by_the_book, clubs)] == [True, False]


def lost(fate):
    kill = {"type": "destroyed", "unit": "b", "by": "a", "fate": "fell"}
    return battle({"experience": 5}).play(kill, {"type": "destroyed", "unit": "a", "fate": fate}, {"type": "end"})


@pytest.mark.parametrize(("fate", "experience"), [("silenced", 13), ("crew-killed", 9)])
def test_experience_is_cut_only_where_crew_or_machine_is_lost(fate, experience):
    assert summarise(lost(fate)).units["a"]["crew"]["experience"] == experience


def test_a_silenced_crew_of_a_battle_from_before_that_rule_stays_as_it_was_counted():
    file = write_battle(lost("silenced"))
    old = read_battle(file.replace('"cut_only_by_loss":true,', "").replace('"cut_only_by_loss": true, ', ""))

    assert [summarise(log).units["a"]["crew"]["experience"] for log in (read_battle(file), old)] == [13, 9]
    assert b"cut_only" not in msgspec.json.encode(result_of(old.ruleset.battles, old.state))  # `verify` compares these.

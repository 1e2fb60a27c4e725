"""Battles that release 1.0.0 left waiting for an answer go on. `paused/` holds a log of each game that it stored."""

import gzip
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from rules_core.battle.effects import Lost, Moved, Waiting
from rules_core.battle.state import Setup
from rules_core.engine.log import Log, Record
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.rules_core.blind_play import an_answer

in_every_game = pytest.mark.parametrize("ruleset", ["titanicus-2018", "titan-legions", "titanicus-ii"])


def pauses(ruleset):
    """The battle at each moment when it waited, with the record that came next."""
    game = ruleset_named(ruleset)
    stored = msgspec.json.decode(gzip.decompress((Path(__file__).parent / f"paused/{ruleset}.json.gz").read_bytes()))
    first, *later = msgspec.convert(stored["records"], list[Record])
    log = Log.replay(game, msgspec.convert(stored["setup"], Setup[game.figures]), [first])
    for record in later:
        if log.state.pending:
            yield log, record
        log = log.extended(record)


def harm(outcome):
    return [effect for effect in outcome.effects if isinstance(effect, Moved | Lost)]


@in_every_game
def test_the_answer_that_was_given_then_is_taken_now_and_does_the_same_harm(ruleset):
    """A rule that has been mended since may ask for more."""
    outcomes = [(record.outcome, log.decide(record.entry).outcome) for log, record in pauses(ruleset)]
    finished = [(then, now) for then, now in outcomes if Waiting(None) in then.effects and Waiting(None) in now.effects]
    assert len(finished) > 5
    assert [harm(now) for _, now in finished] == [harm(then) for then, _ in finished]


@in_every_game
def test_an_action_can_be_finished_from_any_of_its_questions(ruleset):
    random = Random(1)
    for log, _ in pauses(ruleset):
        for _ in range(200):
            if pending := log.state.pending:
                answers = {pending.question.name: an_answer(pending.question, random)}
                with suppress(Refusal):  # A blind pick may ask for more than the dice allow.
                    log = log.play({"type": "answer", "entry": pending.entry, "answers": answers, "override": "Agreed"})
        assert log.state.pending is None

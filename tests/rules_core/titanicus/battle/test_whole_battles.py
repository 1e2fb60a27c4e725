"""What must hold of any battle."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules_core.battle.effects import AssetPlaced, Moved
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle import random_play

# Hypothesis draws the seed, not each choice: a battle makes more choices than one example can hold.
randoms = st.randoms(use_true_random=True)
rule_sets = st.sampled_from(["advanced", "basic"])


def battles(test):
    return settings(max_examples=8)(given(random=randoms, rules=rule_sets)(test))


def a_battle(random, rules):
    return random_play.a_battle(random, rules=rules, rounds=2)


@pytest.mark.parametrize("seed", range(100, 130))
def test_an_advanced_battle_with_banners_and_squadrons_plays_to_its_end(seed):
    state = random_play.a_battle(Random(seed)).play({"type": "end"}).state
    assert (state.round, state.phase, state.ended) == (4, "end", True)


@pytest.mark.parametrize("seed", range(8))
def test_a_battle_with_traits_and_households_plays_to_its_end_and_reads_back(seed):
    log = random_play.a_battle(Random(seed), rounds=3, leaders=True).play({"type": "end"})
    assert any(card.used_by for card in log.state.played)
    assert read_battle(write_battle(log)).state == log.state


@battles
def test_stored_effects_keep_tracks_in_bounds_and_give_the_state_that_deciding_gives(random, rules):
    log = a_battle(random, rules).play({"type": "end"})
    bounds, tracks = {}, {}

    def field(piece):
        for name, track in piece.tracks.items():
            bounds[piece.card.id, name], tracks[piece.card.id, name] = track, track.start

    for unit in log.state.setup.units:
        field(unit)
    assert all(outcome.summary for outcome in log.outcomes)
    for effect in (effect for outcome in log.outcomes for effect in outcome.effects):
        if isinstance(effect, AssetPlaced):
            field(effect.asset)
        elif isinstance(effect, Moved):
            at = effect.unit, effect.track
            tracks[at] += effect.by
            assert bounds[at].low <= tracks[at] <= bounds[at].high
    first, *rest = (record.entry for record in log.records)
    hands = {
        side["id"]: [each.name for each in log.records[0].secrets if each.side == side["id"]] for side in first["sides"]
    }
    first = first | {
        "sides": [side | {"force": side["force"] | {"stratagems": hands[side["id"]]}} for side in first["sides"]]
    }
    assert Log.replay(TITANICUS, log.state.setup, log.records).state == Log.start(TITANICUS, first).play(*rest).state


@battles
def test_export_then_import_changes_nothing(random, rules):
    log = a_battle(random, rules)
    again = read_battle(write_battle(log))
    assert (again.state, again.outcomes, write_battle(again)) == (log.state, log.outcomes, write_battle(log))


@battles
def test_voiding_the_last_entry_restores_the_state_before_it(random, rules):
    whole = a_battle(random, rules)
    for last in random.sample(range(2, len(whole.records) + 1), 5):
        undone = whole.upto(last).play({"type": "correct", "entry": last, "with": None})
        assert replace(undone.state, entries=last - 1) == whole.upto(last - 1).state


@battles
def test_faces_that_share_a_label_have_the_same_effects(random, rules):
    whole = a_battle(random, rules)
    for last, record in enumerate(whole.records[1:], start=1):
        before = whole.upto(last)
        if (pending := before.state.pending) and pending.question.kind == "dice":
            question = pending.question
            twins = {face: faces for faces in question.alike.values() for face in faces}
            swapped = [random.choice(twins[face]) for face in record.entry["answers"][question.name]]
            ours = before.play(record.entry | {"answers": {question.name: swapped}}).state
            theirs = before.extended(record).state
            assert ours.units == theirs.units
            assert next_roll(ours) == next_roll(theirs)


def next_roll(state):
    return state.pending and (state.pending.question.name, state.pending.question.count, state.pending.question.alike)

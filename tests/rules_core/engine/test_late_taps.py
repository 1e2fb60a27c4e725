"""In every game, a tap that only moves the battle on does so once, and namesakes can be told apart."""

from random import Random

import pytest

from rules_core.api import Log, Refusal, read_battle, rulesets, write_battle
from rules_core.forces import Identity
from tests.rules_core.blind_play import a_force, played


@pytest.fixture(scope="module", params=rulesets(), ids=lambda game: game.id)
def twins(request):
    """Two copies of one force, whose units all have one name."""
    game = request.param
    force = a_force(game, "Legio", Random(1))

    def copy(side):
        names = {card.id: Identity(id=f"{side}{at}", name="Vigil") for at, card in enumerate(game.forces.muster(force))}
        return {"id": side, "force": game.forces.relabel(force, names)}

    return Log.start(game, {"type": "start", "ruleset": game.id, "sides": [copy("red"), copy("blue")]})


def onward(log):
    return next(form.entry for form in log.ruleset.battles.forms(log.state) if form.entry["type"] == "phase")


def advanced(log, phases):
    for _ in range(phases):
        log = played(log, onward(log), Random(1))
    return log


@pytest.mark.parametrize("played_on", [1, 3])
def test_a_doubled_or_late_next_phase_is_dropped(twins, played_on):
    log = advanced(twins, 1)
    with pytest.raises(Refusal) as late:
        advanced(log, played_on).play(onward(log))
    assert late.value.code == "overtaken"


def test_next_phase_skips_none_after_the_other_phone_undid_one(twins):
    log = advanced(twins, 2)
    with pytest.raises(Refusal, match="moved on"):
        log.play({"type": "correct", "entry": len(log.records), "with": None}, onward(log))


def test_going_back_on_purpose_is_logged_and_reads_again(twins):
    first = {name: onward(twins)[name] for name in ("type", "round", "phase")}
    log = read_battle(write_battle(played(advanced(twins, 3), first, Random(1))))
    assert log.state.phase == first["phase"]


def test_striking_out_a_phase_leaves_the_later_ones(twins):
    log = advanced(twins, 3)
    assert log.play({"type": "correct", "entry": 2, "with": None}).state.phase == log.state.phase


def test_no_list_of_units_or_sides_has_two_options_alike(twins):
    log = advanced(twins, 1)
    rules, state = log.ruleset.battles, log.state
    terminal = rules.terminal(state, next(iter(state.units.values())))
    forms = (*rules.forms(state), *terminal.forms, *(part.form for part in terminal.switches if part.form))
    lists = [
        [option.label for option in field.options if option.value in (*state.units, "red", "blue")]
        for form in forms
        for field in form.fields
    ]
    assert any(len(labels) > 1 for labels in lists)
    assert [labels for labels in lists if len(set(labels)) < len(labels)] == []

import pytest

from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.melee.scores import waaagh
from tests.rules_core.titan_legions.battle.emperors.support import (
    battle,
    entry,
    krewed,
    refused,
    terminal,
    turn,
    warnings,
)


def mega(log):
    return log.state.units["mega"]


def speed(order, **fields):
    return entry("speed", "mega", speed=order, **fields)


def shout(counter, answers=None):
    return entry("shout", "mega", answers, counter=counter)


def burning(fires):
    return krewed().play({"type": "adjust", "unit": "mega", "set": {"fires": fires}})


@pytest.mark.checklist("L80", "C12")
def test_a_mega_gargant_draws_its_fields_krew_and_counters():
    unit = mega(krewed("waaagh", "waaagh", "full-speed"))
    assert units.shields(unit) == 9
    assert [krew.aboard(unit, stand) for stand in krew.STANDS] == [1, 2, 4, 3]
    assert krew.counters(unit) == {"waaagh": 2, "full-speed": 1}


@pytest.mark.checklist("L81", "C13")
def test_backward_comes_only_straight_after_stop():
    log = battle().play(speed("full-speed"), turn(2))
    assert refused(log, speed("backward")) == "backward_needs_stop"
    log = log.play(speed("stop"), turn(3))
    assert "Backward" in log.play(speed("backward")).outcomes[-1].summary
    assert refused(log, turn(4), speed("backward")) == "backward_needs_stop"


@pytest.mark.checklist("L81")
def test_it_turns_only_at_battle_or_full_speed():
    assert warnings(battle(), speed("stop", course="port"))
    assert not warnings(battle(), speed("battle-speed", course="port"))


@pytest.mark.checklist("L24")
def test_a_secret_speed_order_takes_force_when_revealed():
    log = battle().play({"type": "secret", "side": "b", "targets": ["mega"], "name": "Full Speed, port"})
    assert "Reveal orders" in [form.label for form in terminal(log, "mega").forms]
    assert "15-25cm, up to 45° to port" in log.play(entry("reveal-datacard", "mega")).outcomes[-1].summary


@pytest.mark.checklist("L83", "C13")
def test_one_counter_a_turn_and_only_one_that_it_holds():
    log = krewed("waaagh", "let-em-ave-it").play(shout("waaagh"))
    assert refused(log, shout("let-em-ave-it")) == "already_shouted"
    assert refused(log, turn(2), shout("waaagh")) == "no_such_counter"
    assert krew.counters(mega(log.play(turn(2), shout("let-em-ave-it")))) == {}


@pytest.mark.checklist("L84")
def test_waaagh_gives_a_close_combat_die_until_the_turn_ends():
    log = krewed().play(shout("waaagh"))
    assert waaagh(mega(log)) == [(1, "Waaagh!")]
    assert waaagh(mega(log.play(turn(2)))) == []


@pytest.mark.checklist("L86")
def test_full_zoggin_speed_moves_it_even_on_stop():
    log = krewed("full-speed").play(speed("stop"))
    assert warnings(log, entry("move", "mega", distance=9))
    log = log.play(shout("full-speed", {"spurt": [2, 3, 4]}))
    assert not warnings(log, entry("move", "mega", distance=9))
    assert warnings(log, entry("move", "mega", distance=10))


def test_krew_change_places_and_there_is_one_kaptin():
    log = krewed().play(entry("krew-box", "mega", box="Bridge 1", swap="guardrooms-3"))
    assert krew.boxes(mega(log), "bridge") == {"bridge-1": "nobz"}
    assert refused(log, entry("krew-box", "mega", box="bridge-1", stand="kaptin")) == "second_kaptin"
    assert refused(log, entry("krew-box", "mega", box="galley")) == "unknown_box"


@pytest.mark.checklist("L113", "C18")
def test_each_six_puts_out_a_fire_and_a_squad_works_once_a_turn():
    log = burning(3).play(entry("riggers", "mega", {"fire-fighting": [6, 2, 6]}, boyz_on_fires=2, riggers_on_fires=1))
    assert mega(log).tracks["fires"] == 1
    assert refused(log, entry("riggers", "mega", riggers_on_fires=3)) == "not_enough_squads"


@pytest.mark.checklist("L113")
def test_each_six_mends_one_chosen_location():
    harm = {"lobba": "damaged", "turrets": "damaged"}
    log = krewed().play({"type": "adjust", "unit": "mega", "set": {"weapons": harm}})
    log = log.play(entry("riggers", "mega", {"repair": [6, 5], "mend-1": "turrets"}, repairing=2))
    assert units.harmed(mega(log)) == {"lobba": "damaged"}
    assert refused(log, entry("riggers", "mega", repairing=2)) == "not_enough_squads"

"""Orders, speed and plasma given face down, through the forms that a terminal offers."""

import pytest
from msgspec.structs import replace

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import helm, plasma
from tests.rules_core.titan_legions.battle.emperors.support import battle, entry, refused, terminal, turn


def offered(log, unit, label):
    (form,) = (form for form in terminal(log, unit).forms if form.label == label)
    return form


def chosen(log, unit, label, **values):
    form = offered(log, unit, label)
    assert values.keys() <= {field.name for field in form.fields}
    return form.entry | values


def reveal(side):
    return {"type": "reveal-orders", "side": side}


@pytest.fixture
def eight_plasma():
    return battle().play(turn(1), entry("plasma", "imp", {"plasma": [4, 4]}))


@pytest.fixture
def face_down(eight_plasma):
    return eight_plasma.play(
        chosen(eight_plasma, "imp", "Secret plasma", engines="red", fire_control="green", red_chambers=2),
        chosen(eight_plasma, "knights", "Secret order", name="charge"),
        chosen(eight_plasma, "mega", "Secret speed", name="Battle Speed, port"),
        {"type": "initiative", "side": "a"},
    )


def test_revealing_a_sides_orders_reveals_its_plasma_and_speed_too(face_down):
    state = face_down.play(reveal("a"), reveal("b")).state

    assert units.order(state.units["knights"]) == "charge"
    assert (plasma.power(state.units["imp"], "engines"), state.units["imp"].tracks["plasma"]) == (2, 1)
    assert helm.pace(state.units["mega"]).to_hit == -1
    assert state.hidden("a") == state.hidden("b") == []


def test_a_secret_speed_can_still_be_revealed_once_the_orders_phase_is_over(face_down):
    log = face_down.play(turn(1, "movement"))
    log = log.play(chosen(log, "mega", "Reveal orders"))

    assert helm.pace(log.state.units["mega"]).label == "Battle Speed"
    assert log.outcomes[-1].warnings == ()


def test_revealing_a_datacard_after_its_side_changes_nothing(face_down):
    log = face_down.play(reveal("a"))

    before, after = (each.state.units["imp"] for each in (log, log.play(entry("reveal-datacard", "imp"))))
    assert (plasma.allocation(after), after.tracks) == (plasma.allocation(before), before.tracks)


def test_the_plasma_form_gives_each_choices_cost_and_what_there_is_to_spend(eight_plasma):
    form = offered(eight_plasma, "imp", "Secret plasma")
    costs = {field.name: [option.cost for option in field.options] for field in form.fields}

    assert (form.budget, costs["engines"], costs["red_chambers"]) == (8, [0, 1, 2], [0, 2, 4, 6, 8])


def test_too_much_secret_plasma_is_refused_at_once(eight_plasma):
    ten = chosen(eight_plasma, "imp", "Secret plasma", engines="red", red_chambers=4)

    assert refused(eight_plasma, ten) == refused(eight_plasma, ten | {"override": "Agreed"}) == "not_enough_plasma"
    assert refused(battle(), ten) == "no_plasma_yet"


def test_everyone_sees_which_unit_has_a_secret_and_nothing_of_what_it_is(eight_plasma):
    one, other = (
        eight_plasma.decide(chosen(eight_plasma, "imp", "Secret plasma", engines=level)) for level in ("off", "red")
    )

    assert one.entry == other.entry == {"type": "secret", "side": "a", "unit": "imp"}
    assert one.outcome == other.outcome


def test_a_correction_cannot_hold_secret_plasma(face_down):
    correction = {"type": "correct", "entry": 4, "with": chosen(face_down, "imp", "Secret plasma", engines="green")}

    assert refused(face_down, correction) == "bad_correction"


def test_plasma_that_has_since_been_lost_stays_face_down_and_holds_up_no_order(face_down):
    log = face_down.play(entry("adjust", "imp", set={"plasma": 2}), reveal("a"))

    assert units.order(log.state.units["knights"]) == "charge"
    assert "stays face down" in log.outcomes[-1].warnings[0]
    assert [secret.targets for secret in log.state.hidden("a")] == [("imp",)]


def test_an_order_that_the_revealer_could_not_see_can_be_revealed_afterwards(face_down):
    records = list(face_down.records)
    records[4] = replace(records[4], secrets=())

    log = face_down.extended(Log.replay(face_down.ruleset, face_down.state.setup, records).decide(reveal("a")))

    assert units.order(log.state.units["knights"]) is None
    assert units.order(log.play(reveal("a")).state.units["knights"]) == "charge"


def test_face_down_choices_read_back_from_a_file(face_down):
    log = face_down.play(reveal("a"), reveal("b"))

    assert read_battle(write_battle(log)).state.units == log.state.units

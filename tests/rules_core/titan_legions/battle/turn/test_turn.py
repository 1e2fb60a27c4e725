import pytest
from msgspec.structs import replace

from rules_core.battle.entries import SHARED_ENTRIES
from rules_core.boons import Boon
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.turn import movement
from tests.rules_core.titan_legions.battle.support import (
    GUN,
    RED,
    RULES,
    TANKS,
    battle,
    do,
    earned,
    phase,
    score,
    warned,
)

ABOARD = do("embark", "troops", carrier="imperator")


def initiative(red, blue, **more):
    return do("initiative", answers={"red/initiative": [red], "blue/initiative": [blue], **more})


@pytest.mark.checklist("L13", "L27", "L31")
def test_table_judgements_are_reminders_in_the_movement_phase():
    state = battle(phase(1, "movement"), red=RED | {"jet": replace(TANKS, flight="flyer")}).state
    told = {name: " ".join(RULES.terminal(state, unit).in_force) for name, unit in state.units.items()}
    assert "within 6cm" in told["tanks"]
    assert "90°" in told["warlord"]
    assert "25cm further" in told["jet"]


@pytest.mark.checklist("L14")
def test_each_square_gets_half_a_die_of_terrain():
    assert "1, 2, 3" in battle(do("terrain", squares=3, answers={"terrain": [2, 3, 6]})).outcomes[-1].summary


@pytest.mark.checklist("L16")
def test_a_side_is_told_how_many_missions_it_draws():
    assert "Red draws 1 mission card." in RULES.lead(battle().state).notes


@pytest.mark.checklist("L17")
def test_the_higher_die_picks_the_edge():
    assert "Blue picks" in battle(do("table-edge", answers={"red/edge": [2], "blue/edge": [5]})).outcomes[-1].summary


@pytest.mark.checklist("L18")
def test_the_first_form_walks_through_the_turn_past_a_psychic_phase_that_nobody_needs():
    log, seen = battle(), []
    for _ in range(7):
        log = log.play(RULES.forms(log.state)[0].entry)
        seen.append(log.state.phase)
    assert seen == ["orders", "movement", "first-fire", "close-combat", "advance-fire", "end", "orders"]
    assert log.state.round == 2


@pytest.mark.parametrize(
    ("order", "move", "segment"),
    [("First Fire", 0, "first-fire"), ("advance", 10, "advance-fire"), ("charge", 20, None)],
)
@pytest.mark.checklist("L19")
def test_an_order_sets_the_move_and_the_segment(order, move, segment):
    unit = battle(do("order", "warlord", order=order)).state.units["warlord"]
    assert (movement.allowance(unit), units.fire_segment(unit)) == (move, segment)


@pytest.mark.checklist("L20")
def test_an_order_lapses_and_a_unit_without_one_stays_and_fires_last():
    log = battle(
        phase(1, "orders"), do("order", "warlord", order="charge"), phase(2, "movement"), do("move", "warlord")
    )
    assert "may not move" in warned(log)
    assert units.fire_segment(log.state.units["warlord"]) == "advance-fire"


@pytest.mark.checklist("L21", "L96")
def test_a_command_unit_takes_no_order():
    baron = battle().state.units["baron"]
    assert (movement.allowance(baron), units.fire_segment(baron)) == (40, "first-fire")
    with pytest.raises(Refusal, match="command unit"):
        battle(do("order", "baron", order="advance"))


@pytest.mark.checklist("L22")
def test_troops_aboard_fire_first_and_need_an_order_to_leave():
    log = battle(ABOARD)
    assert units.order(log.state.units["troops"]) == "first-fire"
    assert "needs Advance or Charge" in warned(log.play(do("disembark", "troops")))
    assert not warned(log.play(do("order", "troops", order="advance"), do("disembark", "troops")))


@pytest.mark.checklist("L23", "C4")
def test_ties_are_rolled_again_and_then_go_against_the_last_winner():
    log, winners = battle(), []
    again = {"red/initiative-2": [5], "blue/initiative-2": [2]}
    for turn, roll in enumerate((initiative(4, 4, **again), initiative(3, 3), initiative(6, 6)), start=1):
        log = log.play(phase(turn, "orders"), roll)
        winners.append(log.state.marks[units.INITIATIVE])
    assert winners == ["red", "blue", "red"]


@pytest.mark.checklist("L24")
def test_secret_orders_have_no_effect_until_revealed():
    log = battle(phase(1, "orders"), do("secret", side="red", name="charge", targets=["warlord"]))
    assert log.records[-1].entry == {"type": "secret", "side": "red"}
    assert units.order(log.state.units["warlord"]) is None
    assert "initiative" in warned(log.play(do("reveal-orders", side="red")))
    log = log.play(initiative(1, 2), do("reveal-orders", side="red"))
    assert units.order(log.state.units["warlord"]) == "charge"
    with pytest.raises(Refusal, match="no secret orders"):
        log.play(do("reveal-orders", side="red"))


@pytest.mark.checklist("L25")
def test_the_winner_may_move_second_and_starts_each_segment():
    log = battle(phase(1, "orders"), do("initiative", side="red", moves="second"), phase(1, "movement"))
    assert "Blue moves first." in RULES.lead(log.state).prompt
    assert RULES.lead(log.play(phase(1, "advance-fire")).state).side == "red"


@pytest.mark.checklist("L26")
def test_first_fire_may_be_held():
    log = battle(phase(1, "orders"), do("order", "warlord", order="first-fire"), phase(1, "first-fire"))
    assert not warned(log.play(do("order", "warlord", order="advance")))
    assert warned(log.play(do("order", "warlord", order="charge")))


@pytest.mark.checklist("L27")
def test_difficult_ground_halves_a_move():
    log = battle(do("order", "warlord", order="advance"), do("move", "warlord", distance=6, difficult=True))
    assert "only 5cm" in warned(log)


@pytest.mark.checklist("L28")
def test_marsh_takes_all_but_infantry_on_one_to_three():
    log = battle(do("move", "tanks", marsh=3, answers={"marsh": [3, 4, 6]}), do("move", "troops", marsh=4))
    assert [units.models(log.state.units[name]) for name in ("tanks", "troops")] == [2, 4]


@pytest.mark.checklist("L29")
def test_troops_do_not_board_and_leave_in_one_turn():
    assert "one turn" in warned(battle(phase(1, "movement"), ABOARD, do("disembark", "troops")))


@pytest.mark.checklist("L30")
def test_passengers_are_hit_with_their_location_and_die_with_their_carrier():
    log = battle(ABOARD, do("troops-hit", "troops", models=2, answers={"save": [4, 5]}))
    assert units.models(log.state.units["troops"]) == 3
    log = log.play(do("destroyed", "imperator", by="slasher"))
    assert (score(log), earned(log)) == ((0, 26), {"slasher": 26})
    log = log.play(phase(1, "end"))
    assert log.state.units["troops"].loss
    assert score(log) == (0, 26)


@pytest.mark.checklist("L31")
def test_a_flyer_short_of_its_minimum_move_crashes():
    log = battle(do("move", "jet", crashed=1), red={"jet": replace(TANKS, flight="flyer")})
    assert units.models(log.state.units["jet"]) == 2


@pytest.mark.parametrize(("boons", "shields"), [((), 4), ((Boon(name="Damage Control", on="repair", amount=1),), 5)])
@pytest.mark.checklist("L112", "C18")
def test_each_downed_shield_returns_on_five(boons, shields):
    repair = do("repair", "warlord", answers={"repair": [5, 4, 6, 1]})
    assert (
        units.shields(battle(do("adjust", "warlord", set={"shields": 2}), repair, boons=boons).state.units["warlord"])
        == shields
    )


@pytest.mark.parametrize("unit", ["imperator", "slasher"])
@pytest.mark.checklist("L112")
def test_unpowered_shields_and_power_fields_stay_down(unit):
    with pytest.raises(Refusal, match="nothing that a roll can repair"):
        battle(do("adjust", unit, set={"shields": 2}), do("repair", unit))


@pytest.mark.checklist("L111")
def test_only_an_emperor_titan_mends_any_damaged_location():
    harm = {"locations": {"Bridge": "damaged", "legs": "damaged", "head": "destroyed"}}
    repair = do("repair", "imperator", answers={"bridge/repair": [5], "legs/repair": [4]})
    log = battle(do("adjust", "imperator", set=harm), repair, do("adjust", "warlord", set=harm))
    assert units.harmed(log.state.units["imperator"]) == {"legs": "damaged", "head": "destroyed"}
    log = log.play(do("repair", "warlord", answers={"bridge/repair-score": "never", "legs/repair-score": "never"}))
    with pytest.raises(Refusal, match="nothing that a roll can repair"):
        log.play(do("repair", "warlord"))


def test_power_fields_lost_before_their_roll_stay_lost():
    log = battle(
        do("adjust", "slasher", change={"shields": -1}), do("power-fields", "slasher", answers={"fields": [3]})
    )
    assert units.shields(log.state.units["slasher"]) == 4


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"shields": 7},
        {"shields": "2"},
        {"reactor": 1},
        {"weapons": {"left": "odd"}},
        {"locations": {"?": "damaged"}},
    ],
)
def test_a_bad_adjustment_is_refused(given):
    with pytest.raises(Refusal):
        battle(do("adjust", "warlord", set=given))


def test_every_tap_on_a_terminal_is_accepted_and_changes_its_unit():
    log = battle(phase(1, "movement"))
    for unit in log.state.units.values():
        shown = RULES.terminal(log.state, unit)
        taps = [gauge.worse for gauge in shown.gauges if gauge.at < len(gauge.pips) - 1]
        taps += [gauge.better for gauge in shown.gauges if gauge.at]
        for tap in filter(None, (*taps, *(switch.button for switch in shown.switches))):
            after = log.play(tap.sends).state
            assert after.units[unit.id] != unit or after.pending.question.name == "plasma"


@pytest.mark.checklist("L32")
def test_a_snap_fire_weapon_is_recalled_as_the_enemy_moves():
    flak = replace(TANKS, weapons={"gun": replace(GUN, traits=("snap-fire",))})
    state = battle(phase(1, "movement"), red={"flak": flak}).state
    assert any("Snap-fire" in line for line in RULES.terminal(state, state.units["flak"]).in_force)


def test_a_weapon_offers_its_attack_only_while_it_works():
    for entries, offered in (((), True), ((do("adjust", "warlord", set={"weapons": {"Gun": "disabled"}}),), False)):
        state = battle(*entries).state
        assert bool(RULES.terminal(state, state.units["warlord"]).switches[0].form) is offered


def test_no_two_entry_types_share_a_name():
    tags = [kind.__struct_config__.tag for kind in (*SHARED_ENTRIES, *RULES.actions)]
    assert len(tags) == len(set(tags))

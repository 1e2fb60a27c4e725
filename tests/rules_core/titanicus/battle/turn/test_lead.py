"""The game leads through its round: a player who takes only what it suggests is never refused or warned."""

from random import Random

import pytest
from msgspec.structs import replace

from rules_core.engine.log import Log
from rules_core.engine.site_dice import roll_for
from rules_core.forms import holds
from rules_core.refusal import Refusal
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.random_play import a_force
from tests.rules_core.titanicus.battle.support import CLAW, GATLING, RULES, Game, hurt, reaver, warhound, warlord


def sent(form, **picked):
    """The entry of a form as it is offered, but for what is `picked`."""
    values = {field.name: field.value for field in form.fields} | picked
    return form.entry | {
        field.name: int(values[field.name]) if field.numeric else values[field.name]
        for field in form.fields
        if values[field.name] not in (None, False) and field.offered(values)
    }


def tapped(form, random):
    """With one of its buttons, if it has a row of them, and as many members as a squadron needs."""
    picked = {}
    for field in form.fields:
        offered = [option.value for option in field.options if holds(option.when, {})]
        if field.control == "buttons":
            picked[field.name] = random.choice(offered)
        elif field.name == "units" or (field.name == "with" and random.random() < 0.5):
            picked[field.name] = offered[:2]
    return sent(form, **picked)


def answered(log, random):
    while pending := log.state.pending:
        question = pending.question
        answer = roll_for(question, lambda sides: random.randint(1, sides))
        if answer is None:
            answer = {"several": [], "number": 1}.get(question.kind, question.options and question.options[0].value)
        log = log.play({"type": "answer", "entry": pending.entry, "answers": {question.name: answer}})
    return log


@pytest.mark.parametrize("rules", ["advanced", "basic"])
@pytest.mark.parametrize("seed", [0, 1, 9])
def test_following_the_lead_plays_a_whole_battle_with_no_refusal_or_warning(rules, seed):
    random = Random(seed)
    sides = [a_force("red", random), a_force("blue", random)]
    log = Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "rules": rules, "sides": sides})
    of_the_lists, kinds = log.warnings, set()
    while not log.state.ended:
        assert len(log.records) < 2000
        state = log.state
        lead = RULES.lead(state)
        if lead.unit:
            usual = RULES.terminal(state, state.units[lead.unit]).usual_forms
            assert lead.action in usual
            assert lead.unit in lead.units
            form = lead.action if random.random() < 0.85 else random.choice([*usual, *lead.forms])
        else:
            form = random.choice(lead.forms) if lead.forms and lead.onward.entry["type"] != "end" else lead.onward
        kinds.add(form.entry["type"])
        log = answered(log.play(tapped(form, random)), random)
        assert log.warnings == of_the_lists
    assert kinds >= {"phase", "first-player", "move", "attack", "repair", "end"}
    assert ("order" in kinds) == (rules == "advanced")


class Table(Game):
    @property
    def lead(self):
        return RULES.lead(self.log.state)

    def tap(self, form, answers=None, **picked):
        self.log = self.log.play(sent(form, **picked) | {"answers": answers or {}, "interactive": False})
        assert self.log.state.pending is None
        return self.log.outcomes[-1]

    def usual(self, unit):
        return {form.entry.get("weapon", form.label): form for form in self.terminal(unit).usual_forms}

    def at(self, phase, **orders):
        for unit, order in orders.items():
            self.do("order", unit=unit, order=order, marker=True)
        self.do("first-player", side="red")
        self.do("phase", round=1, phase=phase)
        return self

    def offered(self, unit, mount):
        return next(part.form for part in self.terminal(unit).switches if part.form.entry["weapon"] == mount)


@pytest.fixture
def table():
    return Table({"a": reaver(), "w": warlord()}, {"b": reaver(), "c": warhound()}, rules="advanced")


def test_the_first_player_is_one_tap_and_is_then_named():
    table = Table({"a": reaver()}, {"b": reaver()})
    table.tap(table.lead.onward)
    who, _roll_off = table.lead.forms
    table.tap(who, side="blue")
    assert (table.lead.prompt, table.lead.onward.label) == ("Blue is First Player.", "Next: Movement")


def test_a_failed_check_ends_that_sides_orders_and_the_other_can_stop_in_one_tap(table):
    table.at("strategy").tap(table.lead.action, {"command": [1]}, order="charge")
    table.tap(table.lead.action, {"command": [10]}, order="split-fire")
    assert (table.lead.side, table.lead.units, table.terminal("b").badge) == ("blue", ("c",), "SF")
    table.tap(*table.lead.forms)
    assert (table.lead.unit, table.lead.prompt) == (None, "No more orders.")


def test_a_unit_that_takes_no_order_leaves_its_side_the_turn(table):
    table.at("strategy").tap(table.usual("a")["No order"])
    assert (table.lead.units, table.terminal("a").acted) == (("w",), True)


def test_a_mate_that_took_no_order_may_still_share_its_squadrons():
    table = Table({"x": warhound(), "y": warhound()}, {"b": reaver()}, rules="advanced")
    table.do("squadron", units=["x", "y"])
    table.at("strategy").tap(table.usual("x")["No order"])
    assert table.tap(table.lead.action, {"command": [9]}, order="charge", **{"with": ["x"]}).warnings == ()


def test_a_shut_down_titan_is_led_to_restart_unless_it_is_too_hot(table):
    table.at("strategy", a="shutdown")
    assert table.lead.action.entry["type"] == "restart"
    assert table.set("a", reactor=4).lead.units == ("w",)


def test_first_fire_is_one_weapon_in_place_of_a_move(table):
    table.at("movement", a="first-fire")
    assert list(table.usual("a")) == ["left", "right", "carapace", "Hold still"]
    table.tap(table.lead.action, {"hit": [1] * 6})
    assert (table.lead.unit, table.usual("a")) == ("b", {})


def test_a_charge_goes_on_to_a_melee_attack_with_the_dice_of_its_move(table):
    table.at("movement", w="charge").tap(table.usual("w")["Move"], ahead="3")
    assert (table.lead.units, list(table.usual("w"))) == (("w",), ["left", "smash", "W is done"])
    assert 'Charging 3" adds 1 die.' in table.tap(table.lead.action, {"hit": [1] * 4}).lines
    assert table.lead.side == "blue"


def test_full_stride_moves_in_the_combat_phase(table):
    assert list(table.at("combat", a="full-stride").usual("a")) == ["Move", "A is done"]


@pytest.mark.parametrize(("choice", "fights"), [("Move", False), ("Wait for Combat", True)])
def test_emergency_repairs_leave_either_the_move_or_the_combat(table, choice, fights):
    table.at("movement", a="emergency-repairs").tap(table.usual("a")[choice])
    table.do("phase", round=1, phase="combat")
    assert ("a" in table.lead.units) == fights


def test_damage_control_is_only_for_titans_with_something_to_mend(table):
    assert table.set("a", body=hurt(2)).at("damage-control").lead.prompt == "Nothing is left to repair."
    assert table.set("c", reactor=3).lead.units == ("c",)
    assert table.lead.notes[0].startswith("C faces a D6")


def test_combat_stays_with_a_unit_until_its_weapons_are_fired_or_it_is_done(table):
    table.at("combat").tap(table.lead.action, {"hit": [1] * 6})
    assert (table.lead.units, table.lead.action.entry["weapon"]) == (("a",), "right")
    assert [part.used for part in table.terminal("a").switches] == [True, False, False]
    table.tap(table.usual("a")["A is done"])
    assert (table.lead.side, table.terminal("a").acted) == ("blue", True)


@pytest.mark.parametrize(("order", "side"), [("charge", "blue"), ("split-fire", "red")])
def test_only_split_fire_goes_on_once_the_target_has_fallen(table, order, side):
    table.at("combat", a=order).tap(table.lead.action, {"hit": [1] * 6})
    table.do("destroyed", unit="b")
    assert table.lead.side == side


def test_the_last_round_leads_to_the_end_of_the_battle(table):
    table.do("phase", round=4, phase="end")
    assert table.lead.onward.entry == {"type": "end"}


def test_a_tracker_sets_orders_with_no_check_and_clears_them_in_one_tap(table):
    for number in (2, 3):
        for unit, order in (("a", "emergency-repairs"), ("w", "charge")):
            table.tap(table.usual(unit)["Give an order"], order=order)
        table.fire("left", {"hit": [1] * 6})
        table.fire("left", {"hit": [1] * 6}, target="c")
        assert table["w"]["order"] == "charge"
        table.tap(table.lead.onward)
        assert (table.log.state.round, table.log.state.phase, table["w"]["order"]) == (number, None, None)
    assert table.log.warnings == ()


def test_an_attack_starts_from_the_last_and_its_range_is_carried_in_inches(table):
    table.at("combat").fire("left", {"hit": [1] * 6}, target="c", arc="side", cover=25)
    carried = [sent(table.offered("a", mount)) for mount in ("left", "carapace")]
    assert [(each["target"], each["range"], each["arc"], each["cover"]) for each in carried] == [
        ("c", "long", "side", 25),
        ("c", "short", "side", 25),
    ]


def test_a_unit_that_has_not_attacked_is_pointed_at_whoever_shot_at_it(table):
    table.fire("right", {"hit": [1] * 4}, unit="w", target="c", range="short")
    assert [sent(table.offered("c", "left"))[name] for name in ("target", "range")] == ["w", "short"]


def test_range_chips_give_their_modifier_and_leave_out_what_the_weapon_cannot_do(table):
    def chips(unit, mount):
        bands = table.offered(unit, mount).fields[1].options
        return [band.label for band in bands if not band.rare and holds(band.when, {"target": "c"})]

    assert chips("a", "left") == ['Within 2" +1', "Short +1", "Long"]
    assert chips("w", "left") == ['Within 2" +2']
    assert chips("w", "carapace") == ["Short", "Long +1"]


@pytest.mark.parametrize(
    ("target", "band", "offered"), [("b", "long", False), ("b", "close", False), ("c", "long", True)]
)
def test_aim_is_offered_only_against_a_target_without_shields(table, target, band, offered):
    aim = next(field for field in table.set("c", shields=0).offered("a", "left").fields if field.name == "aim")
    assert holds(aim.when, {"target": target, "range": band}) == offered
    assert ("carapace" in [each.value for each in aim.options if holds(each.when, {"target": target})]) == (
        target == "b"
    )


def test_a_late_or_doubled_activation_takes_the_turn_from_nobody(table):
    table.at("combat").tap(table.lead.action, {"hit": [1] * 6})
    done = table.usual("a")["A is done"]
    table.fire("left", {"hit": [1] * 6}, unit="b", target="a")
    assert table.tap(done).warnings == ()
    table.do("move", unit="w")
    assert (table.lead.units, table.terminal("w").acted) == (("b",), False)
    with pytest.raises(Refusal) as twice:
        table.tap(done)
    assert twice.value.code == "overtaken"


def test_a_tap_on_a_pip_is_a_change_from_where_the_marker_was(table):
    body = next(gauge for gauge in table.set("a", body=hurt(1)).terminal("a").gauges if gauge.short == "Body")
    assert (body.note, body.entry_for(1)) == ("10·13·15", None)
    table.log = table.set("a", body=hurt(2)).log.play(body.entry_for(4))
    assert table["a"]["body"]["damage"] == 5


def test_a_secret_objective_is_not_offered_as_a_stratagem(table):
    for name in ("A Glorious Death", "Blind Barrage", "Our Own Trick"):
        table.do("secret", side="red", name=name)
    form = next(form for form in RULES.forms(table.log.state) if form.label == "Stratagem of Red")
    assert [option.label for option in form.fields[0].options] == ["Our Own Trick"]
    assert [card.name for card in RULES.lead(table.log.state).hand if card.form or card.anyway] == ["Blind Barrage"]


@pytest.mark.parametrize(("band", "due"), [("long", False), ("close", True)])
def test_a_melee_weapon_is_not_suggested_against_a_target_that_was_shot_from_afar(band, due):
    game = Game({"a": replace(reaver(), weapons={"left": GATLING, "right": CLAW})}, {"b": reaver()})
    game.do("phase", round=1, phase="combat")
    game.fire("left", {"hit": [1] * 6}, range=band)
    assert (RULES.lead(game.log.state).unit == "a") == due

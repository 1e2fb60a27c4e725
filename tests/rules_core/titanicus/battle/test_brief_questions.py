"""What a page's entries are asked: counts, with hints and switches beside them, and nothing twice."""

import pytest
from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.dice import AS_A_TOTAL, Dice
from rules_core.engine.log import Log
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.report.luck import throws_in
from rules_core.report.steps import steps_of
from rules_core.titanicus.battle.report import LENS
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.support import (
    RULES,
    VOLCANO,
    Game,
    duel,
    hurt,
    reaver,
    refused,
    warhound,
    warlord,
)


def fire(game, weapon, answers=None, **facts):
    facts = {"unit": "a", "target": "b", "range": "long", **facts}
    return game.begin("attack", answers, weapon=weapon, interactive="brief", **facts)


def say(game, answers=None, **more):
    return game.begin("answer", answers, entry=game.log.state.pending.entry, **more)


def rows(question):
    return [(row.words, row.span, row.rest) for row in question.rows]


def gifted(game, *boons):
    first, *others = game.log.state.setup.units
    units = (replace(first, card=replace(first.card, boons=boons)), *others)
    game.log = Log.replay(TITANICUS, replace(game.log.state.setup, units=units), game.log.records)
    return game


def test_an_attack_on_shields_is_two_counts_and_its_lines_give_no_face():
    game = duel(reaver(), reaver())
    hit = fire(game, "left")
    assert (hit.title, hit.needs, hit.working) == ("How many hit?", "3+", "6 dice: BS 3+")
    assert rows(hit) == [("Hit", "3–6", False), ("Missed", "1–2", True)]
    save = say(game, {"hit": hit.counts({"hit": 4})})
    assert (save.title, rows(save)) == ("How many saves failed?", [("Failed", "1–2", False), ("Saved", "3–6", True)])
    assert [step.said for step in game.log.state.pending.steps] == ["4 hit, 2 missed"]
    assert say(game, {"save": save.counts({"failed": 1})}) is None
    assert game.log.outcomes[-1].lines == (
        "Gatling: 6 dice to hit, 3+ (BS 3+): 4 hits.",
        "B: 4 shield saves, 3+: 1 failed, 3 shields left.",
    )


def test_luck_takes_counts_as_said_but_not_those_that_follow_a_reroll():
    sides = [
        {
            "id": side,
            "force": {"reinforcements": [{"id": unit, "class": "Reaver", "weapons": {"left": "Gatling Blaster"}}]},
        }
        for side, unit in (("red", "a"), ("blue", "b"))
    ]
    log = Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "sides": sides})
    attack = {"type": "attack", "unit": "a", "weapon": "left", "target": "b", "range": "long", "interactive": "brief"}
    answers = {"hit": {"hit": 4, "miss": 2}, "save": {"failed": 1, "saved": 3}}

    def thrown(entry):
        *_, step = steps_of(log.play(entry))
        return [(throw.dice, throw.successes) for throw in throws_in(RULES, LENS, step)]

    assert thrown(attack | {"answers": answers}) == [(6, 4), (4, 3)]
    assert thrown(attack | {"answers": answers | {"voids-to-full": "yes"}}) == [(6, 4)]


def test_voids_to_full_is_a_switch_that_rolls_the_reactor_die_and_then_is_a_hint():
    game = duel(reaver(), reaver(), "advanced")
    (switch,) = fire(game, "left", {"hit": {"hit": 6}}).switches
    assert (switch.title, switch.setting) == ("Voids to Full", "no")
    assert say(game, {switch.name: "yes"}).name == "reactor"
    assert say(game, {switch.name: "no"}).name == "save"
    say(game, {switch.name: "yes"})
    assert say(game, {"reactor": "two"}).hints == ("Voids to Full: re-roll 1s first.",)
    assert say(game, {"save": {"failed": 2, "saved": 4}}) is None
    assert [game.log.state.units["b"].tracks[track] for track in ("shields", "reactor")] == [2, 3]


def test_ordnance_is_a_hint_for_counts_and_a_second_roll_for_single_dice():
    game = duel(reaver(), reaver(), shields=0)
    armour = fire(game, "left", {"hit": {"hit": 2, "miss": 4}, "location": "body"})
    assert armour.hints == ("Ordnance: re-roll 1s first.",)
    assert rows(armour) == [("Direct", "5–6", False), ("Superficial", "1–4", True)]
    assert say(game, {"armour": [1, 6]}).name == "armour-reroll"
    assert say(game, back="armour").name == "armour"
    assert say(game, {"armour": armour.counts({"Direct": 1})}) is None
    assert game.log.state.units["b"].tracks["body.damage"] == 1


def test_going_back_drops_the_later_answers_too():
    game = duel(reaver(), reaver(), shields=0)
    fire(game, "left", {"hit": {"hit": 6}, "location": "body"})
    with refused("has been answered"):
        say(game, {"hit": {"hit": 2, "miss": 4}})
    assert say(game, {"hit": {"hit": 2, "miss": 4}}, back="hit").name == "location"


def test_a_roll_that_can_make_no_difference_is_not_asked():
    game = duel(warhound(), warlord(), shields=0)
    assert fire(game, "left", {"hit": {"hit": 6}, "location": "head"}) is None
    assert game.log.outcomes[-1].lines[-1].endswith(": 6 superficial.")


def test_a_limited_reroll_is_offered_only_after_a_roll_that_it_could_better():
    game = gifted(duel(reaver(), reaver()), Boon(name="Lucky", on="hit", reroll="failed", uses=1))
    assert fire(game, "left", {"hit": {"hit": 6}}).name == "save"
    offer = say(game, {"hit": {"hit": 4, "miss": 2}}, back="hit")
    assert offer.title == "Lucky: re-roll 2 dice? (1 left)"
    assert offer.text.endswith("rolled 4 hit, 2 missed")


def test_a_limited_reroll_of_ones_asks_how_many_of_the_misses_were_ones():
    game = gifted(duel(reaver(), reaver()), Boon(name="Knack", on="hit", reroll="ones", uses=1))
    ones = fire(game, "left", {"hit": {"hit": 3, "miss": 3}})
    assert (ones.kind, ones.sides) == ("number", 3)
    assert say(game, {ones.name: 1}).count == 1


def test_a_claim_is_asked_once_can_be_changed_and_is_asked_again_when_its_titan_falls():
    claim = Boon(name="Glory", on="hit", reroll="ones", ask="Claimed?", lasts="claim")
    game = gifted(Game({"a": reaver()}, {"b": reaver(), "c": reaver(), "d": reaver()}), claim)
    whom = fire(game, "left")
    assert [option.label for option in whom.options] == ["B", "C", "D", "Nobody"]
    assert say(game, {whom.name: "b"}).hints == ("Glory: re-roll 1s first.",)
    say(game, {"hit": {"miss": 6}})

    assert "Glory: B" in [chip.label for chip in game.terminal("a").chips]
    hit = fire(game, "right", target="c")
    assert (hit.name, hit.hints, hit.switches[0].setting) == ("hit", (), "b")
    assert say(game, {whom.name: "c"}).hints
    say(game, {"hit": {"miss": 3}})

    game.do("destroyed", unit="c")
    assert fire(game, "left", override="Again").name == whom.name


def test_a_fact_that_lasts_a_round_stays_on_until_the_next():
    smoke = Boon(name="Smoke", on="hit", amount=-1, ask="Is its smoke up?", lasts="round")
    game = gifted(duel(reaver(), reaver()), smoke)
    (switch,) = fire(game, "left").switches
    assert say(game, {switch.name: "yes"}).needs == "4+"
    say(game, {"hit": {"miss": 6}})
    assert fire(game, "left", override="Again").needs == "4+"
    say(game, {"hit": {"miss": 6}})
    game.do("phase", round=2, phase="combat")
    assert fire(game, "left").needs == "3+"


def test_a_fact_of_the_whole_battle_that_was_denied_is_not_asked_again():
    knack = Boon(name="Knack", on="hit", reroll="failed", uses=2, ask="Did it earn this?", lasts="battle")
    game = gifted(duel(reaver(), reaver()), knack)
    assert say(game, {fire(game, "left", {"hit": {"miss": 6}}).name: "no"}) is None
    save = fire(game, "right", {"hit": {"hit": 1, "miss": 2}})
    assert (save.name, save.switches[0].title) == ("save", "Knack: Did it earn this?")


def test_a_switch_that_no_roll_follows_is_asked_outright():
    game = gifted(duel(reaver(), reaver()), Boon(name="Free", on="push", cancels=True, ask="Use it?", uses=1))
    question = game.begin("push", unit="a", interactive="brief")
    assert (question.text, question.setting) == ("A, Free: Use it?", None)


def test_repair_dice_are_counted_by_what_they_buy_and_spent_unasked_where_there_is_no_choice():
    game = duel(reaver(), reaver(), shields=2, reactor=2, body=hurt(0))
    roll = game.begin("repair", unit="b", interactive="brief")
    assert rows(roll) == [("Vent", "4", False), ("Shield", "5–6", False), ("Nothing", "1–3", True)]
    assert say(game, {"repair": roll.counts({"vent": 1, "shield": 2})}) is None
    assert [game.log.state.units["b"].tracks[track] for track in ("shields", "reactor")] == [4, 1]


@pytest.mark.parametrize(("row", "tracks"), [("shield", [3, 2]), ("vent", [2, 1])])
def test_a_repair_die_buys_what_it_was_counted_for(row, tracks):
    game = duel(reaver(), reaver(), shields=2, reactor=2)
    assert game.begin("repair", {"repair": {row: 1, "nothing": 2}}, unit="b", interactive="brief") is None
    assert [game.log.state.units["b"].tracks[track] for track in ("shields", "reactor")] == tracks


@pytest.mark.parametrize(("roll", "said"), [({"shield or legs": 1, "nothing": 2}, "1 die"), ([1, 2, 5], "1, 2, 5")])
def test_a_repair_die_with_two_uses_is_the_players_to_spend(roll, said):
    game = duel(reaver(), reaver(), shields=2, legs=hurt(1, 1))
    spend = game.begin("repair", {"repair": roll}, unit="b", interactive="brief")
    assert [option.value for option in spend.options] == ["shields", "legs", "done"]
    assert spend.text == f"B has {said} to spend. What next?"


def test_a_claim_asks_nothing_of_a_roll_against_another_titan():
    claim = Boon(name="Glory", on="hit", reroll="ones", ask="Claimed?", lasts="claim")
    game = gifted(Game({"a": reaver()}, {"b": reaver(), "c": reaver()}), claim)
    say(game, {fire(game, "left").name: "c"})
    assert say(game, {"hit": {"miss": 6}}) is None


def scattering():
    titan = reaver()
    game = Game({"a": replace(titan, weapons={"left": replace(VOLCANO, traits=VOLCANO.traits[:1])})}, {"b": titan})
    return game, fire(game, "left", {"hit": {"miss": 1}})


@pytest.mark.parametrize(("landing", "saves"), [("clear", 0), ("touch", 1), ("hole", 2)])
def test_a_marker_that_scatters_near_its_target_takes_one_answer(landing, saves):
    game, where = scattering()
    save = say(game, {where.name: landing})
    assert (save.count if save else 0) == saves


def test_a_marker_that_scatters_onto_others_asks_whom():
    game, where = scattering()
    assert say(game, {where.name: "others"}).name == "touched-1"
    assert say(game, {"touched-1": ["a"]}).name == "hole-1"
    assert say(game, {"hole-1": "none"}).name == "a/save"


def test_summed_dice_take_their_total_or_their_faces():
    def rolled(answer, brief=True):
        return Dice({"drift": answer}, brief=brief).pool("drift", "Drift", count=2, asking=AS_A_TOTAL)

    assert (rolled(11), rolled([5, 6])) == ((11,), (5, 6))
    with refused("a total from 2 to 12, not 13"):
        rolled(13)
    with refused("needs 2 dice"):
        rolled([4], brief=False)


def test_the_sites_roll_stops_before_a_roll_whose_switches_nobody_has_seen():
    game = duel(reaver(), reaver())
    attack = {"type": "attack", "unit": "a", "weapon": "left", "target": "b", "range": "long", "interactive": "brief"}
    assert list(with_dice_rolled(game.log, attack, lambda sides: sides)["answers"]) == ["hit"]


def test_a_player_is_told_the_open_question_and_a_program_its_name_as_well():
    game = duel(reaver(), reaver())
    fire(game, "left")
    with refused("Entry 2 still waits for “hit”") as caught:
        fire(game, "right")
    assert caught.value.message.endswith("It asks: Gatling: 6 dice to hit, 3+ (BS 3+)")
    assert "Entry" not in caught.value.message

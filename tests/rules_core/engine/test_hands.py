"""A hand is chosen in one sealed step, and tells the other side only that it was."""

import pytest

from rules_core.battle.entries import Pick
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine import hand_choice, readiness
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.engine.summary import summarise
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.battles.support import PACK, WARDENS, kill

RIDGE = {"type": "set-mission", "mission": "Hold the Ridge"}


def opened(*entries, red=WARDENS | {"stratagems": ["Ablative Armour"], "level": "Confrontation"}):
    sides = [{"id": "red", "force": red}, {"id": "blue", "force": PACK}]
    start = {"type": "start", "ruleset": "titanicus-2018", "rules": "advanced", "stratagems": "automatic"}
    return Log.start(ruleset_named("titanicus-2018"), start | {"setting_up": True, "sides": sides}).play(*entries)


def hand(*cards, of="stratagems", side="red", **more):
    picks = [{"name": card} if isinstance(card, str) else card for card in cards]
    return {"type": "hand", "side": side, "of": of, "cards": picks, **more}


def held(log):
    return sorted(secret.name for secret in log.state.hidden("red"))


def test_a_hand_replaces_the_forces_own_and_undo_brings_that_back():
    log = opened(hand("Dusk Attack"), hand("Iron Resolve", "Last Ditch Effort"))
    assert held(log) == ["Iron Resolve", "Last Ditch Effort"]
    assert held(log.play(strike_out(3))) == ["Dusk Attack"]
    assert held(log.play(strike_out(3), strike_out(2))) == ["Ablative Armour"]


def test_hands_of_any_size_leave_the_same_public_record():
    none, two = (opened(entry).records[-1] for entry in (hand(), hand("Iron Resolve", "Last Ditch Effort")))
    assert (none.entry, none.outcome) == (two.entry, two.outcome)


def test_the_end_reveals_the_last_hand_alone():
    log = opened(hand("Dusk Attack"), hand("Iron Resolve"), {"type": "end"})
    assert [secret.name for secret in log.state.revealed] == ["Iron Resolve"]


def test_a_hand_leaves_a_secret_that_was_logged_by_itself():
    assert held(opened({"type": "secret", "side": "red", "name": "A grudge"}, hand())) == ["A grudge"]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (("Dusk Attack", "Dawn Attack"), "costs 5 points, which is 2 more than you have"),
        (("Ablative Armour", "Ablative Armour"), "may be taken only once"),
        (("Dark Pledge",), "not a stratagem that this force may take"),
        (({"name": "Outflank", "targets": ["anvil"]},), "costs 4 points"),
    ],
)
def test_a_faulty_hand_is_refused_in_private_and_can_be_kept_with_a_warning_that_names_no_card(cards, words):
    with pytest.raises(Refusal, match=words):
        opened(hand(*cards))
    warnings = opened(hand(*cards, override="Agreed")).outcomes[-1].warnings
    assert warnings == ("Gate Wardens keeps its stratagems although they may break a rule.",)


def test_a_card_that_was_played_at_deployment_still_costs_its_points():
    log = opened({"type": "stratagem", "side": "red", "name": "Ablative Armour", "targets": ["anvil"]})
    assert hand_choice.stratagems_settled(log.ruleset.battles, log.state, "red") == [
        Pick("Ablative Armour", ("anvil",))
    ]
    with pytest.raises(Refusal, match="costs 4 points"):
        log.play(hand("Dawn Attack"))


def test_a_card_scores_for_the_target_that_it_named_in_secret():
    pledge = hand({"name": "Dark Pledge", "targets": ["anvil"]}, side="blue")
    log = opened({"type": "set-mission", "mission": "open"}, pledge, kill("anvil", "jackal"), {"type": "end"})
    assert [(each.name, each.targets) for each in log.state.revealed if each.side == "blue"] == [
        ("Dark Pledge", ("anvil",))
    ]
    assert result_of(log.ruleset.battles, log.state).score["blue"] == -10  # A Reaver is short of Scale 10.


def test_a_side_takes_only_as_many_secret_objectives_as_the_mission_gives():
    assert "Clean Sweep" in held(
        opened(RIDGE, hand("Over the Top", of="objectives"), hand("Clean Sweep", of="objectives"))
    )
    with pytest.raises(Refusal, match="takes 1 secret objective"):
        opened(RIDGE, hand("Over the Top", "Clean Sweep", of="objectives"))
    with pytest.raises(Refusal, match="not a secret objective"):
        opened(RIDGE, hand("Markers", of="objectives"))


def test_another_mission_takes_back_the_objectives_and_the_readiness_but_not_the_stratagems():
    log = opened(RIDGE, hand("Cut Off the Head", of="objectives"), {"type": "ready", "side": "red"})
    assert readiness.is_ready(log.state, "red")
    log = log.play({"type": "set-mission", "mission": "Reaping Ground"})
    assert (held(log), readiness.is_ready(log.state, "red")) == (["Ablative Armour"], False)


def test_a_hand_that_is_chosen_late_is_warned_of():
    log = opened({"type": "begin"}, hand("Last Ditch Effort"))
    assert log.outcomes[-1].warnings == ("Gate Wardens chose its stratagems after the battle had begun.",)


def test_a_correction_cannot_hold_a_hand():
    with pytest.raises(Refusal, match="cannot hold a secret"):
        opened(hand(), {"type": "correct", "entry": 2, "with": hand("Last Ditch Effort")})


def test_nothing_of_the_usual_mission_lingers_once_another_is_chosen():
    four = WARDENS | {
        "reinforcements": [WARDENS["reinforcements"][0] | {"id": f"t{n}", "name": f"T{n}"} for n in range(4)]
    }
    log = opened(RIDGE, red=four)
    assert not any("Titanic Clash" in warning for _, warning in log.warnings)
    assert result_of(log.ruleset.battles, log.state).score == {"red": 0, "blue": 0}


def test_a_file_keeps_its_owners_hand():
    assert held(read_battle(write_battle(opened(hand("Dusk Attack"), hand("Last Ditch Effort"))))) == [
        "Last Ditch Effort"
    ]


def dealt(*names):
    return opened(red=WARDENS | {"stratagems": list(names)})


def reveal(secret):
    return {"type": "reveal", "side": "red", "secret": secret}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"type": "stratagem", "side": "red", "name": "Iron Resolve"},) * 2,
        (reveal("red-1"), reveal("red-4")),
        tuple(reveal(f"red-{name_key('Iron Resolve')}-{copy}") for copy in (1, 2)),
    ],
)
def test_a_card_of_a_forces_own_hand_tells_nothing_of_the_rest(first, second):
    alone, among = dealt("Iron Resolve"), dealt("War Lust", "Iron Resolve", "Sabotage", "Iron Resolve")
    assert alone.play(first).records[-1] == among.play(second).records[-1]
    assert held(among.play(second)) == ["Iron Resolve", "Sabotage", "War Lust"]


def test_its_owner_reads_a_forces_hand_in_order_and_reveals_by_any_id():
    log = dealt("War Lust", "Sabotage")
    first, second = summarise(log).secrets
    assert (first.name, second.name) == ("War Lust", "Sabotage")
    assert held(log.play(reveal(second.id))) == held(log.play(reveal("red-2"))) == ["War Lust"]

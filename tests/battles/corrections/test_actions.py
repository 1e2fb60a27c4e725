"""Correcting an action that was logged answer by answer, through the form that the page gives."""

from random import Random

import pytest
from django.urls import reverse

from battles.entries.services import record_entries
from battles.selectors import current_log
from battles.starting.services import start_battle
from rules_core.engine.actions import whole_action
from rules_core.engine.site_dice import roll_for
from tests.battles.support import COMBAT, END, MISSILES, tap
from tests.journeys.visitor import Visitor

BLASTER = MISSILES | {"weapon": "right", "interactive": "brief"}
OLDER = {
    "titan-legions": {"card": "Warlord", "weapons": {"left": "Gatling Blaster", "right": "Volcano Cannon"}},
    "titanicus-ii": {"card": "Warlord"},
}


@pytest.fixture
def phone(ada):
    visitor = Visitor()
    visitor.client.force_login(ada)
    return visitor


def log_entries(battle, *entries):
    key = str(len(current_log(battle).records))
    return record_entries(battle=battle, actor=battle.creator, entries=entries, key=key)


def worst_for_the_target(question):
    if question.optional or question.kind == "several":
        return []
    if question.kind == "dice":
        return [1 if "save" in question.name else question.sides] * question.count
    return roll_for(question, lambda sides: 1) or (question.options[0].value if question.options else 0)


def answer_by_answer(battle, action, answer=worst_for_the_target):
    """Gives the number of the action's last entry."""
    log = log_entries(battle, action)
    while pending := log.state.pending:
        assert len(log.records) < 40, pending.question
        answers = {pending.question.name: answer(pending.question)}
        log = log_entries(battle, {"type": "answer", "entry": pending.entry, "answers": answers})
    return len(log.records)


def correcting(phone, battle, number):
    return phone.open(reverse("battles:correct", args=[battle.pk, number]))


def wanted(phone):
    """The inputs of the roll that the form asks for."""
    rolls = [each for each in phone.page.all("fieldset") if "wanted" in each.attrs.get("class", "")]
    return [control.attrs for roll in rolls for control in roll.all("input") if control.attrs["type"] != "hidden"]


def give_what_is_wanted(phone):
    """By the last button of the first row. Gives how many rolls were asked for."""
    for asked in range(20):
        if not (controls := wanted(phone)):
            return asked
        row = [control for control in controls if control["name"] == controls[0]["name"]]
        phone.press("Preview the correction", {row[0]["name"]: row[-1].get("value") or "1"})
    raise AssertionError(phone.page.text)


def tracks(battle, unit):
    return current_log(battle).state.units[unit].tracks


@pytest.fixture
def unshielded(battle):
    """The Jackal has lost its shields, and the Vixen has not."""
    log_entries(battle, COMBAT, tap("jackal", shields=-3))
    return battle


def test_an_attack_turned_on_a_shielded_titan_asks_for_saves_and_its_old_damage_goes(phone, unshielded):
    unharmed, shielded = tracks(unshielded, "jackal"), tracks(unshielded, "vixen")
    last = answer_by_answer(unshielded, BLASTER)
    assert tracks(unshielded, "jackal") != unharmed
    log_entries(unshielded, END)

    correcting(phone, unshielded, last).press("Preview the correction", {"target": "vixen"})
    assert ("What would change" in phone.page.text, give_what_is_wanted(phone)) == (False, 1)
    assert "TargetJackalVixen" in phone.page.text.replace(" ", "")
    phone.press("Confirm the correction")

    assert (tracks(unshielded, "jackal"), current_log(unshielded).flagged) == (unharmed, ())
    assert tracks(unshielded, "vixen")["shields"] < shielded["shields"]
    assert "Corrected: target Jackal → Vixen; " in phone.page.text


@pytest.mark.parametrize("change", [{"range": "close"}, {"answer:location": "weapon"}])
def test_a_new_range_or_location_is_carried_through_to_the_end_of_the_attack(phone, unshielded, change):
    def at_the_body(question):
        return "body" if question.name == "location" else worst_for_the_target(question)

    answer_by_answer(unshielded, BLASTER, at_the_body)
    was = tracks(unshielded, "jackal")
    correcting(phone, unshielded, 4).press("Preview the correction", change)
    give_what_is_wanted(phone)
    phone.press("Confirm the correction")

    log = current_log(unshielded)
    assert (log.state.pending, log.flagged) == (None, ())
    assert log.entry(4)["range"] == "close" if "range" in change else tracks(unshielded, "jackal") != was


def test_a_program_that_corrects_only_the_target_finds_the_new_roll_waiting(unshielded):
    unharmed = tracks(unshielded, "jackal")
    last = answer_by_answer(unshielded, BLASTER)
    harmed = tracks(unshielded, "jackal")

    log = log_entries(unshielded, {"type": "correct", "entry": 4, "with": BLASTER | {"target": "vixen"}})
    assert (log.state.pending.question.name, log.state.units["jackal"].tracks, log.flagged) == ("save", unharmed, ())
    undone = log_entries(unshielded, {"type": "correct", "entry": last + 1, "with": None})
    assert (undone.state.pending, undone.state.units["jackal"].tracks) == (None, harmed)


def test_counts_given_for_one_score_are_not_carried_over_to_another(phone, battle):
    log_entries(battle, COMBAT)
    answer_by_answer(battle, BLASTER, lambda question: question.counts({}))
    correcting(phone, battle, 3).press("Preview the correction")
    assert not wanted(phone)
    phone.press("Preview the correction", {"modified-by": -2})
    assert "answer:hit" in [control["name"] for control in wanted(phone)]


def test_a_flagged_attack_has_a_field_for_what_it_now_asks(phone, unshielded):
    unharmed = tracks(unshielded, "jackal")
    answer_by_answer(unshielded, BLASTER)
    log = log_entries(unshielded, {"type": "correct", "entry": 3, "with": None})

    assert "answer:save" in [control["name"] for control in wanted(correcting(phone, unshielded, log.flagged[-1]))]
    give_what_is_wanted(phone)
    phone.press("Confirm the correction")
    assert (current_log(unshielded).flagged, tracks(unshielded, "jackal")) == ((), unharmed)


@pytest.mark.parametrize("game", OLDER)
def test_in_the_older_games_too_a_new_target_is_asked_for_its_own_rolls(phone, ada, game):
    cards = {"red": ["ape"], "blue": ["bee", "cat"]}
    sides = [
        {"id": side, "force": {"cards": [OLDER[game] | {"id": unit, "name": unit.title()} for unit in units]}}
        for side, units in cards.items()
    ]
    battle = start_battle(creator=ada, entry={"type": "start", "ruleset": game, "sides": sides})
    log = log_entries(battle, tap("cat", shields=-99))
    weapons = log.ruleset.battles.terminal(log.state, log.state.units["ape"]).switches
    form = next(weapon.form for weapon in weapons if weapon.form)
    attack = form.entry | {field.name: field.value or field.options[0].value for field in form.fields if field.required}
    shielded = tracks(battle, "bee")
    last = answer_by_answer(battle, attack | {"target": "bee", "override": "Agreed"})
    assert tracks(battle, "bee") != shielded

    correcting(phone, battle, last).press("Preview the correction", {"target": "cat"})
    assert give_what_is_wanted(phone)
    phone.press("Confirm the correction")
    log = current_log(battle)
    assert (tracks(battle, "bee"), log.state.pending, log.flagged) == (shielded, None, ())


@pytest.mark.parametrize("seed", range(6))
def test_a_form_sent_back_as_it_was_shown_keeps_every_answer(phone, unshielded, seed):
    dice = Random(seed)

    def any_answer(question):
        if question.kind == "dice" and question.rows and seed % 2:
            return {dice.choice(question.rows).label: question.count}
        return roll_for(question, lambda sides: dice.randint(2, sides)) or worst_for_the_target(question)

    answer_by_answer(unshielded, BLASTER, any_answer)
    was = current_log(unshielded)
    correcting(phone, unshielded, 4).press("Preview the correction").press("Confirm the correction")
    now = current_log(unshielded)
    assert now.entry(4)["answers"] == whole_action(was, 4).entry["answers"]
    assert [unit.tracks for unit in now.state.units.values()] == [unit.tracks for unit in was.state.units.values()]


def test_a_fate_is_given_late_on_one_form_and_the_result_stands(phone, battle):
    loss = {"type": "destroyed", "unit": "vixen", "by": "anvil"}
    ended = log_entries(battle, loss, END | {"scores": {"red": 5, "blue": 9}})
    assert ended.state.units["vixen"].loss.fate is None

    phone.open(reverse("battles:fate", args=[battle.pk]) + "?unit=vixen").press("Save its fate", {"fate": "fell"})
    state = current_log(battle).state
    assert (state.units["vixen"].loss.fate, state.units["vixen"].loss.by) == ("fell", "anvil")
    assert (state.ended, state.typed_scores) == (True, {"red": 5, "blue": 9})


def test_a_titan_that_an_action_destroyed_takes_a_fate_after_the_end(phone, ada):
    sides = [{"id": side, "force": {"cards": [{"id": side, "card": "Reaver"}]}} for side in ("red", "blue")]
    battle = start_battle(creator=ada, entry={"type": "start", "ruleset": "titan-legions", "sides": sides})
    answer_by_answer(battle, {"type": "move", "unit": "red", "marsh": 1}, lambda question: [1] * question.count)
    log_entries(battle, END | {"scores": {"red": 5, "blue": 9}})

    phone.open(reverse("battles:fate", args=[battle.pk])).press("Save its fate", {"fate": "fell"})
    state = current_log(battle).state
    assert (state.units["red"].loss.fate, state.ended, state.typed_scores) == ("fell", True, {"red": 5, "blue": 9})

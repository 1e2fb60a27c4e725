"""A player who only ever does what the game suggests gets through a whole battle, and is never refused."""

from random import Random

import pytest

from rules_core.engine.log import Log
from rules_core.registry import ruleset_named
from tests.rules_core.blind_play import answered

MOST_TAPS = 1500
ARMIES = {
    "titan-legions": (("Imperator", "Warlord", "Paladin Household"), ("Mega-Gargant", "Bonebreaka Squadron")),
    "titanicus-ii": (("Warlord", "Warhound"), ("Reaver", "Imperator")),
}


def started(ruleset):
    sides = [
        {
            "id": side,
            "force": {"name": side, "cards": [{"id": f"{side}{n}", "card": card} for n, card in enumerate(cards)]},
        }
        for side, cards in zip(("red", "blue"), ARMIES[ruleset], strict=True)
    ]
    return Log.start(ruleset_named(ruleset), {"type": "start", "ruleset": ruleset, "sides": sides})


def as_offered(form, random):
    """Its fields as they stand, with any one of its buttons. A budget is spent in the order of the fields."""
    values, left = {}, form.budget
    for field in form.fields:
        value = field.value
        if left is not None:
            option = [option for option in field.options if option.cost <= min(left, 2)][-1]
            value, left = option.value, left - option.cost
        elif field.required and value is None:
            value = random.choice(field.options).value
        if value is not None and field.offered(values):
            values[field.name] = int(value) if field.numeric else value
    return form.entry | values


def followed(log, random):
    """Each lead in turn, with the log that it was given for."""
    rules, scored_in = log.ruleset.battles, None
    for _ in range(MOST_TAPS):
        if log.state.pending:
            log = answered(log, random)
            continue
        lead = rules.lead(log.state)
        yield log, lead
        if log.state.ended:
            return
        form = lead.action or next(iter(lead.forms), lead.onward)
        if lead.onward.entry["type"] == "end" or (form.entry["type"] == "capture" and scored_in == log.state.round):
            form = lead.onward
        entry = as_offered(form, random)
        if form.entry["type"] == "capture":  # A new objective each turn, so that the battle is decided.
            scored_in, entry["name"] = log.state.round, str(log.state.round)
        log = log.play(entry)
    raise AssertionError("The battle does not end")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", ARMIES)
def test_following_the_lead_plays_a_whole_battle_with_no_refusal_or_warning(ruleset, seed):
    for log, lead in followed(started(ruleset), Random(seed)):
        rules, state = log.ruleset.battles, log.state
        assert all(form in rules.forms(state) for form in (*lead.forms, lead.onward) if form)
        if lead.unit:
            assert lead.unit in lead.units
            assert lead.action == rules.terminal(state, state.units[lead.unit]).usual_forms[0]

    assert state.ended
    assert [warning for number, warning in log.warnings if number > 1] == []
    assert "attack" in {record.entry["type"] for record in log.records}


def test_a_sides_secret_orders_take_one_entry_a_unit_and_the_winner_of_initiative_is_named():
    log, lead = next(
        (log, lead)
        for log, lead in followed(started("titan-legions"), Random(0))
        if "has the initiative" in lead.prompt
    )

    kept = [record.entry["unit"] for record in log.records if record.entry["type"] == "secret"]
    assert kept == list(log.state.units)
    assert lead.prompt.startswith(f"{log.records[-1].entry['side']} has the initiative.")


@pytest.mark.parametrize("ruleset", ARMIES)
def test_the_target_and_facing_carry_to_a_units_next_weapon(ruleset):
    def shooting(lead):
        return lead.action and lead.action.entry["type"] == "attack" and len(weapons(log, lead.unit)) > 1

    def weapons(log, unit):
        switches = log.ruleset.battles.terminal(log.state, log.state.units[unit]).switches
        return [switch.form for switch in switches if switch.form and switch.form.usual]

    random = Random(0)
    for log, lead in followed(started(ruleset), random):  # noqa: B007
        if shooting(lead):
            break
    target = lead.action.fields[0].options[-1].value
    log = log.play(as_offered(lead.action, random) | {"target": target, "arc": "rear", "range": "beyond"})
    while log.state.pending:
        log = answered(log, random)

    next_lead = log.ruleset.battles.lead(log.state)
    values = {field.name: field.value for field in next_lead.action.fields}
    assert (next_lead.unit, values["target"], values["arc"]) == (lead.unit, target, "rear")

    (done,) = (
        form
        for form in log.ruleset.battles.terminal(log.state, log.state.units[lead.unit]).forms
        if form.label == "Done"
    )
    assert lead.unit not in log.ruleset.battles.lead(log.play(done.entry).state).units


@pytest.mark.parametrize("ruleset", ARMIES)
def test_a_reroll_is_said_to_be_offered_and_a_modifier_to_be_automatic(ruleset):
    warlord = {"id": "w", "card": "Warlord", "crew": {"experience": 50, "honours": ["Lucky", "Damage Control"]}}
    sides = [{"id": "red", "force": {"cards": [warlord]}}, {"id": "blue", "force": {"cards": []}}]
    log = Log.start(ruleset_named(ruleset), {"type": "start", "ruleset": ruleset, "sides": sides})

    chips = {chip.label: chip.summary for chip in log.ruleset.battles.terminal(log.state, log.state.units["w"]).chips}

    assert chips["Lucky ×1"].endswith("Offered with the roll. 1 left.")
    assert chips["Damage Control"].endswith("Automatic.")

import random

import msgspec
import pytest

from rules_core.battle.state import Setup
from rules_core.crews.honours import honours_of
from rules_core.engine.log import Log
from rules_core.engine.site_dice import roll_for
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.ruleset import TITANICUS_II as GAME

NO_TABLES = {"front": [], "side": [], "rear": [], "chart": ""}


def a_side(name, chance):
    honours = [honour.name for honour in honours_of("imperial")]
    cards = [
        {
            "id": f"{name}{number}",
            "card": chance.choice(GAME.forces.machines()).value,
            "weapons": chance.choice([{}, {"left": "Chainfist"}]),
            "values": chance.choice([{}, NO_TABLES]),
            "crew": {"honours": chance.sample(honours, 4)},
        }
        for number in range(3)
    ]
    return {"id": name, "force": {"cards": cards}}


def a_value(field, chance):
    if field.kind == "several":
        return []
    if field.options:
        return chance.choice(field.options).value
    return {"toggle": chance.random() < 0.2, "number": chance.randint(1, 9), "text": "Hold"}[field.kind]


def an_entry(log, chance):
    state = log.state
    if state.pending:
        question = state.pending.question
        answer = roll_for(question, lambda sides: chance.randint(1, sides))
        if answer is None:
            picks = [option.value for option in question.options]
            answer = [chance.choice(picks)] if picks else chance.randint(0, question.sides)
        return {"type": "answer", "entry": state.pending.entry, "answers": {question.name: answer}}
    terminal = GAME.battles.terminal(state, chance.choice(list(state.units.values())))
    shots = [switch.form for switch in terminal.switches if switch.form]
    shared = [form for form in GAME.battles.forms(state) if form.entry["type"] != "end"]
    form = chance.choice([*shared, *terminal.forms, *shots])
    values = {field.name: a_value(field, chance) for field in form.fields if field.required or chance.random() < 0.3}
    given = {name: value for name, value in values.items() if value != ""}  # A field that is left empty is not sent.
    return form.entry | given | {"interactive": chance.choice([False, True, "all"])}


@pytest.mark.parametrize("seed", range(12))
def test_a_random_battle_through_the_offered_forms_ends_and_replays(seed):
    chance = random.Random(seed)
    sides = [a_side("red", chance), a_side("blue", chance)]
    rules = chance.choice(["basic", "advanced"])
    log = Log.start(GAME, {"type": "start", "ruleset": GAME.id, "rules": rules, "sides": sides})
    refused = []
    for _ in range(300):
        try:
            log = log.play(an_entry(log, chance))
        except Refusal as refusal:
            refused.append(refusal)
    log = log.play({"type": "end"})

    assert [refusal.message for refusal in refused if not refusal.overridable and refusal.code != "overtaken"] == []
    assert len(log.records) > 200
    setup = msgspec.json.decode(msgspec.json.encode(log.state.setup), type=Setup[GAME.figures])
    assert summarise(Log.replay(GAME, setup, log.records)) == summarise(log)

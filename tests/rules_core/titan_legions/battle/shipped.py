"""Battles between the shipped cards, and a way to play them through the forms that a page gives."""

from rules_core.engine.log import Log
from rules_core.titan_legions.ruleset import TITAN_LEGIONS

RULES = TITAN_LEGIONS.battles


def veteran(card, *honours, **weapons):
    return {"card": card, "crew": {"experience": 40, "honours": list(honours)}, "weapons": weapons}


def battle(**cards):
    """Units whose ids begin with `a` are red, and the rest blue."""
    listed = [{"id": name, **(card if isinstance(card, dict) else {"card": card})} for name, card in cards.items()]
    sides = [
        {"id": side, "force": {"cards": [card for card in listed if card["id"].startswith("a") == (side == "red")]}}
        for side in ("red", "blue")
    ]
    return Log.start(TITAN_LEGIONS, {"type": "start", "ruleset": TITAN_LEGIONS.id, "sides": sides})


def do(kind, unit, answers=None, **fields):
    return {"type": kind, "unit": unit, "answers": answers or {}, **fields}


def forms(log, unit):
    terminal = RULES.terminal(log.state, log.state.units[unit])
    return {form.label: form for form in (*terminal.forms, *(each.form for each in terminal.switches if each.form))}


def on_page(log, unit, label, *replies, **values):
    """Sends the unit's form, then gives each `(name, answer)` as it is asked."""
    form = forms(log, unit)[label]
    assert values.keys() <= {field.name for field in form.fields}
    log = log.play(form.entry | values | {"interactive": "brief"})
    for name, answer in replies:
        pending = log.state.pending
        assert name in [each.name for each in (pending.question, *pending.question.switches)]
        log = log.play({"type": "answer", "entry": pending.entry, "answers": {name: answer}})
    return log


def models(log, unit="b"):
    return log.state.units[unit].tracks["models"]


def said(log):
    return " ".join(log.outcomes[-1].lines)

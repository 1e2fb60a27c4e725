"""Turns what the battle page posts into an entry: a button's own entry, a filled-in form, or an answer."""

import json
from typing import Any

from django.http import QueryDict

from battles.forms.answers import read_answer
from battles.forms.offers import OVERRIDE_REASON, filled, offer_named
from battles.forms.taps import merged, repeated
from rules_core.battle.entries import read_entry
from rules_core.battle.state import Pending
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from sitekit.posts import number_in

TIMES = "times:"  # Begins the name of a field that says how often the `step:` of the same ending is taken.


def question_ref(pending: Pending) -> str:
    return f"{pending.entry}:{pending.question.name}"


def posted_entry(log: Log[Any], data: QueryDict) -> Json:
    if "question" in data:
        entry = _answer(log, data)
    elif "offer" in data:
        offer = offer_named(log, data.get("offer", ""))
        if offer is None:
            raise Refusal("not_offered", "The battle has moved on, and that is no longer on offer. Check the log.")
        entry = offer.finish(filled(offer.form.entry, offer.form.fields, data))
    elif "outcome" in data:
        entry = _outcome(log, data)
    else:
        entry = _button(log, data.get("sends", ""))
    return entry | {"override": OVERRIDE_REASON} if "anyway" in data else entry


def _answer(log: Log[Any], data: QueryDict) -> Json:
    pending = log.state.pending
    if pending is None or question_ref(pending) != data["question"]:
        raise Refusal("not_pending", "That question has been answered or undone meanwhile. Check the log.")
    answers = {} if "roll" in data else {pending.question.name: read_answer(pending.question, data)}
    return {"type": "answer", "entry": pending.entry, "answers": answers}


def _outcome(log: Log[Any], data: QueryDict) -> Json:
    """All that one attack did to a unit. The steps travel with the post, since it may arrive long after."""
    counts = {name.removeprefix(TIMES): number_in(data, name) for name in data if name.startswith(TIMES)}
    steps = [(_button(log, data.get(f"step:{row}", "")), times) for row, times in counts.items() if times]
    parts = [repeated(step, times) for step, times in steps if "change" in step]
    if not parts:
        raise Refusal("required", "Nothing was chosen. Tap how far each marker moves, then Record.")
    return merged(parts) | ({"by": data["by"]} if data.get("by") else {})


def _button(log: Log[Any], sends: str) -> Json:
    try:
        entry: Json = json.loads(sends)
    except (ValueError, RecursionError):
        raise Refusal("malformed", "The page sent nothing that can be logged. Reload it and try again.") from None
    read_entry(entry, log.ruleset.battles.actions)
    return entry

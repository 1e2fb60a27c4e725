"""Turns what the battle page posts into an entry: a button's own entry, a tap on a pip, a form, or an answer."""

import json
from typing import Any

from django.http import QueryDict

from battles.forms.answers import ANSWER_BUTTONS
from battles.forms.drafts import answer_draft, form_draft, question_ref
from battles.forms.offers import OVERRIDE_REASON, offer_named
from battles.forms.taps import repeated
from rules_core.battle.entries import read_entry
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from sitekit.posts import number_in

MOST_HOLES = 999  # That one tap may move a marker.


def posted_entry(log: Log[Any], data: QueryDict) -> Json:
    if "sends" in data:
        entry = _button(log, data.get("sends", ""))
    elif "move" in data:
        entry = _move(log, data.get("move", ""))
    elif "question" in data:
        entry = _answer(log, data)
    else:
        entry = _form(log, data)
    return entry | {"override": OVERRIDE_REASON} if "anyway" in data else entry


def _form(log: Log[Any], data: QueryDict) -> Json:
    """A form that is no longer offered is read as its sender saw it, and the rules say whether it still fits."""
    ref = data.get("offer", "")
    offer = offer_named(log, ref) or offer_named(log.upto(number_in(data, "seen") or len(log.records)), ref)
    if offer is None:
        raise Refusal("not_offered", "The battle has moved on, and that is no longer on offer. Check the log.")
    return form_draft(log, offer, data).answered(data)


def _answer(log: Log[Any], data: QueryDict) -> Json:
    pending = log.state.pending
    if pending is None or question_ref(pending) != data["question"]:
        raise Refusal("not_pending", "That question has been answered or undone meanwhile. Check the log.")
    if "back" in data:
        return {"type": "answer", "entry": pending.entry, "back": data["back"]}
    draft = answer_draft(log, pending, data)
    if draft.outcome is None and not any(button in data for button in (*ANSWER_BUTTONS, "roll")):
        raise Refusal("required", "Nothing was entered. Give what the table shows.")
    return draft.answered(data)


def _move(log: Log[Any], move: str) -> Json:
    """So many holes, and then the entry that moves the marker one. It travels with the post, which may be late."""
    holes, _, sends = move.partition(" ")
    step = _button(log, sends)
    if holes not in map(str, range(-MOST_HOLES, MOST_HOLES + 1)) or "change" not in step:
        raise _malformed()
    return repeated(step, int(holes))


def _button(log: Log[Any], sends: str) -> Json:
    try:
        entry: Json = json.loads(sends)
    except (ValueError, RecursionError):
        raise _malformed() from None
    read_entry(entry, log.ruleset.battles.actions)
    return entry


def _malformed() -> Refusal:
    return Refusal("malformed", "The page sent nothing that can be logged. Reload it and try again.")

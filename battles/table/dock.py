"""What is pinned under the thumb: the open form, the pending question and Undo."""

from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms import modifiers
from battles.forms.answers import COUNT
from battles.forms.offers import offer_named
from battles.table.posts import question_ref
from rules_core.battle.effects import Waiting
from rules_core.engine.log import Log
from rules_core.forms import Field
from sitekit.fields import refilled

MOST_KEYS = 12  # A number that may be higher is typed.


def open_form(log: Log[Any], ref: str | None, typed: QueryDict | None, own_side: str | None) -> dict[str, Any] | None:
    offer = offer_named(log, ref) if ref else None
    if offer is None or not offer.form.fields:
        return None
    fields = [refilled(field, typed) if typed else _for_side(field, own_side) for field in offer.form.fields]
    modifier = [field for field in fields if field.name in modifiers.NAMES]
    fields = [field for field in fields if field not in modifier]
    rare = [field for field in fields if field.rare]
    return {
        "offer": offer,
        "fields": [field for field in fields if not field.rare],
        "has_odds": log.ruleset.odds is not None and offer.form.entry["type"] == "attack",
        "modifier": modifier,
        "rare": rare,
        "rare_changed": any(field.value and field not in offer.form.fields for field in rare),
    }


def _for_side(field: Field, side: str | None) -> Field:
    """A player who must name a side most often means their own."""
    return replace(field, value=side) if field.name == "side" and field.required and not field.value else field


def open_question(log: Log[Any], typed: QueryDict | None) -> dict[str, Any] | None:
    pending = log.state.pending
    if pending is None:
        return None
    question, ref = pending.question, question_ref(pending)
    kept = typed if typed and typed.get("question") == ref else QueryDict()
    two_ways = len(question.alike) == 2
    worth_counting = question.count > 1 and len(question.alike) < question.sides
    return {
        "ref": ref,
        "question": question,
        "side": log.state.side(question.side).name if question.side else "",
        "working": next(
            (outcome.lines for outcome in reversed(log.outcomes) if Waiting(pending) in outcome.effects), ()
        ),
        "faces": range(1, question.sides + 1),
        "typed": kept.get("typed", ""),
        "picked": kept.getlist("pick"),
        "counts": [(COUNT + label, label, kept.get(COUNT + label, "")) for label in question.alike if worth_counting],
        "tally": (list(question.alike)[-1], range(question.count + 1)) if worth_counting and two_ways else None,
        "numbers": range(question.sides + 1) if question.kind == "number" and question.sides <= MOST_KEYS else None,
        "counting": "counts" in kept,
    }

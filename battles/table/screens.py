"""The screens that take the terminal's place: a form with its first question, and a waiting action's question."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import comb
from typing import Any, NamedTuple

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.answers import COUNT
from battles.forms.drafts import (
    SWITCH,
    WAS,
    Draft,
    answer_draft,
    asked_ref,
    fields_now,
    form_draft,
    question_ref,
    waiting_in,
)
from battles.forms.offers import Offer, all_offers
from battles.table.controls import Controls, controls_of
from battles.table.refusals import in_plain_words
from battles.table.side_names import SideNames
from rules_core.battle.effects import Moved, Outcome, apply
from rules_core.battle.entries import DURING
from rules_core.battle.state import Pending, track_label
from rules_core.documents import Json
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.forms import Field, Option
from rules_core.questions import Answer, Question, Row
from rules_core.refusal import Refusal

MOST_KEYS = 20  # A number that may be higher is typed.
MOST_TALLIES = 10  # A roll that can fall in more ways is counted row by row.


class Tally(NamedTuple):
    """One way in which a few dice can fall."""

    counts: str  # One for each row but the rest.
    words: str
    spans: str


class CountRow(NamedTuple):
    row: Row
    name: str
    said: str


@dataclass(frozen=True)
class Asked:
    """A question, with what has been entered for it."""

    question: Question
    ref: str
    side: str
    options: tuple[Option, ...]  # The question's, as the page words them.
    counted: list[CountRow]  # The rows that need a tap, if it is a roll of several dice.
    keys: range | None  # The numbers that can be tapped.
    tallies: list[Tally]  # If there are any, one tap answers for all the rows.
    switches: Controls
    hidden: list[tuple[str, str]]  # The fields that tell a flipped switch from one left alone.
    typed: str
    picked: list[str]
    confirm: str  # What sending these counts would do.

    @property
    def faces(self) -> range:
        return range(1, self.question.sides + 1)

    @property
    def in_two_taps(self) -> bool:
        """Whether it has just two counts, such as hits and double hits, so that the second can send both."""
        return len(self.counted) == 2 and bool(self.keys)

    @property
    def totals(self) -> range | None:
        totals = range(self.question.count, self.question.count * self.question.sides + 1)
        return totals if self.question.summed and len(totals) <= MOST_KEYS else None


@dataclass(frozen=True)
class FormScreen:
    offer: Offer
    controls: Controls
    asked: Asked | None
    preview: Outcome | None  # What it would do, if it asks nothing.
    objection: str  # Why the rules would refuse it as it stands.
    may_override: bool
    has_odds: bool
    spent: int  # Of the form's budget, by the options that are picked.


@dataclass(frozen=True)
class QuestionScreen:
    ref: str
    pending: Pending
    asked: Asked | None  # None once a flipped switch has left nothing to ask.
    working: tuple[str, ...]
    cancel: Json  # The entry that strikes the action out,
    reopen: str  # and the draft with which its form then opens again, if it has one.


def form_screen(
    log: Log[Any], offer: Offer, data: QueryDict | None, own_side: str | None, names: dict[str, str]
) -> FormScreen:
    data = data if data and data.get("offer") == offer.ref else None
    fields = tuple(_as_opened(field, own_side) for field in offer.form.fields)
    offer = Offer(replace(offer.form, fields=fields), offer.title, offer.finish, offer.card)
    draft, refusal = None, None
    try:
        draft = None if offer.buttons else form_draft(log, offer, data)
    except Refusal as refused:
        refusal = refused
    # A form that has just been opened, or is half filled in, has done nothing wrong.
    objects = refusal and refusal.code != "required" and (data or refusal.overridable or refusal.code == "held_up")
    return FormScreen(
        offer=offer,
        controls=controls_of([_folded_if_barred(log, draft, field) for field in fields_now(fields, data)]),
        asked=_asked(log, draft, data, names) if draft else None,
        preview=draft.outcome if draft and not draft.pending else None,
        objection=in_plain_words(refusal) if refusal and objects else "",
        may_override=bool(refusal and refusal.overridable),
        spent=sum(
            each.cost for field in fields_now(fields, data) for each in field.options if each.value == str(field.value)
        ),
        has_odds=log.ruleset.odds is not None and offer.form.entry["type"] == "attack",
    )


def _folded_if_barred(log: Log[Any], draft: Draft | None, field: Field) -> Field:
    """An unused menu that the rules forbid for the other choices, as they may an aimed shot, goes out of the way."""
    if draft and field.control == "menu" and field.kind == "choice" and field.options and not field.value:
        try:
            log.decide(draft.entry | {field.name: field.options[0].value})
        except Refusal as refusal:
            return replace(field, rare=field.rare or refusal.overridable)
    return field


def _as_opened(field: Field, side: str | None) -> Field:
    """A menu that begins with a value needs no “None”. A player who must name a side most often means their own."""
    if field.kind == "choice" and field.control == "menu" and field.value and all(each.value for each in field.options):
        return replace(field, required=True)
    return replace(field, value=side) if field.name == "side" and field.required and not field.value else field


def question_screen(log: Log[Any], pending: Pending, data: QueryDict | None, names: dict[str, str]) -> QuestionScreen:
    data = data if data and data.get("question") == question_ref(pending) else None
    draft = answer_draft(log, pending, None)
    with suppress(Refusal):  # A switch that the rules refuse goes back to where it was.
        draft = answer_draft(log, pending, data)
    latest = draft.outcome or next((each for each in reversed(log.outcomes) if waiting_in(each)), None)
    return QuestionScreen(
        ref=question_ref(pending),
        pending=pending,
        asked=_asked(log, draft, data, names),
        working=tuple(line for line in (latest.lines[-1:] if latest else ()) if not _repeats_a_step(line, pending)),
        cancel=strike_out(pending.entry),
        reopen=_as_declared(log, pending.action),
    )


def _repeats_a_step(line: str, pending: Pending) -> bool:
    return any(line.startswith(step.asked) for step in pending.steps[-1:])


def _as_declared(log: Log[Any], action: Json) -> str:
    for offer in all_offers(log):
        fixed = {name: value for name, value in offer.form.entry.items() if name != DURING}
        if offer.form.fields and not offer.form.inline and all(action.get(name) == fixed[name] for name in fixed):
            draft = QueryDict(mutable=True)
            draft["offer"] = offer.ref
            for field in offer.form.fields:
                if (value := action.get(field.name)) is not None and value is not False:
                    draft.setlist(
                        field.name, [str(each) for each in (value if isinstance(value, list | tuple) else [value])]
                    )
            return draft.urlencode()
    return ""


def _asked(log: Log[Any], draft: Draft, data: QueryDict | None, names: dict[str, str]) -> Asked | None:
    if (question := draft.question) is None:
        return None
    kept = data if data and data.get("asked", asked_ref(question)) == asked_ref(question) else QueryDict()
    rows = [row for row in question.rows if not row.rest] if question.count > 1 else []
    most = question.sides if question.kind == "number" else question.count
    tallies, sides = _tallies(question, rows), SideNames(log.state, names)
    return Asked(
        tallies=tallies,
        question=question,
        ref=asked_ref(question),
        side=sides.names[question.side] if question.side else "",
        options=sides.options(question.options),
        counted=[CountRow(row, COUNT + row.label, kept.get(COUNT + row.label) or "0") for row in rows],
        keys=range(most + 1) if most <= MOST_KEYS else None,
        switches=controls_of([_switch_field(switch) for switch in question.switches]),
        hidden=[pair for switch in question.switches for pair in _before(switch, draft.unflipped.get(switch.name))],
        typed=kept.get("typed", ""),
        picked=kept.getlist("pick"),
        confirm=_what_follows(log, draft, kept) if len(rows) > 2 and not tallies else "",
    )


def _tallies(question: Question, rows: list[Row]) -> list[Tally]:
    if len(rows) < 2 or comb(question.count + len(rows), len(rows)) > MOST_TALLIES:
        return []
    rest = next(row for row in question.rows if row.rest)
    ways = (way[::-1] for way in product(range(question.count + 1), repeat=len(rows)) if sum(way) <= question.count)
    tallies = []
    for way in sorted(ways, key=sum):
        dice = [row for row, count in zip(rows, way, strict=True) for _ in range(count)]
        words = (
            question.in_words({row.label: count for row, count in zip(rows, way, strict=True)}) if dice else rest.words
        )
        spans = " · ".join(row.span for row in (*[rest] * (question.count - len(dice)), *dice))
        tallies.append(Tally(" ".join(map(str, way)), words, spans))
    return tallies


def _is_toggle(switch: Question) -> bool:
    return {option.value for option in switch.options} == {"no", "yes"}


def _texts(setting: Answer | None) -> tuple[str, ...]:
    return tuple(map(str, setting)) if isinstance(setting, list) else (str(setting),)


def _switch_field(switch: Question) -> Field:
    name, label, setting = SWITCH + switch.name, switch.title or switch.text, _texts(switch.setting)
    if _is_toggle(switch):
        options = (Option("yes", label, switch.text),)
        return Field(name=name, label=label, kind="several", value=setting, options=options, control="chips")
    numbers = tuple(Option(str(number), str(number)) for number in range(switch.sides + 1))
    options_ = tuple(replace(each, label=f"{label}: {each.label}") for each in switch.options or numbers)
    if switch.kind == "several":
        return Field(name=name, label=label, kind="several", value=setting, options=options_, control="menu")
    return Field(name=name, label=label, value=setting[0], options=options_, required=True, control="menu")


def _before(switch: Question, setting: Answer | None) -> list[tuple[str, str]]:
    off = [(SWITCH + switch.name, "no")] if _is_toggle(switch) else []
    return [*((WAS + switch.name, text) for text in _texts(setting) or ("",)), *off]


def _what_follows(log: Log[Any], draft: Draft, data: QueryDict) -> str:
    """Such as “Body damage +2, then Melta Cannon”."""
    counts = data.copy()
    counts["counts"] = "1"
    try:
        outcome = log.decide(draft.answered(counts)).outcome
    except Refusal:
        return "Enter"
    if pending := waiting_in(outcome):
        return f"Next: {pending.question.title}" if pending.question.title else "Enter, and roll on"
    action = draft.pending.action if draft.pending else {}
    moves: dict[tuple[str, str], int] = {}
    for effect in outcome.effects:
        if isinstance(effect, Moved):
            moves[effect.unit, effect.track] = moves.get((effect.unit, effect.track), 0) + effect.by
    whose = action.get("target") or action.get("unit")
    said = [f"{track_label(track)} {by:+}" for (unit, track), by in moves.items() if unit == whose and by]
    words = ", ".join(said).capitalize().replace("-", "−") or ("No damage" if action.get("target") else "No change")
    state = apply(log.state, outcome.effects)
    lead = log.ruleset.battles.lead(state)
    parts = log.ruleset.battles.terminal(state, state.units[lead.unit]).switches if lead.unit else ()
    following = next((part.short for part in parts if lead.action and part.form == lead.action), "")
    return f"{words}, then {following}" if following and lead.unit == action.get("unit") else words

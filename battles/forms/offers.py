"""The forms that a battle offers: the game's own, and those for the entries that every game shares."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import msgspec
from django.http import QueryDict

from battles.forms.catch_up import catch_up_form, caught_up
from battles.forms.modifiers import gathered, with_modifier_fields
from rules_core.battle.namesakes import told_apart
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import EntryForm, Field, HeldCard, Option, Terminal
from sitekit.fields import read_field

UNKNOWN = "Don’t know"


@dataclass(frozen=True)
class Offer:
    form: EntryForm
    title: str
    finish: Callable[[Json], Json] = dict  # Makes the entry, where the fields are not simply its own.
    card: HeldCard | None = None  # That it plays.
    relabelled: str = ""

    @property
    def label(self) -> str:
        return self.relabelled or self.form.label

    @cached_property
    def ref(self) -> str:
        return ref_of(self.form)

    @property
    def buttons(self) -> Field | None:
        """The field whose options each send the form."""
        return next((field for field in self.form.fields if field.control == "buttons"), None)


def ref_of(form: EntryForm) -> str:
    """Names a form by what it sends, so that a page left open never fills in a different one."""
    return hashlib.sha256(msgspec.json.encode([form.label, form.entry])).hexdigest()[:12]


def filled(entry: Json, fields: Sequence[Field], data: QueryDict) -> Json:
    """The entry with the value of each field that is on offer, unless that was left empty."""
    values = {field.name: data.getlist(field.name) for field in fields}
    offered = (field for field in fields if field.offered(values))
    return gathered(entry | {field.name: value for field in offered if (value := read_field(field, data)) is not None})


def battle_offers(log: Log[Any]) -> list[Offer]:
    return [Offer(form, form.label) for form in _with_shared(log.ruleset.battles.forms(log.state), _points_form(log))]


def unit_offers(log: Log[Any], unit: Unit[Any], terminal: Terminal) -> list[Offer]:
    forms = terminal.forms if unit.loss else _with_shared(terminal.forms, destroyed_form(log, unit))
    offers = [Offer(with_modifier_fields(form), f"{unit.name}: {form.label}") for form in forms]
    if form := catch_up_form(unit, terminal):
        offers.append(Offer(form, f"{unit.name}, as it is now", partial(caught_up, terminal)))
    return offers


def switch_offers(unit: Unit[Any], terminal: Terminal) -> list[Offer | None]:
    """One for each of the terminal's switches."""
    return [
        Offer(with_modifier_fields(part.form), f"{unit.name}’s {part.short}") if part.form else None
        for part in terminal.switches
    ]


def card_offer(card: HeldCard, form: EntryForm) -> Offer:
    return Offer(form, card.name, card=card)


def card_offers(hand: Iterable[HeldCard]) -> list[Offer]:
    return [card_offer(card, form) for card in hand if (form := card.form or card.anyway)]


def all_offers(log: Log[Any]) -> Iterator[Offer]:
    yield from battle_offers(log)
    for unit in log.state.pieces.values():
        terminal = log.ruleset.battles.terminal(log.state, unit)
        yield from filter(None, switch_offers(unit, terminal))
        yield from unit_offers(log, unit, terminal)
    yield from card_offers(log.ruleset.battles.lead(log.state).hand)  # Some can only be played out of their time.


def offer_named(log: Log[Any], ref: str) -> Offer | None:
    return next((offer for offer in all_offers(log) if offer.ref == ref), None)


def killer_field(log: Log[Any], victim: Unit[Any], *, label: str = "Destroyed by") -> Field:
    """Enemies come first. A friend may be to blame too, though it earns nothing."""
    others = [unit for unit in log.state.units.values() if unit.id != victim.id]
    enemies = [Option(unit.id, unit.name) for unit in others if unit.side != victim.side]
    friends = [Option(unit.id, unit.name, "own side") for unit in others if unit.side == victim.side]
    return Field(name="by", label=label, options=told_apart(log.state, (Option("", UNKNOWN), *enemies, *friends)))


def destroyed_form(log: Log[Any], unit: Unit[Any]) -> EntryForm:
    fates = log.ruleset.battles.fate_options(log.state.setup.crews)
    fate = Field(name="fate", label="How was it lost?", options=(Option("", "Decide later"), *fates))
    entry = {"type": "destroyed", "unit": unit.id, "interactive": "brief"}  # The crew may re-roll their escape.
    return EntryForm("Destroyed", entry, (killer_field(log, unit), fate))


def _points_form(log: Log[Any]) -> EntryForm:
    sides = told_apart(log.state, log.state.side_options())
    units = (Option(unit.id, unit.name, log.state.side(unit.side).name) for unit in log.state.units.values())
    fields = (
        Field(name="side", label="Side", options=sides, required=True),
        Field(name="amount", label="Victory points", kind="number", required=True, hint="Negative to take some away."),
        Field(name="for", label="For", kind="text"),
        Field(name="unit", label="Experience goes to", options=told_apart(log.state, (Option("", "Nobody"), *units))),
    )
    return EntryForm("Points", {"type": "points"}, fields)


def _with_shared(own: Iterable[EntryForm], shared: EntryForm) -> tuple[EntryForm, ...]:
    """A game's own form for a shared entry takes the place of ours."""
    forms = tuple(own)
    return forms if any(form.entry["type"] == shared.entry["type"] for form in forms) else (*forms, shared)


OVERRIDE_REASON = "As played at the table"

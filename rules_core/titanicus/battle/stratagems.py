"""Enacting stratagems, and logging the facts of the table that objectives need."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.battle import secrecy
from rules_core.battle.entries import Entry, Name, Targets
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import tertiary
from rules_core.titanicus.battle.titan import Battle, Table, shut_down
from rules_core.titanicus.catalogue.loader import shipped_catalogue

MOST_COUNTED = 99


class Enact(Entry, frozen=True, kw_only=True, tag="stratagem"):
    side: str
    name: Name
    targets: Targets = ()


class Fact(Entry, frozen=True, kw_only=True, tag="fact"):
    side: str
    name: str
    count: Annotated[int, Meta(ge=0, le=MOST_COUNTED)]


def enact(scene: Table, entry: Enact) -> None:
    """Titanicus 2018, Advanced Rules, Enact Stratagems. What it does is for the players to log."""
    state, side = scene.state, scene.side(entry.side)
    if not name_key(entry.name):
        raise Refusal("bad_stratagem", "The stratagem has no name. Give it in “name”.")
    card = shipped_catalogue().stratagems.named(entry.name)
    name = card.name if card and name_key(card.name) == name_key(entry.name) else entry.name.strip()
    marked = listed((scene.unit(target).name for target in entry.targets), "and")
    scene.summary = f"{side.name} enacts {name}" + (f" on {marked}." if marked else ".")
    if card and card.summary:
        scene.say(card.summary)
    if state.setup.options["rules"] != "advanced":
        scene.warn("Stratagems belong to the Advanced Rules, and this battle uses the Basic Rules.")
    if state.phase == "strategy" and any(
        "order" in unit.marks and not shut_down(unit) for unit in state.units.values()
    ):
        scene.warn("In the Strategy phase, stratagems come before orders.")
    secrecy.declare(scene, side.id, name, entry.targets)


def note_fact(scene: Table, entry: Fact) -> None:
    side = scene.side(entry.side)
    fact = next((fact for fact in tertiary.FACTS if name_key(fact) == name_key(entry.name)), None)
    if fact is None:
        raise Refusal("unknown_fact", f"No objective asks for “{entry.name}”. Use {listed(tertiary.FACTS)}.")
    scene.mark(None, tertiary.fact_mark(side.id, fact), str(entry.count))
    scene.summary = f"{side.name}. {tertiary.FACTS[fact].label}: {entry.count}."


def forms(state: Battle) -> Iterator[EntryForm]:
    side = secrecy.side_field(state)
    if state.setup.options["rules"] == "advanced":
        yield from _enact_forms(state)
    facts = tuple(Option(name, fact.label) for name, fact in tertiary.FACTS.items())
    what = Field(name="name", label="What is counted", options=facts, required=True)
    count = Field(name="count", label="How many", kind="number", required=True)
    yield EntryForm("Count for an objective", {"type": "fact"}, (side, what, count))


def _enact_forms(state: Battle) -> Iterator[EntryForm]:
    targets = secrecy.targets_field(state)
    for side in state.setup.sides:
        known = dict.fromkeys(
            secret.name for secret in (*state.hidden(side.id), *state.revealed) if secret.side == side.id
        )
        if known:
            which = Field(name="name", label="Stratagem", options=tuple(Option(n, n) for n in known), required=True)
            yield EntryForm(f"Stratagem of {side.name}", {"type": "stratagem", "side": side.id}, (which, targets))
    typed = Field(name="name", label="Stratagem", kind="text", required=True)
    yield EntryForm("Any stratagem", {"type": "stratagem"}, (secrecy.side_field(state), typed, targets))

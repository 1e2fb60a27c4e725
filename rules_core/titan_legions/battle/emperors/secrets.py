"""Plasma and speed orders kept face down: each is a secret named for the choice, which marks its unit."""

from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import replace

from rules_core.battle.effects import Revealed
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.hands import Secret
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.emperors import helm, plasma
from rules_core.titan_legions.battle.emperors.helm import Speed
from rules_core.titan_legions.battle.emperors.plasma import Allocate
from rules_core.titan_legions.battle.units import Scene, State, Unit

_TURNED_OVER = "datacard revealed"  # The number of the last entry before its secrets were revealed.


class RevealDatacard(Entry, frozen=True, kw_only=True, tag="reveal-datacard"):
    """Puts a unit's secret plasma or speed orders in force."""

    unit: str


def reveal(scene: Scene, entry: RevealDatacard) -> None:
    unit = scene.unit(entry.unit)
    if not (found := _face_down(scene.state, unit)):
        cause = f"{unit.name} has no secret plasma or orders that are yours to reveal"
        raise Refusal("unknown_secret", f"{cause}. Log them first, or ask that side’s player to reveal them.")
    chosen: Json = {"unit": unit.id}
    for secret, choice in found:
        chosen |= choice
        if secret in scene.state.hidden(unit.side):
            scene.do(Revealed(replace(secret, note="")))
    scene.mark(unit.id, _TURNED_OVER, str(scene.state.entries))
    if unit.figures.plasma:
        plasma.allocate(scene, convert(chosen, Allocate))
    else:
        helm.order_speed(scene, convert(chosen, Speed))


def _choices(state: State, unit: Unit) -> dict[str, Json]:
    """What each secret's name stands for."""
    if card := unit.figures.plasma:
        return {
            f"{plasma.POWER_LOCATIONS[at]}: {plasma.reading(at, amount)}": {at: plasma.as_entered(at, amount)}
            for at in plasma.allocation(unit)
            for amount in range(plasma.most(card, at) + 1)
        }
    return {
        f"{pace.label}, {course}" if pace.turns else pace.label: {"speed": speed, "course": course}
        for speed, pace in helm.PACES.items()
        if unit.figures.krew and (speed != "backward" or helm.may_reverse(unit, state.round))
        for course in (helm.COURSES if pace.turns else ("ahead",))
    }


def _face_down(state: State, unit: Unit) -> list[tuple[Secret, Json]]:
    """Oldest first, so that a change of mind wins."""
    meanings = {name_key(name): choice for name, choice in _choices(state, unit).items()}
    known = (*state.hidden(unit.side), *(secret for secret in state.revealed if secret.side == unit.side))
    since = int(unit.marks.get(_TURNED_OVER, 0))
    return [
        (secret, meanings[name_key(secret.name)])
        for secret in sorted(known, key=lambda secret: secret.entry)
        if secret.entry > since and unit.id in secret.targets and name_key(secret.name) in meanings
    ]


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if state.phase in (None, "orders") and (choices := _choices(state, unit)):
        what = "plasma" if unit.figures.plasma else "orders"
        hint = "One power location at a time. " * bool(unit.figures.plasma) + "Only your side sees it."
        options = tuple(Option(name, name) for name in choices)
        chosen = Field(name="name", label=what.capitalize(), options=options, required=True, hint=hint)
        yield EntryForm(f"Secret {what}", {"type": "secret", "side": unit.side, "targets": [unit.id]}, (chosen,))
        if _face_down(state, unit):
            yield EntryForm(f"Reveal {what}", {})


REVEAL_DATACARD = EntryKind(RevealDatacard, reveal, unit_forms=_forms)

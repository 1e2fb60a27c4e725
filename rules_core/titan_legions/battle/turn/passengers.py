"""Troops aboard a Titan or a vehicle: boarding it, leaving it, and being hit inside it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.dice import rolled, succeeds_on
from rules_core.forms import EntryForm, Field
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene, State, Unit

_TRANSFERRED = units.TURN + "transferred"


class Embark(Entry, frozen=True, kw_only=True, tag="embark"):
    unit: str
    carrier: str


class Disembark(Entry, frozen=True, kw_only=True, tag="disembark"):
    unit: str


class TroopsHit(Entry, frozen=True, kw_only=True, tag="troops-hit"):
    """The location that these passengers ride in has failed its save."""

    unit: str
    models: Annotated[int, Meta(ge=1, le=100)] = 1
    modifier: Annotated[int, Meta(ge=-12, le=12)] = 0
    by: str | None = None


def embark(scene: Scene, entry: Embark) -> None:
    unit, carrier = scene.unit(entry.unit), scene.unit(entry.carrier)
    units.check_standing(unit)
    units.check_standing(carrier)
    if unit.figures.titan or carrier.side != unit.side or carrier.id == unit.id or units.ABOARD in carrier.marks:
        raise Refusal("bad_carrier", f"{carrier.name} cannot carry {unit.name}. Put troops aboard a friendly machine.")
    _transfer(scene, unit, carrier.id)
    scene.summary = f"{unit.name} boards {carrier.name}."


def disembark(scene: Scene, entry: Disembark) -> None:
    unit = scene.unit(entry.unit)
    carrier = _carrier_of(scene, unit)
    if not unit.figures.command and units.order(unit) in ("first-fire", None):
        scene.warn(f"{unit.name} needs Advance or Charge orders to leave {carrier.name}.")
    _transfer(scene, unit, None)
    scene.summary = f"{unit.name} leaves {carrier.name}."


def hit_troops(scene: Scene, entry: TroopsHit) -> None:
    unit = scene.unit(entry.unit)
    by = entry.by and scene.unit(entry.by).id
    scene.summary = f"{unit.name} is hit aboard {_carrier_of(scene, unit).name}."
    units.check_count(unit, entry.models)
    lost = entry.models
    if unit.figures.save and (needs := unit.figures.save - entry.modifier) <= 6:
        text = f"{unit.name}: saves, {needs}+"
        roll = scene.dice.pool("save", text, count=lost, sort=succeeds_on(needs, "saved"), side=unit.side)
        scene.say(f"{text}{rolled(roll)}.")
        lost = sum(face < needs for face in roll)
    units.lose_models(scene, unit.id, lost, by=by)


def _carrier_of(scene: Scene, unit: Unit) -> Unit:
    units.check_standing(unit)
    if units.ABOARD not in unit.marks:
        raise Refusal("not_aboard", f"{unit.name} is not aboard anything. Log its “embark” first.")
    return scene.unit(unit.marks[units.ABOARD])


def _transfer(scene: Scene, unit: Unit, carrier: str | None) -> None:
    if _TRANSFERRED in unit.marks:
        scene.warn(f"{unit.name} may not both board and leave a carrier in one turn.")
    if scene.state.phase:  # Before the first turn, troops simply deploy aboard.
        scene.mark(unit.id, _TRANSFERRED, "yes")
        scene.say("Carrier and passengers share one move, in proportion.")
    scene.mark(unit.id, units.ABOARD, carrier)
    scene.mark(unit.id, units.ENCLOSED, "yes" if carrier and scene.unit(carrier).figures.size != "emperor" else None)


def _embark_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    machines = units.unit_options(each for each in state.survivors(unit.side) if each.figures.size != "infantry")
    if machines and unit.figures.size == "infantry" and units.ABOARD not in unit.marks:
        yield EntryForm("Embark", {}, (Field(name="carrier", label="Carrier", options=machines, required=True),))


def _hit_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if units.ABOARD in unit.marks:
        stands = Field(name="models", label="Stands in the location", kind="number", value=1, required=True)
        modifier = Field(name="modifier", label="Save modifier", kind="number")
        yield EntryForm("Hit while aboard", {}, (stands, modifier, units.culprit_field(state, unit)))


EMBARK = EntryKind(Embark, embark, unit_forms=_embark_forms)
DISEMBARK = EntryKind(Disembark, disembark, unit_forms=one_tap("Disembark", lambda unit: units.ABOARD in unit.marks))
TROOPS_HIT = EntryKind(TroopsHit, hit_troops, questions=("save",), topic="harm", unit_forms=_hit_forms)

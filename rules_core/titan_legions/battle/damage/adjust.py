"""Moves a terminal's markers by hand, for players who roll without logging the dice."""

from collections.abc import Iterator

from rules_core.battle.adjusting import check_once, markers, no_such_track, steps_to
from rules_core.battle.entries import Adjust
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.state import track_label
from rules_core.forms import EntryForm
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import CONDITIONS, Scene, State, Unit

_SYNONYMS = {"ready": "intact", "disabled": "damaged"}
_LONGEST_NAME = 40
_GROUPS = dict.fromkeys(("weapons", "locations"), '{"left": "damaged"}')


def adjust(scene: Scene, entry: Adjust) -> None:
    unit = scene.unit(entry.unit)
    by = entry.by and scene.unit(entry.by).id
    units.check_standing(unit)
    check_once(entry)
    for track, value, relative in markers(entry, _GROUPS):
        group, _, part = track.partition(".")
        if group == "weapons":
            _set_weapon(scene, unit, units.mount_named(unit, part), value)
        elif group == "locations":
            _set_location(scene, unit, part, value)
        elif track in unit.bounds:
            _move(scene, scene.unit(unit.id), track, steps_to(unit, track, value, relative=relative), by)
        else:
            raise no_such_track(unit, track, *unit.bounds, *_GROUPS)
    if scene.unit(unit.id) == unit:
        scene.summary = f"{unit.name}: no change."


def _move(scene: Scene, unit: Unit, track: str, steps: int, by: str | None) -> None:
    if unit.bounds[track].clamp(unit.tracks[track] + steps) != unit.tracks[track] + steps:
        scene.warn(f"“{track_label(track).lower()}” of {unit.name} stops at the end of its track.")
    if track == "models" and steps < 0:
        units.lose_models(scene, unit.id, -steps, by=by)
        return
    scene.move(unit.id, track, steps)
    if track == "models" and not units.broken(scene.state, scene.unit(unit.id)):  # A tap too many, taken back.
        for mark in (units.BROKEN, units.BROKEN_BY):
            scene.mark(units.company(scene.state, unit).id, mark, None)


def _condition(part: str, given: object, also: tuple[str, ...] = ()) -> str:
    word = units.location_key(str(given))
    if (word := _SYNONYMS.get(word, word)) not in (*CONDITIONS, *also):
        raise Refusal("bad_adjustment", f"“{part}” cannot be {given!r}. Give {listed((*CONDITIONS, *also))}.")
    return word


def _set_weapon(scene: Scene, unit: Unit, mount: str, given: object) -> None:
    ammo = unit.figures.weapons[mount].ammo
    wanted = _condition(mount, given, ("spent",) if ammo else ())
    if ammo and wanted == "spent":
        scene.move(unit.id, f"{mount}.used", ammo)
        return
    if wanted == "intact" and units.weapon_state(unit, mount) == "spent":  # A repair alone reloads nothing.
        scene.move(unit.id, f"{mount}.used", -1)
    units.set_condition(scene, unit.id, mount, wanted)


def _set_location(scene: Scene, unit: Unit, written: str, given: object) -> None:
    """Where no locations are entered for a Titan, the players name them."""
    location = units.location_key(written)
    if not unit.figures.titan:
        raise Refusal("unknown_track", f"{unit.name} has no locations. Change its “models” instead.")
    if not 0 < len(location) <= _LONGEST_NAME:
        raise Refusal("unknown_location", f"“{written}” cannot name a location. Use up to {_LONGEST_NAME} letters.")
    units.set_condition(scene, unit.id, location, _condition(location, given))


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    """A part's own button only damages and restores it. These take it further."""
    weapons = unit.figures.weapons
    for part, now in units.harmed(unit).items():
        name = units.location_words(unit, part)
        for worse in CONDITIONS[CONDITIONS.index(now) + 1 : None if part in weapons else -1]:
            change = {"weapons" if part in weapons else "locations": {part: worse}}
            yield EntryForm(f"Mark {name} {worse.replace('-', ' ')}", {"set": change}, inline=True)


ADJUST = EntryKind(Adjust, adjust, unit_forms=_forms)

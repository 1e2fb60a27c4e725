"""A unit as its terminal shows it, and as `replay --json` prints it."""

from collections.abc import Iterator

from rules_core.battle import boons
from rules_core.battle.changes import Reading, Readings, track_readings
from rules_core.battle.gauges import countdown, tap_unless_lost
from rules_core.battle.state import track_label
from rules_core.documents import Json
from rules_core.forms import Gauge, Pip, Switch, Terminal, Tone
from rules_core.names import counted
from rules_core.titan_legions.battle import power_fields, units
from rules_core.titan_legions.battle.attack import upkeep
from rules_core.titan_legions.battle.damage import morale
from rules_core.titan_legions.battle.emperors import datacards
from rules_core.titan_legions.battle.emperors.krew import SHOUTS
from rules_core.titan_legions.battle.kinds import KINDS
from rules_core.titan_legions.battle.melee import engagement
from rules_core.titan_legions.battle.scoring import points
from rules_core.titan_legions.battle.turn import movement, orders
from rules_core.titan_legions.battle.units import State, Unit

_TONES: dict[str, Tone] = {"ready": "good", "intact": "good", "spent": "plain", "damaged": "warning"}
_NEXT = {  # One button steps through a part's conditions.
    "ready": ("Damage", "damaged"),
    "intact": ("Damage", "damaged"),
    "spent": ("Reload", "intact"),
    "damaged": ("Mark intact", "intact"),
    "destroyed": ("Restore", "intact"),
    "blown-off": ("Restore", "intact"),
}


def describe(unit: Unit) -> Json:
    formation = {"models": units.models(unit), "falling_back": bool(units.falling_back(unit))}
    return {
        **{track: value for track, value in unit.tracks.items() if "." not in track},
        **({} if unit.figures.titan else formation),
        "order": units.order(unit),
        "weapons": {mount: units.weapon_state(unit, mount) for mount in unit.figures.weapons},
        "locations": {part: state for part, state in units.harmed(unit).items() if part not in unit.figures.weapons},
    }


def terminal(state: State, unit: Unit) -> Terminal:
    plasma, krew, forms = unit.figures.plasma, unit.figures.krew, KINDS.unit_forms(state, unit)
    return Terminal(
        facts=tuple(_facts(state, unit)),
        gauges=(*_gauges(state, unit), *(datacards.plasma_gauges(unit, plasma) if plasma else ())),
        switches=(*_weapons(state, unit), *_locations(unit), *(datacards.krew_switches(unit, krew) if krew else ())),
        in_force=(
            *datacards.in_force(unit),
            *upkeep.in_force(state, unit),
            *engagement.in_force(state, unit),
            *_in_force(state, unit),
            *boons.described(unit),
        ),
        # A wreck does nothing, but a vortex that it made stays on the table.
        forms=tuple(form for form in forms if not unit.loss or form.entry["type"] == upkeep.VORTEX.tag),
    )


def _facts(state: State, unit: Unit) -> Iterator[tuple[str, str]]:
    figures = unit.figures
    if figures.move:
        yield "Move", f"{figures.move}cm"
    yield "CAF", f"{figures.caf:+}"
    for label, score in (("Save", figures.save), ("Psychic save", figures.psychic_save), ("Morale", figures.morale)):
        if score:
            yield label, f"{score}+"
    if not figures.merged_into:
        if not figures.titan:
            yield "Break point", str(units.break_point(state, unit))
        yield "Worth", f"{points.stake(state, unit)} VP"


def _gauges(state: State, unit: Unit) -> Iterator[Gauge]:
    figures = unit.figures
    if not figures.titan:
        card = units.company(state, unit)
        spare = units.break_point(state, card) - units.casualties(state, card)
        note = "broken" if units.broken(state, unit) else f"breaks after {spare} more"
        yield countdown(unit, "models", "Models", "a model", f"{units.models(unit)} of {figures.models}, {note}")
    if figures.most_shields:
        one = "power field" if figures.protection == "power-fields" else "void shield"
        reading = f"{units.shields(unit)} up" + (", until rolled for" if power_fields.fields_unrolled(unit) else "")
        yield countdown(unit, "shields", f"{one.capitalize()}s", f"a {one}", reading)
    if figures.gargant:
        fires, hull = unit.tracks["fires"], unit.tracks["hull"]
        yield _tally(unit, "fires", "Fires", counted(fires, "fire"), ("Start a fire", "Put out a fire"))
        yield _tally(unit, "hull", "Hull damage", f"+{hull} to hull rolls", ("Add hull damage", "Remove hull damage"))


def _tally(unit: Unit, track: str, label: str, reading: str, taps: tuple[str, str]) -> Gauge:
    held, most = unit.tracks[track], unit.bounds[track].high
    holes = range(min(most, max(5, held + 1)) + 1)
    return Gauge(
        label=label,
        reading=reading,
        pips=tuple(Pip(str(count), "warning" if count else "plain") for count in holes),
        at=held,
        worse=tap_unless_lost(unit, taps[0], change={track: 1}) if held < most else None,
        better=tap_unless_lost(unit, taps[1], change={track: -1}) if held else None,
    )


def _weapons(state: State, unit: Unit) -> Iterator[Switch]:
    for mount, weapon in unit.figures.weapons.items():
        condition, left = units.weapon_state(unit, mount), units.shots_left(unit, mount)
        verb, wanted = _NEXT[condition]
        yield Switch(
            label=_weapon_label(unit, mount),
            detail=weapon.profile,
            reading=track_label(condition) + (f", {left} left" if left else ""),
            tone=_TONES.get(condition, "danger"),
            button=tap_unless_lost(unit, verb, set={"weapons": {mount: wanted}}) if unit.figures.titan else None,
            form=KINDS.part_form(state, unit, mount),
            boxes=(("Damaged", condition == "damaged"), ("Destroyed", condition in units.CONDITIONS[2:]))
            * unit.figures.titan,
        )


def _locations(unit: Unit) -> Iterator[Switch]:
    printed = {part.name: part for part in unit.figures.locations}
    for name in dict.fromkeys((*printed, *units.harmed(unit))):
        if name not in unit.figures.weapons:
            state, part = units.condition(unit, name), printed.get(name)
            verb, wanted = _NEXT[state]
            details = (part.save and f"Save {part.save}+", state != "intact" and part.effect) if part else ()
            yield Switch(
                label=track_label(name),
                detail=" · ".join(detail for detail in details if isinstance(detail, str) and detail),
                reading=track_label(state),
                tone=_TONES.get(state, "danger"),
                button=tap_unless_lost(unit, verb, set={"locations": {name: wanted}}),
                boxes=(("Damaged", state == "damaged"), ("Destroyed", state in units.CONDITIONS[2:])),
            )


def _in_force(state: State, unit: Unit) -> Iterator[str]:
    if unit.loss:
        return
    if state.phase and not (unit.figures.plasma or unit.figures.krew):
        yield f"Order. {orders.label(unit)}."
    for name in units.falling_back(unit):
        yield f"{morale.title(unit, name)} is falling back: no orders, no fire and -2 CAF."
    if carrier := unit.marks.get(units.ABOARD):
        yield f"Aboard {state.units[carrier].name}."
    if units.SHUT_DOWN in unit.marks and not unit.figures.plasma:
        yield "Its reactor is shut down: it cannot move or fire until that is repaired."
    if any(weapon.special == "idol-head" for weapon in unit.figures.weapons.values()) or unit.figures.krew:
        yield "Gork or Mork head: Orks within 25cm pass morale tests. If it is destroyed, they all test at once."
    if state.phase == "movement":
        yield from movement.reminders(unit)


def readings(state: State, unit: Unit) -> Readings:
    """What the log tells of, when an entry changes it."""
    labels = {"hull": "hull damage"} | {f"shouts.{key}": f"“{words}” counters" for key, words in SHOUTS.items()}
    for mount in unit.figures.weapons:
        name = _weapon_label(unit, mount)
        labels |= {f"{mount}.used": f"{name} shots used", f"{mount}.charge": f"{name} charge"}
    found = track_readings(unit, labels)
    for location, condition in units.harmed(unit).items():
        label = _weapon_label(unit, location) if location in unit.figures.weapons else location.replace("-", " ")
        found[f"at {location}"] = Reading(label, condition.replace("-", " "))
    return found | {units.BROKEN: Reading("broken", units.broken(state, unit))}


def _weapon_label(unit: Unit, mount: str) -> str:
    name = unit.figures.weapons[mount].name
    return f"{name} ({mount.replace('-', ' ')})" if unit.figures.titan else name

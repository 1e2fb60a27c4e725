"""A unit as its terminal shows it, and as `replay --json` prints it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle import boons
from rules_core.battle.changes import Reading, Readings, track_readings
from rules_core.battle.gauges import countdown, tap_unless_lost
from rules_core.battle.secrecy import FACE_DOWN
from rules_core.battle.state import track_label
from rules_core.documents import Json
from rules_core.forms import Bar, Chip, Gauge, Pip, Switch, Terminal, Tone
from rules_core.names import counted
from rules_core.titan_legions.battle import power_fields, units
from rules_core.titan_legions.battle.attack import upkeep
from rules_core.titan_legions.battle.attack.readiness import FIRED
from rules_core.titan_legions.battle.emperors import datacards, guns, helm
from rules_core.titan_legions.battle.emperors.krew import SHOUTS
from rules_core.titan_legions.battle.kinds import KINDS
from rules_core.titan_legions.battle.melee import engagement
from rules_core.titan_legions.battle.scoring import points
from rules_core.titan_legions.battle.turn import due, movement, orders
from rules_core.titan_legions.battle.units import State, Unit
from rules_core.titan_legions.figures import Weapon

_TONES: dict[str, Tone] = {"ready": "good", "intact": "good", "spent": "plain", "damaged": "warning"}
_IN_SUBTITLE = ("Move", "CAF", "Save")
_BAR_CELLS = 5
_BADGES = {"first-fire": "FF", "advance": "Adv", "charge": "Chg", units.FALL_BACK: "FB"}
_BADGES |= {"stop": "Stp", "battle-speed": "BS", "full-speed": "FS", "backward": "Bck"}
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
    plasma, krew = unit.figures.plasma, unit.figures.krew
    forms = due.marked(state, unit, KINDS.unit_forms(state, unit))
    badge, order = _order(state, unit)
    facts = tuple(_facts(state, unit))
    kind = [] if unit.card.kind in unit.name else [unit.card.kind]
    return Terminal(
        facts=facts,
        subtitle=" · ".join((*kind, *(" ".join(fact) for fact in facts if fact[0] in _IN_SUBTITLE))),
        bars=tuple(_bars(unit)),
        badge=badge,
        acted=due.has_acted(state, unit),
        gauges=(*_gauges(state, unit), *(datacards.plasma_gauges(unit, plasma) if plasma else ())),
        switches=(*_weapons(state, unit), *_locations(unit), *(datacards.krew_switches(unit, krew) if krew else ())),
        chips=(
            *order,
            *datacards.chips(unit),
            *map(Chip.of, upkeep.in_force(state, unit)),
            *map(Chip.of, () if unit.loss else engagement.in_force(state, unit)),
            *_chips(state, unit),
            *boons.chips(unit),
        ),
        # A wreck does nothing, but a vortex that it made stays on the table.
        forms=tuple(form for form in forms if not unit.loss or form.entry["type"] == upkeep.VORTEX.tag),
    )


def _order(state: State, unit: Unit) -> tuple[str, tuple[Chip, ...]]:
    """Its badge, and the chip that spells that out. A secret is told only to a reader who opens the chip."""
    if unit.loss:
        return "", ()
    if lying := unit.marks.get(FACE_DOWN):
        known = next((secret.name for secret in state.secrets if secret.id == lying), "Only its own side knows what")
        return "?", (Chip("Order face down", f"{units.ORDERS.get(known, known)}."),)
    if pace := helm.pace(unit):
        return _BADGES[unit.marks[helm.SPEED]], (Chip(pace.label, datacards.pace_summary(unit, pace)),)
    if not state.phase or unit.figures.plasma or unit.figures.krew:
        return "", ()
    return "Cmd" if unit.figures.command else _BADGES.get(units.order(unit) or "", ""), (Chip.of(orders.label(unit)),)


def _bars(unit: Unit) -> Iterator[Bar]:
    figures = unit.figures
    if figures.most_shields:
        yield Bar(f"Shields: {units.shields(unit)} up", units.shields(unit), figures.most_shields, "shields")
    if figures.gargant:
        fires = unit.tracks["fires"]
        yield Bar(f"Fires: {fires}", min(fires, _BAR_CELLS), _BAR_CELLS, "heat")
    if figures.titan:
        harmed = len(units.harmed(unit))
        yield Bar(f"Damage: {counted(harmed, 'location')}", min(harmed, _BAR_CELLS), _BAR_CELLS)
    else:
        left = units.models(unit)
        yield Bar(f"Models: {left} of {figures.models}", figures.models - left, figures.models)


def _facts(state: State, unit: Unit) -> Iterator[tuple[str, str]]:
    figures = unit.figures
    if figures.move:
        yield "Move", f"{figures.move}cm"
    yield "CAF", f"{figures.caf:+}"
    for label, score in (("Save", figures.save), ("Psychic save", figures.psychic_save), ("Morale", figures.morale)):
        if score:
            yield label, f"{score}+"
    for stand in figures.stands:
        yield f"{stand.name} ×{stand.models}", stand.profile
    if figures.hard_to_hit:
        yield "To be hit", figures.hard_to_hit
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
        models = countdown(unit, "models", "Models", "a model", f"{units.models(unit)} of {figures.models}, {note}")
        yield replace(models, note="broken" if units.broken(state, unit) else f"{spare} to break")
    if figures.most_shields:
        one = "power field" if figures.protection == "power-fields" else "void shield"
        reading = f"{units.shields(unit)} up" + (", until rolled for" if power_fields.fields_unrolled(unit) else "")
        shields = countdown(unit, "shields", f"{one.capitalize()}s", f"a {one}", reading)
        note = "not rolled" if power_fields.fields_unrolled(unit) else ""
        yield replace(shields, short=f"{one.split()[-1].capitalize()}s", note=note)
    if figures.gargant:
        fires, hull = unit.tracks["fires"], unit.tracks["hull"]
        yield _tally(unit, "fires", "Fires", counted(fires, "fire"), ("Start a fire", "Put out a fire"))
        yield _tally(unit, "hull", "Hull damage", f"+{hull} to hull rolls", ("Add hull damage", "Remove hull damage"))


def _tally(unit: Unit, track: str, label: str, reading: str, taps: tuple[str, str]) -> Gauge:
    held, most = unit.tracks[track], unit.bounds[track].high
    holes = range(min(most, max(5, held + 1)) + 1)
    return Gauge(
        label=label,
        short=label.split()[0],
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
        fired = bool(weapon.shots) and any(
            mark.removeprefix(FIRED).split(" ")[0] == mount for mark in unit.marks if mark.startswith(FIRED)
        )
        form = KINDS.part_form(state, unit, mount)
        yield Switch(
            label=units.location_words(unit, mount),
            short=weapon.name,
            lines=_tile_lines(unit, weapon, left) if condition == "ready" else (track_label(condition),),
            used=fired and not (form and form.usual),
            detail=weapon.profile,
            reading=track_label(condition) + (f", {left} left" if left else ""),
            tone=_TONES.get(condition, "danger"),
            button=tap_unless_lost(unit, verb, set={"weapons": {mount: wanted}}) if unit.figures.titan else None,
            form=form,
            boxes=(("Damaged", condition == "damaged"), ("Destroyed", condition in units.CONDITIONS[2:]))
            * unit.figures.titan,
        )


def _tile_lines(unit: Unit, weapon: Weapon, left: int | None) -> tuple[str, ...]:
    if not weapon.shots:
        return (weapon.profile,)
    shot = weapon.shots[0]
    ranges = "/".join(dict.fromkeys(str(each.range) for each in weapon.shots if each.range))
    if shot.barrage or shot.barrage_dice or shot.template:
        attack = "Barrage" if shot.barrage or shot.barrage_dice else "Template"
    else:
        dice = guns.known_dice(unit, weapon, shot)
        attack = "? dice" if dice is None else counted(dice, "die", "dice")
    figures = [attack, f"{shot.hit}+" if shot.hit else ""] if len(weapon.shots) == 1 else [f"{len(weapon.shots)} modes"]
    reach = [f"{ranges}cm" if ranges else "", f"{left} left" if left else ""]
    return tuple(line for parts in (figures, reach) if (line := " · ".join(filter(None, parts))))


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
                lines=(f"Save {part.save}+",) if part and part.save and state == "intact" else (),
                tone=_TONES.get(state, "danger"),
                button=tap_unless_lost(unit, verb, set={"locations": {name: wanted}}),
                boxes=(("Damaged", state == "damaged"), ("Destroyed", state in units.CONDITIONS[2:])),
            )


def _chips(state: State, unit: Unit) -> Iterator[Chip]:
    if unit.loss:
        return
    for name in units.falling_back(unit):
        yield Chip(f"{name} falls back" if name else "Falling back", "No orders, no fire and -2 CAF.", "warning")
    if carrier := units.carrier(state, unit):
        yield Chip(f"Aboard {carrier.name}", "It cannot fire until it leaves." * (units.ENCLOSED in unit.marks))
    if units.SHUT_DOWN in unit.marks and not unit.figures.plasma:
        yield Chip("Shut down", "It cannot move or fire until its reactor is repaired.", "warning")
    if any(weapon.special == "idol-head" for weapon in unit.figures.weapons.values()) or unit.figures.krew:
        yield Chip(
            "Gork or Mork head", "Orks within 25cm pass morale tests. If it is destroyed, they all test at once."
        )
    if state.phase == "movement":
        yield from map(Chip.of, movement.reminders(unit))


def readings(state: State, unit: Unit) -> Readings:
    """What the log tells of, when an entry changes it."""
    labels = {"hull": "hull damage"} | {f"shouts.{key}": f"“{words}” counters" for key, words in SHOUTS.items()}
    for mount in unit.figures.weapons:
        name = units.location_words(unit, mount)
        labels |= {f"{mount}.used": f"{name} shots used", f"{mount}.charge": f"{name} charge"}
    found = track_readings(unit, labels)
    for location, condition in units.harmed(unit).items():
        found[f"at {location}"] = Reading(units.location_words(unit, location), condition.replace("-", " "))
    return found | {units.BROKEN: Reading("broken", units.broken(state, unit))}

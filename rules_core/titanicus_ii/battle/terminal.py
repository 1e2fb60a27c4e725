"""A Titan as its terminal shows it."""

from collections.abc import Iterator

from rules_core.battle import boons, goes
from rules_core.battle.gauges import tap
from rules_core.forms import Bar, Button, Chip, Gauge, Pip, Switch, Terminal, Tone
from rules_core.names import counted
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.attack.declarations import declaration
from rules_core.titanicus_ii.battle.kinds import KINDS
from rules_core.titanicus_ii.battle.turn import movement, phases
from rules_core.titanicus_ii.battle.units import State, Titan
from rules_core.titanicus_ii.figures import Weapon, weapon_figures

_TONES: tuple[Tone, ...] = ("good", "warning", "danger")
_PIPS = tuple(Pip(label, tone) for label, tone in zip(("OK", "Damaged", "Wrecked"), _TONES, strict=True))


def terminal(state: State, unit: Titan) -> Terminal:
    profile, kind = unit.figures.profile, "" if unit.card.kind in unit.name else f"{unit.card.kind} · "
    return Terminal(
        facts=(
            ("Speed", f"{profile.speed}cm"),
            ("Man", str(profile.man)),
            ("Gunnery", f"{profile.gunnery}+"),
            ("CCS", f"{profile.ccs}+"),
            ("Repair dice", str(profile.repair_dice)),
            ("Values", profile.source.capitalize()),
        ),
        gauges=(*_shields(unit), *(_system(unit, system) for system in units.SYSTEMS)),
        switches=tuple(_weapon(state, unit, mount) for mount in unit.figures.weapons),
        chips=(*_chips(state, unit), *boons.chips(unit)),
        subtitle=f"{kind}{profile.speed}cm · Man {profile.man} · Gunnery {profile.gunnery}+",
        bars=tuple(_bars(unit)),
        badge="OC" if units.OVERCHARGED in unit.marks else "CC" if units.touching(state, unit, friends=False) else "",
        acted=_has_acted(state, unit),
        forms=() if unit.loss else KINDS.unit_forms(state, unit),
    )


def _has_acted(state: State, titan: Titan) -> bool:
    own_mark = {"movement": units.MOVED, "rally": units.REPAIRED}.get(state.phase or "")
    return bool(own_mark in titan.marks or goes.last_acted(state, titan)) and not phases.has_more(state, titan)


def _bars(titan: Titan) -> Iterator[Bar]:
    if most := titan.bounds[units.SHIELDS].high:
        yield Bar(f"Shields: {titan.tracks[units.SHIELDS]} of {most}", titan.tracks[units.SHIELDS], most, "shields")
    weapons = [units.weapon_track(mount) for mount in titan.figures.weapons]
    for label, tracks in (("Systems", list(units.SYSTEMS)), ("Weapons", weapons)):
        harmed = sum(titan.tracks[track] != units.READY for track in tracks)
        if tracks:
            yield Bar(f"{label}: {harmed} out of action", harmed, len(tracks))


def _tap(titan: Titan, label: str, track: str, by: int) -> Button | None:
    value = titan.tracks[track] + by
    return tap(titan, label, change={track: by}) if titan.bounds[track].clamp(value) == value else None


def _shields(titan: Titan) -> Iterator[Gauge]:
    most, left = titan.bounds[units.SHIELDS].high, titan.tracks[units.SHIELDS]
    if most:
        yield Gauge(
            label="Void shields",
            short="Shields",
            note=f"+{restoring} next turn" if (restoring := titan.tracks[units.RESTORING]) else "",
            reading=f"{left} of {most}",
            pips=(*(Pip(str(level)) for level in range(most, 0, -1)), Pip("0", "danger")),
            at=most - left,
            worse=_tap(titan, "Lose a shield", units.SHIELDS, -1),
            better=_tap(titan, "Raise a shield", units.SHIELDS, 1),
        )


def _system(titan: Titan, system: str) -> Gauge:
    label = units.SYSTEMS[system]
    return Gauge(
        label=label,
        short="VSG" if system == "generators" else system.capitalize(),
        reading=units.CONDITIONS[titan.tracks[system]].capitalize(),
        pips=_PIPS,
        at=titan.tracks[system],
        worse=_tap(titan, f"Damage {label.lower()}", system, 1),
        better=_tap(titan, f"Mend {label.lower()}", system, -1),
        legend=tuple(_chart_lines(titan, system)),
    )


def _chart_lines(titan: Titan, location: str) -> Iterator[str]:
    for facing, rows in titan.figures.profile.tables.items():
        if found := [f"{row.roll} (Armour {row.armour})" for row in rows if row.location == location]:
            yield f"{facing.capitalize()} table: {', '.join(found)}"
    for row in titan.figures.chart:
        if row.location == location:
            yield f"Score {row.score}+: {row.result.replace('-', ' ')}. {row.text}".strip()


def _weapon(state: State, titan: Titan, mount: str) -> Switch:
    weapon, track = titan.figures.weapons[mount], units.weapon_track(mount)
    condition = titan.tracks[track]
    arc = next(each.arc for each in titan.figures.profile.mounts if each.name == mount)
    label, to = (("Damage", "damaged"), ("Mend", "ready"), ("Mend", "ready"))[condition]
    figures, fired = weapon_figures(weapon), units.FIRED + mount in titan.marks
    return Switch(
        label=weapon.name,
        lines=(units.CONDITIONS[condition].capitalize(),) if condition else _tile_lines(weapon),
        used=fired,
        detail=" · ".join((mount.capitalize(), f"{arc} arc", *(f"{name} {value}" for name, value in figures))),
        reading="Fired" if fired and not condition else units.CONDITIONS[condition].capitalize(),
        tone=_TONES[condition],
        button=tap(titan, label, set={track: to}),
        form=KINDS.part_form(state, titan, mount),
        figures=(*figures, ("Arc", arc.capitalize())),
        legend=tuple(_chart_lines(titan, "weapon")),
        boxes=(("Damaged", condition > 0), ("Wrecked", condition == units.WRECKED)),
    )


def _tile_lines(weapon: Weapon) -> tuple[str, str]:
    reach = f"{weapon.range}cm" if weapon.range else "Close combat"
    accuracy = f" · {weapon.accuracy:+} to hit" if weapon.accuracy else ""
    return f"{counted(weapon.shots, 'die', 'dice')} · S{weapon.strength}", reach + accuracy


def _chips(state: State, titan: Titan) -> Iterator[Chip]:
    if units.OVERCHARGED in titan.marks:
        yield Chip("Overcharged", "No weapons this turn.")
    for other in units.touching(state, titan, friends=False):
        yield Chip(f"In close combat with {other.name}", "Neither may shoot.")
    if moved := titan.marks.get(units.MOVED):
        distance = movement.distance_moved(state, titan)
        effect = "+1 to hit for it and against it." if not distance else "-1 to hit it." * (distance >= movement.FAST)
        yield Chip(f"Moved {movement.how_far(moved)}" if distance else "Stood still", effect)
    if restoring := titan.tracks[units.RESTORING]:
        yield Chip("Shields coming up", f"{counted(restoring, 'repaired shield')} will work from the next turn.")
    if titan.tracks["generators"]:
        yield Chip("Generators out of action", "No shield can be repaired (house rule).", "warning")
    yield from (Chip(f"Touching {other.name}") for other in units.touching(state, titan, friends=True))
    for mount, weapon in titan.figures.weapons.items():
        if (declared := declaration(titan, mount)) and units.FIRED + mount not in titan.marks:
            yield Chip(f"{weapon.name} declared", f"At {state.units[declared[0]].name}, {declared[1]}.")
    for track, label in units.parts(titan.figures).items():
        if text := titan.marks.get(units.EFFECT + track):
            yield Chip(label, f"{text} Apply it yourself.", "warning")

"""A Titan as its terminal shows it."""

from collections.abc import Iterator

from rules_core.battle.boons import described
from rules_core.battle.gauges import tap
from rules_core.forms import Button, Gauge, Pip, Switch, Terminal, Tone
from rules_core.names import counted
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.attack.declarations import declaration
from rules_core.titanicus_ii.battle.kinds import KINDS
from rules_core.titanicus_ii.battle.units import State, Titan
from rules_core.titanicus_ii.figures import weapon_figures

_TONES: tuple[Tone, ...] = ("good", "warning", "danger")
_PIPS = tuple(Pip(label, tone) for label, tone in zip(("OK", "D", "W"), _TONES, strict=True))


def terminal(state: State, unit: Titan) -> Terminal:
    profile = unit.figures.profile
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
        in_force=(*_in_force(state, unit), *described(unit)),
        forms=() if unit.loss else KINDS.unit_forms(state, unit),
    )


def _tap(titan: Titan, label: str, track: str, by: int) -> Button | None:
    value = titan.tracks[track] + by
    return tap(titan, label, change={track: by}) if titan.bounds[track].clamp(value) == value else None


def _shields(titan: Titan) -> Iterator[Gauge]:
    most, left = titan.bounds[units.SHIELDS].high, titan.tracks[units.SHIELDS]
    if most:
        yield Gauge(
            label="Void shields",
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
        detail=" · ".join((mount.capitalize(), f"{arc} arc", *(f"{name} {value}" for name, value in figures))),
        reading="Fired" if fired and not condition else units.CONDITIONS[condition].capitalize(),
        tone=_TONES[condition],
        button=tap(titan, label, set={track: to}),
        form=KINDS.part_form(state, titan, mount),
        figures=(*figures, ("Arc", arc.capitalize())),
        legend=tuple(_chart_lines(titan, "weapon")),
        boxes=(("Damaged", condition > 0), ("Wrecked", condition == units.WRECKED)),
    )


def _in_force(state: State, titan: Titan) -> Iterator[str]:
    if units.MOVED in titan.marks:
        yield f"Moved {float(titan.marks[units.MOVED]):g}cm this turn."
    if units.OVERCHARGED in titan.marks:
        yield "Overcharged: no weapons this turn."
    if restoring := titan.tracks[units.RESTORING]:
        yield f"{counted(restoring, 'repaired shield')} will work from the next turn."
    if titan.tracks["generators"]:
        yield "Generators out of action: no shield can be repaired (house rule)."
    yield from (f"In close combat with {other.name}." for other in units.touching(state, titan, friends=False))
    yield from (f"Touching {other.name}." for other in units.touching(state, titan, friends=True))
    for mount, weapon in titan.figures.weapons.items():
        if (declared := declaration(titan, mount)) and units.FIRED + mount not in titan.marks:
            yield f"{weapon.name} is declared at {state.units[declared[0]].name}, {declared[1]}."
    for track, label in units.parts(titan.figures).items():
        if text := titan.marks.get(units.EFFECT + track):
            yield f"{label}: {text} Apply it yourself."

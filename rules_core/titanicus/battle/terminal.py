"""A Titan as its command terminal shows it."""

from collections.abc import Iterator

from rules_core.documents import Json
from rules_core.forms import Button, Gauge, Pip, Switch, Terminal, Tone
from rules_core.titanicus.battle.titan import (
    LOCATIONS,
    Battle,
    Titan,
    effects_at,
    heat,
    location,
    shield_save,
    standing,
    weapon_label,
    weapon_state,
)
from rules_core.titanicus.figures import Heat

_HEAT_TONES: dict[Heat, Tone] = {"green": "good", "yellow": "caution", "orange": "warning", "red": "danger"}
_LEVELS = ("None", "I", "II", "III")


def terminal(state: Battle, titan: Titan) -> Terminal:
    figures = titan.figures
    return Terminal(
        facts=(
            ("Scale", str(figures.scale)),
            ("Command", f"{figures.command}+"),
            ("BS", f"{figures.ballistic_skill}+"),
            ("WS", f"{figures.weapon_skill}+"),
            ("Clades", str(figures.clades)),
        ),
        gauges=(_reactor(titan), _shields(titan), *(gauge for name in LOCATIONS for gauge in _location(titan, name))),
        switches=tuple(_weapon(state, titan, mount) for mount in figures.weapons),
        in_force=tuple(effect for name in LOCATIONS for effect in effects_at(titan, name)),
        forms=(),
    )


def _tap(titan: Titan, label: str, track: str, by: int) -> Button | None:
    """A button that moves a marker, unless it has nowhere to go."""
    value = titan.tracks[track] + by
    if not standing(titan) or titan.bounds[track].clamp(value) != value:
        return None
    name, _, part = track.partition(".")
    return _button(titan, label, change={name: {part: by} if part else by})


def _button(titan: Titan, label: str, **adjustment: Json) -> Button:
    return Button(label, {"type": "adjust", "unit": titan.id, **adjustment})


def _reactor(titan: Titan) -> Gauge:
    hole = titan.tracks["reactor"]
    return Gauge(
        label="Plasma reactor",
        reading=f"Hole {hole}, {heat(titan)}",
        pips=tuple(Pip(str(number), _HEAT_TONES[colour]) for number, colour in enumerate(titan.figures.reactor, 1)),
        at=hole - 1,
        worse=_tap(titan, "Heat the reactor", "reactor", 1),
        better=_tap(titan, "Cool the reactor", "reactor", -1),
    )


def _shields(titan: Titan) -> Gauge:
    saves, left = titan.figures.shields, titan.tracks["shields"]
    return Gauge(
        label="Void shields",
        reading=f"{left} left, save {shield_save(titan)}+" if left else "Collapsed",
        pips=(*(Pip(f"{save}+", "good") for save in saves), Pip("X", "danger")),
        at=len(saves) - left,
        worse=_tap(titan, "Lose a shield", "shields", -1),
        better=_tap(titan, "Raise a shield", "shields", 1),
    )


def _location(titan: Titan, name: str) -> Iterator[Gauge]:
    part, title = location(titan.figures, name), name.capitalize()
    lost, level = titan.tracks[f"{name}.damage"], titan.tracks[f"{name}.critical"]
    yield Gauge(
        label=f"{title} Structure",
        reading=f"{part.structure - lost} of {part.structure} left",
        pips=tuple(
            Pip(f"+{bonus}" if bonus else "", "danger" if hole == part.structure else "warning" if bonus else "plain")
            for hole, bonus in enumerate(part.modifiers)
        ),
        at=lost,
        worse=_tap(titan, f"Damage the {name}", f"{name}.damage", 1),
        better=_tap(titan, f"Take back damage to the {name}", f"{name}.damage", -1),
        group=title,
    )
    yield Gauge(
        label=f"{title} critical",
        reading=f"Level {level}" if level else "None",
        pips=(Pip(""), *(Pip(numeral, "danger") for numeral in _LEVELS[1:])),
        at=level,
        worse=_tap(titan, f"Critical Damage to the {name}", f"{name}.critical", 1),
        better=_tap(titan, f"Repair Critical Damage to the {name}", f"{name}.critical", -1),
        group=title,
    )


def _weapon(state: Battle, titan: Titan, mount: str) -> Switch:
    weapon, reading = titan.figures.weapons[mount], weapon_state(titan, mount)
    verb, becomes = ("Repair", "ready") if reading == "disabled" else ("Disable", "disabled")
    tones: dict[str, Tone] = {"ready": "good", "spent": "caution", "disabled": "danger"}
    return Switch(
        label=weapon_label(titan, mount),
        detail=weapon.profile + (f" · Repair {weapon.repair}+" if reading == "disabled" else ""),
        reading=reading.capitalize(),
        tone=tones[reading],
        button=_button(titan, verb, set={"weapons": {mount: becomes}}) if standing(titan) else None,
    )

"""A Titan as its command terminal shows it."""

from collections.abc import Iterator

from rules_core.battle.gauges import tap
from rules_core.forms import Bar, Button, Chip, Gauge, Pip, Switch, Terminal, Tone
from rules_core.titanicus.battle.attack.advanced_rules import fires_disabled
from rules_core.titanicus.battle.damage.structure import EFFECTS
from rules_core.titanicus.battle.kinds import part_form, unit_forms
from rules_core.titanicus.battle.movement import moves
from rules_core.titanicus.battle.reactor import overload
from rules_core.titanicus.battle.terminals import rule_chips, weapon_cards
from rules_core.titanicus.battle.turn.next_steps import has_finished
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.titan import (
    LOCATIONS,
    Titan,
    TitanState,
    compromised,
    disabled,
    effects_at,
    heat,
    location,
    shield_save,
    standing,
    weapon_state,
)
from rules_core.titanicus.battle.units.weapons import weapon_label
from rules_core.titanicus.figures import Heat

_HEAT_TONES: dict[Heat, Tone] = {"green": "good", "yellow": "caution", "orange": "warning", "red": "danger"}
_NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV"}


def terminal(state: TitanState, titan: Titan) -> Terminal:
    figures = titan.figures
    pace, turns = '{}"/{}"'.format(*moves.speed(state, titan)), "{}/{}".format(*moves.manoeuvre(titan))
    skills = f"BS {figures.ballistic_skill}+ · WS {figures.weapon_skill}+ · Cmd {figures.command}+"
    needed_now = {"movement": f"Speed {pace} · Turns {turns}", "damage-control": f"Clades {figures.clades}"}
    return Terminal(
        facts=(
            ("Scale", str(figures.scale)),
            ("Command", f"{figures.command}+"),
            ("BS", f"{figures.ballistic_skill}+"),
            ("WS", f"{figures.weapon_skill}+"),
            ("Speed", pace),
            ("Manoeuvre", turns),
            ("Clades", str(figures.clades)),
        ),
        gauges=(_reactor(state, titan), _shields(titan), *(each for at in LOCATIONS for each in _location(titan, at))),
        switches=tuple(_weapon(state, titan, mount) for mount in figures.weapons),
        forms=unit_forms(state, titan),
        subtitle=f"{figures.chassis} · {needed_now.get(moves.phase_for(state, titan), skills)}",
        chips=tuple(_chips(state, titan)),
        bars=_bars(titan),
        badge=rule_chips.badge(titan),
        acted=has_finished(state, titan),
    )


def _bars(titan: Titan) -> tuple[Bar, ...]:
    """Damage is that of the location nearest to its end. Each level of Critical Damage counts as a point."""

    def harm(name: str) -> tuple[int, int]:
        tracks = (f"{name}.damage", f"{name}.critical")
        return sum(titan.tracks[track] for track in tracks), sum(titan.bounds[track].high for track in tracks)

    worst = max(LOCATIONS, key=lambda name: harm(name)[0] / harm(name)[1])
    lost, level = titan.tracks[f"{worst}.damage"], titan.tracks[f"{worst}.critical"]
    damage = f"{worst.capitalize()}: {lost} lost" + (f", critical level {level}" if level else "")
    shields, hole = titan.tracks["shields"], titan.tracks["reactor"]
    return (
        Bar(f"Shields: {shields} left", shields, len(titan.figures.shields), "shields"),
        Bar(f"Reactor: {hole}, {_heat_word(titan)}", hole - 1, len(titan.figures.reactor) - 1, "heat"),
        Bar(damage if lost or level else "No damage", *harm(worst)),
    )


def _chips(state: TitanState, titan: Titan) -> Iterator[Chip]:
    if titan.loss:
        if standing(titan):
            yield Chip("Silenced", "it counts as destroyed, and any damage topples it.", "danger")
        return
    yield from rule_chips.standing_orders(state, titan)
    if compromised(titan):
        yield Chip("Structurally Compromised", "a Structure or Critical Damage track is at its end.", "danger")
    for name in LOCATIONS:
        yield from (Chip(EFFECTS[each][0], f"{EFFECTS[each][1]}.", "danger") for each in effects_at(titan, name))
    if threat := overload.threat(state, heat(titan)):
        yield Chip(f"Reactor in {heat(titan)}", f"{threat} in Damage Control.", _HEAT_TONES[heat(titan)])
    yield from rule_chips.special_rules(state, titan)


def _heat_word(titan: Titan) -> str:
    return heat(titan) if heat(titan) in overload.OVERLOAD_DIE else "safe"


def _tap(titan: Titan, label: str, track: str, by: int) -> Button | None:
    """A button that moves a marker, unless it has nowhere to go."""
    value = titan.tracks[track] + by
    if not standing(titan) or titan.bounds[track].clamp(value) != value:
        return None
    name, _, part = track.partition(".")
    button = tap(titan, label, change={name: {part: by} if part else by})
    return _with_rerolls(button) if titan.loss or part == "critical" else button


def _with_rerolls(button: Button) -> Button:
    """For a tap that may bring the Titan down: harm to a Silenced one, or Critical Damage that finds its track full."""
    return Button(button.label, button.sends | {"interactive": "brief"})


def _reactor(state: TitanState, titan: Titan) -> Gauge:
    hole = titan.tracks["reactor"]
    return Gauge(
        label="Plasma reactor",
        reading=f"{hole} of {len(titan.figures.reactor)}, {_heat_word(titan)}",
        short="Reactor",
        note=_heat_word(titan),
        pips=tuple(Pip(str(number), _HEAT_TONES[colour]) for number, colour in enumerate(titan.figures.reactor, 1)),
        at=hole - 1,
        worse=_tap(titan, "Heat the reactor", "reactor", 1),
        better=_tap(titan, "Cool the reactor", "reactor", -1),
        legend=tuple(_heat_bands(state, titan.figures.reactor)),
    )


def _heat_bands(state: TitanState, reactor: tuple[Heat, ...]) -> Iterator[str]:
    for colour in dict.fromkeys(reactor):
        if threat := overload.threat(state, colour):
            holes = [str(hole) for hole, found in enumerate(reactor, 1) if found == colour]
            yield f"{colour.capitalize()} ({', '.join(holes)}): {threat}"


def _shields(titan: Titan) -> Gauge:
    saves, left = titan.figures.shields, titan.tracks["shields"]
    return Gauge(
        label="Void shields",
        reading=f"{left} left, save {shield_save(titan)}+" if left else "Collapsed",
        short="Shields",
        note=f"save {shield_save(titan)}+" if left else "down",
        pips=(*(Pip(f"{save}+", "good") for save in saves), Pip("X", "danger")),
        at=len(saves) - left,
        worse=_tap(titan, "Lose a shield", "shields", -1),
        better=_tap(titan, "Raise a shield", "shields", 1),
    )


def _location(titan: Titan, name: str) -> Iterator[Gauge]:
    part, title = location(titan.figures, name), name.capitalize()
    lost, level = titan.tracks[f"{name}.damage"], titan.tracks[f"{name}.critical"]
    numerals = [_NUMERALS.get(step, str(step)) for step in range(1, len(part.criticals) + 1)]
    bands = f"{part.direct}/{part.devastating}/{part.critical}"
    yield Gauge(
        label=f"{title} Structure",
        reading=f"{part.structure - lost} of {part.structure} left, armour {bands}",
        short=title,
        note=bands.replace("/", "·"),
        pips=tuple(
            Pip(f"+{bonus}" if bonus else "", "danger" if hole == part.structure else "warning" if bonus else "plain")
            for hole, bonus in enumerate(part.modifiers)
        ),
        at=lost,
        worse=_tap(titan, f"Damage the {name}", f"{name}.damage", 1),
        better=_tap(titan, f"Take back damage to the {name}", f"{name}.damage", -1),
        group=title,
        legend=weapon_cards.armour_bands(part.direct, part.devastating, part.critical),
    )
    yield Gauge(
        label=f"{title} critical",
        reading=f"Level {level}" if level else "None",
        short="crit",
        boxed=True,
        pips=(Pip(""), *(Pip(numeral, "danger") for numeral in numerals)),
        at=level,
        worse=_tap(titan, f"Critical Damage to the {name}", f"{name}.critical", 1),
        better=_tap(titan, f"Repair Critical Damage to the {name}", f"{name}.critical", -1),
        group=title,
        legend=tuple(
            f"{numeral}: {', '.join(EFFECTS[effect][0] for effect in effects)}"
            for numeral, effects in zip(numerals, part.criticals, strict=True)
        ),
    )


def _weapon(state: TitanState, titan: Titan, mount: str) -> Switch:
    weapon, reading = titan.figures.weapons[mount], weapon_state(titan, mount)
    verb, becomes = ("Repair", "ready") if reading == "disabled" else ("Disable", "disabled")
    tones: dict[str, Tone] = {"ready": "good", "spent": "caution", "disabled": "danger"}
    used = activations.has_fired(state, titan, mount)
    out_of_action = {"disabled": ("Disabled", f"repair {weapon.repair}+"), "spent": ("Spent",)}
    button = tap(titan, verb, set={"weapons": {mount: becomes}})
    button = _with_rerolls(button) if titan.loss else button
    return Switch(
        label=weapon_label(titan, mount),
        detail=weapon.profile + (f" · Repair {weapon.repair}+" if reading == "disabled" else ""),
        reading=reading.capitalize(),
        tone=tones[reading],
        button=button if standing(titan) else None,
        form=part_form(state, titan, mount) if reading == "ready" or fires_disabled(state, titan, mount) else None,
        figures=weapon_cards.figures(weapon),
        legend=tuple(weapon_cards.legend(weapon)),
        boxes=tuple(_boxes(titan, mount)),
        short=weapon_cards.short_name(weapon),
        lines=out_of_action.get(reading) or weapon_cards.tile(weapon, weapon.dice),
        used=used,
    )


def _boxes(titan: Titan, mount: str) -> Iterator[tuple[str, bool]]:
    yield "Disabled", disabled(titan, mount)
    if shots := titan.bounds.get(f"{mount}.used"):
        yield from (("Fired", shot < titan.tracks[f"{mount}.used"]) for shot in range(shots.high))

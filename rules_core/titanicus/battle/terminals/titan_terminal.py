"""A Titan as its command terminal shows it."""

from collections.abc import Iterator

from rules_core.battle.boons import described
from rules_core.battle.gauges import tap
from rules_core.forms import Button, Gauge, Pip, Switch, Terminal, Tone
from rules_core.titanicus.battle.damage.structure import EFFECTS
from rules_core.titanicus.battle.kinds import KINDS, unit_forms
from rules_core.titanicus.battle.movement import moves
from rules_core.titanicus.battle.reactor import overload
from rules_core.titanicus.battle.terminals import weapon_cards
from rules_core.titanicus.battle.turn import orders, squadrons
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.order_marks import shut_down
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
from rules_core.titanicus.battle.weapon_traits.shocks import quaked
from rules_core.titanicus.figures import Heat

_HEAT_TONES: dict[Heat, Tone] = {"green": "good", "yellow": "caution", "orange": "warning", "red": "danger"}
_NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV"}


def terminal(state: TitanState, titan: Titan) -> Terminal:
    figures = titan.figures
    return Terminal(
        facts=(
            ("Scale", str(figures.scale)),
            ("Command", f"{figures.command}+"),
            ("BS", f"{figures.ballistic_skill}+"),
            ("WS", f"{figures.weapon_skill}+"),
            ("Speed", '{}"/{}"'.format(*moves.speed(state, titan))),
            ("Manoeuvre", "{}/{}".format(*moves.manoeuvre(titan))),
            ("Clades", str(figures.clades)),
        ),
        gauges=(_reactor(state, titan), _shields(titan), *(each for at in LOCATIONS for each in _location(titan, at))),
        switches=tuple(_weapon(state, titan, mount) for mount in figures.weapons),
        in_force=tuple(_in_force(state, titan)),
        forms=unit_forms(state, titan),
    )


def _in_force(state: TitanState, titan: Titan) -> Iterator[str]:
    if titan.loss:
        if standing(titan):
            yield "Silenced: it counts as destroyed, and any damage topples it."
        return
    to_act = activations.mates_to_act(state) or activations.waiting(state, titan.side)
    if activations.whose_turn(state) == titan.side and titan in to_act:
        yield "It is this side's turn, and this Titan has yet to act."
    yield from filter(None, (orders.described(state, titan), squadrons.described(state, titan)))
    if shut_down(titan):
        yield "Shut down: it cannot move or attack, and scores as destroyed unless it restarts."
    if compromised(titan):
        yield "Structurally Compromised."
    for name in LOCATIONS:
        yield from ("{}: {}.".format(*EFFECTS[effect]) for effect in effects_at(titan, name))
    if quaked(state, titan):
        yield f"Quake: half Speed until the Movement phase of round {titan.marks['quaked']} ends."
    if threat := overload.threat(state, heat(titan)):
        yield f"Reactor in {heat(titan)}: {threat} in Damage Control."
    yield from described(titan)
    listed_above = {boon.name for boon in titan.card.boons}
    yield from (f"{each.name}: {each.summary}" for each in titan.figures.abilities if each.name not in listed_above)


def _tap(titan: Titan, label: str, track: str, by: int) -> Button | None:
    """A button that moves a marker, unless it has nowhere to go."""
    value = titan.tracks[track] + by
    if not standing(titan) or titan.bounds[track].clamp(value) != value:
        return None
    name, _, part = track.partition(".")
    return tap(titan, label, change={name: {part: by} if part else by})


def _reactor(state: TitanState, titan: Titan) -> Gauge:
    hole = titan.tracks["reactor"]
    return Gauge(
        label="Plasma reactor",
        reading=f"Hole {hole}, {heat(titan)}",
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
    return Switch(
        label=weapon_label(titan, mount),
        detail=weapon.profile + (f" · Repair {weapon.repair}+" if reading == "disabled" else ""),
        reading=reading.capitalize(),
        tone=tones[reading],
        button=tap(titan, verb, set={"weapons": {mount: becomes}}) if standing(titan) else None,
        form=KINDS.part_form(state, titan, mount) if reading == "ready" else None,
        figures=weapon_cards.figures(weapon),
        legend=tuple(weapon_cards.legend(weapon)),
        boxes=tuple(_boxes(titan, mount)),
    )


def _boxes(titan: Titan, mount: str) -> Iterator[tuple[str, bool]]:
    yield "Disabled", disabled(titan, mount)
    if shots := titan.bounds.get(f"{mount}.used"):
        yield from (("Fired", shot < titan.tracks[f"{mount}.used"]) for shot in range(shots.high))

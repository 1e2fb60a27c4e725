"""Which weapons a page should suggest now: those that would fire with no refusal and no warning."""

from rules_core.names import name_key
from rules_core.titan_legions.battle import contact, units
from rules_core.titan_legions.battle.attack.readiness import (
    DRAINED,
    FIRED,
    FOUGHT,
    LAST_FIRED,
    MODE,
    PLASMA_HUNGRY,
    segment_of,
)
from rules_core.titan_legions.battle.emperors import guns, plasma
from rules_core.titan_legions.battle.units import State, Unit
from rules_core.titan_legions.figures import Shot


def is_due(state: State, unit: Unit, mount: str) -> bool:
    if unit.loss or not state.phase or segment_of(unit, unit.figures.weapons[mount]) != state.phase:
        return False
    foes = (foe for foe in state.survivors(state.opponent_of(units.commanded_by(unit))) if foe.id != unit.id)
    return bool(shots(unit, mount)) and _free(state, unit, mount) and any(foes) and not _held_back(state, unit)


def shots(unit: Unit, mount: str) -> list[Shot]:
    """The ways in which it can still fire this turn. An Annihilator fires each colour once."""
    weapon = unit.figures.weapons[mount]
    spent = FIRED + mount
    return [
        shot
        for shot in weapon.shots
        if (f"{spent} {name_key(shot.name)}" if weapon.special == "annihilator" else spent) not in unit.marks
        and (guns.known_dice(unit, weapon, shot) != 0 or not shot.dice)
        and unit.marks.get(MODE + weapon.name, shot.name) == shot.name
    ]


def _held_back(state: State, unit: Unit) -> bool:
    if unit.figures.plasma:
        unpowered = plasma.GENERATED in unit.marks and not plasma.power(unit, "fire_control")
    else:
        unpowered = units.SHUT_DOWN in unit.marks
    pinning = contact.pinned_by(state, unit)
    meets_charge = state.phase == "first-fire" and any(contact.met_this_turn(state, unit, foe) for foe in pinning)
    return unpowered or unit.marks.get(units.FROZEN) == str(state.round) or bool(pinning and not meets_charge)


def _free(state: State, unit: Unit, mount: str) -> bool:
    weapon = unit.figures.weapons[mount]
    bars = (
        units.weapon_state(unit, mount) != "ready",
        unit.tracks.get(f"{mount}.charge") == 0,
        FOUGHT + mount in unit.marks,
        unit.marks.get(LAST_FIRED + mount) == str(state.round - 1),
        DRAINED in unit.marks,
        weapon.special == "vortex" and state.phase != "first-fire",
        contact.kept_from_firing(state, unit, mount),
        weapon.special in PLASMA_HUNGRY and any(mark.startswith(FIRED) for mark in unit.marks),
        weapon.special == "hellstorm" and plasma.GENERATED in unit.marks and not plasma.power(unit, "hellstorm"),
        guns.out_of_mega_weapons(unit, mount),
    )
    return not any(bars)

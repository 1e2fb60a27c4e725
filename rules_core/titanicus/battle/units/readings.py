"""What the log tells of a unit, when an entry changes it."""

from rules_core.battle.changes import Reading, Readings, track_readings
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan, weapon_state
from rules_core.titanicus.battle.units.weapons import weapon_label

_TRACKS = ("reactor", *(f"{part}.{kind}" for part in LOCATIONS for kind in ("damage", "critical")))


def readings(state: TitanState, unit: Titan) -> Readings:
    tracks = track_readings(unit)
    if not is_titan(unit):
        return tracks | {"shaken": Reading("Shaken", bool(unit.tracks["shaken"]))}
    return {
        "shut down": Reading("shut down", bool(shut_down(unit))),
        "shields": Reading("shields", unit.tracks["shields"], at_zero="shields collapse"),
        **{track: tracks[track] for track in _TRACKS},
        **{
            f"weapon {mount}": Reading(weapon_label(unit, mount), weapon_state(unit, mount))
            for mount in unit.figures.weapons
        },
    }

"""What one unit's terminal can show of the others. A tap that changes none of this redraws no other terminal."""

from msgspec.structs import replace

from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan


def backdrop(state: TitanState) -> object:
    return replace(state, entries=0, units={unit_id: _from_outside(unit) for unit_id, unit in state.units.items()})


def _from_outside(unit: Titan) -> Titan:
    """An attacker's form tells only whether its target has shields, and whether each location is harmed."""
    if not is_titan(unit):
        return unit
    some = {track: min(unit.tracks[track], 1) for track in ("shields", *(f"{part}.damage" for part in LOCATIONS))}
    return replace(unit, tracks=unit.tracks | some | {"reactor": 0})

"""What one unit's terminal can show of the others. A tap that changes none of this redraws no other terminal."""

from msgspec.structs import replace

from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan

_UNSEEN = dict.fromkeys(("reactor", *(f"{part}.damage" for part in LOCATIONS)), 0)


def backdrop(state: TitanState) -> object:
    return replace(state, entries=0, units={unit_id: _from_outside(unit) for unit_id, unit in state.units.items()})


def _from_outside(unit: Titan) -> Titan:
    """An attacker's form tells whether its target has shields, but not how many, nor its heat or Structure."""
    if not is_titan(unit):
        return unit
    return replace(unit, tracks=unit.tracks | _UNSEEN | {"shields": min(unit.tracks["shields"], 1)})

"""Where a unit's target stood when it last attacked, which the form for its next attack starts from.

The range is kept in inches, since Long for one weapon may be Short for the next.
"""

from typing import NamedTuple

from rules_core.titanicus.battle.shot import CLOSE_INCHES, Shot
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, squadron_of

_MARK = "last attack"
_TEMPLATE_INCHES = 8  # About the length of the Flame template.


class Sighting(NamedTuple):
    target: str
    inches: int = 0  # The middle of the range band. 0 is unknown.
    arc: str = "front"
    cover: int = 0


def remember(scene: TitanScene, shot: Shot) -> None:
    short = shot.weapon.short or _TEMPLATE_INCHES
    bands = {"close": (0, CLOSE_INCHES), "short": (CLOSE_INCHES, short), "long": (short, shot.weapon.long or short)}
    before = _last(scene.unit(shot.attacker))
    inches = before.inches if before and before.target == shot.target else 0
    if (band := bands.get(shot.range)) and not band[0] < inches <= band[1]:
        inches = (band[0] + band[1] + 1) // 2
    scene.mark(shot.attacker, _MARK, f"{inches} {shot.arc or 'front'} {shot.covers[0]} {shot.target}")
    if shot.coordinated:
        activations.note(scene, shot.attacker, "coordinated")


def likely(state: TitanState, unit: Titan, targets: list[Titan]) -> Sighting:
    """Its target in this phase or its squadron's; else its last, one that shot at it, or the first enemy Titan."""
    ids = [target.id for target in targets]
    living = [target.id for target in targets if not target.loss]
    own = _last(unit)
    for member in (unit, *squadron_of(state, unit)):
        named = activations.declared_target(state, member)
        if (seen := _last(member)) and named and seen.target in ids:
            return seen
        if named in ids:
            return Sighting(named or "")
    if own and own.target in living:
        return own
    for enemy in living:
        if (seen := _last(state.pieces[enemy])) and seen.target == unit.id:
            return Sighting(enemy, seen.inches)
    return Sighting((living or ids)[0])


def out_of_reach(unit: Titan, target: str) -> bool:
    """Whether its last attack was on this target, from too far for a Melee weapon."""
    seen = _last(unit)
    return seen is not None and seen.target == target and seen.inches > CLOSE_INCHES


def _last(unit: Titan) -> Sighting | None:
    if _MARK not in unit.marks:
        return None
    inches, arc, cover, target = unit.marks[_MARK].split(" ", 3)
    return Sighting(target, int(inches), arc, int(cover))

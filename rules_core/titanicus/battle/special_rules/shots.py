"""Special rules as they bear on one shot. They are settled once, so each is asked and spent once."""

from dataclasses import replace

from rules_core.titanicus.battle.shot import Shot
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.units.titan import TitanScene

_GAINED = ("quake", "fusion")
_MANUAL = ("dice", "hit", "strength")
_OWN_FIGURES = ("dice", "hit", "hit penalty", "strength", "set strength", "heat", "armour")


def with_boons(scene: TitanScene, shot: Shot) -> Shot:
    """The shot with its facts, and with the modifiers of both units' boons and of the entry."""
    if shot.bonuses is not None:
        return shot
    manual = () if shot.wild else tuple((on, *found) for on in _MANUAL for found in scene.manual(on))
    if not scene.borne_on:
        return replace(shot, bonuses=manual)
    shot = replace(shot, declared=(*shot.declared, *facts.of_shot(scene.state, shot)))
    gained = {trait: 0 for trait in _GAINED if scene.amounts(shot.attacker, f"gains {trait}", shot.facts)}
    shot = replace(shot, traits={**shot.traits, **gained})
    bonuses = [(on, *found) for on in _OWN_FIGURES for found in scene.amounts(shot.attacker, on, shot.facts)]
    bonuses += [("hit", *found) for found in scene.amounts(shot.target, "hit against", shot.facts)]
    scene.remind(shot.attacker, "attack", shot.facts)
    scene.remind(shot.target, "attacked", shot.facts)
    return replace(shot, bonuses=(*bonuses, *manual))

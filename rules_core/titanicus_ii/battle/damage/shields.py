"""Void shields take hits one at a time, from any direction."""

from rules_core.dice import Dice, shown
from rules_core.names import counted
from rules_core.titanicus_ii.battle.rolls import Blow, damage_score, numbered
from rules_core.titanicus_ii.battle.units import SHIELDS, Scene, optional_rules, touching

SHIELD_ARMOUR = 8


def absorb(scene: Scene, dice: Dice, blow: Blow, target_id: str, hits: int) -> int:
    """How many of the hits are left for the Titan itself."""
    target = scene.unit(target_id)
    pooled = touching(scene.state, target, friends=True) if optional_rules(scene.state) else []
    batch = 0
    for holder in (target, *pooled):
        # No more dice than shields, so that every die of a batch is sure to meet one.
        while count := min(hits, scene.unit(holder.id).tracks[SHIELDS]):
            batch += 1
            _strain(scene, dice, blow, holder.id, numbered("shield", batch), count)
            hits -= count
    return hits


def _strain(scene: Scene, dice: Dice, blow: Blow, holder_id: str, name: str, count: int) -> None:
    armour = SHIELD_ARMOUR + sum(amount for amount, _ in scene.amounts(holder_id, "shield armour"))
    needs = next(face for face in range(2, 7) if damage_score(face, blow.strength, armour) > 0)
    text = f"{counted(count, 'hit')} on the void shields of {scene.unit(holder_id).name}, {needs}+ to drop one"
    roll = dice.pool(name, text, count=count, sort=lambda face: "drops" if face >= needs else "holds", side=blow.side)
    if blow.by:
        roll = scene.reroll(blow.by.id, "shield", roll, dice, facts=blow.facts, failed=lambda face: face < needs)
    dropped = -scene.move(holder_id, SHIELDS, -sum(face >= needs for face in roll))
    scene.say(f"{text} (Strength {blow.strength}, Armour {armour}), rolls {shown(roll)}: {dropped} down.")

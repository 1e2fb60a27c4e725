"""The roll that a Warp weapon makes in place of an Armour roll."""

from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import TitanScene

CRITICAL_ON = 4


def warp_die(dice: UnitDice, struck: str, side: str) -> int:
    return dice.die(dice.name("warp"), f"Warp effect on {struck}", sort=_effect, side=side)


def warp_effect(scene: TitanScene, dice: UnitDice, struck: str, side: str) -> int | None:
    """The Structure points lost, or None for Critical Damage."""
    roll = warp_die(dice, struck, side)
    scene.say(f"Warp effect on {struck}, rolls {roll}: {_effect(roll)}.")
    if roll >= CRITICAL_ON:
        return None
    return 1 if roll == 1 else dice.die(dice.name("warp-damage"), "Warp: Structure lost", sides=3, side=side)


def _effect(face: int) -> str:
    return "1 Structure" if face == 1 else "D3 Structure" if face < CRITICAL_ON else "Critical Damage"

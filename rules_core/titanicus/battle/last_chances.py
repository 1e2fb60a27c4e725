"""Special rules by which a Titan may escape its Catastrophic Damage roll.

Odds count a Titan as destroyed once its roll is asked for, so in their plays a chance that fails leads on to that roll.
"""

from rules_core.dice import rolled, succeeds_on
from rules_core.titanicus.battle.command_checks import passes_command
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import Titan, TitanScene

SPARED = "ignored"
_TRIED = "staked its life"  # On a Titan: it has had its one chance of the battle.


def in_place_of_the_roll(scene: TitanScene, dice: UnitDice, titan: Titan) -> str | None:
    """The name of a result on the table, or `SPARED`. None if the table is rolled on as usual."""
    for faces, reason in _first_time(scene, titan, scene.amounts(titan.id, "stake catastrophe")):

        def result(face: int, lowest: int = 10 - faces) -> str:
            return SPARED if lowest <= face < 10 else "Catastrophic Meltdown"

        text = f"{titan.name}, {reason}: D10, to ignore the Catastrophic Damage on {10 - faces} to 9"
        roll = dice.die(dice.name("roll"), text, sides=10, sort=result, side=titan.side)
        scene.say(f"{text}{rolled(roll, result(roll))}.")
        return None if dice.imagined and result(roll) != SPARED else result(roll)
    for sides, reason in scene.amounts(titan.id, "last lurch")[:1]:
        if not dice.imagined and passes_command(scene, dice, titan):  # It is lost either way.
            scene.say(f'{reason}: {titan.name} moves D{sides}" as its player likes, and its magazines detonate.')
            return "Magazine Detonation"
    return None


def may_outroll(scene: TitanScene, titan: Titan) -> bool:
    return _TRIED not in scene.unit(titan.id).marks and bool(scene.amounts(titan.id, "outroll catastrophe"))


def outrolls(scene: TitanScene, dice: UnitDice, titan: Titan, score: int) -> bool:
    """Whether a die that equals or beats this score on the table cancels it."""
    for sides, reason in _first_time(scene, titan, scene.amounts(titan.id, "outroll catastrophe")):
        if score > sides:
            scene.say(f"{reason}: no D{sides} can match {score}.")
            return False
        text, result = f"{titan.name}, {reason}: {score}+ on a D{sides}", succeeds_on(score, SPARED, "it stands")
        roll = dice.die(dice.name("roll"), text, sides=max(2, sides), sort=result, side=titan.side)
        scene.say(f"{text}{rolled(roll, result(roll))}.")
        return roll >= score
    return False


def _first_time(scene: TitanScene, titan: Titan, rules: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if not rules or _TRIED in scene.unit(titan.id).marks:
        return []
    scene.mark(titan.id, _TRIED, "yes")
    return rules[:1]

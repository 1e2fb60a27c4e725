"""What a hot reactor does when its Titan is activated in the Damage Control phase."""

from dataclasses import replace

from rules_core.dice import rolled
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage.armour import strike
from rules_core.titanicus.battle.hits import internal_hit
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.reactor.plasma import OVERLOAD_STRENGTH
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced, collapse_shields, heat

OVERLOAD_DIE = {"orange": 6, "red": 10}
STRENGTH = 9
HOUSING, FAILURE, LEAK, MELTDOWN = "Reactor Housing Damaged", "Power Failure", "Plasma Leak", "Reactor Meltdown"
_TABLE = ((9, MELTDOWN), (6, LEAK), (3, FAILURE))  # By lowest score. Anything less damages the housing.


def result_at(score: int) -> str:
    return next((name for lowest, name in _TABLE if score >= lowest), HOUSING)


def threat(state: TitanState, colour: str) -> str | None:
    """What a reactor of this colour faces, in a few words."""
    if colour not in OVERLOAD_DIE:
        return None
    if advanced(state):
        return f"a D{OVERLOAD_DIE[colour]} on the Reactor Overload table"
    return f"a Strength {OVERLOAD_STRENGTH[colour]} hit to the Body"


def check_overload(scene: TitanScene, dice: UnitDice, unit_id: str) -> Interruptions:
    colour = heat(scene.unit(unit_id))
    if colour not in OVERLOAD_DIE or scene.cancels(unit_id, "overload"):
        return
    scene.remind(unit_id, "overload")
    if advanced(scene.state):
        spared = colour == "red" and scene.cancels(unit_id, "red overload")
        yield from roll_on_the_table(scene, dice, scene.unit(unit_id), OVERLOAD_DIE["orange" if spared else colour])
    else:
        overload = internal_hit(OVERLOAD_STRENGTH[colour], f"Reactor overload ({colour})", "overload")
        yield from strike(scene, dice, unit_id, overload)


def roll_on_the_table(scene: TitanScene, dice: UnitDice, titan: Titan, sides: int) -> Interruptions:
    bonuses = modifiers.special(scene, titan, "overload")

    def row(face: int) -> str:
        name = result_at(face + modifiers.total(bonuses))
        return LEAK if name == FAILURE and not titan.tracks["shields"] else name

    text = f"{titan.name}: Reactor Overload in {heat(titan)} ({modifiers.explained(f'D{sides}', bonuses)})"
    roll = dice.die(dice.name("overload"), text, sides=sides, sort=row, side=titan.side)
    (roll,) = scene.reroll(titan.id, "overload", (roll,), dice)
    result = row(roll)
    scene.say(f"{text}{rolled(roll, result)}.")
    hit = internal_hit(STRENGTH, result, "armour")
    if result == HOUSING:
        yield from strike(scene, dice, titan.id, hit)
    elif result == FAILURE:
        collapse_shields(scene, titan.id)
    elif result == LEAK:
        count = dice.die(dice.name("hits"), f"{LEAK}: D3 hits on {titan.name}", sides=3, side=titan.side)
        yield from strike(scene, dice, titan.id, replace(hit, count=count))
    else:
        yield PendingCatastrophe(titan.id, None, dice, overloaded=True)

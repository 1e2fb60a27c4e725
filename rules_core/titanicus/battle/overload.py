"""What a hot reactor does when its Titan is activated in the Damage Control phase."""

from dataclasses import replace

from rules_core.titanicus.battle import catastrophe, modifiers
from rules_core.titanicus.battle.armour import strike
from rules_core.titanicus.battle.damage import collapse_shields
from rules_core.titanicus.battle.reactor import OVERLOAD_STRENGTH
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.terms import Dooms, internal_hit
from rules_core.titanicus.battle.titan import Battle, Table, Titan, advanced, heat

OVERLOAD_DIE = {"orange": 6, "red": 10}
STRENGTH = 9
HOUSING, FAILURE, LEAK, MELTDOWN = "Reactor Housing Damaged", "Power Failure", "Plasma Leak", "Reactor Meltdown"
_TABLE = ((9, MELTDOWN), (6, LEAK), (3, FAILURE))  # By lowest score. Anything less damages the housing.


def threat(state: Battle, colour: str) -> str | None:
    """What a reactor of this colour faces, in a few words."""
    if colour not in OVERLOAD_DIE:
        return None
    if advanced(state):
        return f"a D{OVERLOAD_DIE[colour]} on the Reactor Overload table"
    return f"a Strength {OVERLOAD_STRENGTH[colour]} hit to the Body"


def check_overload(scene: Table, dice: Rolls, unit_id: str) -> Dooms:
    colour = heat(scene.unit(unit_id))
    if colour not in OVERLOAD_DIE or scene.cancels(unit_id, "overload"):
        return
    scene.remind(unit_id, "overload")
    if advanced(scene.state):
        yield from _roll_on_the_table(scene, dice, scene.unit(unit_id))
    else:
        overload = internal_hit(OVERLOAD_STRENGTH[colour], f"Reactor overload ({colour})", "overload")
        yield from strike(scene, dice, unit_id, overload)


def _roll_on_the_table(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    spared = heat(titan) == "red" and scene.cancels(titan.id, "red overload")
    sides = OVERLOAD_DIE["orange" if spared else heat(titan)]
    bonuses = modifiers.special(scene, titan, "overload")

    def row(face: int) -> str:
        name = next((name for lowest, name in _TABLE if face + modifiers.total(bonuses) >= lowest), HOUSING)
        return LEAK if name == FAILURE and not titan.tracks["shields"] else name

    text = f"{titan.name}: Reactor Overload in {heat(titan)} ({modifiers.explained(f'D{sides}', bonuses)})"
    roll = dice.die(dice.name("overload"), text, sides=sides, sort=row, side=titan.side)
    (roll,) = scene.reroll(titan.id, "overload", (roll,), dice)
    result = row(roll)
    scene.say(f"{text}, rolls {roll}: {result}.")
    hit = internal_hit(STRENGTH, result, "armour")
    if result == HOUSING:
        yield from strike(scene, dice, titan.id, hit)
    elif result == FAILURE:
        collapse_shields(scene, titan.id)
    elif result == LEAK:
        count = dice.die(dice.name("hits"), f"{LEAK}: D3 hits on {titan.name}", sides=3, side=titan.side)
        yield from strike(scene, dice, titan.id, replace(hit, count=count))
    else:
        yield from catastrophe.melt_down(scene, dice, titan)

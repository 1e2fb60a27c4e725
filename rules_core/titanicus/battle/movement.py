"""Moving, turning and colliding."""

from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import reactor, turns
from rules_core.titanicus.battle.actions import Collision, Move
from rules_core.titanicus.battle.catastrophe import collision_with, roll_hits
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.shocks import quaked
from rules_core.titanicus.battle.terms import Dooms, Hits
from rules_core.titanicus.battle.titan import Battle, Table, Titan, check_running, check_standing, rule, suffers

BOOSTS = {"power-to-locomotors": "Power to Locomotors", "power-to-stabilisers": "Power to Stabilisers"}


def speed(state: Battle, titan: Titan) -> tuple[int, int]:
    """Normal and boosted."""
    normal, boosted = _on_its_legs(titan, titan.figures.speed)
    return (normal // 2, boosted // 2) if quaked(state, titan) else (normal, boosted)


def manoeuvre(titan: Titan) -> tuple[int, int]:
    return _on_its_legs(titan, titan.figures.manoeuvre)


def _on_its_legs(titan: Titan, values: tuple[int, int]) -> tuple[int, int]:
    if suffers(titan, "immobilised"):
        return 0, 0
    return (values[0] // 2, values[1] // 2) if suffers(titan, "locomotors-seized") else values


def move(scene: Table, entry: Move) -> Dooms:
    titan = scene.unit(entry.unit)
    boosts = [label for name, label in BOOSTS.items() if name in entry.options]
    scene.summary = f"{titan.name} moves" + (f", with {listed(boosts, 'and')}." if boosts else ".")
    check_running(scene, titan, "move")
    inches = speed(scene.state, titan)["power-to-locomotors" in entry.options]
    pivots = manoeuvre(titan)["power-to-stabilisers" in entry.options]
    cost = entry.ahead + 2 * entry.aside
    if suffers(titan, "immobilised"):
        message = f"{titan.name} is Immobilised, so it cannot move or turn."
        scene.forbid("immobilised", message, source=rule("Critical Damage"))
    elif cost > inches:
        message = f'That move costs {cost:g}", as inches outside the front arc count double; Speed is {inches}".'
        scene.forbid("too_far", message, source=rule("Moving"))
    elif entry.turns > pivots:
        scene.forbid("too_many_turns", f"{titan.name} can make {counted(pivots, 'turn')}.", source=rule("Turning"))
    turns.note_once(scene, titan.id, "moved", "movement", "moved")
    scene.remind(titan.id, "move")
    allowance = f'{inches}" and {counted(pivots, "turn")}'
    used = f'uses {cost:g}" and {counted(entry.turns, "turn")} of its' if cost or entry.turns else "has"
    scene.say(f"{titan.name} {used} {allowance}.")
    for boost in boosts:
        yield from reactor.push(scene, Rolls(scene.dice, titan.id), titan.id, boost)


def collide(scene: Table, entry: Collision) -> Dooms:
    titan, other = scene.unit(entry.unit), scene.unit(entry.other) if entry.other else None
    if other and other.id == titan.id:
        raise Refusal("own_target", f"{titan.name} cannot collide with itself. Name another unit, or none for terrain.")
    scene.summary = f"{titan.name} collides with {other.name if other else 'Blocking terrain'}."
    check_standing(scene, titan)
    dice = Rolls(scene.dice, titan.id)
    if other is None:
        yield from roll_hits(scene, dice, titan.id, Hits(count=1, strength=None, cause="Blocking terrain", bypass=True))
        return
    check_standing(scene, other)
    yield from roll_hits(scene, dice, titan.id, collision_with(other))
    yield from roll_hits(scene, dice.of(other.id), other.id, collision_with(titan))

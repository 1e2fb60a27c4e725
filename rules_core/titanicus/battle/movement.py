"""Moving, turning and colliding."""

from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import banners, modifiers, reactor, terrain, turns
from rules_core.titanicus.battle.actions import Collision, Move
from rules_core.titanicus.battle.catastrophe import collision_with, roll_hits
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.terms import Dooms
from rules_core.titanicus.battle.titan import (
    CHARGE,
    FIRST_FIRE,
    FULL_STRIDE,
    SPLIT_FIRE,
    Battle,
    Table,
    Titan,
    advanced_rule,
    check_running,
    check_standing,
    is_titan,
    order_of,
    rule,
    suffers,
)
from rules_core.titanicus.battle.traits.shocks import quaked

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
    unit, dice = scene.unit(entry.unit), Rolls(scene.dice, entry.unit)
    boosts = [label for name, label in BOOSTS.items() if name in entry.options]
    scene.summary = f"{unit.name} moves" + (f", with {listed(boosts, 'and')}." if boosts else ".")
    check_running(scene, unit, "move")
    striding = order_of(unit) == FULL_STRIDE and scene.state.phase == "combat"
    _check_order(scene, unit, entry, striding=striding)
    _check_allowance(scene, unit, entry)
    turns.note_once(scene, unit.id, "moved", "combat" if striding else "movement", "moved")
    scene.remind(unit.id, "move")
    for boost in boosts:
        if not (yield from reactor.push(scene, dice, unit.id, boost)):
            scene.summary = f"The machine spirit of {unit.name} ends its move."
            return
    if order_of(unit) == CHARGE and entry.ahead:
        turns.note(scene, unit.id, "charged", f"{entry.ahead:g}")
    if entry.out_of_formation and not is_titan(unit):
        banners.shake(scene, unit.id)
    if entry.dangerous:
        yield from terrain.cross_dangerous(scene, dice, unit.id, entry.dangerous)


def _check_order(scene: Table, unit: Titan, entry: Move, *, striding: bool) -> None:
    order, turning = order_of(unit), bool(entry.turns or "power-to-stabilisers" in entry.options)
    if order == FIRST_FIRE:
        section, limit = "First Fire", "move or turn"
    elif order == SPLIT_FIRE and turning and is_titan(unit):
        section, limit = "Split Fire", "turn"
    elif order == CHARGE and entry.aside and is_titan(unit):
        section, limit = "Charge", "leave its front arc"
    elif striding and (turning or entry.aside) and is_titan(unit):
        section, limit = "Full Stride", "turn or leave its front arc in the Combat phase"
    else:
        if order == CHARGE and turning:
            scene.say("Under Charge orders, it makes any turns before it starts to move.")
        return
    message = f"{unit.name} cannot {limit} under {section} orders."
    scene.forbid("against_orders", message, source=advanced_rule(section))


def _check_allowance(scene: Table, unit: Titan, entry: Move) -> None:
    unlogged = max(0, entry.difficult - entry.ahead - entry.aside)  # Difficult inches given with no direction.
    slowed = entry.difficult + unlogged
    if banner := banners.as_banner(unit):  # Knights face every way, and turn freely.
        inches, pivots = banners.speed(banner, quaked=quaked(scene.state, unit)), None
        cost = entry.ahead + entry.aside + slowed
    else:
        boosted = "power-to-locomotors" in entry.options
        extra = modifiers.special(scene, unit, "pace", ("boosted",) * boosted)
        inches = speed(scene.state, unit)[boosted] + modifiers.total(extra)
        pivots = manoeuvre(unit)["power-to-stabilisers" in entry.options]
        cost = entry.ahead + 2 * entry.aside + slowed
    if suffers(unit, "immobilised"):
        message = f"{unit.name} is Immobilised, so it cannot move or turn."
        scene.forbid("immobilised", message, source=rule("Critical Damage"))
    elif cost > inches:
        double = "in Difficult terrain" if banner else "outside the front arc or in Difficult terrain"
        message = f'That move costs {cost:g}", as inches {double} count double; Speed is {inches}".'
        scene.forbid("too_far", message, source=rule("Moving"))
    elif pivots is not None and entry.turns > pivots:
        scene.forbid("too_many_turns", f"{unit.name} can make {counted(pivots, 'turn')}.", source=rule("Turning"))
    allowance = f'{inches}"' + ("" if pivots is None else f" and {counted(pivots, 'turn')}")
    used = f'uses {cost:g}" and {counted(entry.turns, "turn")} of its' if cost or entry.turns else "has"
    scene.say(f"{unit.name} {used} {allowance}.")


def collide(scene: Table, entry: Collision) -> Dooms:
    titan, other = scene.unit(entry.unit), scene.unit(entry.other) if entry.other else None
    if other and other.id == titan.id:
        raise Refusal("own_target", f"{titan.name} cannot collide with itself. Name another unit, or none for terrain.")
    scene.summary = f"{titan.name} collides with {other.name if other else 'Blocking terrain'}."
    check_standing(scene, titan)
    dice = Rolls(scene.dice, titan.id)
    if other is None:
        yield from terrain.hit_blocking(scene, dice, titan.id)
        return
    check_standing(scene, other)
    yield from roll_hits(scene, dice, titan.id, collision_with(other))
    yield from roll_hits(scene, dice.of(other.id), other.id, collision_with(titan))

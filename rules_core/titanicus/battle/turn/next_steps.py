"""What a unit would do now. It decides what a page offers first, and forbids nothing."""

from rules_core.battle.boon_questions import AT
from rules_core.boons import Boon
from rules_core.documents import Json
from rules_core.titanicus.battle.attack import last_attack
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.units import activations, banners, extra_actions
from rules_core.titanicus.battle.units.order_marks import CHARGE, FIRST_FIRE, FULL_STRIDE, order_of, running, shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanState, advanced, standing, suffers, weapon_state
from rules_core.titanicus.battle.units.weapons import SMASH, has_trait, smash_targets, weapon_facts, weapon_named

DONE = "activate"


def step_of(entry: Json) -> str:
    """The entry as `next_steps` names it: its type, and its weapon if it has one."""
    return f"{entry['type']} {entry.get('weapon', '')}".rstrip()


def next_steps(state: TitanState, unit: Titan) -> list[str]:
    """The likeliest first. Empty once the unit has had its turn."""
    if state.ended or unit.loss:
        return []
    if boon := extra_actions.owed(state, unit):
        return [*_granted(state, unit, boon), "waive"]
    if state.phase is None:  # Its players only track it.
        return _before_moving(state, unit)
    if activations.under_way(state, unit):
        attacks = _attacks(state, unit)
        return [*attacks, DONE] if attacks else []
    if state.phase == "end" or not activations.is_waiting(state, unit):
        return []
    if state.phase == "strategy":
        return [*_before_moving(state, unit), DONE]
    if state.phase == "damage-control":
        return ["repair"]
    if order_of(unit) != FULL_STRIDE and (state.phase == "combat" or order_of(unit) == FIRST_FIRE):
        return [*_attacks(state, unit), DONE]
    return [DONE] if suffers(unit, "immobilised") else ["move", DONE]


def _granted(state: TitanState, unit: Titan, boon: Boon) -> list[str]:
    """A Smash is offered only where the card asks for a Melee attack, or for that very one."""
    if boon.on == extra_actions.MOVE:
        return ["move"]
    known = {*facts.of_unit(state, unit), *(AT + enemy.id for enemy in banners.enemies_in_play(state, unit))}
    mounts = _ready(unit) + [SMASH] * bool({"melee weapon", f"weapon {SMASH}"} & set(boon.when))
    mounts.sort(key=lambda mount: activations.noted(state, unit, f"{boon.on} {mount}") is not None)
    return [f"attack {mount}" for mount in mounts if boon.holds({*known, *weapon_facts(*weapon_named(unit, mount))})]


def _before_moving(state: TitanState, unit: Titan) -> list[str]:
    if shut_down(unit):
        return ["restart"]
    if banners.shaken(unit):
        return ["rally"]
    return ["order"] if advanced(state) and not (order_of(unit) or activations.barred_from_orders(unit)) else []


def _attacks(state: TitanState, unit: Titan) -> list[str]:
    order, mounts = order_of(unit), _unfired(state, unit)
    if not running(unit) or order == FULL_STRIDE or not _has_target(state, unit):
        return []
    if state.phase == "movement":
        if order not in (FIRST_FIRE, CHARGE) or activations.noted(state, unit, "attacked") is not None:
            return []
        if order == CHARGE:
            melee = [mount for mount in mounts if has_trait(unit.figures.weapons[mount], "melee")]
            mounts = melee + [SMASH] * bool(smash_targets(state, unit))
    elif state.phase != "combat":
        return []
    elif (bound := activations.bound_target(state, unit)) and last_attack.out_of_reach(unit, bound):
        mounts = [mount for mount in mounts if not has_trait(unit.figures.weapons[mount], "melee")]
    return [f"attack {mount}" for mount in mounts]


def _has_target(state: TitanState, unit: Titan) -> bool:
    """Once the one target that it named has fallen, its other weapons have none."""
    if bound := activations.bound_target(state, unit):
        return standing(state.pieces[bound])
    return bool(banners.enemies_in_play(state, unit))


def _unfired(state: TitanState, unit: Titan) -> list[str]:
    return [mount for mount in _ready(unit) if not activations.has_fired(state, unit, mount)]


def _ready(unit: Titan) -> list[str]:
    """Melee weapons come last, since they are seldom in reach."""
    weapons, banner = unit.figures.weapons, banners.as_banner(unit)

    def able(mount: str) -> bool:
        if banner:
            return bool(banners.guns(banner, mount))
        drains = has_trait(weapons[mount], "draining")
        return weapon_state(unit, mount) == "ready" and (not drains or plasma.can_push(unit))

    return sorted(filter(able, weapons), key=lambda mount: has_trait(weapons[mount], "melee"))


def has_finished(state: TitanState, unit: Titan) -> bool:
    """Whether it has had its turn in this phase, with nothing left to do in it."""
    return activations.had_its_turn(state, unit) and not next_steps(state, unit)

"""Whose turn it is, and who has acted. A log may have gaps, so these rules only ever warn.

Each mark starts with the moment at which it was made, so it lapses by itself when the phase changes.
"""

from rules_core.battle.boons import cancelling, reaching
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.units import order_marks
from rules_core.titanicus.battle.units.checks import advanced_rule
from rules_core.titanicus.battle.units.titan import (
    LOCATIONS,
    Titan,
    TitanScene,
    TitanState,
    advanced,
    at_end,
    disabled,
    is_titan,
    squadron_of,
    too_hot_to_restart,
)
from rules_core.titanicus.battle.units.weapons import has_trait


def first_player(state: TitanState) -> str | None:
    number, _, side = state.marks.get("first-player", "").partition(" ")
    return side if number == str(state.round) else None


def make_first_player(scene: TitanScene, side: str) -> None:
    scene.mark(None, "first-player", f"{scene.state.round} {side}")


def has_acted(state: TitanState, titan: Titan) -> bool:
    return noted(state, titan, "activated") is not None


def anyone_acted(state: TitanState) -> bool:
    return noted(state, None, "active") is not None


def noted(state: TitanState, unit: Titan | None, what: str) -> str | None:
    """What `note` recorded in this phase, of a unit or of the battle."""
    made, _, value = (unit or state).marks.get(what, "").partition(" ")
    return value if made == str(PHASES.now(state)) else None


def orders_ended(state: TitanState, unit: Titan) -> bool:
    """Whether a failed check of its side's keeps it from orders."""
    failed = noted(state, None, f"failed {unit.side}") is not None
    return failed and not cancelling(unit, "orders ended")


def may_order_late(state: TitanState, unit: Titan) -> bool:
    """Whether its side has failed an order, and a boon such as a Command Bastion's could still allow it one."""
    failed = noted(state, None, f"failed {unit.side}") == ""  # A card that ends the orders is named there.
    return (
        failed
        and orders_ended(state, unit)
        and any(boon.cancels for _, boon in reaching(state, unit, "late order", tuple))
    )


def barred_from_orders(unit: Titan) -> str | None:
    """The name of the rule by which it can take no order."""
    bar = cancelling(unit, "orders")
    return bar.name if bar and not cancelling(unit, "orders barred") else None


def has_moved(state: TitanState, unit: Titan) -> bool:
    """Whether the log has its move in this round's Movement phase, or in a round with no phases."""
    return unit.marks.get("moved") == str(PHASES.moment(state.round, state.phase and "movement"))


def busy_repairing(state: TitanState, unit: Titan) -> bool:
    """Whether it was activated in the Movement phase under Emergency Repairs, which costs it the Combat phase."""
    return order_marks.order_of(unit) == order_marks.EMERGENCY_REPAIRS and unit.marks.get(
        "moved-while-repairing"
    ) == str(state.round)


def declared_target(state: TitanState, titan: Titan) -> str | None:
    target = noted(state, titan, "target")
    return target if target in state.pieces else None  # An asset's card may have been struck out since.


def bound_target(state: TitanState, unit: Titan) -> str | None:
    """The one target that all its weapons must take in this phase, once it has named it."""
    free = state.phase is None or order_marks.order_of(unit) == order_marks.SPLIT_FIRE
    return None if free else declared_target(state, unit)


def has_fired(state: TitanState, unit: Titan, mount: str) -> bool:
    """Weapons that hit by themselves are noted with their target."""
    marks = (mark for mark in unit.marks if mark == f"fired {mount}" or mark.startswith(f"fired {mount} at "))
    return state.phase is not None and any(noted(state, unit, mark) is not None for mark in marks)


def has_passed(state: TitanState, side: str) -> bool:
    return noted(state, None, f"passed {side}") is not None


def had_its_turn(state: TitanState, unit: Titan) -> bool:
    return state.phase is not None and (has_acted(state, unit) or noted(state, unit, "skipped") is not None)


def last_to_act(state: TitanState) -> Titan | None:
    return state.units.get(noted(state, None, "active") or "")


def under_way(state: TitanState, unit: Titan) -> bool:
    """Whether it was the last to act, and has not said that it is done."""
    stopped = noted(state, unit, "held") is not None or has_passed(state, unit.side)
    return noted(state, None, "active") == unit.id and not stopped


def wiped_out(state: TitanState, side: str) -> bool:
    """A side that was logged with no units, since its player keeps no list here, never is."""
    return any(unit.side == side for unit in state.units.values()) and not state.survivors(side)


def waiting(state: TitanState, side: str) -> list[Titan]:
    return [unit for unit in state.units.values() if unit.side == side and is_waiting(state, unit)]


def is_waiting(state: TitanState, unit: Titan) -> bool:
    """Whether it has yet to activate in this phase, and has something to do in it."""
    return not (unit.loss or had_its_turn(state, unit)) and _can_act(state, unit)


def kept_off_the_table(unit: Titan) -> str | None:
    """The name of the rule by which it has yet to arrive."""
    return boon.name if (boon := cancelling(unit, "on the table")) else None


def _can_act(state: TitanState, unit: Titan) -> bool:
    if state.is_stand_in(unit) or kept_off_the_table(unit):
        return False
    if state.phase == "damage-control":  # Nobody can pass in it.
        return is_titan(unit) and needs_repair(unit)
    if order_marks.shut_down(unit):
        return state.phase == "strategy" and not too_hot_to_restart(unit)
    if state.phase == "strategy":
        failed = orders_ended(state, unit) and not may_order_late(state, unit)
        stopped = has_passed(state, unit.side) or failed or order_marks.order_of(unit)
        return bool(unit.tracks.get("shaken")) or (advanced(state) and not stopped and not barred_from_orders(unit))
    return not has_passed(state, unit.side) and not (state.phase == "combat" and busy_repairing(state, unit))


def needs_repair(titan: Titan) -> bool:
    """A VSG Burnout is Critical Damage, so lost shields always count."""
    mendable = (mount for mount, weapon in titan.figures.weapons.items() if not has_trait(weapon, "specialised"))
    return (
        titan.tracks["reactor"] > 1
        or not at_end(titan, "shields")
        or any(titan.tracks[f"{part}.critical"] for part in LOCATIONS)
        or any(disabled(titan, mount) for mount in mendable)
    )


def mates_to_act(state: TitanState) -> list[Titan]:
    """The rest of the squadron whose activation is under way."""
    last = last_to_act(state)
    return [mate for mate in squadron_of(state, last) if is_waiting(state, mate)] if last else []


def called_up(state: TitanState) -> Titan | None:
    """The unit that a stratagem activates next, out of turn."""
    unit = state.units.get(noted(state, None, "next") or "")
    return unit if unit and is_waiting(state, unit) else None


def whose_turn(state: TitanState) -> str | None:
    """None where the log does not say who went first, or nobody is left."""
    due, mates = _next_side(state), mates_to_act(state)
    return mates[0].side if due and mates else due


def side_that_acted(state: TitanState) -> str | None:
    last = last_to_act(state)
    return last.side if last else noted(state, None, "turn spent")


def spend_turn(scene: TitanScene, side: str) -> None:
    """For something that a side does in place of activating a unit."""
    note(scene, None, "active")
    note(scene, None, "turn spent", side)


def _next_side(state: TitanState) -> str | None:
    if unit := called_up(state):
        return unit.side
    first, last = first_player(state), side_that_acted(state)
    if first is None or state.phase in (None, "end") or (state.phase == "strategy" and not advanced(state)):
        return None
    due = state.opponent_of(last) if last else first
    return next((side for side in (due, state.opponent_of(due)) if waiting(state, side)), None)


def activate(scene: TitanScene, unit_id: str, phase: str | None = None, *, again: bool = False) -> None:
    """Notes that a Titan acts, in the `phase` that its action belongs to. It may already be the active one.

    An action that comes late, or `again`, does not move the turn on.
    """
    state, titan = scene.state, scene.unit(unit_id)
    if state.played and (rule := kept_off_the_table(titan)):
        scene.warn(f"{titan.name} is not yet on the table, under {rule}.")
    if phase and state.phase not in (None, phase):
        own, reached = PHASES.labels[phase], PHASES.labels[state.phase or phase]
        scene.warn(f"That belongs in the {own} phase, but the log is in {reached}.")
    if (phase or state.phase) == "combat" and busy_repairing(state, titan):
        message = f"{titan.name} was activated in the Movement phase under Emergency Repairs, so it sits out Combat."
        scene.forbid("emergency_repairs", message, source=advanced_rule("Emergency Repairs"))
    if (phase or state.phase) == "movement" and order_marks.order_of(titan) == order_marks.EMERGENCY_REPAIRS:
        scene.mark(unit_id, "moved-while-repairing", str(state.round))
    late = phase is not None and PHASES.moment(state.round, phase) < PHASES.now(state)
    if late or noted(state, None, "active") == unit_id:
        return
    if has_acted(state, titan) and state.phase:
        scene.warn(f"{titan.name} has already been activated in this phase.")
    elif last_to_act(state) not in squadron_of(state, titan) and (
        state.phase != "damage-control" or _can_act(state, titan)
    ):
        if state.phase and any(has_acted(state, mate) for mate in squadron_of(state, titan)):
            scene.warn(f"The squadron of {titan.name} has had its activation in this phase.")
        elif (due := _next_side(state)) not in (None, titan.side):
            scene.warn(f"It is the turn of {state.side(due or titan.side).name}.")
    if not again:
        take_turn(scene, unit_id)


def take_turn(scene: TitanScene, unit_id: str) -> None:
    note(scene, unit_id, "activated")
    note(scene, None, "active", unit_id)


def note_once(scene: TitanScene, unit_id: str, what: str, phase: str | None, repeated: str) -> None:
    """Activates a unit for something that it may do once a phase. `repeated` words the warning for a second time."""
    titan = scene.unit(unit_id)
    again = scene.state.phase is not None and noted(scene.state, titan, what) is not None
    activate(scene, unit_id, phase, again=again)
    if again:
        scene.warn(f"{titan.name} has already {repeated} in this phase.")
    note(scene, unit_id, what)


def note_attack(scene: TitanScene, unit_id: str, mount: str, target_id: str) -> None:
    titan = scene.unit(unit_id)
    early = scene.state.phase == "movement" and order_marks.order_of(titan) in (
        order_marks.FIRST_FIRE,
        order_marks.CHARGE,
    )
    note_once(scene, unit_id, f"fired {mount}", "movement" if early else "combat", "attacked with that weapon")
    if declared_target(scene.state, titan) is None:
        note(scene, unit_id, "target", target_id)
    elif (bound := bound_target(scene.state, titan)) and bound != target_id:
        scene.warn(f"{titan.name} has one target for all its weapons, and named {scene.unit(bound).name}.")


def note(scene: TitanScene, unit_id: str | None, mark: str, value: str = "") -> None:
    scene.mark(unit_id, mark, f"{PHASES.now(scene.state)} {value}".rstrip())

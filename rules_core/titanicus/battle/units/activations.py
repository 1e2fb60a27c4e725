"""Whose turn it is, and who has acted. A log may have gaps, so these rules only ever warn.

Each mark starts with the moment at which it was made, so it lapses by itself when the phase changes.
"""

from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.units import order_marks
from rules_core.titanicus.battle.units.checks import advanced_rule
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced, squadron_of, titans


def first_player(state: TitanState) -> str | None:
    number, _, side = state.marks.get("first-player", "").partition(" ")
    return side if number == str(state.round) else None


def has_acted(state: TitanState, titan: Titan) -> bool:
    return noted(state, titan, "activated") is not None


def anyone_acted(state: TitanState) -> bool:
    return noted(state, None, "active") is not None


def noted(state: TitanState, unit: Titan | None, what: str) -> str | None:
    """What `note` recorded in this phase, of a unit or of the battle."""
    made, _, value = (unit or state).marks.get(what, "").partition(" ")
    return value if made == str(PHASES.now(state)) else None


def orders_ended(state: TitanState, side: str) -> bool:
    return noted(state, None, f"failed {side}") is not None


def busy_repairing(state: TitanState, unit: Titan) -> bool:
    """Whether it was activated in the Movement phase under Emergency Repairs, which costs it the Combat phase."""
    return order_marks.order_of(unit) == order_marks.EMERGENCY_REPAIRS and unit.marks.get(
        "moved-while-repairing"
    ) == str(state.round)


def declared_target(state: TitanState, titan: Titan) -> str | None:
    return noted(state, titan, "target")


def waiting(state: TitanState, side: str) -> list[Titan]:
    """The side's units that may still activate in this phase. Banners sit out Damage Control."""
    repairing = state.phase == "damage-control"  # Every Titan must, so nobody can pass.
    if not repairing and noted(state, None, f"passed {side}") is not None:
        return []
    return [
        titan
        for titan in (titans(state) if repairing else state.units.values())
        if titan.side == side and not (titan.loss or has_acted(state, titan)) and _can_act(state, titan)
    ]


def _can_act(state: TitanState, unit: Titan) -> bool:
    if state.phase == "strategy":
        return order_marks.shut_down(unit) or bool(unit.tracks.get("shaken")) or not orders_ended(state, unit.side)
    if state.phase == "combat" and busy_repairing(state, unit):
        return False
    return state.phase == "damage-control" or not order_marks.shut_down(unit)


def mates_to_act(state: TitanState) -> list[Titan]:
    """The rest of the squadron whose activation is under way."""
    last = state.units.get(noted(state, None, "active") or "")
    return [mate for mate in squadron_of(state, last) if mate in waiting(state, last.side)] if last else []


def whose_turn(state: TitanState) -> str | None:
    """None where the log does not say who went first, or nobody is left."""
    due, mates = _next_side(state), mates_to_act(state)
    return mates[0].side if due and mates else due


def _next_side(state: TitanState) -> str | None:
    first, last = first_player(state), noted(state, None, "active")
    if first is None or state.phase in (None, "end") or (state.phase == "strategy" and not advanced(state)):
        return None
    due = state.opponent_of(state.units[last].side) if last else first
    return next((side for side in (due, state.opponent_of(due)) if waiting(state, side)), None)


def activate(scene: TitanScene, unit_id: str, phase: str | None = None) -> None:
    """Notes that a Titan acts, in the `phase` that its action belongs to. It may already be the active one."""
    state, titan = scene.state, scene.unit(unit_id)
    if phase and state.phase not in (None, phase):
        own, reached = PHASES.labels[phase], PHASES.labels[state.phase or phase]
        scene.warn(f"That belongs in the {own} phase, but the log is in {reached}.")
    if (phase or state.phase) == "combat" and busy_repairing(state, titan):
        message = f"{titan.name} was activated in the Movement phase under Emergency Repairs, so it sits out Combat."
        scene.forbid("emergency_repairs", message, source=advanced_rule("Emergency Repairs"))
    if (phase or state.phase) == "movement" and order_marks.order_of(titan) == order_marks.EMERGENCY_REPAIRS:
        scene.mark(unit_id, "moved-while-repairing", str(state.round))
    if noted(state, None, "active") == unit_id:
        return
    if has_acted(state, titan) and state.phase:
        scene.warn(f"{titan.name} has already been activated in this phase.")
    elif titan not in mates_to_act(state):
        if state.phase and any(has_acted(state, mate) for mate in squadron_of(state, titan)):
            scene.warn(f"The squadron of {titan.name} has had its activation in this phase.")
        elif (due := _next_side(state)) not in (None, titan.side):
            scene.warn(f"It is the turn of {state.side(due or titan.side).name}.")
    note(scene, unit_id, "activated")
    note(scene, None, "active", unit_id)


def note_once(scene: TitanScene, unit_id: str, what: str, phase: str | None, repeated: str) -> None:
    """Activates a unit for something that it may do once a phase. `repeated` words the warning for a second time."""
    activate(scene, unit_id, phase)
    titan = scene.unit(unit_id)
    if noted(scene.state, titan, what) is not None:
        scene.warn(f"{titan.name} has already {repeated} in this phase.")
    note(scene, unit_id, what)


def note_attack(scene: TitanScene, unit_id: str, mount: str, target_id: str) -> None:
    titan = scene.unit(unit_id)
    early = scene.state.phase == "movement" and order_marks.order_of(titan) in (
        order_marks.FIRST_FIRE,
        order_marks.CHARGE,
    )
    note_once(scene, unit_id, f"fired {mount}", "movement" if early else "combat", "attacked with that weapon")
    declared = declared_target(scene.state, titan)
    if declared is None:
        note(scene, unit_id, "target", target_id)
    elif declared != target_id and order_marks.order_of(titan) != order_marks.SPLIT_FIRE:
        scene.warn(f"{titan.name} has one target for all its weapons, and named {scene.unit(declared).name}.")


def note(scene: TitanScene, unit_id: str | None, mark: str, value: str = "") -> None:
    scene.mark(unit_id, mark, f"{PHASES.now(scene.state)} {value}".rstrip())

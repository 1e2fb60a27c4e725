"""What a card has rolled for the battlefield: how far units see, and which faces of the dice count as others."""

from rules_core.dice import Twist
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState

INCHES_A_PIP = 5
_SIGHT, _TWIST = "sight", "twist"


def set_sight(scene: TitanScene, unit_id: str | None, card_id: int, inches: int) -> None:
    """For one unit, or for all of them."""
    scene.mark(unit_id, _SIGHT, f"{card_id} {inches}")


def sight_of(state: TitanState, unit: Titan) -> int | None:
    """In inches, while the card that limited it is in play."""
    rolled = (marks[_SIGHT].split() for marks in (unit.marks, state.marks) if _SIGHT in marks)
    return min((int(inches) for card_id, inches in rolled if _is_live(state, int(card_id))), default=None)


def _is_live(state: TitanState, card_id: int) -> bool:
    return any(card.id == card_id for card in state.in_play())


def twist_dice(scene: TitanScene, cause: str, *, upward: bool) -> None:
    """For the rest of the phase."""
    activations.note(scene, None, _TWIST, f"{'up' if upward else 'down'} {cause}")


def twist_in(state: TitanState) -> Twist | None:
    way, _, cause = (activations.noted(state, None, _TWIST) or "").partition(" ")
    return Twist(cause, upward=way == "up") if way else None

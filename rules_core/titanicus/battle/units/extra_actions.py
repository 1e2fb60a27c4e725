"""Attacks and moves that a boon grants outside a unit's activation, and those that a card wants made at once."""

from collections.abc import Iterator

from rules_core.battle.boon_questions import AT
from rules_core.battle.boons import uses_left
from rules_core.boons import Boon
from rules_core.titanicus.battle.units.order_marks import running
from rules_core.titanicus.battle.units.titan import Titan, TitanState, suffers

ATTACK, MOVE = "extra attack", "extra move"


def owed(state: TitanState, unit: Titan) -> Boon | None:
    """What it may do before play goes on."""
    return next(_all_owed(state, unit), None) if state.played else None


def owed_from(state: TitanState, phase: str) -> bool:
    """Whether any unit is owed the action that is usual in this phase."""
    on = {"movement": MOVE, "combat": ATTACK}.get(phase)
    return any(boon.on == on for unit in state.units.values() for boon in _all_owed(state, unit))


def _all_owed(state: TitanState, unit: Titan) -> Iterator[Boon]:
    """The latest card's come first, since it may have broken into an earlier one's."""
    for card in reversed(state.in_play()) if running(unit) else ():
        for boon in card.boons_of(unit.id) if card.at_once else ():
            able = boon.on == ATTACK or (boon.on == MOVE and not suffers(unit, "immobilised"))
            if able and boon.cancels and uses_left(unit, boon):
                yield boon


def only_against(boon: Boon) -> list[str]:
    """The ids of the only units that its attack may be made on, if it names any."""
    named = (condition for condition in boon.when if condition.startswith(AT))
    return [fact.removeprefix(AT) for condition in named for fact in condition.split(" or ")]

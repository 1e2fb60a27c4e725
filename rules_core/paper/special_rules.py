"""A unit's honours, traits and wargear as printed rules."""

from collections.abc import Callable, Iterable, Iterator

from rules_core.battle.boons import own_boons, uses_left
from rules_core.battle.state import Unit
from rules_core.boons import Boon
from rules_core.forces import F
from rules_core.names import counted
from rules_core.paper.parts import Rule


def special_rules(unit: Unit[F], figures: Callable[[list[Boon]], Iterable[str]] = lambda parts: ()) -> Iterator[Rule]:
    """`figures` words what a rule's own text leaves out."""
    rules: dict[str, list[Boon]] = {}
    for boon in own_boons(unit):
        rules.setdefault(boon.name, []).append(boon)
    for name, parts in rules.items():
        limited = next((boon for boon in parts if boon.uses is not None), None)
        uses = uses_left(unit, limited) or 0 if limited else 0
        each_round = limited is not None and limited.per == "round"
        sentences = (
            "House rule." * any(boon.house for boon in parts),
            *dict.fromkeys(boon.text for boon in parts),
            *figures(parts),
            f"{counted(uses, 'use')} a round." * each_round,
        )
        yield Rule(name, " ".join(filter(None, sentences)), 0 if each_round else uses)

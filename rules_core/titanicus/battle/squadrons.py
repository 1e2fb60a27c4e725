"""Forming squadrons. Their turns are in `turns` and their shared orders in `orders`."""

from rules_core.battle.boons import amounts
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.actions import Squadron
from rules_core.titanicus.battle.titan import (
    Battle,
    Table,
    Titan,
    advanced_rule,
    check_advanced,
    check_alive,
    is_titan,
    squadron_of,
    titans,
)

_LARGEST = {"Warhound": 3}  # By chassis, as its command terminal gives it.


def largest_squadron(titan: Titan) -> int:
    """1 for a Titan that must fight alone."""
    return _LARGEST.get(titan.figures.chassis, 1) + sum(
        amount for amount, _ in amounts(titan, "squadron", (titan.figures.chassis.lower(),))
    )


def candidates(state: Battle, side: str) -> list[Titan]:
    """The eligible come first. The rest are offered too, since many special rules let them join."""
    living = (titan for titan in titans(state) if titan.side == side and not titan.loss)
    return sorted(living, key=largest_squadron, reverse=True)


def form_squadron(scene: Table, entry: Squadron) -> None:
    """The members leave any squadron that they were in, so one Titan alone just leaves its own."""
    members = [scene.unit(unit_id) for unit_id in dict.fromkeys(entry.units)]
    if len({member.side for member in members}) != 1 or not all(map(is_titan, members)):
        raise Refusal("bad_squadron", "A squadron is made of Titans of one side. Name them in “units”.")
    names = listed((member.name for member in members), "and")
    scene.summary = f"{names} {'form a squadron' if members[1:] else 'fights alone'}."
    check_advanced(scene, "Squadrons")
    for member in members:
        check_alive(scene, member)
        if len(members) > (most := largest_squadron(member)):
            limit = f"a squadron of more than {most}" if most > 1 else "a squadron"
            message = f"{member.name} cannot join {limit}, unless a special rule allows it."
            scene.forbid("bad_squadron", message, source=advanced_rule("Squadrons"))
    if scene.state.phase not in (None, "strategy"):
        scene.warn("Squadrons are formed before deployment or, by a special rule, as a round begins.")
    for member in members:
        scene.mark(member.id, "squadron", str(scene.state.entries + 1) if members[1:] else None)


def described(state: Battle, titan: Titan) -> str | None:
    mates = squadron_of(state, titan)
    return f"In a squadron with {listed((mate.name for mate in mates), 'and')}." if mates else None

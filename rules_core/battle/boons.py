"""Which boons apply to a unit, and how many uses they have left. Uses are counted in their holder's marks."""

from collections.abc import Callable, Collection, Iterable, Iterator

from rules_core.battle.state import State, Unit
from rules_core.boons import ANY_ROLL, Boon
from rules_core.dice import Roll
from rules_core.forces import F
from rules_core.forms import Chip
from rules_core.played_cards import GrantedBoon, spent_mark

LOW_FACES: dict[str | None, int] = {"ones": 1, "ones and twos": 2}
_OWN = ("own", "friends")  # The reaches that take in a boon's holder.


def in_force(unit: Unit[F], on: str, facts: Collection[str] = ()) -> list[Boon]:
    """The unit's own boons. The narrowest come first, so that a re-roll good for any roll is the last to be spent."""
    own = (boon for boon in _bearing_on(unit, on, _OWN) if boon.holds(facts))
    return sorted(own, key=lambda boon: (boon.uses is not None, boon.on == ANY_ROLL, boon.reroll in LOW_FACES))


def cancelling(unit: Unit[F], on: str, facts: Collection[str] = ()) -> Boon | None:
    """The first of the unit's own boons that cancels this. Nothing is asked or spent."""
    return next((boon for boon in in_force(unit, on, facts) if boon.cancels), None)


def reaching(
    state: State[F], unit: Unit[F], on: str, facts: Callable[[], Collection[str]]
) -> list[tuple[Unit[F], Boon]]:
    """The unit's own boons and those lent to it, each with its holder. Lent boons of one name never add up."""
    own = in_force(unit, on, facts()) if any(_bearing_on(unit, on, _OWN)) else []
    if unit.id in state.assets:  # It lends boons, but is no unit to be lent any.
        return [(unit, boon) for boon in own if boon.reach == "own"]
    lent = {
        boon.name: (holder, boon)
        for holder in state.pieces.values()
        if holder.card.boons and holder.id != unit.id and not holder.loss
        for boon in _bearing_on(holder, on, ("others", "friends" if holder.side == unit.side else "enemies"))
        if boon.holds(facts())
    }
    names = {boon.name for boon in own}
    return [*((unit, boon) for boon in own), *(held for name, held in lent.items() if name not in names)]


def _bearing_on(unit: Unit[F], on: str, reaches: Collection[str]) -> Iterator[Boon]:
    for boon in unit.card.boons:
        bears = boon.on == on or (boon.on == ANY_ROLL and boon.reroll)
        if bears and boon.reach in reaches and uses_left(unit, boon) != 0:  # Counting uses is the slow part.
            yield boon


def amounts(unit: Unit[F], on: str, facts: Collection[str] = ()) -> list[tuple[int, str]]:
    """Each of the unit's own modifiers that needs no question, with its reason."""
    return [(boon.amount, boon.label) for boon in in_force(unit, on, facts) if boon.amount and not boon.ask]


def hint(boon: Boon) -> str:
    """A free re-roll as a line beside the roll, for a player who will give the counts that it leaves."""
    which = {"ones": "1s", "ones and twos": "1s and 2s", "failed": "failures"}.get(boon.reroll or "", "the dice")
    most = f" (at most {boon.dice})" if boon.dice else ""
    told = f"{'you may ' * (boon.reroll in ('all', 'chosen'))}re-roll {which} first{most}."
    return f"{boon.label}: {boon.ask} If so, {told}" if unconfirmed(boon) else f"{boon.label}: {told}"


def unconfirmed(boon: Boon) -> bool:
    """Whether it rests on a fact of the moment, which a hint leaves to the player."""
    return bool(boon.ask) and boon.lasts == "action"


def kept(boon: Boon, roll: Roll, failed: Callable[[int], bool]) -> Roll:
    """The dice that the boon's re-roll leaves alone. One that re-rolls only so many takes the lowest."""
    highest = LOW_FACES.get(boon.reroll)
    open_to = [face for face in roll if (face <= highest if highest else boon.reroll == "all" or failed(face))]
    left = list(roll)
    for face in sorted(open_to)[: boon.dice]:
        left.remove(face)
    return tuple(left)


def use_mark(boon: Boon) -> str:
    return spent_mark(boon.card) if isinstance(boon, GrantedBoon) else f"used {boon.name}"


def times_used(unit: Unit[F], boon: Boon) -> int:
    mark = unit.marks.get(use_mark(boon), "")
    return int(mark) if mark.isdecimal() else 0


def uses_left(unit: Unit[F], boon: Boon) -> int | None:
    """None where there is no limit."""
    if boon.uses is None:
        return None
    if isinstance(boon, GrantedBoon):
        return max(0, boon.uses - times_used(unit, boon))
    alike = [held for held in unit.card.boons if held.name == boon.name and held.on == boon.on]
    return max(0, sum(held.uses or 0 for held in alike if not isinstance(held, GrantedBoon)) - times_used(unit, boon))


def own_boons(unit: Unit[F]) -> Iterator[Boon]:
    """Without those that a card in play has granted."""
    return (boon for boon in unit.card.boons if not isinstance(boon, GrantedBoon))


def chips(unit: Unit[F], figures: Callable[[list[Boon]], Iterable[str]] = lambda parts: ()) -> Iterator[Chip]:
    """One for each special rule, with the uses that it has left. `figures` words what a rule's own text leaves out."""
    rules: dict[str, list[Boon]] = {}
    for boon in own_boons(unit):
        rules.setdefault(boon.name, []).append(boon)
    for name, parts in rules.items():
        left = next((uses for boon in parts if (uses := uses_left(unit, boon)) is not None), None)
        house = "House rule." if any(boon.house for boon in parts) else ""
        sentences = (house, *dict.fromkeys(boon.text for boon in parts), *figures(parts), how_applied(unit, parts))
        yield Chip(name if left is None else f"{name} ×{left}", " ".join(filter(None, sentences)))


def how_applied(unit: Unit[F], parts: list[Boon]) -> str:
    """Whether the site applies a rule, offers it, or leaves it to the players; and how often it still can."""
    if not (effects := [boon for boon in parts if not boon.reminder]):
        return "Apply it yourself."
    if any(boon.reroll for boon in effects):
        how = "Offered with the roll."
    else:
        how = "Automatic, once you confirm it." if any(boon.ask for boon in effects) else "Automatic."
    limited = next((boon for boon in effects if boon.uses is not None), None)
    if limited is None:
        return how
    span, left = " this round" if limited.per == "round" else "", uses_left(unit, limited)
    return f"{how} {left} left{span}." if left else f"{how} Used up{span}."

"""Fits Titans to a maniple's slots by bipartite matching, so that any swap works in any maniple and in any order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product

from rules_core.names import counted, listed
from rules_core.titanicus.catalogue.cards import Classes, ManipleType, Swap


@dataclass(frozen=True)
class Slot:
    mandatory: bool
    takes: tuple[str, ...]  # Its own class, then those that may be swapped in.


@dataclass(frozen=True)
class Fit:
    unfilled: tuple[Slot, ...]  # The mandatory slots left empty.
    surplus: tuple[int, ...]  # The Titans left without a slot, by their place in the list.


def fit(maniple: ManipleType, swaps: Sequence[Swap], classes: Sequence[str]) -> Fit:
    """The seating that fills the most mandatory slots, and then seats the most Titans."""
    swaps = tuple(swap for swap in swaps if not swap.maniples or maniple.name in swap.maniples)
    return _best_fit(maniple.mandatory, maniple.optional, swaps, tuple(classes))


@lru_cache(maxsize=1024)  # The builder asks of every class in every maniple, and few of the answers change.
def _best_fit(mandatory: Classes, optional: Classes, swaps: tuple[Swap, ...], classes: tuple[str, ...]) -> Fit:
    plain = [Slot(True, (kind,)) for kind in mandatory] + [Slot(False, (kind,)) for kind in optional]
    fits = (_match(slots, classes) for slots in _arrangements(plain, swaps))
    return min(fits, key=lambda fit: (len(fit.unfilled), len(fit.surplus)))


def has_room(maniple: ManipleType, swaps: Sequence[Swap], classes: Sequence[str], newcomer: str) -> bool:
    """Whether one more Titan of this class would find a slot."""
    return len(fit(maniple, swaps, [*classes, newcomer]).surplus) <= len(fit(maniple, swaps, classes).surplus)


def can_replace(maniple: ManipleType, swaps: Sequence[Swap], others: Sequence[str], old: str, new: str) -> bool:
    """Whether a Titan of the class `new` would do as well as one of the class `old`, beside the `others`."""
    before, after = fit(maniple, swaps, [*others, old]), fit(maniple, swaps, [*others, new])
    return len(after.unfilled) <= len(before.unfilled) and has_room(maniple, swaps, others, new)


def tallied(classes: Sequence[str]) -> str:
    """The classes as in a sentence: `1 Reaver and 2 Warhounds`."""
    return listed((counted(number, kind) for kind, number in Counter(classes).items()), "and")


def _arrangements(plain: Sequence[Slot], swaps: Sequence[Swap]) -> Iterator[list[Slot]]:
    """The slots, mandatory ones first, once for each way of spending the swaps that have a limit."""

    ways: dict[str | int, list[tuple[Swap, tuple[int, ...]]]] = defaultdict(list)  # One is chosen from each group.
    for number, swap in enumerate(swaps):
        ways[swap.group or number] += [(swap, places) for places in _ways_to_spend(swap, plain)]
    for choice in product(*ways.values()):
        slots = list(plain)
        for swap, places in choice:
            for place in places:
                slots[place] = replace(slots[place], takes=tuple(dict.fromkeys(slots[place].takes + swap.bring)))
        yield slots


def _ways_to_spend(swap: Swap, slots: Sequence[Slot]) -> Iterator[tuple[int, ...]]:
    places = [
        place
        for place, slot in enumerate(slots)
        if ("mandatory" if slot.mandatory else "optional") in swap.slots
        and (not swap.replacing or slot.takes[0] in swap.replacing)
    ]
    return combinations(places, len(places) if swap.limit is None else min(swap.limit, len(places)))


def _match(slots: Sequence[Slot], classes: Sequence[str]) -> Fit:
    """Augmenting paths from each slot in turn. A filled slot stays filled, so the mandatory ones are served first."""
    seats: dict[int, int] = {}  # A Titan's slot.

    def fill(place: int, asked: set[int]) -> bool:
        willing = [titan for kind in slots[place].takes for titan, its in enumerate(classes) if its == kind]
        for titan in sorted(willing, key=lambda titan: titan in seats):
            if titan not in asked:
                asked.add(titan)
                if titan not in seats or fill(seats[titan], asked):
                    seats[titan] = place
                    return True
        return False

    # Slots with less choice go first, so that a Titan is not reported missing from its own class's slot.
    order = sorted(range(len(slots)), key=lambda place: (not slots[place].mandatory, len(slots[place].takes)))
    empty = [slots[place] for place in order if not fill(place, set())]
    return Fit(
        unfilled=tuple(slot for slot in empty if slot.mandatory),
        surplus=tuple(titan for titan in range(len(classes)) if titan not in seats),
    )

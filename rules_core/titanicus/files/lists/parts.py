"""A part of a list as it is being read, and the roster's selection that it becomes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rules_core.rosters import Selection


@dataclass(eq=False)
class Part:
    kind: str
    name: str
    card: Any = None
    count: int = 1
    costs: dict[str, float] = field(default_factory=dict)  # With its children's, as text gives them.
    own_name: str = ""
    line: int = 0
    indent: int = 0
    depth: int = 0  # In brackets.
    within_list: bool = False
    right: bool = False  # A weapon that is said to be on the right.
    ordinal: int = 0
    may_refer: bool = False  # If it stays unarmed, its line may be about a Titan that is listed elsewhere.
    may_be_apart: bool = False
    of_all: bool = False  # As in "all Warhounds have".
    of_one: bool = False  # Gear that only one Titan of "3x Warhound" has.
    legio: "Part | None" = None  # The one named above it, for want of its own.
    children: list["Part"] = field(default_factory=list)

    def having(self, *kinds: str) -> list["Part"]:
        return [child for child in self.children if child.kind in kinds]

    def is_under(self, parent: "Part") -> bool:
        return self.line == parent.line or self.indent > parent.indent

    def selection(self, copies: int = 1, banner: Any = None) -> Selection:
        """A roster's numbers are totals, where text mostly counts for one of the `copies` of the parent."""
        number = self.count * copies
        banner = self.card if self.kind == "banner" else banner
        for_each = copies if self.counts_totals(banner) else number
        ordered = sorted(self.children, key=lambda child: (child.kind == "quality", child.right))
        children = tuple(
            child.selection(copies if child.of_one else for_each, banner) for child in ordered if child.count
        )
        below = _costs_of(children)
        # Some people price the bare hull, and then each weapon.
        if self.kind == "titan" and self.costs.get("points") == self.card.points * self.count:
            below = {}
        own = {name: cost - below.get(name, 0) for name, cost in self.costs.items()}
        return Selection(
            name=self.name,
            custom_name=self.own_name,
            number=number,
            costs=own,
            children=children,
            within_list=self.within_list,
            may_be_apart=self.may_be_apart,
        )

    def counts_totals(self, banner: Any) -> bool:
        """Whether what is under "2x" is for both together, since one could not carry it."""
        if self.count == 1:
            return False
        if self.kind == "titan":
            return sum(weapon.count for weapon in self.having("weapon")) > len(self.card.mounts)
        if self.kind == "knight":
            arms = {name for pattern in banner.patterns for name in pattern.weapons}
            carried = sum(weapon.count for weapon in self.having("knight weapon") if weapon.name in arms)
            hulls = sum(hull.count for hull in self.having("pattern"))
            return hulls > 1 or carried > max((len(pattern.weapons) for pattern in banner.patterns), default=0)
        return self.kind == "weapon" and all(child.count >= self.count for child in self.children)


def _costs_of(selections: tuple[Selection, ...]) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for selection in selections:
        totals.update(selection.costs)
        totals.update(_costs_of(selection.children))
    return dict(totals)

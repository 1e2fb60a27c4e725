"""What an import tells the player about the lines that it could not take as they stood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rules_core.force_rules.force_file import MAX_NAME
from rules_core.force_rules.unsettled import MOST_KEPT, Leftovers
from rules_core.forces import Fault
from rules_core.names import listed
from rules_core.rosters import Selection
from rules_core.spelling import misspelt, nearest
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.files.community import price, walk
from rules_core.titanicus.forces.force_file import BannerItem, BannerListing, CustomItem, ForceFile, TitanListing

_Unit: TypeAlias = TitanListing | BannerListing


class Unpriced(NamedTuple):
    """A custom item whose line gave no price."""

    item: CustomItem | BannerItem
    unit: str | None


@dataclass
class Notices:
    keeping: ForceFile | None  # The force, if the player wants unknown lines kept as custom items.
    card_names: Sequence[str]
    stratagems: Sequence[str]
    all: list[Fault] = field(default_factory=list)
    leftovers: Leftovers = field(default_factory=Leftovers)
    unpriced: list[Unpriced] = field(default_factory=list)

    def add(self, code: str, message: str, unit: _Unit | None = None) -> None:
        self.all.append(Fault(code, unit.id, f"{unit.name}: {message}") if unit else Fault(code, None, message))

    def left_over(self, message: str, unit: _Unit | None = None, *, stray: bool = False) -> None:
        """Reports a line that the force must remember."""
        self.add("unknown_line", message, unit)
        self.leftovers.add(self.all[-1].message, stray=stray)

    def unknown(
        self, selection: Selection, unit: _Unit | None = None, *, shared_by: int = 1, stray: bool = False
    ) -> None:
        """Reports a line, with those under it. Its price is `shared_by` that many copies of the unit."""
        cause = f"{_described(selection)} was not recognised, and is"
        if not price(selection) and (stratagem := misspelt(untagged(selection.name), self.stratagems)):
            # A stratagem is secret, so it must not become a custom item, which all can read. Nor may it be dropped.
            self.left_over(f"{cause} left out. Did you mean the stratagem {stratagem}?", unit)
            return
        if self.keeping is None:
            match = nearest(selection.name, self.card_names) if len(self.all) < MOST_KEPT else None
            cure = f"Did you mean {match}?" if match else "Choose its match, or add it as a custom item."
            self.left_over(f"{cause} left out. {cure}", unit, stray=stray)
            return
        name = self.shortened(selection.custom_name or untagged(selection.name) or "Unnamed item")
        points = price(selection) // shared_by
        owner = unit or self.keeping
        if isinstance(owner, BannerListing):
            owner.custom.append(BannerItem(name=name, points=points))
        else:
            owner.custom.append(CustomItem(name=name, points=points))
        if points:
            self.add("unknown_line", f"{cause} kept as a custom item.", unit)
        else:
            self.unpriced.append(Unpriced(owner.custom[-1], unit.id if unit else None))
            self.left_over(f"{cause} kept as a custom item. Its line gives no price, so check it.", unit, stray=True)

    def kept_by_name(self, selection: Selection, unit: TitanListing) -> None:
        cause = f"{_described(selection)} is not in the catalogue, so it is kept by name alone and not priced."
        self.add("unknown_line", f"{cause} Replace it, remove it or keep it as a custom item.", unit)

    def shortened(self, name: str) -> str:
        """The name, cut to what a force can hold."""
        if len(name) > MAX_NAME:
            self.add("name_shortened", f"“{name[:40]}…” is cut to {MAX_NAME} characters. Give it a shorter name.")
        return name[:MAX_NAME]


def _described(selection: Selection) -> str:
    details = [f"named “{selection.custom_name}”"] if selection.custom_name else []
    if points := price(selection):
        details.append(f"{points:,} points")
    if selection.children:
        details.append(f"with {listed(dict.fromkeys(map(_counted, walk(selection.children))), 'and')}")
    return f"“{_counted(selection)}”" + (f" ({', '.join(details)})" if details else "")


def _counted(selection: Selection) -> str:
    return f"{selection.number}× {selection.name}" if selection.number > 1 else selection.name

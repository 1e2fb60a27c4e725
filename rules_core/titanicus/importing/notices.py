"""What an import tells the player about the lines that it could not take as they stood."""

from msgspec.structs import replace

from rules_core.building.sheets import MAX_NAME
from rules_core.forces import Fault
from rules_core.names import listed
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.forces.sheet import CustomItem, ForceSheet, UnitSheet
from rules_core.titanicus.importing.community import price, walk
from rules_core.titanicus.knights.sheet import BannerSheet, ExtraSheet


class Notices:
    def __init__(self, keeping: ForceSheet | None = None) -> None:
        self.keeping = keeping  # The force, if the player wants unknown lines kept as custom items.
        self.all: list[Fault] = []

    def add(self, code: str, message: str, unit: UnitSheet | BannerSheet | None = None) -> None:
        self.all.append(Fault(code, unit.id, f"{unit.name}: {message}") if unit else Fault(code, None, message))

    def unknown(
        self,
        selection: Selection,
        unit: UnitSheet | BannerSheet | None = None,
        *,
        alone: bool = False,
        shared_by: int = 1,
    ) -> None:
        """Reports a line, with those under it unless `alone`. Its price is `shared_by` that many copies of the unit."""
        selection = replace(selection, children=()) if alone else selection
        cause = f"{_described(selection)} was not recognised, and is"
        if self.keeping is None:
            self.add("unknown_line", f"{cause} left out. If it matters, choose its match in the builder.", unit)
            return
        name = self.shortened(selection.custom_name or untagged(selection.name) or "Unnamed item")
        points = price(selection) // shared_by
        if isinstance(unit, BannerSheet):
            unit.custom.append(ExtraSheet(name=name, points=points))
        else:
            (unit or self.keeping).custom.append(CustomItem(name=name, points=points))
        self.add("unknown_line", f"{cause} kept as a custom item.", unit)

    def kept_by_name(self, selection: Selection, unit: UnitSheet) -> None:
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

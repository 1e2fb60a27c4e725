"""What an import tells the player about the lines that it could not take as they stood."""

from rules_core.forces import Fault
from rules_core.names import listed
from rules_core.rosters import Selection
from rules_core.titanicus.forces.sheet import MAX_NAME, UnitSheet
from rules_core.titanicus.importing.community import price, walk


class Notices:
    def __init__(self) -> None:
        self.all: list[Fault] = []

    def add(self, code: str, message: str, unit: UnitSheet | None = None) -> None:
        self.all.append(Fault(code, unit.id, f"{unit.name}: {message}") if unit else Fault(code, None, message))

    def left_out(self, selection: Selection, unit: UnitSheet | None = None) -> None:
        cause = f"{_described(selection)} was not recognised, and is left out."
        self.add("unknown_line", f"{cause} If it matters, choose its match in the builder.", unit)

    def kept_by_name(self, selection: Selection, unit: UnitSheet) -> None:
        cause = f"{_described(selection)} is not in the catalogue, so it is kept by name alone and not priced."
        self.add("unknown_line", f"{cause} Replace it or remove it.", unit)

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

"""The builder's parts that every game of plain cards has."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.forces import ForceReport, Machine
from rules_core.forms import Button, Field, Option
from rules_core.names import listed

OWN = "own:"  # Marks a Titan of the player's legion among the cards on offer.
_SORTS = (
    "Cannon",
    "Kannon",
    "Kanon",
    "Blaster",
    "Launcher",
    "Destructor",
    "Gun",
    "Mega-bolter",
    "Mega-cannon",
    "Turret",
)
IsOpen: TypeAlias = Callable[[str], bool]  # Whether the panel with this key needs its fields.


def every_panel(key: str) -> bool:
    return True


def panel_edited(edit: Json) -> IsOpen:
    """An edit is checked against its own panel alone, so its cost hardly grows with the force."""
    return lambda key: isinstance(edit, dict) and edit.get("at") == key


def force_fields(
    report: ForceReport, own: Iterable[Option], cards: Sequence[Option], limit_hint: str = "", cards_hint: str = ""
) -> tuple[Field, ...]:
    """The fields of a force that is a plain list of Titans. The legion's own are offered before new cards."""
    options = tuple(own)
    options += tuple(replace(card, group="New" if options else "") for card in cards)
    return (
        Field(name="name", label="Force name", kind="text", value=report.name, required=True, role="name"),
        Field(name="limit", label="Points limit", kind="number", value=report.limit, hint=limit_hint),
        Field(name="add", label="Add a Titan", options=options, hint=cards_hint, role="add", short="+ Titan"),
    )


def own_option(machine: Machine, points: int | None, prefix: str = OWN) -> Option:
    lines = (", ".join(filter(None, (machine.kind, machine.career))), tallied(machine.equipment))
    return Option(
        prefix + machine.id,
        machine.name,
        points=points,
        lines=tuple(filter(None, lines)),
        group="Your legion",
        own=True,
    )


def not_in(report: ForceReport, legion: Sequence[Machine]) -> list[Machine]:
    taken = {line.id for line in report.units}
    return [machine for machine in legion if machine.id not in taken]


def with_career(kind: str, unit_id: str, legion: Sequence[Machine]) -> str:
    """An open unit's subtitle: “Reaver · Veteran, 38 XP”."""
    return " · ".join([kind, *(machine.career for machine in legion if machine.id == unit_id and machine.career)])


def copy_and_remove(key: str, points: int, copy: str = "copy") -> tuple[Button, ...]:
    return (
        Button("Copy", {"at": key, "do": copy}, role="copy", points=points),
        Button("Remove", {"at": key, "do": "remove"}, role="remove"),
    )


def short_names(weapons: Iterable[str]) -> dict[str, str]:
    """Each weapon's name for a row: without its last word, if that is only its sort and no other starts alike."""
    names = list(weapons)
    starts = Counter(name.rpartition(" ")[0] or name for name in names)
    parted = ((name, *name.rpartition(" ")) for name in names)
    return {name: start if start and sort in _SORTS and starts[start] == 1 else name for name, start, _, sort in parted}


def tallied(names: Iterable[str]) -> str:
    """The names for a row's summary, with a count before each that is repeated."""
    return " · ".join(f"{count}× {name}" if count > 1 else name for name, count in Counter(names).items())


def house_caveat(cards: Iterable[str]) -> tuple[str, ...]:
    names = listed(dict.fromkeys(cards), "and")
    return (f"House values, which the card editor can change, are used for: {names}.",) if names else ()

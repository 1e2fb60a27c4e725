"""What every game says about a force: its report, its builder's layout, its units and its stratagem budget."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from rules_core.boons import Boon
from rules_core.crews.records import Berth, Crew, WrittenCrew
from rules_core.documents import Json
from rules_core.forms import Button, Field
from rules_core.names import name_key

F = TypeVar("F")  # A game's figures for one unit.


class Fault(Struct, frozen=True):
    """A broken rule or a warning. The message names the unit, the rule and a cure."""

    code: str
    unit: str | None
    message: str


class ExtraLine(Struct, frozen=True):
    """Something that a force or a unit pays for, and that is on no card."""

    name: str
    points: int


class UnitLine(Struct, frozen=True, kw_only=True):
    """A Titan, banner or card, as a list prints it."""

    id: str
    name: str
    kind: str
    points: int
    group: str = ""  # Its maniple or company.
    equipment: tuple[str, ...] = ()
    crewed: bool = True  # It has a crew that earns experience, and so a place in a legion.
    in_formation: bool = False  # If not, its `group` is only a heading for the units that are in none.
    extras: tuple[ExtraLine, ...] = ()  # Its custom items, which its `equipment` and `points` include.

    @property
    def priced_equipment(self) -> list[str]:
        """A custom item has no card to look its price up on, so that is given."""
        custom = {item.name for item in self.extras}
        priced = (f"{item.name} (custom item, {item.points:,} points)" for item in self.extras)
        return [*(name for name in self.equipment if name not in custom), *priced]


class HandLine(Struct, frozen=True):
    """A stratagem that a force holds. One that the catalogue lacks has no cost."""

    name: str
    cost: int | None
    effect: str


class ForceReport(Struct, frozen=True, kw_only=True):
    """Its `units` and `extras` add up to its `points`. It has a `hand` only if made from the owner's whole file."""

    name: str
    points: int
    limit: int | None
    legal: bool
    units: tuple[UnitLine, ...]
    faults: tuple[Fault, ...]
    warnings: tuple[Fault, ...]
    facts: tuple[tuple[str, str], ...] = ()  # Of the whole force, each with its label: its allegiance, its Legio.
    extras: tuple[ExtraLine, ...] = ()
    hand: tuple[HandLine, ...] = ()


class Machine(Struct, frozen=True):
    """A Titan of the player's legion, which a force may take. Its `id` becomes the unit's."""

    id: str
    name: str
    kind: str
    career: str = ""  # In a few words: “Veteran, 38 XP”.
    equipment: tuple[str, ...] = ()  # What it last carried, as that force's `UnitLine.equipment` has it.


class Identity(Struct, frozen=True, kw_only=True):
    """Who a unit is, apart from what it carries. None leaves a value as it is."""

    id: str | None = None
    name: str | None = None
    crew: WrittenCrew | None = None


class Panel(Struct, frozen=True, kw_only=True):
    """A part of the builder: the force, a heading such as a maniple, or a unit, which is one that has a `unit`.

    Changing a field sends the edit `{"at": key, "set": field.name, "value": ...}`. One item of a field of `several` is
    ticked with `"add": value` in place of `"value"`, and unticked with `"remove": value`, which leave the rest alone.
    A `key` stays with its part whatever else is added or removed, so edits can wait in a queue.
    """

    key: str
    title: str
    subtitle: str = ""
    unit: str | None = None
    points: int | None = None
    faults: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    fields: tuple[Field, ...] = ()
    buttons: tuple[Button, ...] = ()
    panels: tuple["Panel", ...] = ()
    summary: str = ""  # Under its title while it is closed: “Gatling · Melta · Missiles”. Open, it has `subtitle`.
    badge: str = ""  # Its rank, beside its title: “Seniores”.
    kind: str = ""  # A unit's class, for its drawing: “Reaver”.
    closed: bool = False  # An outline left out its fields, and all buttons but those to `add` and `fill`.
    caveats: tuple[str, ...] = ()  # On the outermost panel: each doubt about a figure that the force uses, once.

    def walk(self) -> Iterator["Panel"]:
        yield self
        for inner in self.panels:
            yield from inner.walk()


class Edited(Struct, frozen=True):
    force: Json
    summary: str  # The change in a line, for the force's history.


class Card(Struct, Generic[F], frozen=True, kw_only=True):
    """A unit with every figure that it fights with, so that a battle never needs the catalogue again."""

    id: str
    name: str
    kind: str
    points: int
    worth: int  # The experience for destroying it, before its honours.
    figures: F
    crew: Crew | None
    berth: Berth = Berth()
    boons: tuple[Boon, ...] = ()


class BudgetLine(Struct, frozen=True):
    points: int
    why: str


class StratagemBudget(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a side may spend on stratagems, and on which. It follows from the public lists, so it reveals no hand.

    Stratagems go by their `name_key`, so a battle's file spells out only those that were played or revealed.
    """

    level: str = ""  # The size of the battle.
    lines: tuple[BudgetLine, ...] = ()  # None at all where the level sets no budget.
    hand: int | None = None  # The most stratagems, if there is a limit.
    costs: dict[str, int] = {}  # Every stratagem that the force may take. The least cost, where it varies.
    repeats: dict[str, int] = {}  # Those that it may take again, with the cost of each further copy.
    by_unit: dict[str, dict[str, int]] = {}  # Those whose cost depends on the unit that they are for.

    @property
    def total(self) -> int | None:
        """None where the players agree it for themselves."""
        return sum(line.points for line in self.lines) if self.lines else None

    def cost_of(self, name: str) -> int | None:
        """None for one that the force may not take."""
        return self.costs.get(name_key(name))

    def cost_again(self, name: str) -> int | None:
        """None for one that it may take only once."""
        return self.repeats.get(name_key(name))

    def costs_by_unit(self, name: str) -> dict[str, int]:
        return self.by_unit.get(name_key(name), {})

    def spent_on(self, hand: Iterable[tuple[str, str | None]]) -> int:
        """The cost of these stratagems, each with its unit if that is known. One that is not on offer counts 0."""
        spent, taken = 0, set[str]()
        for name, unit in hand:
            key = name_key(name)
            usual = self.repeats[key] if key in taken and key in self.repeats else self.costs.get(key, 0)
            spent += self.costs_by_unit(name).get(unit or "", usual)
            taken.add(key)
        return spent

"""A force as its printed terminals show it. The game draws each one, as it would at the start of a battle.

`templates/legions/printouts/printouts.html` draws any number of printouts, each from a new page.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from catalogues.models import Catalogue
from rules_core.battle.entries import Seat, Start
from rules_core.battle.state import State, Unit, opening_state
from rules_core.catalogue.house_values import HouseValues
from rules_core.documents import Json
from rules_core.engine.setup import set_up
from rules_core.forces import ExtraLine, ForceReport, HandLine, UnitLine
from rules_core.forms import Gauge, Terminal
from rules_core.names import listed
from rules_core.paper.parts import Rule, Sheet, Table
from rules_core.private_parts import NOTES, public_part
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


class PrintedCrew(Struct, frozen=True):
    level: str
    experience: int
    honours: tuple[str, ...]


class PrintedUnit(Struct, frozen=True):
    line: UnitLine
    crew: PrintedCrew | None
    terminal: Terminal
    rules: tuple[Rule, ...]  # One that several units share has its text in the printout's glossary instead.
    tables: tuple[Table, ...]
    blanks: tuple[str, ...]
    house_values: tuple[HouseValues, ...]

    @property
    def house_priced(self) -> bool:
        return any(figure.startswith("Points") for card in self.house_values for figure in card.figures)

    @property
    def house_labels(self) -> set[str]:
        """Those of its figures and tracks that show a house value. One figure, such as Head, may give two tracks."""
        figures = tuple(f"{figure} " for card in self.house_values if card.part == "unit" for figure in card.figures)
        labels = (*(label for label, _ in self.terminal.facts), *(gauge.label for gauge in self.terminal.gauges))
        return {label for label in labels if f"{label} ".startswith(figures)}


class QrLink(Struct, frozen=True):
    """An address to print as a QR code, and what it opens."""

    address: str
    caption: str


class Printout(Struct, frozen=True, kw_only=True):
    """`points` is the total of the units and extras printed. `catalogue` names the club's cards, if it uses any.

    Only the force's owner is given its `hand` and `notes`.
    """

    name: str
    game: str
    catalogue: str | None
    points: int
    units: tuple[PrintedUnit, ...]
    link: QrLink | None
    facts: tuple[tuple[str, str], ...]
    extras: tuple[ExtraLine, ...]
    glossary: tuple[Table, ...]
    reference: tuple[Table, ...]
    hand: tuple[HandLine, ...]
    notes: str

    @property
    def house_values(self) -> list[HouseValues]:
        """Each card once, however many units have it."""
        return list(dict.fromkeys(card for unit in self.units for card in unit.house_values))


def printout(
    game: Ruleset[Any],
    force: Json,
    *,
    only: Collection[str] | None = None,
    carried: Mapping[str, Mapping[str, int]] | None = None,
    link: QrLink | None = None,
    catalogue: Catalogue | None = None,
    version: int | None = None,
    private: Json | None = None,
) -> Printout:
    """`only` names the units to print. `carried` gives, by unit and then by track, where a marker starts.

    `catalogue` is where the game's cards came from, at its newest version unless `version` gives another.
    `private` is the force's private part, for a printout that only its owner will see.
    """
    fresh, markers = _before_battle(game, force), carried or {}
    state = replace(fresh, units={unit.id: _carrying(unit, markers.get(unit.id, {})) for unit in fresh.units.values()})
    report, house = game.forces.check(public_part(force) | (private or {})), game.forces.house_values(force)
    if unknown := [f"“{unit_id}”" for unit_id in only or () if unit_id not in state.units]:
        raise Refusal("unknown_unit", f"This force has no unit {listed(unknown)}. Choose from those it has now.")
    lines = [line for line in _told_apart(list(_lines(report, state))) if only is None or line.id in only]
    sheets = {line.id: _sheet(game, state, line.id, fresh=fresh) for line in lines}
    shared = _shared_rules(sheets.values())
    extras = report.extras if len(sheets) == len(state.units) else ()
    return Printout(
        name=report.name,
        game=game.name,
        catalogue=f"{catalogue.name}, version {version or catalogue.version}" if catalogue else None,
        points=sum(line.points for line in lines) + sum(item.points for item in extras),
        units=tuple(_unit(state, line, sheets[line.id], shared, house.get(line.id, ())) for line in lines),
        link=link,
        facts=report.facts,
        extras=extras,
        glossary=(
            *([Table("Special rules", tuple(sorted(shared)))] if shared else []),
            *game.battles.glossary([state.units[unit_id] for unit_id in sheets]),
        ),
        reference=game.battles.reference(),
        hand=report.hand,
        notes=(private or {}).get(NOTES) or "",
    )


def _lines(report: ForceReport, state: State[Any]) -> Iterator[UnitLine]:
    """One for each unit that takes the field. A card's line may stand for several, and has the price of them all."""
    yield from (line for line in report.units if line.id in state.units)
    priced = {line.id for line in report.units}
    for unit in state.units.values():
        if unit.id not in priced:
            yield UnitLine(id=unit.id, name=unit.name, kind=unit.card.kind, points=0)


def _told_apart(lines: list[UnitLine]) -> Iterator[UnitLine]:
    """Units that share a name are numbered, so that each sheet can be matched to its model."""
    times = Counter(line.name for line in lines)
    taken = set(times)
    for line in lines:
        numbered = (f"{line.name} {number}" for number in count(1))
        name = line.name if times[line.name] == 1 else next(each for each in numbered if each not in taken)
        taken.add(name)
        yield replace(line, name=name)


def _shared_rules(sheets: Iterable[Sheet]) -> set[tuple[str, str]]:
    """The names and texts that several units have. Two rules of one name stay on their units, to be told apart."""
    times = Counter((rule.name, rule.text) for sheet in sheets for rule in sheet.rules)
    versions = Counter(name for name, _ in times)
    return {(name, text) for (name, text), units in times.items() if units > 1 and versions[name] == 1}


def _unit(
    state: State[Any], line: UnitLine, sheet: Sheet, shared: set[tuple[str, str]], house: tuple[HouseValues, ...]
) -> PrintedUnit:
    rules = tuple(replace(rule, text="") if (rule.name, rule.text) in shared else rule for rule in sheet.rules)
    crew = _crew(state, state.units[line.id])
    return PrintedUnit(line, crew, sheet.terminal, rules, sheet.tables, sheet.blanks, house)


def _before_battle(game: Ruleset[Any], force: Json) -> State[Any]:
    game.forces.muster(force)  # Refuses an unknown card here, where the message need not name a side.
    sides = (Seat(id="own", force=force), Seat(id="enemy", force=game.forces.blank("Enemy")))
    return opening_state(set_up(game, Start(ruleset=game.id, sides=sides))[0])


def _carrying(unit: Unit[Any], markers: Mapping[str, int]) -> Unit[Any]:
    """A marker for a track that the unit no longer has, such as a replaced weapon's, is left behind."""
    tracks = {name: track.clamp(markers.get(name, track.start)) for name, track in unit.bounds.items()}
    return replace(unit, tracks=tracks)


def _crew(state: State[Any], unit: Unit[Any]) -> PrintedCrew | None:
    if (crew := unit.card.crew) is None:
        return None
    return PrintedCrew(state.setup.ladder.title_at(crew.experience), crew.experience, crew.written.honours)


def _sheet(game: Ruleset[Any], state: State[Any], unit_id: str, *, fresh: State[Any]) -> Sheet:
    """Paper has no buttons. A gauge counts as `harm`, to be crossed out, only if it differs from the `fresh` unit's."""
    terminal = game.battles.terminal(state, state.units[unit_id])
    starts = {gauge.label: gauge.at for gauge in game.battles.terminal(fresh, fresh.units[unit_id]).gauges}

    def on_paper(gauge: Gauge) -> Gauge:
        return replace(gauge, worse=None, better=None, harm=gauge.harm and gauge.at != starts.get(gauge.label))

    still = replace(
        terminal,
        gauges=tuple(map(on_paper, terminal.gauges)),
        switches=tuple(replace(switch, button=None, form=None) for switch in terminal.switches),
        forms=(),
    )
    return game.battles.sheet(state.units[unit_id], still)

"""A game's terminals, arranged for the page."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from battles.forms.offers import Offer, switch_offers, unit_offers
from battles.forms.taps import step_of
from battles.table.controls import Controls, controls_of
from battles.table.glance import GlanceBar, glance_bars, short_names
from battles.table.kills import fatal_action, wants_a_killer
from rules_core.battle.state import ASSET_ID, State, Unit
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Gauge, Pip, Switch, Terminal


class Hole(NamedTuple):
    number: int
    pip: Pip
    away: int  # From the marker.
    sends: Json | None  # Only where the gauge has no `step`.


@dataclass(frozen=True)
class GaugeRow:
    id: str
    gauge: Gauge

    @property
    def name(self) -> str:
        """Its label in full, for where its group is not in sight."""
        group, label = self.gauge.group, self.gauge.label
        return label if group.lower() in label.lower() else f"{group} {label.lower()}"

    @cached_property
    def step(self) -> Json | None:
        return step_of(self.gauge)

    @property
    def holes(self) -> list[Hole]:
        gauge = self.gauge
        return [
            Hole(number, pip, number - gauge.at, None if self.step else gauge.entry_for(number))
            for number, pip in enumerate(gauge.pips)
        ]

    @property
    def marker(self) -> Pip:
        return self.gauge.pips[min(self.gauge.at, len(self.gauge.pips) - 1)]


@dataclass(frozen=True)
class SwitchRow:
    id: str
    switch: Switch
    offer: Offer | None


class InlineForm(NamedTuple):
    """One of this phase's actions, drawn under the terminal."""

    id: str
    offer: Offer
    controls: Controls
    is_main: bool  # Its button is in the dock.


@dataclass(frozen=True)
class ShownTerminal:
    id: str
    unit: Unit[Any]
    short_name: str
    side: int  # 1 or 2.
    terminal: Terminal
    gauges: list[GaugeRow]
    switches: list[SwitchRow]
    offers: list[Offer]
    crew: str  # Its record as the battle began; empty for a unit with no crew of its own.
    killer: str
    fate: str
    fatal_action: int | None
    wants_a_killer: bool
    is_asset: bool

    @property
    def rows(self) -> list[list[GaugeRow]]:
        """Each gauge that has a row, followed by those that are boxes at its end."""
        rows: list[list[GaugeRow]] = []
        for row in self.gauges:
            if row.gauge.boxed and rows:
                rows[-1].append(row)
            else:
                rows.append([row])
        return rows

    @property
    def bars(self) -> list[GlanceBar]:
        return glance_bars(self.terminal.bars, {row.id: row.gauge for row in self.gauges})

    @cached_property
    def main(self) -> Offer | None:
        """What the dock's main button does while this unit is shown."""
        due = (offer for offer in self.offers if offer.form.usual and not offer.form.optional)
        plain = [offer for offer in due if not (offer.form.inline and offer.buttons)]
        return min(plain, key=lambda offer: not offer.form.inline, default=None)

    @property
    def usual(self) -> list[InlineForm]:
        return inline_forms(self.id, [offer for offer in self.offers if offer.form.usual], self.main)

    def screens(self, *, any_weapon: bool) -> list[Offer]:
        """The forms that it is likely to open next."""
        weapons = (row.offer for row in self.switches if row.offer and (any_weapon or row.offer.form.usual))
        offers = (*weapons, *(offer for offer in self.offers if offer.form.usual))
        return [offer for offer in offers if offer.form.fields and not offer.form.inline]


def inline_forms(owner: str, offers: list[Offer], main: Offer | None = None) -> list[InlineForm]:
    return [
        InlineForm(
            f"{owner}-{offer.ref}", offer, controls_of(offer.form.fields if offer.form.inline else ()), offer is main
        )
        for offer in offers
    ]


class Place(NamedTuple):
    """Where a unit is on the page, and what it is called there."""

    unit: Unit[Any]
    id: str
    short_name: str


def shown_terminals(log: Log[Any]) -> list[ShownTerminal]:
    return [shown_terminal(log, place) for place in terminal_places(log.state)]


def terminal_places(state: State[Any]) -> list[Place]:
    """The units and the assets are named apart, so that a new asset renames no unit."""
    return [*_places(state, "unit", state.units), *_places(state, "asset", state.assets)]


def _places(state: State[Any], word: str, pieces: dict[str, Unit[Any]]) -> list[Place]:
    names: dict[str, str] = {}
    for side in state.setup.sides:
        units = [unit for unit in pieces.values() if unit.side == side.id]
        names |= zip((unit.id for unit in units), short_names([_telling(unit) for unit in units]), strict=True)
    return [Place(unit, f"{word}-{number}", names[unit.id]) for number, unit in enumerate(pieces.values(), start=1)]


def _telling(unit: Unit[Any]) -> str:
    """A unit that goes by its card is known by the first word, as a Paladin Household is."""
    by_card = unit.name == unit.card.kind and not unit.card.crew and not unit.id.startswith(ASSET_ID)
    return unit.name.partition(" ")[0] if by_card else unit.name


def _crew_record(log: Log[Any], unit: Unit[Any]) -> str:
    crew = unit.card.crew
    return f"{log.state.setup.ladder.title_at(crew.experience)}, {crew.experience} experience" if crew else ""


def shown_terminal(log: Log[Any], place: Place) -> ShownTerminal:
    unit, own_id, short_name = place
    state, rules = log.state, log.ruleset.battles
    terminal = rules.terminal(state, unit)
    switches = enumerate(zip(terminal.switches, switch_offers(unit, terminal), strict=True))
    fate = rules.fates.get(unit.loss.fate or "") if unit.loss else None
    return ShownTerminal(
        id=own_id,
        unit=unit,
        short_name=short_name,
        side=state.setup.sides.index(state.side(unit.side)) + 1,
        terminal=terminal,
        gauges=[GaugeRow(f"{own_id}-gauge-{number}", gauge) for number, gauge in enumerate(terminal.gauges)],
        switches=[SwitchRow(f"{own_id}-switch-{number}", switch, offer) for number, (switch, offer) in switches],
        offers=unit_offers(log, unit, terminal),
        crew=_crew_record(log, unit),
        killer=state.units[unit.loss.by].name if unit.loss and unit.loss.by else "",
        fate=fate.label if fate else "",
        fatal_action=fatal_action(log, unit),
        wants_a_killer=wants_a_killer(log, unit),
        is_asset=unit.id in state.assets,
    )

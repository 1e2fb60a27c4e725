"""A game's terminals, arranged for the page. Each row has an id, so that a refusal can appear beside it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from battles.forms.offers import Offer, switch_offers, unit_offers
from battles.forms.taps import repeated, step_of
from battles.table.kills import fatal_action
from battles.table.tabs import tab_labels
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Button, Gauge, Switch, Terminal

MOST_STEPS = 5  # With “none”, as many buttons as fit across a phone.


@dataclass(frozen=True)
class GaugeRow:
    id: str
    gauge: Gauge

    @property
    def name(self) -> str:
        """Its label in full, for where its group is not in sight."""
        group, label = self.gauge.group, self.gauge.label
        return label if group.lower() in label.lower() else f"{group} {label.lower()}"

    @property
    def short_name(self) -> str:
        return self.gauge.label.removeprefix(self.gauge.group).strip() or self.gauge.label

    @cached_property
    def step(self) -> Json | None:
        return step_of(self.gauge)

    @property
    def arrows(self) -> list[tuple[str, Button | None, bool]]:
        """Each way, its button and whether that is live. One that is not wakes when an unsent tap moves the marker."""
        return [
            (way, button or self._spare(way, sign), button is not None)
            for way, button, sign in (("better", self.gauge.better, -1), ("worse", self.gauge.worse, 1))
        ]

    @property
    def losses(self) -> range:
        """How many holes one attack can be said to have cost."""
        left = len(self.gauge.pips) - 1 - self.gauge.at if self.step and self.gauge.harm else 0
        return range(1, min(MOST_STEPS, left) + 1)

    def _spare(self, way: str, sign: int) -> Button | None:
        return Button(f"{self.name}: one {way}", repeated(self.step, sign)) if self.step else None


@dataclass(frozen=True)
class SwitchRow:
    id: str
    switch: Switch
    offer: Offer | None


@dataclass(frozen=True)
class ShownTerminal:
    id: str
    unit: Unit[Any]
    tab: str  # Its name in the unit picker.
    side: int  # 1 or 2.
    terminal: Terminal
    groups: list[list[GaugeRow]]
    switches: list[SwitchRow]
    offers: list[Offer]
    crew: str  # Its record as the battle began; empty for a unit with no crew of its own.
    killer: str
    fate: str
    fatal_action: int | None
    enemies: list[tuple[str, str]]  # The id and name of each.

    @cached_property
    def gauges(self) -> list[GaugeRow]:
        return [row for group in self.groups for row in group]

    @cached_property
    def hittable(self) -> list[GaugeRow]:
        return [row for row in self.gauges if row.losses]

    @property
    def row_ids(self) -> list[str]:
        return [row.id for row in self.gauges] + [row.id for row in self.switches]


def shown_terminals(log: Log[Any]) -> list[ShownTerminal]:
    units = log.state.units.values()
    named = zip(units, tab_labels(tuple(unit.name for unit in units)), strict=True)
    return [_shown(log, unit, f"unit-{number}", tab) for number, (unit, tab) in enumerate(named, start=1)]


def _crew_record(log: Log[Any], unit: Unit[Any]) -> str:
    crew = unit.card.crew
    return f"{log.state.setup.ladder.title_at(crew.experience)}, {crew.experience} experience" if crew else ""


def _shown(log: Log[Any], unit: Unit[Any], own_id: str, tab: str) -> ShownTerminal:
    state, rules = log.state, log.ruleset.battles
    terminal = rules.terminal(state, unit)
    gauges = (GaugeRow(f"{own_id}-gauge-{number}", gauge) for number, gauge in enumerate(terminal.gauges))
    switches = enumerate(zip(terminal.switches, switch_offers(unit, terminal), strict=True))
    fate = rules.fates.get(unit.loss.fate or "") if unit.loss else None
    return ShownTerminal(
        id=own_id,
        unit=unit,
        tab=tab,
        side=state.setup.sides.index(state.side(unit.side)) + 1,
        terminal=terminal,
        groups=[list(rows) for _, rows in groupby(gauges, key=lambda row: row.gauge.group)],
        switches=[SwitchRow(f"{own_id}-switch-{number}", switch, offer) for number, (switch, offer) in switches],
        offers=unit_offers(log, unit, terminal),
        crew=_crew_record(log, unit),
        killer=state.units[unit.loss.by].name if unit.loss and unit.loss.by else "",
        fate=fate.label if fate else "",
        fatal_action=fatal_action(log, unit),
        enemies=[(other.id, other.name) for other in state.units.values() if other.side != unit.side],
    )

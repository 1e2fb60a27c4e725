"""A game's terminals, arranged for the page. Each row has an id, so that a refusal can appear beside it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from battles.pages.offers import Offer, switch_offers, unit_offers
from rules_core.battle.log import Log
from rules_core.battle.state import Unit
from rules_core.forms import Gauge, Switch, Terminal


@dataclass(frozen=True)
class GaugeRow:
    id: str
    gauge: Gauge

    @property
    def name(self) -> str:
        """Its label in full, for where its group is not in sight."""
        group, label = self.gauge.group, self.gauge.label
        return label if group.lower() in label.lower() else f"{group} {label.lower()}"


@dataclass(frozen=True)
class SwitchRow:
    id: str
    switch: Switch
    offer: Offer | None


@dataclass(frozen=True)
class Console:
    id: str
    unit: Unit[Any]
    side: int  # 1 or 2.
    terminal: Terminal
    groups: list[list[GaugeRow]]
    switches: list[SwitchRow]
    offers: list[Offer]
    killer: str
    fate: str

    @property
    def gauges(self) -> list[GaugeRow]:
        return [row for group in self.groups for row in group]

    @property
    def row_ids(self) -> list[str]:
        return [row.id for row in self.gauges] + [row.id for row in self.switches]


def consoles(log: Log[Any]) -> list[Console]:
    return [_console(log, unit, f"unit-{number}") for number, unit in enumerate(log.state.units.values(), start=1)]


def _console(log: Log[Any], unit: Unit[Any], own_id: str) -> Console:
    state, rules = log.state, log.ruleset.battles
    terminal = rules.terminal(state, unit)
    gauges = (GaugeRow(f"{own_id}-gauge-{number}", gauge) for number, gauge in enumerate(terminal.gauges))
    switches = enumerate(zip(terminal.switches, switch_offers(unit, terminal), strict=True))
    fate = rules.fates.get(unit.loss.fate or "") if unit.loss else None
    return Console(
        id=own_id,
        unit=unit,
        side=state.setup.sides.index(state.side(unit.side)) + 1,
        terminal=terminal,
        groups=[list(rows) for _, rows in groupby(gauges, key=lambda row: row.gauge.group)],
        switches=[SwitchRow(f"{own_id}-switch-{number}", switch, offer) for number, (switch, offer) in switches],
        offers=unit_offers(log, unit, terminal),
        killer=state.units[unit.loss.by].name if unit.loss and unit.loss.by else "",
        fate=fate.label if fate else "",
    )

"""The form for a result alone: two scores, the objectives, each loss and its killer, and whatever else the game asks.

`battles/results/fields.html` draws it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from django.http import QueryDict
from msgspec.structs import replace

from battles.campaign_port import Command
from battles.forms.offers import Offer, killer_field
from battles.results.amendments import before_the_end
from battles.results.entries import closing_forms, losses_struck_out, result_entries, stated_loss
from battles.results.losses import killer_options, loss_groups
from battles.results.objectives import Objectives, Reader
from rules_core.battle.entries import MOST_POINTS
from rules_core.battle.hands import Secret
from rules_core.battle.scoring import ScoreLine, summed, totals
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import EntryForm, Field
from rules_core.missions.library import Library
from rules_core.refusal import Refusal
from sitekit.fields import refilled

RECOUNT = "recount"  # The button that draws the form again with its count, and saves nothing.


class Count(NamedTuple):
    """What the rules make of the form as it is filled in."""

    score: dict[str, int]
    lines: tuple[ScoreLine, ...]
    doubts: tuple[str, ...]


class ResultForm:
    """`labels` is by side. With no log there are only scores. `secrets` are the reader's own."""

    def __init__(
        self,
        log: Log[Any] | None,
        labels: Mapping[str, str],
        data: QueryDict,
        *,
        missions: Library | None = None,
        secrets: Sequence[Secret] = (),
        commands: Sequence[Command] = (),
    ) -> None:
        self._commands = commands
        self.labels, self._reader = labels, Reader(data)
        self.log = log and before_the_end(log)
        self.errors = self._reader.errors
        self._typed_before = log.state.typed_scores if log else {}
        allowed = range(-MOST_POINTS, MOST_POINTS + 1)
        self._typed = {side: self._reader.number(_score_field(side, name), allowed) for side, name in labels.items()}
        self.objectives: Objectives | None = None
        self.losses: dict[str, str | None] = {}
        self.not_lost: list[str] = []
        self.facts: list[Json] = []
        if log and self.log:
            missions, known = missions or log.ruleset.battles.missions(), (*log.state.revealed, *secrets)
            self.objectives = Objectives(self.log, log.state, self._reader, missions=missions, known=known)
            self.facts = [*self.objectives.facts, *self._closing_facts(self.log)]
            self._read_losses(self.log, data)

    def checked_scores(self, *, conceded: bool = False) -> dict[str, int | None]:
        """Refuses a form with any fault. A typed score that has been cleared gives way to the count."""
        for side in (side for side, score in self._typed.items() if score is None and not conceded):
            if self.objectives and f"score:{side}" not in self.errors and (field := self.objectives.unanswered(side)):
                self._reader.refuse(field, f"Give the claims of {self.labels[side]}, 0 for none, or type its score.")
        if self.errors:
            field = self._reader.refused[0]
            raise Refusal("bad_fields", f"Nothing was saved. See {self._place_of(field)}. {self.errors[field.name]}")
        cleared = [side for side in self._typed_before if self._typed[side] is None]
        if cleared and self.objectives and self.objectives.asked and self.count and not self.count.doubts:
            return self._typed | {side: self.count.score[side] for side in cleared}
        return self._typed

    def _place_of(self, field: Field) -> str:
        for side, label in self.labels.items():
            if field.name == f"score:{side}":
                return f"the victory points of {label}"
            if field.name == f"secret:{side}" or field.name.startswith(f"claims:{side}:"):
                return f"“{field.label}” under {label}"
        return f"“{field.label}”"

    def _title_of(self, side: str) -> str:
        """The rules call a side by its force, so a label that has only its players gains that."""
        label, force = self.labels[side], self.log.state.side(side).name if self.log else ""
        return label if force in label else f"{label} ({force})"

    @cached_property
    def count(self) -> Count | None:
        if self.log is None or self.objectives is None or self.errors:
            return None
        with suppress(Refusal):  # Saving tells of it.
            log = self.log.play(*losses_struck_out(self.log, self.not_lost))
            log = log.play(*result_entries(log, scores={}, losses=self.losses, facts=self.facts, conceded=True))
            known = (each for each in self.objectives.state.revealed if each not in log.state.revealed)
            state = replace(log.state, revealed=(*log.state.revealed, *known))
            lines = summed(log.ruleset.battles.score(state))
            return Count(totals(state, lines), lines, log.outcomes[-1].warnings)
        return None

    @cached_property
    def sides(self) -> list[dict[str, Any]]:
        log, count, data = self.log, self.count, self._reader.data
        units = log.state.units.values() if log else ()
        objectives = {each.side: each for each in self.objectives.sides} if self.objectives else {}
        open_ended = bool(self.objectives and any(map(self.objectives.unanswered, self.labels)))
        return [
            {
                "score": refilled(_score_field(side, label), data),
                "title": self._title_of(side),
                "counted": count.score[side] if count and count.lines and not (count.doubts or open_ended) else None,
                "lines": [line for line in count.lines if line.side == side and line.points] if count else [],
                "total": count and count.score[side],
                "objectives": objectives.get(side),
                "allied": sum(command.side == side for command in self._commands) > 1,
                "units": loss_groups(
                    [_loss_row(log, unit, data, self._commands) for unit in units if log and unit.side == side],
                    self._commands,
                ),
            }
            for side, label in self.labels.items()
        ]

    @property
    def context(self) -> dict[str, Any]:
        return {"form": self, "sides": self.sides, "facts": result_facts(self.log, self._reader.data, self.labels)}

    def _read_losses(self, log: Log[Any], data: QueryDict) -> None:
        """A loss that was logged after the form was drawn is not among those that were unticked."""
        ticked, units = data.getlist("destroyed"), log.state.units
        self.losses = {unit: self._reader.value(_killer_field(log, units[unit])) for unit in units if unit in ticked}
        self.not_lost = [unit for unit in units if unit in data.getlist("logged") and unit not in ticked]

    def _closing_facts(self, log: Log[Any]) -> list[Json]:
        facts = []
        for form in closing_forms(log):
            values = {
                field.name: self._reader.value(own) for field, own in zip(form.fields, _own_fields(form), strict=True)
            }
            if given := {name: value for name, value in values.items() if value is not None}:
                facts.append(form.entry | given)
        return facts


def _score_field(side: str, label: str) -> Field:
    return Field(name=f"score:{side}", label=label, kind="number")


def result_facts(log: Log[Any] | None, data: QueryDict, labels: Mapping[str, str]) -> list[dict[str, Any]]:
    """The game's own questions, under their headings. A heading is open once something under it is filled in.

    One that ends with a side's force gets the side's label instead, since a force may be only a stand-in.
    """
    headings: dict[str, list[list[Field]]] = {}
    for form in closing_forms(log) if log else ():
        fields = [refilled(field, data) if field.name in data else field for field in _own_fields(form)]
        label, side = form.label, form.entry.get("side", "")
        if log and side in labels and label.endswith(force := log.state.side(side).name):
            label = label.removesuffix(force) + labels[side]
        headings.setdefault(label, []).append(fields)
    return [
        {
            "label": label,
            "forms": forms,
            "open": any(field.value for fields in forms for field in fields),
            "rare": all(field.rare for fields in forms for field in fields),
        }
        for label, forms in headings.items()
    ]


def _loss_row(log: Log[Any], unit: Unit[Any], data: QueryDict, commands: Sequence[Command]) -> dict[str, Any]:
    killer = _killer_field(log, unit)
    if unit.loss and unit.loss.by:  # A report that names no killer contradicts none, so that is not offered.
        killer = replace(killer, value=unit.loss.by, options=tuple(each for each in killer.options if each.value))
    killer = refilled(killer, data) if killer.name in data else killer
    return {
        "unit": unit,
        "ticked": unit.id in data.getlist("destroyed") or (unit.loss and unit.id not in data.getlist("logged")),
        "fixed": unit.loss and not stated_loss(log, unit.id),
        "killer": killer,
        "killers": killer_options(killer, commands),
    }


def _own_fields(form: EntryForm) -> list[Field]:
    """Named apart from those of every other form on the page."""
    ref = Offer(form, form.label).ref
    return [replace(field, name=f"{ref}:{field.name}") for field in form.fields]


def _killer_field(log: Log[Any], unit: Unit[Any]) -> Field:
    """Friends are left out: a kill by one earns what an unknown killer does."""
    field = killer_field(log, unit)
    return replace(field, name=f"by:{unit.id}", options=tuple(option for option in field.options if not option.detail))

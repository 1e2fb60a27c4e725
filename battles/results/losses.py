"""The result form's lists of losses, and of who may have caused them, player by player where there are allies."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from battles.campaign_port import Command
from rules_core.direction import isolated
from rules_core.forms import Field

MOST_BUTTONS = 12  # With more killers to choose from than this, they are a list that drops down.


class LossGroup(NamedTuple):
    name: str  # The player's. Empty for a side that has no allies.
    rows: list[dict[str, Any]]
    own: bool = False

    @property
    def lost(self) -> int:
        return sum(bool(row["ticked"] or row["fixed"]) for row in self.rows)


def loss_groups(rows: list[dict[str, Any]], commands: Sequence[Command]) -> list[LossGroup]:
    """For one side's rows. The reader's own come first."""
    groups = [
        LossGroup(command.name, theirs, command.own)
        for command in sorted(commands, key=lambda each: not each.own)
        if (theirs := [row for row in rows if row["unit"].id in command.units])
    ]
    owned = {unit for command in commands for unit in command.units}
    others = [row for row in rows if row["unit"].id not in owned]
    return [*groups, LossGroup("", others)] if others else groups


def killer_options(killer: Field, commands: Sequence[Command]) -> SafeString | None:
    """The options of a drop-down list, or None if buttons will do. A template is too slow for thousands of them."""
    if len(killer.options) <= MOST_BUTTONS:
        return None
    owners, parts = {unit: command.name for command in commands for unit in command.units}, []
    places = {name: place for place, name in enumerate(owners.values())}
    in_order = sorted(killer.options, key=lambda option: places.get(owners.get(option.value, ""), -1))
    for owner, group in groupby(in_order, key=lambda option: owners.get(option.value)):
        rows = ((each.value, " selected" * (each.value == killer.value), isolated(each.label)) for each in group)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        parts.append(format_html('<optgroup label="{}">{}</optgroup>', owner, options) if owner else options)
    return mark_safe("".join(parts))

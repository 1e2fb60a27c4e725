"""Where a side has several players: whose each unit is, and which concern this reader."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from battles.campaign_port import Command
from rules_core.direction import isolated
from rules_core.documents import Json


class Allies:
    """With no commands, as in a battle of two players, it changes nothing."""

    def __init__(self, commands: Sequence[Command]) -> None:
        self.sides = [command.side for command in commands if command.own]
        self.own = {unit for command in commands if command.own for unit in command.units}
        self.owners = {unit: command.name for command in commands for unit in command.units}
        in_order = (unit for command in sorted(commands, key=lambda each: not each.own) for unit in command.units)
        self._of_allies = {unit for each in commands if each.side in self.sides for unit in each.units} - self.own
        self._places = {unit: place for place, unit in enumerate(in_order)}

    def followed(self, unit: str | None) -> str | None:
        """The unit, unless it is another player's: a phone should stay with its own while the others take turns."""
        return None if self.own and unit in self.owners and unit not in self.own else unit

    def are_asked(self, action: Json) -> bool:
        """Whether a question that this action puts to the reader's side is theirs, and not an ally's."""
        named = {unit for field in ("unit", "target") if isinstance(unit := action.get(field), str)}
        return bool(named & self.own) or not named & self._of_allies

    def glance_row(self, tiles: Iterable[tuple[str, SafeString]]) -> SafeString:
        """One side's tiles, given with their units' ids. Each player's follow their name, the reader's first."""
        in_order = sorted(tiles, key=lambda tile: self._places.get(tile[0], len(self._places)))
        parts: list[str] = []
        for owner, group in groupby(in_order, key=lambda tile: self.owners.get(tile[0])):
            parts += [format_html('<span class="whose">{}</span>\n', isolated(owner))] if owner else []
            parts += [html for _, html in group]
        return mark_safe("".join(parts))

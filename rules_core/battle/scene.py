"""Where one entry is worked out. Rules read the state as it changes, and the scene collects what they did and said."""

from typing import Generic

from rules_core.battle.asking import EntryDice
from rules_core.battle.effects import Effect, Lost, Marked, Moved, Outcome, take_effect
from rules_core.battle.state import State, Unit
from rules_core.crews.records import Fate
from rules_core.dice import Dice
from rules_core.forces import F
from rules_core.names import listed
from rules_core.refusal import Refusal


class Scene(Generic[F]):
    def __init__(self, state: State[F], dice: EntryDice, *, overridden: bool = False) -> None:
        self.state = state
        self.dice = dice
        self.summary = ""  # The entry in a line. A rule sets it before asking anything, and may add the result.
        self._overridden = overridden
        self._effects: list[Effect] = []
        self._lines: list[str] = []
        self._warnings: list[str] = []

    def unit(self, unit_id: str) -> Unit[F]:
        """The unit as it stands now."""
        if unit_id not in self.state.units:
            raise Refusal("unknown_unit", f"This battle has no unit “{unit_id}”. Use {listed(self.state.units)}.")
        return self.state.units[unit_id]

    def do(self, effect: Effect) -> None:
        self._effects.append(effect)
        self.state = take_effect(self.state, effect)

    def move(self, unit_id: str, track: str, by: int) -> int:
        """Moves a marker as far as its track allows, and returns how far that was."""
        unit = self.unit(unit_id)
        moved = unit.bounds[track].clamp(unit.tracks[track] + by) - unit.tracks[track]
        if moved:
            self.do(Moved(unit_id, track, moved))
        return moved

    def mark(self, unit_id: str | None, mark: str, value: str | None) -> None:
        marks = self.state.marks if unit_id is None else self.unit(unit_id).marks
        if marks.get(mark) != value:
            self.do(Marked(unit_id, mark, value))

    def lose(self, unit_id: str, fate: Fate | None, *, by: str | None, dice: Dice) -> None:
        """Destroys a unit, and rolls its crew's escape if they have a way out."""
        unit = self.unit(unit_id)
        escaped = None
        way_out = unit.card.crew.way_out if unit.card.crew else None
        if way_out and way_out.escape and fate and fate.escapable:
            needs = way_out.escape
            text = f"{unit.name}: {way_out.name}, {needs}+"
            roll = dice.die("escape", text, sort=lambda face: "escapes" if face >= needs else "dies", side=unit.side)
            escaped = roll >= needs
            self.say(f"{text}, rolls {roll}: the crew {'escape' if escaped else 'are lost'}.")
        self.do(Lost(unit_id, by, fate.id if fate else None, escaped))

    def say(self, line: str) -> None:
        self._lines.append(line)

    def warn(self, warning: str) -> None:
        """For rules of sequence, which a log with gaps may seem to break."""
        self._warnings.append(warning)

    def forbid(self, code: str, message: str, *, source: str) -> None:
        """Refuses what the rules forbid, unless the entry overrides them: the table outranks the core."""
        if not self._overridden:
            raise Refusal(code, message, source=source, overridable=True)
        self.warn(f"Recorded against the rules: {message}")

    def outcome(self) -> Outcome:
        return Outcome(
            summary=self.summary, effects=tuple(self._effects), lines=tuple(self._lines), warnings=tuple(self._warnings)
        )

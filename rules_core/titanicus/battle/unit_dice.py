"""Gives each question of an entry its name, and asks the kinds that many steps share."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.state import Unit
from rules_core.dice import Answer, Question
from rules_core.forms import Option

NOBODY = Option("none", "Nobody")


class UnitDice(EntryDice):
    """An entry's dice while they concern one unit, `about`. An answer may be named `save` or `unit/save`."""

    def __init__(self, dice: EntryDice, about: str = "") -> None:
        super().__init__(dice.answers, dice.depth)
        self.path, self.asked, self.twist, self.about = dice.path, dice.asked, dice.twist, about
        self.stops_at = dice.stops_at

    def of(self, unit_id: str) -> "UnitDice":
        return self if unit_id == self.about else UnitDice(self.within(unit_id), unit_id)

    def name(self, question: str) -> str:
        """The name to ask by: `question`, then `question-2` and so on if it comes up again."""
        plain = next(
            name
            for name in (question if turn == 1 else f"{question}-{turn}" for turn in count(1))
            if self.path + name not in self.asked and f"{self.path}{self.about}/{name}" not in self.asked
        )
        unused = (name for name in (plain, f"{self.about}/{plain}", f"{self.about}/{question}") if self._holds(name))
        return next(unused, plain)

    def _holds(self, name: str) -> bool:
        return self.path + name in self.answers and self.path + name not in self.asked

    def given(self, name: str) -> Answer | None:
        """What the entry already answers for this name, without asking it."""
        return self.answers.get(self.path + name)

    def armour_name(self, question: str) -> str:
        """An armour roll with a name of its own, such as `overload`, may be given as plain `armour` too."""
        own, plain = self.name(question), self.name("armour")
        return plain if self.path + own not in self.answers and self.path + plain in self.answers else own

    def optional_die(
        self, question: str, text: str, *, side: str, sides: int = 6, sort: Callable[[int], str] = str
    ) -> int | None:
        """A die that only moves a model or sets a distance. No track depends on it, so players need not log it."""
        name = self.name(question)
        if self.depth != "all" and self.path + name not in self.answers:
            self.asked[self.path + name] = Question(name=self.path + name, text=text, kind="dice", optional=True)
            return None
        roll = self.pool(name, text, count=1, sides=sides, sort=sort, side=side, optional=True)
        return roll[0] if roll else None

    def whether(self, question: str, text: str, *, side: str, switch: str = "") -> bool:
        options = (Option("no", "No"), Option("yes", "Yes"))
        return self.choice(self.name(question), text, options=options, side=side, usual="no", switch=switch) == "yes"

    def who(self, question: str, text: str, among: Iterable[Unit[Any]], *, side: str) -> str | None:
        options = (NOBODY, *as_options(among))
        if len(options) == 1:
            return None
        pick = self.choice(self.name(question), text, options=options, side=side, usual=NOBODY.value)
        return None if pick == NOBODY.value else pick

    def who_all(
        self, question: str, text: str, among: Iterable[Unit[Any]], *, side: str, switch: str = ""
    ) -> tuple[str, ...]:
        if not (options := as_options(among)):
            return ()
        return self.several(self.name(question), text, options=options, side=side, usual=(), switch=switch)


def as_options(units: Iterable[Unit[Any]]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, unit.name, "" if unit.name == unit.card.kind else unit.card.kind) for unit in units)

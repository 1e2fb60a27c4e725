"""What a spreadsheet leaves open. Reading goes on past each question and bad row, so that all are put at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from rules_core.names import listed

EACH = "each"
_MOST_NAMED = 8


class OpenQuestion(Struct):
    """`options` gives each possible answer its label. One that is not `weighty` cannot change the standings.

    One answer settles all of its `rows`.
    """

    id: str
    text: str
    options: dict[str, str]
    answer: str | None
    weighty: bool = True
    rows: list[int] = []

    def labelled(self) -> list[tuple[str, str]]:
        """For templates, where an option called “items” would hide the dictionary's method."""
        return list(self.options.items())


class BadRow(Struct):
    row: int
    message: str


class BadCell(Exception):
    """Spoils one row, not the spreadsheet."""


@dataclass
class OpenQuestions:
    answers: Mapping[str, str]
    asked: dict[str, OpenQuestion] = field(default_factory=dict)
    bad_rows: list[BadRow] = field(default_factory=list)
    _texts: dict[str, str] = field(default_factory=dict)

    def ask(
        self,
        name: str,
        text: str,
        options: dict[str, str],
        *,
        rows: Sequence[int] = (),
        weighty: bool = True,
        assumed: str | None = None,
    ) -> str | None:
        """Asking again adds rows to the question, which keeps its first wording. `assumed` stands until overruled."""
        if name not in self.asked:
            answer = self.answers.get(name)
            self.asked[name] = OpenQuestion(name, text, options, answer if answer in options else assumed, weighty)
            self._texts[name] = text
        doubt = self.asked[name]
        if rows:
            doubt.rows += rows
            doubt.text = f"{_named(doubt.rows)}: {self._texts[name]}"
        return doubt.answer

    def ask_for_all(self, name: str, text: str, options: dict[str, str], *, row: int) -> str | None:
        """Offers one answer for rows that may also be settled one by one. None means that this row is asked alone."""
        answer = self.ask(name, text, options | {EACH: "Ask about each row"}, rows=[row], assumed=EACH)
        return None if answer == EACH else answer

    def shown(self) -> list[OpenQuestion]:
        return [doubt for doubt in self.asked.values() if doubt.answer != EACH or len(doubt.rows) > 1]

    def open(self) -> list[OpenQuestion]:
        return [doubt for doubt in self.asked.values() if doubt.answer is None]


def _named(rows: list[int]) -> str:
    if len(rows) == 1:
        return f"Row {rows[0]}"
    more = [f"{len(rows) - _MOST_NAMED:,} more"] * (len(rows) > _MOST_NAMED)
    return f"Rows {listed([*rows[:_MOST_NAMED], *more], 'and')}"

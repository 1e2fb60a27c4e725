"""What a spreadsheet leaves open. Reading goes on past each question and bad row, so that all are put at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct


class OpenQuestion(Struct):
    """`options` gives each possible answer its label. One that is not `weighty` cannot change the standings."""

    id: str
    text: str
    options: dict[str, str]
    answer: str | None
    weighty: bool = True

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

    def ask(self, name: str, text: str, options: dict[str, str], *, weighty: bool = True) -> str | None:
        answer = self.answers.get(name)
        doubt = OpenQuestion(name, text, options, answer if answer in options else None, weighty)
        return self.asked.setdefault(name, doubt).answer

    def open(self) -> list[OpenQuestion]:
        return [doubt for doubt in self.asked.values() if doubt.answer is None]

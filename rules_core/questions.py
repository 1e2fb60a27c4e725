"""What a rule asks of the table, with all that a page needs to ask it as players would.

A page draws `title`, `needs`, `working` and `hints`, then:

- for one die, a button for each of its `rows`, which answers `{row.label: 1}`;
- for more dice, the numbers 0 to `count` for each row but the `rest`. `counts` makes the answer, so a single such row
  takes one tap;
- for `summed` dice, a button for each total, which answers with that number;
- with no rows, a pad for the faces, since each of them matters. A list of faces answers any roll.

An `answer` entry may hold a switch's answer, with the roll's or alone. A switch can change the question, so one that
is flipped should be sent at once.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules_core.forms import Option

Answer: TypeAlias = list[int | str] | str | int | dict[str, int]
Roll: TypeAlias = tuple[int, ...]

# For the labels that many rolls share: the words on a row, and the question that counts it.
_COMMON = {
    "hit": ("Hit", "How many hit?"),
    "miss": ("Missed", "How many missed?"),
    "failed": ("Failed", "How many failed?"),
    "fail": ("Failed", "How many failed?"),
    "passes": ("Passed", "How many passed?"),
    "fails": ("Failed", "How many failed?"),
    "success": ("Passed", "How many passed?"),
    "repair": ("Repaired", "How many repairs?"),
    "drops": ("Shield down", "How many shields drop?"),
    "holds": ("Shield holds", "How many shields hold?"),
    "through": ("Slips through", "How many slip through?"),
    "strays": ("Strays", "How many stray?"),
    "lost": ("Lost", "How many are lost?"),
}
_UNCOUNTED = ("saved", "safe")  # Players count the failures of these rolls, and the successes of any other.


class Row(Struct, frozen=True, omit_defaults=True):
    """Dice that come to the same thing."""

    label: str  # Its key in an answer.
    words: str  # As a player says it.
    faces: Roll
    rest: bool = False  # It takes the dice that no other row has, so it needs no tap.

    @property
    def span(self) -> str:
        """Its faces, as a range where they are one."""
        low, high = self.faces[0], self.faces[-1]
        unbroken = len(self.faces) > 1 and high - low == len(self.faces) - 1
        return f"{low}–{high}" if unbroken else ", ".join(map(str, self.faces))


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a rule needs next: `dice` and a special die's `face` can be rolled; the rest only the table knows."""

    name: str
    text: str  # The whole question, in a sentence.
    kind: Literal["dice", "face", "choice", "several", "number"]
    side: str = ""  # Who answers.
    count: int = 1
    sides: int = 0  # Of each die; for a `number`, its highest value.
    alike: dict[str, Roll] = {}  # Faces that count alike, by their label.
    options: tuple[Option, ...] = ()
    faces: tuple[str, ...] = ()  # A special die's faces, with their repeats.
    optional: bool = False  # `[]` declines it.

    title: str = ""  # A few words, such as “How many hit?”. Where it is empty, show `text`.
    needs: str = ""  # The score needed, such as “3+”.
    working: str = ""  # How that comes about, such as “BS 3+, -1 cover”.
    rows: tuple[Row, ...] = ()  # In the order that players say them.
    hints: tuple[str, ...] = ()  # What to do before counting, such as a free re-roll. Single dice are asked instead.
    summed: bool = False  # Only the total matters, so it may be given in place of the faces.
    free: bool = False  # A re-roll that costs nothing and that nobody would decline.
    switches: tuple["Question", ...] = ()  # Choices that sit beside this one, and need no tap.
    setting: Answer | None = None  # Of a switch: how it stands now. One of “no” and “yes” is a toggle.
    kept: bool = False  # Of a switch: the battle remembers its setting.

    def counts(self, given: Mapping[str, int]) -> dict[str, int]:
        """The answer for these counts by row label, with the other dice in the `rest` row."""
        said = {row.label: given.get(row.label, 0) for row in self.rows if not row.rest}
        rest = {row.label: self.count - sum(said.values()) for row in self.rows if row.rest}
        return {label: count for label, count in (said | rest).items() if count}

    def in_words(self, answer: Answer) -> str:
        """An answer as a player would say it, with names in place of ids."""
        if isinstance(answer, dict):
            words = {row.label: row.words for row in self.rows}
            return tallied(words.get(label, label) for label, count in answer.items() for _ in range(count))
        names = {option.value: option.label for option in self.options} | {row.label: row.words for row in self.rows}
        parts = answer if isinstance(answer, list) else [answer]
        said = ", ".join(
            names.get(str(part), str(part)) if isinstance(part, str) or self.kind == "number" else str(part)
            for part in parts
        )
        return said or ("Not taken" if self.optional else "None")

    @property
    def wordless(self) -> "Question":
        """Without its words and its layout, which any release may change."""
        options = () if self.kind == "number" else tuple(Option(option.value, "") for option in self.options)
        bare = replace(self, text="", options=options, title="", needs="", working="", hints=())
        return replace(bare, rows=(), summed=False, free=False, switches=())


class Answered(Struct, frozen=True, omit_defaults=True):
    """A step of a waiting action. `{"type": "answer", "entry": ..., "back": name}` asks it again."""

    name: str
    said: str  # Such as “4 hit, 2 missed”.
    asked: str


class Asking(NamedTuple):
    """How a rule would have a roll asked. What it leaves out is worked out from the roll's labels."""

    title: str = ""
    working: str = ""
    needs: int = 0
    hints: Sequence[str] = ()
    sort: Callable[[int], str] | None = None  # Labels a die once the hints are followed, if fewer labels then do.
    scores: Sequence[int] = ()  # What a die can then come to, if not just its faces.
    rest: str = ""  # The label of the dice that players do not count.
    summed: bool = False  # The rule only adds the dice up. It is then given the total alone, if that is what was said.
    words: Mapping[str, str] = {}  # By label, where a player would not say the label.


def grouped(faces: Iterable[int], sort: Callable[[int], str]) -> dict[str, Roll]:
    groups: dict[str, Roll] = {}
    for face in faces:
        label = sort(face)
        groups[label] = (*groups.get(label, ()), face)
    return groups


def laid_out(question: Question, groups: Mapping[str, Roll], asking: Asking) -> Question:
    """The roll with a row for each group of faces, and its title."""
    if question.count > 1 and all(label.isdecimal() for label in groups):
        return replace(question, title=asking.title, working=asking.working)
    labels = list(groups)
    rest = next((label for label in (asking.rest, *_UNCOUNTED, "miss") if label in groups), labels[0])
    if question.count > 1 or len(labels) == 2:
        labels = [*(label for label in labels if label != rest), rest]
    rows = tuple(Row(label, _words(label, asking), groups[label], rest=label == rest) for label in labels)
    title, needs = asking.title, asking.needs
    if len(rows) == 2:
        lower, upper = sorted(row.faces for row in rows)
        needs = needs or (upper[0] if upper[0] > lower[-1] and set(labels) & {*_COMMON, *_UNCOUNTED} else 0)
        if question.count > 1 and not title:
            counted = rows[0]
            title = _COMMON[counted.label][1] if counted.label in _COMMON else f"How many {counted.words.lower()}?"
    working = asking.working or (question.text if title else "")
    return replace(question, title=title, needs=f"{needs}+" if needs else "", working=working, rows=rows)


def tallied(words: Iterable[str]) -> str:
    """Such as “4 hit, 2 missed”. A single die is only named."""
    said = list(words)
    if len(said) == 1:
        return said[0]
    return ", ".join(
        f"{said.count(each)} × {each}" if each[0].isdigit() else f"{said.count(each)} {_in_a_sentence(each)}"
        for each in dict.fromkeys(said)
    )


def _in_a_sentence(words: str) -> str:
    return words[0].lower() + words[1:] if words[1:].islower() else words


def _words(label: str, asking: Asking) -> str:
    if label in asking.words:
        return asking.words[label]
    return _COMMON[label][0] if label in _COMMON else label[:1].upper() + label[1:]

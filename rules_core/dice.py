"""Rules ask for dice by name and go on when they have them.

A missing roll raises `AnswerNeeded`; the action waits in the state and the rule runs again when it arrives. So one
rule serves typed dice, typed counts, a roll made by the site and a file, and correcting one roll never shifts another.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from rules_core.forms import Option
from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal

Answer: TypeAlias = list[int | str] | str | int | dict[str, int]
Roll: TypeAlias = tuple[int, ...]
Scores: TypeAlias = Callable[[int], Sequence[int]]  # Rolls so many dice, and gives what each comes to.

MOST_DICE = 1000  # In one roll.


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a rule needs next: `dice` and a special die's `face` can be rolled; the rest only the table knows."""

    name: str
    text: str
    kind: Literal["dice", "face", "choice", "several", "number"]
    side: str = ""  # Who answers.
    count: int = 1
    sides: int = 0  # Of each die; for a `number`, its highest value.
    alike: dict[str, Roll] = {}  # Faces that count alike, by their label.
    options: tuple[Option, ...] = ()
    faces: tuple[str, ...] = ()  # A special die's faces, with their repeats.
    optional: bool = False  # `[]` declines it.


class AnswerNeeded(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class Oracle(dict[str, Answer]):
    """Answers that are made up as they are asked for. Odds are worked out by playing the rules against one."""

    def answer(self, question: Question, usual: Answer | None) -> Answer:
        raise NotImplementedError

    def merge(self, key: Hashable) -> None:
        """See `Dice.merge`."""

    def tally(self, count: int, roll: Callable[[int], int]) -> int:
        """See `Dice.tally`."""
        return roll(count)

    def lowest_first(self, key: Hashable, count: int, roll: Scores, resolve: Callable[[int], bool]) -> bool:
        """See `Dice.lowest_first`."""
        return _lowest_first(count, roll, resolve)


class Dice:
    """The answers given so far. `asked` collects the questions that they have met."""

    def __init__(self, answers: Mapping[str, Answer], *, interactive: bool = False) -> None:
        self.answers = answers
        self.interactive = interactive
        self.path = ""
        self.asked: dict[str, Question] = {}

    def within(self, interruption: str) -> "Dice":
        """The same dice for an action inside this one, whose names are `interruption/name`."""
        inner = Dice(self.answers, interactive=self.interactive)
        inner.path, inner.asked = f"{self.path}{interruption}/", self.asked
        return inner

    def pool(
        self,
        name: str,
        text: str,
        *,
        count: int,
        sides: int = 6,
        sort: Callable[[int], str] = str,
        side: str = "",
        optional: bool = False,
    ) -> Roll:
        """`count` dice. `sort` labels a face; the rule must treat faces with one label alike.

        An `optional` pool, such as a re-roll, is empty if it is declined or, unless interactive, not answered.
        """
        if count <= 0:
            return ()
        if count > MOST_DICE:
            raise Refusal(
                "too_many_dice", f"“{name}” would roll {count:,} dice; the most is {MOST_DICE:,}. Check the card."
            )
        alike: dict[str, Roll] = {}
        for face in range(1, sides + 1):
            alike[sort(face)] = (*alike.get(sort(face), ()), face)
        question = Question(
            name=self.path + name,
            text=text,
            kind="dice",
            side=side,
            count=count,
            sides=sides,
            alike=alike,
            optional=optional,
        )
        answer = self._answer(question, default=[] if optional else None)
        return () if optional and answer == [] else _read_dice(question, answer)

    def die(self, name: str, text: str, *, sides: int = 6, sort: Callable[[int], str] = str, side: str = "") -> int:
        return self.pool(name, text, count=1, sides=sides, sort=sort, side=side)[0]

    def face(self, name: str, text: str, *, faces: Sequence[str], side: str = "") -> str:
        """A special die, logged by the face that it shows."""
        options = tuple(Option(face, face.replace("-", " ").capitalize()) for face in dict.fromkeys(faces))
        question = Question(
            name=self.path + name, text=text, kind="face", side=side, options=options, faces=tuple(faces)
        )
        return _read_one(question, self._answer(question, default=None))

    def choice(
        self, name: str, text: str, *, options: Sequence[Option], side: str = "", usual: str | None = None
    ) -> str:
        """A decision or a fact of the table. With a `usual` answer, only an interactive entry is asked."""
        question = Question(name=self.path + name, text=text, kind="choice", side=side, options=tuple(options))
        return _read_one(question, self._answer(question, default=usual))

    def several(
        self, name: str, text: str, *, options: Sequence[Option], side: str = "", usual: Sequence[str] | None = None
    ) -> tuple[str, ...]:
        """Any number of the options, in the order given, such as the units inside a blast."""
        question = Question(name=self.path + name, text=text, kind="several", side=side, options=tuple(options))
        answer = self._answer(question, default=None if usual is None else list(usual))
        picks = tuple(_read_one(question, pick) for pick in (answer if isinstance(answer, list) else [answer]))
        if len(set(picks)) < len(picks):
            raise _refuse(question, "names the same thing twice. Give each once")
        return picks

    def number(self, name: str, text: str, *, most: int, side: str = "", usual: int | None = None) -> int:
        """Something counted at the table, from 0 to `most`."""
        question = Question(name=self.path + name, text=text, kind="number", side=side, sides=most)
        answer = _unwrapped(self._answer(question, default=usual))
        if not isinstance(answer, int) or not 0 <= answer <= most:
            raise _refuse(question, f"needs a whole number from 0 to {most}, not {answer}")
        return answer

    def merge(self, *key: Hashable) -> None:
        """Promises that what follows depends only on the state and `key`, so odds work it out once for each."""
        if isinstance(self.answers, Oracle):
            self.answers.merge((self.path, key))

    def tally(self, count: int, roll: Callable[[int], int]) -> int:
        """`roll(count)`: how many of those dice count. Each must count, or not, whatever the others show."""
        return self.answers.tally(count, roll) if isinstance(self.answers, Oracle) else roll(count)

    def lowest_first(self, count: int, roll: Scores, resolve: Callable[[int], bool], *, key: Hashable) -> bool:
        """Resolves each of `count` dice, lowest first, until `resolve` says to stop. Says whether it did.

        `roll` must score each die independently of the others, and `key` must hold all that the two functions
        depend on, apart from the state. Odds can then go die by die, instead of trying every handful.
        """
        if isinstance(self.answers, Oracle):
            return self.answers.lowest_first(key, count, roll, resolve)
        return _lowest_first(count, roll, resolve)

    def _answer(self, question: Question, default: Answer | None) -> Answer:
        if question.name in self.asked:
            raise AssertionError(f"Two questions share the name {question.name}; ask one of them `within` a path.")
        answer = self.answers.get(question.name, None if self.interactive else default)
        if isinstance(self.answers, Oracle):
            answer = self.answers.answer(question, default)
        if answer is None:
            raise AnswerNeeded(question)
        self.asked[question.name] = question
        return answer


def shown(roll: Roll) -> str:
    """Dice as a log line gives them."""
    return ", ".join(map(str, roll))


def _lowest_first(count: int, roll: Scores, resolve: Callable[[int], bool]) -> bool:
    return any(map(resolve, sorted(roll(count))))


def _read_dice(question: Question, answer: Answer) -> Roll:
    if isinstance(answer, dict):
        return _read_counts(question, answer)
    if isinstance(word := _unwrapped(answer), str) and word in question.alike and not word.isdigit():
        return _read_counts(question, {word: 1})
    if not isinstance(answer, list):
        raise _refuse(question, f"needs a list of dice faces, such as [{question.sides}], not {answer}")
    faces = tuple(face for face in answer if isinstance(face, int) and 1 <= face <= question.sides)
    if len(faces) < len(answer):
        wrong = next(face for face in answer if face not in faces)
        raise _refuse(question, f"has {wrong!r}, which a D{question.sides} cannot show. Give 1 to {question.sides}")
    _check_count(question, len(faces))
    return faces


def _read_counts(question: Question, counts: Mapping[str, int]) -> Roll:
    for label, count in counts.items():
        if label not in question.alike or count < 0:
            raise _refuse(question, f"cannot have {count} of “{label}”. Count {listed(question.alike, 'and')}")
    _check_count(question, sum(counts.values()))
    return tuple(question.alike[label][0] for label, count in counts.items() for _ in range(count))


def _check_count(question: Question, given: int) -> None:
    if given != question.count:
        raise _refuse(question, f"needs {counted(question.count, 'die', 'dice')}, but has {given}")


def _read_one(question: Question, answer: Answer) -> str:
    given = str(_unwrapped(answer))
    values = [option.value for option in question.options]
    if given in values:
        return given
    for value in values:
        if name_key(value) == name_key(given):
            return value
    raise _refuse(question, f"cannot be “{given}”. Give {listed(values) or 'none'}")


def _unwrapped(answer: Answer) -> Answer:
    return answer[0] if isinstance(answer, list) and len(answer) == 1 else answer


def _refuse(question: Question, cause: str) -> Refusal:
    return Refusal("bad_answer", f"The answer “{question.name}” {cause}. It was asked as: {question.text}")


def succeeds_on(needs: int, success: str = "passed", failure: str = "failed") -> Callable[[int], str]:
    """A `sort` for a roll in which a die succeeds on `needs` or more."""
    return lambda face: success if face >= needs else failure

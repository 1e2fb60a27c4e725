"""Rules ask for dice by name and go on when they have them.

A missing roll raises `AnswerNeeded`; the action waits in the state and the rule runs again when it arrives. So one
rule serves typed dice, typed counts, a roll made by the site and a file, and correcting one roll never shifts another.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from rules_core.forms import Option
from rules_core.names import counted, listed, name_key
from rules_core.questions import Answer as Answer
from rules_core.questions import Asking, Row, grouped, laid_out, tallied
from rules_core.questions import Question as Question
from rules_core.questions import Roll as Roll
from rules_core.refusal import Refusal

Scores: TypeAlias = Callable[[int], Sequence[int]]  # Rolls so many dice, and gives what each comes to.

MOST_DICE = 1000  # In one roll.
_PLAINLY = Asking()
AS_A_TOTAL = Asking(summed=True)


class Counted(int):
    """A die that was only counted. To a rule it is one of the faces that it may show, and in a line it is its words."""

    row: Row

    def __new__(cls, face: int, row: Row) -> "Counted":
        die = super().__new__(cls, face)
        die.row = row
        return die

    def __str__(self) -> str:
        return self.row.words


class Twist(NamedTuple):
    """A rule by which a D6's or D10's 1 counts as its top face, or else its top face as a 1."""

    cause: str
    upward: bool

    def face(self, shown: int, sides: int) -> int:
        """What a die counts as."""
        lost, taken = (1, sides) if self.upward else (sides, 1)
        return taken if shown == lost and sides in (6, 10) else shown

    def hint(self, sides: int) -> str:
        return f"{self.cause}: a {1 if self.upward else sides} counts as a {sides if self.upward else 1}."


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

    def tally(self, key: Hashable, count: int, roll: Callable[[int], int]) -> int:
        """See `Dice.tally`."""
        return roll(count)

    def lowest_first(self, key: Hashable, count: int, roll: Scores, resolve: Callable[[int], bool]) -> bool:
        """See `Dice.lowest_first`."""
        return _lowest_first(count, roll, resolve)


class Dice:
    """The answers given so far. `asked` collects the questions that they have met."""

    def __init__(self, answers: Mapping[str, Answer], *, interactive: bool = False, brief: bool = False) -> None:
        self.answers = answers
        self.brief = brief  # Ask as little as will do.
        self.interactive = interactive
        self.path = ""
        self.asked: dict[str, Question] = {}
        self.twist: Twist | None = None

    @property
    def imagined(self) -> bool:
        """Whether odds are playing the rule. They do so thousands of times, and show its words to nobody."""
        return isinstance(self.answers, Oracle)

    def within(self, interruption: str) -> "Dice":
        """The same dice for an action inside this one, whose names are `interruption/name`."""
        inner = Dice(self.answers, interactive=self.interactive, brief=self.brief)
        inner.path, inner.asked, inner.twist = f"{self.path}{interruption}/", self.asked, self.twist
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
        free: bool = False,
        asking: Asking = _PLAINLY,
    ) -> Roll:
        """`count` dice. `sort` labels a face; the rule must treat faces with one label alike.

        An `optional` pool, such as a re-roll, is empty if it is declined or, unless interactive, not answered.
        """
        if count <= 0:
            return ()
        if count > MOST_DICE:
            raise Refusal(
                "too_many_dice", f"That would roll {count:,} dice; the most is {MOST_DICE:,}. Check the card. {text}"
            )
        twist = self.twist if sides in (6, 10) else None
        if twist:
            sort, asking = _twisted(twist, sides, sort, asking)
        alike = grouped(range(1, sides + 1), sort)
        question = Question(
            name=self.path + name,
            text=text,
            kind="dice",
            side=side,
            count=count,
            sides=sides,
            alike=alike,
            optional=optional,
            free=free,
        )
        final = alike
        if not self.imagined:
            final = grouped(asking.scores or range(1, sides + 1), asking.sort) if asking.sort else alike
            question = laid_out(question, final if self.brief else alike, asking)
        if self.brief:
            question = replace(question, hints=tuple(asking.hints), summed=asking.summed and count > 1)
        answer: Answer
        if self.brief and len(final) == 1 and not optional and question.name not in self.answers:
            self.asked[question.name], answer = question, dict.fromkeys(final, count)  # No face makes a difference.
        else:
            answer = self._answer(question, default=[] if optional else None)
        if optional and answer == []:
            return ()
        if twist:
            return _read_twisted(twist, question, answer, final, of_faces=not asking.scores)
        return _read_dice(question, answer, final)

    def die(
        self,
        name: str,
        text: str,
        *,
        sides: int = 6,
        sort: Callable[[int], str] = str,
        side: str = "",
        asking: Asking = _PLAINLY,
    ) -> int:
        return self.pool(name, text, count=1, sides=sides, sort=sort, side=side, asking=asking)[0]

    def final(self, name: str) -> bool:
        """Whether the roll asked by this name was given by its rows, and so after all that its hints say."""
        if not self.brief:
            return False
        rows = {row.label for row in self.asked[self.path + name].rows if not row.label.isdecimal()}
        answer = _unwrapped(self.answers.get(self.path + name, {}))
        return set(answer) <= rows if isinstance(answer, dict) else isinstance(answer, str) and answer in rows

    def face(self, name: str, text: str, *, faces: Sequence[str], side: str = "", title: str = "") -> str:
        """A special die, logged by the face that it shows."""
        options = tuple(Option(face, face.replace("-", " ").capitalize()) for face in dict.fromkeys(faces))
        question = Question(
            name=self.path + name,
            text=text,
            kind="face",
            side=side,
            options=options,
            faces=tuple(faces),
            title=title,
            working=text if title else "",
        )
        return _read_one(question, self._answer(question, default=None))

    def choice(
        self,
        name: str,
        text: str,
        *,
        options: Sequence[Option],
        side: str = "",
        usual: str | None = None,
        switch: str = "",
        kept: bool = False,
    ) -> str:
        """A decision or a fact of the table. With a `usual` answer, only an interactive entry is asked.

        Where it is seldom any other, `switch` is the title under which a brief entry sets it beside the next question.
        """
        question = Question(
            name=self.path + name, text=text, kind="choice", side=side, options=tuple(options), kept=kept
        )
        if self.brief and len(options) == 1 and question.name not in self.answers:
            self.asked[question.name] = question
            return options[0].value
        return _read_one(question, self._decided(question, usual, switch))

    def several(
        self,
        name: str,
        text: str,
        *,
        options: Sequence[Option],
        side: str = "",
        usual: Sequence[str] | None = None,
        switch: str = "",
    ) -> tuple[str, ...]:
        """Any number of the options, in the order given, such as the units inside a blast."""
        question = Question(name=self.path + name, text=text, kind="several", side=side, options=tuple(options))
        answer = self._decided(question, None if usual is None else list(usual), switch)
        picks = tuple(_read_one(question, pick) for pick in (answer if isinstance(answer, list) else [answer]))
        if len(set(picks)) < len(picks):
            raise _refuse(question, "names the same thing twice. Give each once")
        return picks

    def number(
        self,
        name: str,
        text: str,
        *,
        most: int,
        side: str = "",
        usual: int | None = None,
        switch: str = "",
        words: Sequence[str] = (),
    ) -> int:
        """Something counted at the table, from 0 to `most`. `words` are for its keys, in place of the numbers."""
        options = tuple(Option(str(count), word) for count, word in enumerate(words))
        question = Question(name=self.path + name, text=text, kind="number", side=side, sides=most, options=options)
        if self.brief and not most and question.name not in self.answers:
            self.asked[question.name] = question
            return 0
        answer = _unwrapped(self._decided(question, usual, switch))
        if not isinstance(answer, int) or not 0 <= answer <= most:
            raise _refuse(question, f"needs a whole number from 0 to {most}, not {answer}")
        return answer

    def once(self, name: str, ask: Callable[[], str]) -> str:
        """A choice that may come up again in one action. A switch stays beside the question that it first met."""
        first = self.asked.get(self.path + name)
        if first and self.brief:
            return _read_one(first, self.answers.get(first.name, first.setting or ""))
        self.asked.pop(self.path + name, None)
        return ask()

    def merge(self, *key: Hashable) -> None:
        """Promises that what follows depends only on the state and `key`, so odds work it out once for each."""
        if isinstance(self.answers, Oracle):
            self.answers.merge((self.path, key))

    def tally(self, count: int, roll: Callable[[int], int], *, key: Hashable, independent: bool = True) -> int:
        """`roll(count)`: what those dice come to, such as so many hits. `key` is as for `lowest_first`.

        If each die adds its share whatever the others show, odds leave the total open, as an `odds.counts.OpenCount`.
        It can be compared, added to, and made the `count` of one later `tally` or `lowest_first`; `int` fixes it.
        """
        if independent and isinstance(self.answers, Oracle):
            return self.answers.tally(key, count, roll)
        return roll(int(count))

    def lowest_first(self, count: int, roll: Scores, resolve: Callable[[int], bool], *, key: Hashable) -> bool:
        """Resolves each of `count` dice, lowest first, until `resolve` says to stop. Says whether it did.

        `roll` must score each die independently of the others, and `key` must hold all that the two functions
        depend on, apart from the state. Odds can then go die by die, instead of trying every handful.
        """
        if isinstance(self.answers, Oracle):
            return self.answers.lowest_first(key, count, roll, resolve)
        return _lowest_first(count, roll, resolve)

    def in_turn(self, count: int, resolve: Callable[[int], object], *, key: Hashable) -> None:
        """Calls `resolve` with 1, 2... `count`, a number that may only name and word its questions.

        `key` is as for `lowest_first`. Odds then work one turn out once for each state.
        """

        def goes_on(_: int) -> bool:
            resolve(1)
            return False

        if isinstance(self.answers, Oracle) and count > 1:
            self.answers.lowest_first(key, count, lambda dice: [0] * dice, goes_on)
        else:
            for number in range(1, count + 1):
                resolve(number)

    def finish(self) -> None:
        """Asks outright a switch that no question came after, since nobody has seen it."""
        for switch in self._unseen():
            if switch.name not in self.answers and not switch.kept:
                raise AnswerNeeded(replace(switch, setting=None, title=""))

    def _unseen(self) -> tuple[Question, ...]:
        """The switches since the last question that was answered."""
        found: list[Question] = []
        for name, question in reversed(self.asked.items()):
            if question.setting is not None:
                found.insert(0, question)
            elif name in self.answers:
                break
        return tuple(found)

    def _decided(self, question: Question, usual: Answer | None, switch: str) -> Answer:
        if not (self.brief and switch) or usual is None:
            return self._answer(question, usual)
        setting = self.answers.get(question.name, usual)
        shown_as = setting if question.kind == "several" else _unwrapped(setting)
        self.asked[question.name] = replace(question, title=switch, setting=shown_as)
        return setting

    def _answer(self, question: Question, default: Answer | None) -> Answer:
        if question.name in self.asked:
            raise AssertionError(f"Two questions share the name {question.name}; ask one of them `within` a path.")
        answer = self.answers.get(question.name, None if self.interactive else default)
        if isinstance(self.answers, Oracle):
            answer = self.answers.answer(question, default)
        if answer is None:
            raise AnswerNeeded(replace(question, switches=self._unseen()))
        self.asked[question.name] = question
        return answer


def shown(roll: Roll) -> str:
    """Dice as a log line gives them: the faces that were said, and the counts of the others."""
    if not any_counted(roll):
        return ", ".join(map(str, roll))
    return tallied(map(str, roll))


def rolled(roll: Roll | int, result: str = "") -> str:
    """What follows a roll's name in a line: “, rolls 5: passed”, or “: passed” if it was only counted."""
    dice = (roll,) if isinstance(roll, int) else roll
    if any_counted(dice):
        return f": {result or shown(dice)}"
    return f", rolls {shown(dice)}" + (f": {result}" if result else "")


def any_counted(roll: Sequence[int]) -> bool:
    return Counted in map(type, roll)


def raised(die: int, by: int) -> int:
    """A die with a modifier added. One that was only counted stays so."""
    return Counted(die + by, die.row) if isinstance(die, Counted) else die + by


def _lowest_first(count: int, roll: Scores, resolve: Callable[[int], bool]) -> bool:
    return any(map(resolve, sorted(roll(count))))


def _twisted(
    twist: Twist, sides: int, sort: Callable[[int], str], asking: Asking
) -> tuple[Callable[[int], str], Asking]:
    """Players give the faces as they fell, so each is labelled by what it counts as."""

    def through(label: Callable[[int], str]) -> Callable[[int], str]:
        return lambda face: label(twist.face(face, sides))

    final = through(asking.sort) if asking.sort and not asking.scores else asking.sort
    return through(sort), asking._replace(sort=final, hints=(twist.hint(sides), *asking.hints))


def _read_twisted(
    twist: Twist, question: Question, answer: Answer, final: Mapping[str, Roll], *, of_faces: bool
) -> Roll:
    """The dice as they count. `final` holds scores unless it is `of_faces`. A total is taken as it is said."""

    def counting(groups: Mapping[str, Roll]) -> dict[str, Roll]:
        return {name: tuple(sorted({twist.face(x, question.sides) for x in faces})) for name, faces in groups.items()}

    roll = _read_dice(replace(question, alike=counting(question.alike)), answer, counting(final) if of_faces else final)
    if len(roll) < question.count:
        return roll
    return tuple(die if isinstance(die, Counted) else twist.face(die, question.sides) for die in roll)


def _read_dice(question: Question, answer: Answer, final: Mapping[str, Roll]) -> Roll:
    if isinstance(answer, dict):
        return _read_counts(question, answer, final)
    if isinstance(word := _unwrapped(answer), str) and word in (*question.alike, *final) and not word.isdigit():
        return _read_counts(question, {word: 1}, final)
    if question.summed and isinstance(word, int):
        least, most = question.count, question.count * question.sides
        if not least <= word <= most:
            raise _refuse(question, f"needs a total from {least} to {most}, not {word}")
        return (word,)
    if not isinstance(answer, list):
        raise _refuse(question, f"needs a list of dice faces, such as [{question.sides}], not {answer}")
    faces = tuple(face for face in answer if isinstance(face, int) and 1 <= face <= question.sides)
    if len(faces) < len(answer):
        wrong = next(face for face in answer if face not in faces)
        raise _refuse(question, f"has {wrong!r}, which a D{question.sides} cannot show. Give 1 to {question.sides}")
    _check_count(question, len(faces))
    return faces


def _read_counts(question: Question, counts: Mapping[str, int], final: Mapping[str, Roll]) -> Roll:
    groups, rows = {**final, **question.alike}, {row.label: row for row in question.rows}
    for label, count in counts.items():
        if label not in groups:
            raise _refuse(question, f"cannot have {count} of “{label}”. Count {listed(groups, 'and')}")
        if count < 0:
            raise _refuse(question, f"counts more than its {counted(question.count, 'die', 'dice')}")
    _check_count(question, sum(counts.values()))

    def die(label: str) -> int:
        faces = groups[label]
        if label.isdecimal() and faces == (int(label),):
            return faces[0]
        return Counted(faces[0], rows.get(label) or Row(label, label, faces))

    return tuple(die(label) for label, count in counts.items() for _ in range(count))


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
    names = listed(option.label for option in question.options) or "none"
    raise _refuse(
        question, f"is not on offer. Give {names}", f"It cannot be “{given}”. Give {listed(values) or 'none'}."
    )


def _unwrapped(answer: Answer) -> Answer:
    return answer[0] if isinstance(answer, list) and len(answer) == 1 else answer


def _refuse(question: Question, cause: str, cure: str = "") -> Refusal:
    detail = f"The answer is “{question.name}”. {cure}".strip()
    return Refusal("bad_answer", f"That answer {cause}. It was asked as: {question.text}", detail=detail)


def succeeds_on(needs: int, success: str = "passed", failure: str = "failed") -> Callable[[int], str]:
    """A `sort` for a roll in which a die succeeds on `needs` or more."""
    return lambda face: success if face >= needs else failure

"""How much an entry is asked about what it leaves out."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from rules_core.dice import Answer, AnswerNeeded, Dice, Question

# True asks about re-rolls, and "all" about the table's facts as well. "brief" reaches all that "all" does in the fewest
# taps, so it is what a page's forms send: rolls go by counts, and seldom-taken options are switches beside them.
Interactive: TypeAlias = bool | Literal["all", "brief"]


class EntryDice(Dice):
    """One entry's dice. A fact of the table that is left out is the ordinary case, unless facts are asked."""

    def __init__(self, answers: Mapping[str, Answer], depth: Interactive = False) -> None:
        super().__init__(answers, interactive=bool(depth), brief=depth == "brief")
        self.depth = depth
        self.stops_at = ""  # A switch at which the action halts, in place of going on with its usual setting.

    def within(self, interruption: str) -> "EntryDice":
        inner = EntryDice(self.answers, self.depth)
        inner.path, inner.asked, inner.twist = f"{self.path}{interruption}/", self.asked, self.twist
        inner.stops_at = self.stops_at
        return inner

    def _decided(self, question: Question, usual: Answer | None, switch: str) -> Answer:
        if question.name == self.stops_at:
            raise AnswerNeeded(question)
        return super()._decided(question, usual, switch)

    def _answer(self, question: Question, default: Answer | None) -> Answer:
        if default is None or question.optional or isinstance(self.depth, str) or question.name in self.answers:
            return super()._answer(question, default)
        self.asked[question.name] = question
        return default

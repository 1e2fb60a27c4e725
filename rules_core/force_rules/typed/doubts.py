"""The words of a list that were not understood: each is a question, and a fault until it is settled."""

from dataclasses import dataclass, field

from rules_core.force_rules.typed.entries import Entry
from rules_core.force_rules.typed.vocabulary import Vocabulary
from rules_core.force_rules.unsettled import MOST_KEPT, Leftovers
from rules_core.forces import Fault
from rules_core.rosters import Question
from rules_core.spelling import nearest_few


@dataclass
class Doubts:
    vocabulary: Vocabulary
    questions: dict[str, Question] = field(default_factory=dict)
    notices: list[Fault] = field(default_factory=list)
    leftovers: Leftovers = field(default_factory=Leftovers)

    def ask(self, written: str, entry: Entry | None, *, may_be_custom: bool = False, stray: bool = False) -> None:
        """`entry` is the card that the words follow. A `stray` stands outside the list, as a greeting does."""
        unit = (entry.name or entry.card.name) if entry else None
        if written not in self.questions and len(self.questions) < MOST_KEPT:
            weapons = entry.card.frames[0].weapon_names.values() if entry else ()
            near = nearest_few(written, (*sorted(weapons), *self.vocabulary.cards))
            self.questions[written] = Question(
                written=written,
                unit=unit,
                nearest=tuple(name for name in near if name.casefold() != written.casefold()),
                may_be_custom=may_be_custom,
            )
        near = self.questions[written].nearest if written in self.questions else ()
        cure = f"Did you mean {near[0]}?" if near else "Add what it says in the builder."
        self.leave(f"{f'{unit}: ' if unit else ''}“{written[:200]}” was not recognised, and is left out. {cure}", stray)
        if question := self.questions.get(written):
            self.questions[written] = question.reported_by(self.notices[-1])

    def leave(self, message: str, stray: bool = False) -> None:
        self.notices.append(Fault("unknown_line", None, message))
        self.leftovers.add(message, stray=stray)

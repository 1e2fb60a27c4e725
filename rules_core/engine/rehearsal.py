"""Plays an entry only to learn what it asks."""

from typing import NamedTuple

from rules_core.battle.entries import read_entry
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.dice import AnswerNeeded, Question
from rules_core.documents import Json
from rules_core.engine.decide import resolve
from rules_core.forces import F
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules


class Rehearsal(NamedTuple):
    met: tuple[Question, ...]  # In order. Each had an answer, or could do without.
    open: Question | None = None  # The one that stopped it.
    refusal: Refusal | None = None

    @property
    def questions(self) -> tuple[Question, ...]:
        return (*self.met, self.open) if self.open else self.met


def rehearse(rules: BattleRules[F], state: State[F], document: Json) -> Rehearsal:
    """What the rules forbid is let through, so that the dice can be given before that is argued."""
    if document["type"] in ("start", "correct", "answer"):
        return Rehearsal(())
    entry = read_entry(document, rules.actions)
    dice = EntryDice(entry.answers, entry.interactive)
    try:
        resolve(rules, Scene(state, dice, overridden=True, modifiers=entry.modifiers), entry)
        dice.finish()
    except AnswerNeeded as pause:
        return Rehearsal(tuple(met for met in dice.asked.values() if met.name != pause.question.name), pause.question)
    except Refusal as refusal:
        return Rehearsal(tuple(dice.asked.values()), refusal=refusal)
    return Rehearsal(tuple(dice.asked.values()))

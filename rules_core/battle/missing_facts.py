"""Asks, as a battle ends, for what the score depends on and the log does not hold.

An `end` entry that is `interactive` waits for each answer. A bare one cannot be asked, so it ends with a warning.
A side whose score is typed is asked nothing.
"""

from collections.abc import Mapping, Sequence
from typing import Generic

from rules_core.battle.entries import MOST_POINTS
from rules_core.battle.scene import Scene
from rules_core.forces import F
from rules_core.forms import Option

SCORE = "score"


class MissingFacts(Generic[F]):
    """Each question is named `side/name`. One that is not asked gives None. Its text must name the side."""

    def __init__(self, scene: Scene[F], typed: Mapping[str, int]) -> None:
        self.scene = scene
        self.scores = dict(typed)
        self._warned: set[tuple[str, str]] = set()

    @property
    def untyped_sides(self) -> list[str]:
        return [side.id for side in self.scene.state.setup.sides if side.id not in self.scores]

    def count(self, side: str, name: str, text: str, *, most: int) -> int | None:
        if not self._can_ask(side, name):
            self._warn(side, name, text)
            return None
        return self.scene.dice.within(side).number(name, text, most=most, side=side)

    def die(self, side: str, name: str, text: str, *, sides: int) -> int | None:
        if not self._can_ask(side, name):
            self._warn(side, name, text)
            return None
        return self.scene.dice.within(side).die(name, text, sides=sides, side=side)

    def units(self, side: str, name: str, text: str, *, options: Sequence[Option]) -> tuple[str, ...] | None:
        if not self._can_ask(side, name):
            self._warn(side, name, text)
            return None
        return self.scene.dice.within(side).several(name, text, options=options, side=side)

    def unlogged(self, side: str, name: str, text: str, *, most: int, words: Sequence[str] = ()) -> int:
        """A count of something that players log as it happens. It is asked only if `interactive` is `"all"`."""
        return self.scene.dice.within(side).number(name, text, most=most, side=side, usual=0, words=words)

    def score_question(self, side: str) -> str:
        return f"How many victory points did {self.scene.side(side).name} score in all?"

    def whole_scores(self) -> None:
        """For a mission that the rules cannot count, unless the players have been keeping its score."""
        state = self.scene.state
        if state.mission and state.mission.typed:  # Other objectives score beside it, and are not its score.
            if any(not award.objective for award in state.awards):
                return
        elif state.awards or state.objectives:
            return
        fought = any(unit.loss for unit in state.units.values())
        for side in self.untyped_sides:
            if fought or self._can_ask(side, SCORE):
                score = self.count(side, SCORE, self.score_question(side), most=MOST_POINTS)
                self.scores |= {} if score is None else {side: score}

    def _can_ask(self, side: str, name: str) -> bool:
        return self.scene.dice.interactive or f"{side}/{name}" in self.scene.dice.answers

    def _warn(self, side: str, name: str, question: str) -> None:
        if (side, name) not in self._warned:
            self._warned.add((side, name))
            force = self.scene.state.side(side).name
            self.scene.warn(f"The score of {force} may be wrong, since nobody was asked: {question}")

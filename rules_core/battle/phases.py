"""The order of a round. A log may have gaps, so going back or skipping ahead only ever warns."""

from collections.abc import Mapping
from typing import Any

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import DURING, Phase
from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.documents import Json
from rules_core.forms import EntryForm
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal


class Phases:
    """A game's phases in order, as labels by id. `also` maps other names for them to their ids.

    `round_word` is what its players call one pass through them all. Entries and replies always say `round`.
    """

    def __init__(
        self, labels: Mapping[str, str], also: Mapping[str, str] | None = None, *, round_word: str = "round"
    ) -> None:
        self.labels = labels
        self.round_word = round_word
        self._order = list(labels)
        self._spellings = {name_key(name): name for name in labels} | dict(also or {})

    def named(self, written: str) -> str:
        phase = self._spellings.get(name_key(written, ignoring=("phase", "segment")))
        if phase is None:
            raise Refusal("unknown_phase", f"There is no phase “{written}”. Use {listed(self.labels)}.")
        return phase

    def moment(self, round_number: int, phase: str | None) -> int:
        """Phases counted from the battle's first, which is 0."""
        return (round_number - 1) * len(self._order) + (self._order.index(phase) if phase else -1)

    def now(self, state: State[Any]) -> int:
        return self.moment(state.round, state.phase)

    def following(self, state: State[Any]) -> tuple[int, str]:
        """The round and phase that come next."""
        rounds, place = divmod(self.now(state) + 1, len(self._order))
        return rounds + 1, self._order[place]

    def closing(self, state: State[Any]) -> bool:
        """Whether the round is in its last phase."""
        return state.phase == self._order[-1]

    def played_out(self, state: State[Any]) -> bool:
        """Whether the next phase would begin a round that the mission does not have."""
        return state.in_last_round and self.following(state)[0] > state.round

    def warn_if_past_the_end(self, scene: Scene[Any], round_number: int) -> None:
        """For an entry that is about to move the battle to this round. The players may always play on."""
        mission = scene.state.mission
        if mission and mission.rounds and round_number > max(mission.rounds, scene.state.round):
            scene.warn(f"{mission.name} ends after {self.round_word} {mission.rounds}.")

    def during(self, state: State[Any]) -> Json:
        """What a form adds to an entry that means nothing once this phase is over, or when it is sent twice."""
        return {DURING: self.now(state)}

    def onward(self, state: State[Any]) -> EntryForm:
        """The one tap that begins the next phase."""
        number, phase = self.following(state)
        new_round = phase == self._order[0]
        label = f"Begin {self.round_word} {number}" if new_round else f"Next: {self.labels[phase]}"
        return EntryForm(label, {"type": "phase", "round": number, "phase": phase, **self.during(state)}, inline=True)

    def begin(self, scene: Scene[Any], entry: Phase) -> None:
        """The whole step, for a game in which nothing falls due as a phase begins."""
        state, phase = scene.state, self.named(entry.phase)
        scene.summary = f"{self.round_word.capitalize()} {entry.round}: {self.labels[phase]} phase."
        if state.phase and self.moment(entry.round, phase) <= self.now(state):
            reached = f"the {self.labels[state.phase]} phase of {self.round_word} {state.round}"
            scene.warn(f"The battle had already reached {reached}.")
        self.warn_if_past_the_end(scene, entry.round)
        scene.do(PhaseBegun(entry.round, phase))

"""After the end: what the battle did for each crew."""

from dataclasses import dataclass
from typing import Any

from rules_core.battle.state import Loss, State
from rules_core.crews.careers import Career
from rules_core.crews.ladder import Rung
from rules_core.engine.result import Result, UnitResult


@dataclass(frozen=True)
class Debrief:
    unit: UnitResult
    loss: Loss | None
    before: Career
    after: Career

    @property
    def next_rung(self) -> Rung | None:
        return self.after.ladder.next_rung(self.after.crew.experience) if self.after.alive else None

    @property
    def to_go(self) -> int:
        return self.next_rung.experience - self.after.crew.experience if self.next_rung else 0

    @property
    def forfeited(self) -> int:
        """Experience that went with the crew or their machine."""
        return self.before.crew.experience + self.unit.service.earned - self.after.crew.experience


def debriefs(state: State[Any], result: Result) -> list[Debrief]:
    careers = [(unit, Career(crew=unit.crew, ladder=state.setup.ladder)) for unit in result.units if unit.crew]
    return [Debrief(unit, state.units[unit.id].loss, career, career.after(unit.service)) for unit, career in careers]

"""One step of a card as it falls on one unit, with the dice for its amount and location."""

from dataclasses import dataclass

from rules_core.battle.effects import CardEnded
from rules_core.dice import AS_A_TOTAL, rolled, succeeds_on
from rules_core.questions import Asking
from rules_core.titanicus.battle.damage.locations import locate
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.stratagems.targets import Aim
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import (
    Titan,
    TitanScene,
    is_titan,
)
from rules_core.titanicus.catalogue import plays
from rules_core.titanicus.catalogue.plays import Step, amount_in


@dataclass(frozen=True)
class Blow:
    """One step as it falls on one unit, which is the one that its dice are about."""

    scene: TitanScene
    dice: UnitDice
    aim: Aim
    step: Step
    roll: int
    centred: bool

    @property
    def unit(self) -> Titan:
        return self.scene.unit(self.dice.about)

    def amount(self, question: str, what: str, *, written: str | None = None, times: int = 1) -> int:
        """The step's amount, so many `times` over. Any dice are rolled for `what`."""
        total = self._written_amount(question, what, self.step.amount if written is None else written, times)
        if not (needs := self.step.each_needs) or not total:
            return total
        text = f"{self.aim.name} on {self.unit.name}: {total}D6 for {what}, {needs}+"
        name, asking = self.dice.name(question), Asking(needs=needs)
        roll = self.dice.pool(name, text, count=total, sort=succeeds_on(needs), side=self.aim.side, asking=asking)
        self.scene.say(f"{text}{rolled(roll)}.")
        return sum(face >= needs for face in roll)

    def _written_amount(self, question: str, what: str, written: str, times: int) -> int:
        if written == plays.CLADES:
            return self.unit.figures.clades * times if is_titan(self.unit) else 0
        if written == plays.ROLL:
            return self.roll * times
        if written == plays.SHIELDS:
            return sum(self.scene.unit(each).tracks.get("shields", 0) for each in self.aim.targets[:1]) * times
        count, sides, plus = amount_in(written) or (0, 0, 1)
        text = f"{self.aim.name}{f' on {self.unit.name}' if self.dice.about else ''}: {written.upper()} {what}"
        name = self.dice.name(question)
        faces = self.dice.pool(name, text, count=count * times, sides=sides, side=self.aim.side, asking=AS_A_TOTAL)
        return sum(faces) + plus * times

    def location(self) -> str:
        fixed = Hits(strength=0, cause=self.aim.name, location=self.step.location or self.aim.location)
        return locate(self.scene, self.dice, self.unit, fixed)


def end_the_card(blow: Blow) -> None:
    blow.scene.do(CardEnded(blow.aim.id))

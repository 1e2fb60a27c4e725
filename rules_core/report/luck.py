"""How each side's dice fell, against what they should have done.

The log stores dice, but not the scores that they needed. So each action is played again on the state that it met, to
hear its questions. Its dice count only if that gives the very effects that were stored.
"""

import re
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rules_core.battle.effects import Effect, Revealed
from rules_core.battle.entries import Adjust, Entry, Phase
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.lens import Lens
from rules_core.battle.scene import Scene
from rules_core.boons import AGAIN
from rules_core.dice import Answer, AnswerNeeded, Roll
from rules_core.forces import F
from rules_core.refusal import Refusal
from rules_core.report.steps import Step
from rules_core.ruleset import BattleRules

Verdict: TypeAlias = Literal["no dice", "too few dice", "unlucky", "ordinary", "lucky"]

LEAST_VARIANCE = 5  # Below this the bell curve is a poor guide. It takes 20 dice at 4+.
REMARKABLE = 0.05  # Fair dice are called lucky at most this often, and unlucky as often.


class Throw(NamedTuple):
    side: str
    heading: str
    dice: int
    successes: int
    chance: float  # Of each die.


class Tally(Struct, frozen=True):
    heading: str
    dice: int
    successes: int
    expected: float


class Luck(Struct, frozen=True, kw_only=True):
    total: Tally
    rolls: tuple[Tally, ...]
    verdict: Verdict
    percentile: int | None  # How many in a hundred would have rolled worse. None with too few dice.


def throws_in(rules: BattleRules[F], lens: Lens[F], step: Step[F]) -> list[Throw] | None:
    """None if its dice no longer explain what it did, after a correction or a change to the rules."""
    action = step.action
    if action is None or not action.answers or not isinstance(action, (Phase, Adjust, *rules.actions)):
        return []
    dice = EntryDice(action.answers, action.interactive == "brief" and "brief")
    scene = Scene(step.before, dice, overridden=True, modifiers=action.modifiers)
    try:
        rules.resolve(scene, action)
    except (AnswerNeeded, Refusal):
        return None
    return list(_throws(lens, action, dice)) if _done(scene.outcome().effects) == _done(step.effects) else None


def _done(effects: Sequence[Effect]) -> list[Effect]:
    """What an entry revealed rests on the secrets that its sender could see, and never on its dice."""
    return [effect for effect in effects if not isinstance(effect, Revealed)]


def _throws(lens: Lens[F], action: Entry, dice: EntryDice) -> Iterator[Throw]:
    for name, question in dice.asked.items():
        heading = lens.trials.get(re.sub(r"-\d+$", "", name.rpartition("/")[2].removesuffix(AGAIN)))
        if not heading or not (answer := action.answers.get(name)):
            continue
        by_rows = dice.final(name)
        if by_rows and question.hints:  # Counts that follow a re-roll do not say how the dice first fell.
            continue
        groups = {row.label: row.faces for row in question.rows} if by_rows else question.alike
        good = {label: faces for label, faces in groups.items() if label.lower() not in lens.failures}
        ways = sum(map(len, good.values()))
        if 0 < ways < question.sides:  # A die that could not fail, or could not succeed, says nothing of luck.
            successes = sum(_showing(answer, label, faces) for label, faces in good.items())
            yield Throw(question.side, heading, question.count, successes, ways / question.sides)


def _showing(answer: Answer, label: str, faces: Roll) -> int:
    if isinstance(answer, dict):
        return answer.get(label, 0)
    return sum(die == label or die in faces for die in (answer if isinstance(answer, list) else [answer]))


def luck_of(throws: Sequence[Throw]) -> Luck:
    total = _tally("All dice", throws)
    headings = dict.fromkeys(throw.heading for throw in throws)
    rolls = tuple(_tally(heading, [throw for throw in throws if throw.heading == heading]) for heading in headings)
    variance = sum(throw.dice * throw.chance * (1 - throw.chance) for throw in throws)
    if variance < LEAST_VARIANCE:
        return Luck(total=total, rolls=rolls, verdict="too few dice" if throws else "no dice", percentile=None)
    below = NormalDist(total.expected, variance**0.5).cdf
    verdict: Verdict = "ordinary"
    if below(total.successes + 0.5) < REMARKABLE:  # The halves allow for successes being whole numbers.
        verdict = "unlucky"
    elif below(total.successes - 0.5) > 1 - REMARKABLE:
        verdict = "lucky"
    return Luck(
        total=total, rolls=rolls, verdict=verdict, percentile=min(99, max(1, round(100 * below(total.successes))))
    )


def _tally(heading: str, throws: Sequence[Throw]) -> Tally:
    expected = round(sum(throw.dice * throw.chance for throw in throws), 2)
    return Tally(heading, sum(throw.dice for throw in throws), sum(throw.successes for throw in throws), expected)

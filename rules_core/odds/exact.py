"""The odds of one attack, and of all that a unit might make."""

from collections.abc import Callable, Iterator
from functools import partial
from math import fsum
from typing import Any

from rules_core.battle.boons import LOW_FACES
from rules_core.battle.entries import Entry, read_entry
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.odds_rules import AttackReader, Choice, Toll
from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.dice import Answer, Oracle, Question
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forces import F
from rules_core.odds.budget import Budget
from rules_core.odds.chances import Chances
from rules_core.odds.explorer import Explorer, Stopped
from rules_core.odds.shapes import Odds, Row, Table
from rules_core.refusal import Refusal
from rules_core.registry import odds_rules
from rules_core.ruleset import Ruleset

PLACES = 12  # Decimal places. Any more would show floating-point error.
_SETTING_UP = 5  # Steps of the budget, for each unit in the battle.


class Trial:
    """An attack that can be played again and again from one moment, against any oracle."""

    def __init__(self, log: Log[Any], document: Json, rules: AttackReader[Any] | None = None) -> None:
        self._battles, self.rules = log.ruleset.battles, rules or odds_rules(log.ruleset)
        self.entry: Entry = read_entry(document, self._battles.actions)
        self.rules.check(self.entry)
        if self.entry.answers:
            raise Refusal("already_rolled", "Odds are for an attack that is yet to be rolled. Leave out its “answers”.")
        if log.state.ended:
            raise Refusal("ended", "The battle has ended, so nobody can attack. Ask about an earlier moment.")
        self.state: State[Any] = self.rules.plain(log.state)

    def assumed(self, question: Question) -> Answer | None:
        """The answer that stands in for a roll, if any. Stops the play once the target's fate is settled."""
        if self.rules.settles(self.state, self.entry, question):
            raise Stopped
        return self.rules.assumed(self._scene, question)

    def scene(self, oracle: Oracle) -> Scene[Any]:
        overridden = bool((self.entry.override or "").strip())
        self._scene = Scene(self.state, EntryDice(oracle), overridden=overridden, modifiers=self.entry.modifiers)
        return self._scene

    def play(self, scene: Scene[Any]) -> Toll:
        try:
            self._battles.resolve(scene, self.entry)
        except Stopped:
            return self.rules.toll(self.state, scene.state, self.entry, settled=True)
        return self.rules.toll(self.state, scene.state, self.entry, settled=False)


def odds_of(log: Log[F], document: Json) -> Odds:
    """For an attack with no answers, were it the log's next entry. Raises whatever `Refusal` the attack would."""
    return odds_within(Budget(), log, document)


def odds_table(log: Log[F], like: Json) -> Table:
    """A row for each weapon and aim that the rules allow the attacker of `like` against its target.

    The rows share one budget. Each leaves the later rows half of what it finds, and never less than a part each.
    """
    table, budget, choices = Table([], []), Budget(), list(attacks_like(log, like))
    part = budget.left // (5 * len(choices) or 1)
    for done, choice in enumerate(choices, start=1):
        later = len(choices) - done
        budget.reserved = max(budget.left // 2, part * later) if later else 0
        try:
            table.rows.append(Row(choice.weapon, choice.way, choice.entry, odds_within(budget, log, choice.entry)))
        except Refusal as refusal:
            if refusal.code == "too_many_dice":
                table.uncounted.append(choice)
    return table


def odds_within(budget: Budget, log: Log[F], document: Json, rules: AttackReader[F] | None = None) -> Odds:
    budget.spend(_SETTING_UP * len(log.state.units))
    trial = Trial(log, document, rules)
    # A pool sorts its faces for its own rule, so a boon that re-rolls only the lowest needs them told apart.
    apart = max(
        (LOW_FACES.get(boon.reroll, 0) for unit in trial.state.pieces.values() for boon in unit.card.boons), default=0
    )
    tolls = Explorer(trial.scene, budget, assumed=trial.assumed, apart=apart).explore(trial.play)
    return summed_up(tolls, trial.rules.title(trial.state, trial.entry), trial.rules.left_out)


def attacks_like(log: Log[F], like: Json) -> Iterator[Choice]:
    """Each weapon and aim on the attacker's terminal, against the same target."""
    return odds_rules(log.ruleset).choices(log.state, like, partial(log.ruleset.battles.terminal, log.state))


def trial_battle(ruleset: Ruleset[F], force: Json, unit_id: str, values: Json) -> tuple[Log[F], Json]:
    """A battle in which to try one unit out, and an attack for `odds_table`. `values` fill in `trial_fields`."""
    (start, *entries), like = odds_rules(ruleset).trial(ruleset.forces, force, unit_id, values)
    return Log.start(ruleset, start | {"ruleset": ruleset.id}).play(*entries), like


def summed_up(tolls: Chances[Toll], attack: str, left_out: tuple[str, ...]) -> Odds:
    def mean(of: Callable[[Toll], int]) -> float:
        return round(fsum(of(toll) * chance for toll, chance in tolls.items()), PLACES)

    def exactly(points: int) -> float:
        return mean(lambda toll: toll.damage == points)

    return Odds(
        attack=attack,
        shields_collapse=mean(lambda toll: toll.shields_collapse),
        damaged=mean(lambda toll: toll.damage > 0),
        critical=mean(lambda toll: toll.critical),
        weapon_disabled=mean(lambda toll: toll.weapon_disabled),
        destroyed=mean(lambda toll: toll.destroyed),
        mean_shields_lost=mean(lambda toll: toll.shields_lost),
        mean_damage=mean(lambda toll: toll.damage),
        mean_heat=mean(lambda toll: toll.heat),
        damage=tuple(map(exactly, range(max(toll.damage for toll in tolls) + 1))),
        left_out=left_out,
    )

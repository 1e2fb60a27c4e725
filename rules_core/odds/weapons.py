"""Two weapons for one slot, each fired once at the same target."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle.odds_rules import TARGET, WeaponTrials
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Option
from rules_core.odds.budget import Budget
from rules_core.odds.exact import odds_within
from rules_core.odds.shapes import Odds
from rules_core.odds.verdicts import Measure, measured, verdict
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


class Contender(Struct, frozen=True, kw_only=True):
    """A weapon in its best `way` of firing. If it has no figures, `why_not` says why."""

    name: str
    points: int | None
    way: str = ""
    why_not: str = ""
    fires: bool = True  # False if the rules forbid the attack, and not merely too hard to count.


class Comparison(Struct, frozen=True, kw_only=True):
    weapons: tuple[Contender, ...]
    measures: tuple[Measure, ...]
    verdict: str
    left_out: tuple[str, ...]


class FiringRange(Struct, frozen=True):
    """A battle for each option, in which the unit carries it and faces the target."""

    trials: WeaponTrials[Any]
    unit: str
    options: Sequence[Option]
    logs: Sequence[Log[Any]]

    @classmethod
    def set_up(
        cls,
        game: Ruleset[Any],
        trials: WeaponTrials[Any],
        armed: Sequence[tuple[Option, Json]],
        *,
        unit: str,
        against: str,
        shields: bool,
    ) -> "FiringRange":
        battles = (trials.set_up(game.forces, force, against, shields=shields) for _, force in armed)
        logs = [Log.start(game, start | {"ruleset": game.id}).play(*entries) for start, *entries in battles]
        return cls(trials, unit, [option for option, _ in armed], logs)

    def can_fire(self, side: int) -> bool:
        return any(self._shots(side, band.value)[0] for band in self.trials.ranges)

    def likeliest_band(self) -> str:
        """One at which both can fire, or else at which one can. Short range, if that will do."""

        def in_range(band: str) -> tuple[int, bool]:
            return sum(bool(self._shots(side, band)[0]) for side in range(len(self.logs))), band == "short"

        return max((band.value for band in self.trials.ranges), key=in_range)

    def compare(self, band: str) -> Comparison:
        budget = Budget()
        budget.reserved = budget.left // 2  # For the second weapon.
        first, its_odds = self._best(0, band, budget)
        budget.reserved = 0
        second, other_odds = self._best(1, band, budget)
        measures = measured(self.trials.measures, (its_odds, other_odds))
        counted = all(each.fires != bool(each.why_not) for each in (first, second))
        words = verdict(self.options, measures, firing=(first.fires, second.fires)) if counted else ""
        return Comparison(weapons=(first, second), measures=measures, verdict=words, left_out=self.trials.left_out)

    def _weapons(self, side: int) -> Mapping[str, Any]:
        """By mount, those that the other option lacks. An option that arms a banner may give several, or none."""
        own, other = (self.logs[each].state.units[self.unit].figures.weapons for each in (side, 1 - side))
        return {mount: weapon for mount, weapon in own.items() if other.get(mount) != weapon} or own

    def _shots(self, side: int, band: str) -> tuple[list[tuple[str, Json]], str]:
        """Each way of firing with its entry, and why there is none."""
        log, found, why_not = self.logs[side], [], "Cannot fire."
        terminal = log.ruleset.battles.terminal(log.state, log.state.units[self.unit])
        for mount, weapon in self._weapons(side).items():
            attack = {"type": "attack", "unit": self.unit, "weapon": mount, "target": TARGET, "range": band}
            named = "" if weapon.name == self.options[side].value else weapon.name
            try:
                shots = self.trials.shots(log.state, terminal, attack)
            except Refusal as refusal:
                why_not = refusal.message
            else:
                found += [(", ".join(filter(None, (named, shot.way))), shot.entry) for shot in shots]
        return found, why_not

    def _best(self, side: int, band: str, budget: Budget) -> tuple[Contender, Odds | None]:
        contender = Contender(name=self.options[side].label, points=self.options[side].points)
        (shots, why_not), tried = self._shots(side, band), []
        for way, entry in shots:
            try:
                tried.append((way, odds_within(budget, self.logs[side], entry, self.trials)))
            except Refusal as refusal:
                if refusal.code == "too_many_dice":
                    return replace(contender, why_not="Its dice can fall in too many ways to count."), None

                why_not = refusal.message
        if not tried:
            return replace(contender, why_not=why_not, fires=False), None
        way, odds = max(tried, key=lambda each: _worth(each[1]))
        return replace(contender, way=way), odds


def _worth(odds: Odds) -> tuple[float, ...]:
    """Rounded, so that a mode is not taken for a gain that nobody would notice."""
    return round(odds.destroyed, 2), round(odds.mean_damage, 2), round(odds.mean_shields_lost, 2), -odds.mean_heat

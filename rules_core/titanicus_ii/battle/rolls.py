"""The rolls that shooting and close combat share."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_core.dice import Dice, rolled, succeeds_on
from rules_core.forms import Field, Option
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus_ii.battle.units import Scene, Titan
from rules_core.titanicus_ii.figures import Facing

_FACINGS = (Option("front", "Front"), Option("side", "Side"), Option("rear", "Rear"))


@dataclass(frozen=True, kw_only=True)
class Blow:
    """One weapon's attack, apart from whom it hits."""

    by: Titan | None  # None for a detachment.
    side: str
    strength: int
    facing: Facing
    aim: int = 0  # Added to location rolls.
    facts: tuple[str, ...] = ()  # For its maker's boons.

    def free_rerolls(self, scene: Scene, on: str) -> tuple[str, ...]:
        return scene.free_rerolls(self.by.id, on, self.facts) if self.by else ()


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}-{number}"


def damage_score(face: int, strength: int, armour: int) -> int:
    """A natural 1 does nothing, and a natural 6 scores at least 1."""
    score = face + strength - armour
    return min(score, 0) if face == 1 else max(score, 1) if face == 6 else score


def strength_of(scene: Scene, titan: Titan, printed: int, facts: Sequence[str]) -> int:
    changes = [*scene.amounts(titan.id, "strength", facts), *scene.manual("strength")]
    for amount, why in changes:
        scene.say(f"Strength {amount:+}: {why}.")
    return printed + sum(amount for amount, _ in changes)


def roll_to_hit(
    scene: Scene, dice: Dice, blow: Blow, *, what: str, shots: int, skill: int, modifiers: Sequence[tuple[int, str]]
) -> int:
    boons = scene.amounts(blow.by.id, "hit", blow.facts) if blow.by else []
    applied = [(amount, why) for amount, why in (*modifiers, *boons, *scene.manual("hit")) if amount]
    # Whatever the modifiers, a 1 misses and a 6 hits.
    needs = min(6, max(2, skill - sum(amount for amount, _ in applied)))
    text = f"{what}: {counted(shots, 'die', 'dice')} to hit, {needs}+"
    working = f"skill {skill}+" + "".join(f", {amount:+} {why}" for amount, why in applied)
    asking = Asking(
        title="How many hit?" if shots > 1 else "Did it hit?",
        working=f"{what}, {counted(shots, 'die', 'dice')}: {working}",
        hints=blow.free_rerolls(scene, "hit"),
    )
    roll = dice.pool("hit", text, count=shots, sort=succeeds_on(needs, "hit", "miss"), side=blow.side, asking=asking)
    if blow.by:
        roll = scene.reroll(blow.by.id, "hit", roll, dice, facts=blow.facts, failed=lambda face: face < needs)
    hits = sum(face >= needs for face in roll)
    scene.say(f"{what} needs {needs}+ ({working})" + rolled(roll, counted(hits, "hit")) + ".")
    return hits


def facing_field(name: str = "arc", label: str = "Side that is hit", *, chosen: str = "front") -> Field:
    return Field(name=name, label=label, options=_FACINGS, value=chosen, required=True, control="chips")

"""The score needed to hit, and the roll for it."""

from collections.abc import Sequence

from rules_core.dice import Dice, any_counted, shown, succeeds_on
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.damage.blows import explained, total
from rules_core.titan_legions.battle.units import Scene, Unit

OBSERVED = units.TURN + "observed"  # The target of its observation turret.
COVER = {"none": 0, "building": -2}
IN_COVER = -1  # Of any other kind.


def barrage_score(points: int) -> int:
    return max(2, 7 - (points + 1) // 2)


def second_score(needs: int) -> int:
    """What must follow a 6, for a shot that needs more than a die can show."""
    return min(6, needs - 3)


def carries(unit: Unit, special: str) -> bool:
    """Whether it has this equipment in working order."""
    weapons = unit.figures.weapons.items()
    return any(gun.special == special and units.weapon_state(unit, mount) == "ready" for mount, gun in weapons)


def observe(scene: Scene, unit: Unit, attack: Attack) -> None:
    if "observed" not in attack.options:
        return
    if not carries(unit, "observation"):
        scene.warn(f"{unit.name} has no working observation turret.")
    elif unit.marks.get(OBSERVED, attack.target) != attack.target:
        scene.warn("An observation turret watches one target a turn.")
    else:
        scene.mark(unit.id, OBSERVED, attack.target)


def modifiers(scene: Scene, mount: str, attack: Attack, target: Unit | None) -> list[tuple[int, str]]:
    unit = scene.unit(attack.unit)
    found = [
        (int(carries(unit, "fire-control")), "fire control centre"),
        *scene.amounts(unit.id, "hit", [f"weapon {mount}"]),
        *(scene.amounts(unit.id, "charge fire") if units.order(unit) == "charge" else ()),
        *scene.manual("hit"),
    ]
    if target is None:
        return found
    if not target.figures.titan and "ignores-cover" not in unit.figures.weapons[mount].traits:
        found.append((COVER.get(attack.cover, IN_COVER), "cover"))
    observed = int(unit.marks.get(OBSERVED) == target.id)
    return [*found, (observed, "observation turret"), *scene.amounts(target.id, "hit against")]


def elusiveness(target: Unit, *, template: bool, barrage: bool) -> list[tuple[int, str]]:
    """What the target's own card takes off the roll. A barrage scatters for a glamour instead."""
    figures = target.figures
    found = [(-int(figures.glamour and not barrage), "Glamour of Slaanesh")]
    if template:
        return found
    charging = figures.elusive_charging if units.order(target) == "charge" else 0
    return [*found, (-figures.elusive, "elusive"), (-charging, "target charging")]


def roll_to_hit(
    scene: Scene, unit: Unit, at: str, dice: Dice, *, count: int, score: int, applied: Sequence[tuple[int, str]]
) -> list[bool]:
    """Whether each die hits. Needing 7, 8 or 9 and more takes a 6, and then 4+, 5+ or a 6."""
    needs = score - total(applied)
    first = min(6, needs)
    text = f"To hit {at}, {needs}+{explained(applied)}"
    title = ("How many 6s?" if needs > 6 else "How many hit?") if count > 1 else "A 6?" if needs > 6 else "Did it hit?"
    words = {"hit": "Six", "miss": "Missed"} if needs > 6 else {}
    asking = Asking(title=title, hints=scene.free_rerolls(unit.id, "hit"), words=words)
    roll = dice.pool("hit", text, count=count, sort=succeeds_on(first, "hit", "miss"), side=unit.side, asking=asking)
    if roll:
        roll = scene.reroll(unit.id, "hit", roll, dice, failed=lambda face: face < first)
    hits = [face >= first for face in roll]
    if needs > 6 or not any_counted(roll):
        text += f", rolls {shown(roll)}"
    if needs > 6 and any(hits):
        then = second_score(needs)
        further, sort = f"Each 6 hits {at} on a further {then}+", succeeds_on(then, "hit", "miss")
        again = dice.pool("hard-shot", further, count=sum(hits), sort=sort, side=unit.side)
        again = scene.reroll(unit.id, "hard-shot", again, dice, failed=lambda face: face < then)
        faces = iter(again)
        hits = [hit and next(faces) >= then for hit in hits]
        text += f", then {shown(again)} for {then}+"
    scene.say(f"{text}: {counted(sum(hits), 'hit')}.")
    return hits

"""Who is under a Blast marker or the Flame template. The core holds no positions, so the table says."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules_core.forms import Option
from rules_core.names import counted, listed
from rules_core.titanicus.battle.shot import Shot
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import exposed, models_caught
from rules_core.titanicus.battle.units.checks import rule
from rules_core.titanicus.battle.units.titan import TitanScene

_CLEAR, _HOLE = "clear", "hole"


def under_blasts(scene: TitanScene, dice: UnitDice, shot: Shot, on_target: Sequence[int]) -> Counter[str]:
    """Hits on each unit from all the shots: one for a touch, and two under the hole. A Vortex's hole adds nothing."""
    side, at_hole = scene.unit(shot.attacker).side, 1 if "vortex" in shot.traits else 2
    hits: Counter[str] = Counter()
    for number, hit in enumerate(on_target, start=1):
        if hit:
            text = f"Shot {number} is on target. Who else does the marker touch?"
            others = exposed(scene.state, but=(shot.attacker, shot.target))
            touched = dice.who_all(f"touched-{number}", text, others, side=side, switch=f"Shot {number} also touches")
            _check_no_friends(scene, shot, touched, "Blast")
            hole: str | None = shot.target
        elif landing := _landing(scene, dice, shot, number, holed=at_hole > 1):
            touched = () if landing == _CLEAR else (shot.target,)
            hole = shot.target if landing == _HOLE else None
            scene.say(f"Shot {number} scatters onto {scene.unit(shot.target).name if touched else 'nobody'}.")
        else:
            text = f"Shot {number} scatters. Who does the marker touch?"
            touched = dice.who_all(f"touched-{number}", text, exposed(scene.state), side=side)
            text = f"Shot {number}: whose base is the central hole fully over?"
            hole = dice.who(f"hole-{number}", text, map(scene.unit, touched), side=side) if at_hole > 1 else None
            names = listed((scene.unit(unit_id).name for unit_id in touched), "and")
            scene.say(f"Shot {number} scatters onto {names or 'nobody'}.")
        for unit_id in dict.fromkeys((hole, *touched) if hole else touched):
            hits[unit_id] += models_caught(dice, scene.unit(unit_id), f"Shot {number}")
        if hole:
            hits[hole] += at_hole - 1
    return hits


def _landing(scene: TitanScene, dice: UnitDice, shot: Shot, number: int, *, holed: bool) -> str | None:
    """Most scattered markers touch the target or nobody, which a brief entry says in one answer. None asks in full."""
    if not dice.brief or (dice.given(f"touched-{number}") is not None and not dice.given(f"scatter-{number}")):
        return None
    options = (
        Option(_CLEAR, "Touches nobody"),
        Option("touch", "Touches the target"),
        *(Option(_HOLE, "Hole over the target"),) * holed,
        Option("others", "Touches others…"),
    )
    text, side = f"Shot {number} scatters. Where does it land?", scene.unit(shot.attacker).side
    landing = dice.choice(f"scatter-{number}", text, options=options, side=side)
    return None if landing == "others" else landing


def under_flames(scene: TitanScene, dice: UnitDice, shot: Shot) -> Counter[str]:
    """The target is the nearest model under the template."""
    others = exposed(scene.state, but=(shot.attacker, shot.target))
    text = "Who else does the Flame template touch?"
    touched = dice.who_all("touched", text, others, side=scene.unit(shot.attacker).side, switch="Flames also touch")
    _check_no_friends(scene, shot, touched, "Firestorm")
    models = {unit: models_caught(dice, scene.unit(unit), "Firestorm") for unit in (shot.target, *touched)}
    each = 1
    for amount, reason in scene.amounts(shot.attacker, "flame hits", shot.facts) if sum(models.values()) > 1 else ():
        each = max(1, each + amount)
        scene.say(f"{reason}: each model but the nearest takes {counted(each, 'hit')}.")
    hits = Counter({unit: count * each for unit, count in models.items()})
    hits[shot.target] += shot.weapon.dice - each
    return hits


def _check_no_friends(scene: TitanScene, shot: Shot, touched: Iterable[str], trait: str) -> None:
    for titan in map(scene.unit, touched):
        if titan.side == scene.unit(shot.attacker).side and not shot.wild:
            message = f"A {trait} weapon cannot be placed so that it touches {titan.name}, a friend."
            scene.forbid("over_a_friend", message, source=rule(trait))

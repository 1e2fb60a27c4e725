"""Combat Sequence 4: the Hit roll."""

from dataclasses import dataclass

from rules_core.dice import any_counted, rolled, shown
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.shot import UNSEEN, Shot
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import Titan, TitanScene


@dataclass(frozen=True)
class HitRoll:
    hits: tuple[int, ...]  # Scored by each die that places a marker. Other dice may be summed.
    heat: int  # Holes that Maximal Fire costs.


def score_needed(attacker: Titan, shot: Shot, cover: int) -> tuple[int, str]:
    """The score, which may be more than a die can show, and how it comes about."""
    if shot.close:
        name, skill = "WS", shot.weapon_skill or attacker.figures.weapon_skill
    else:
        name, skill = "BS", shot.ballistic_skill or attacker.figures.ballistic_skill
    bonuses = modifiers.to_hit(attacker, shot, cover)
    return skill - modifiers.total(bonuses), modifiers.explained(f"{name} {skill}+", bonuses)


def volleys(shot: Shot) -> list[tuple[int, int]]:
    """The dice and the cover of each gun that can fire."""
    guns = [(shot.weapon.dice // len(shot.covers), cover) for cover in shot.covers]
    if seeing := [gun for gun in guns if gun[1] != UNSEEN]:
        return seeing
    return guns if "barrage" in shot.traits else []


def roll_to_hit(scene: TitanScene, dice: UnitDice, shot: Shot, *, markers: bool) -> HitRoll:
    rolls = [_roll_volley(scene, dice, shot, count, cover, markers=markers) for count, cover in volleys(shot)]
    return HitRoll(tuple(hits for roll in rolls for hits in roll.hits), sum(roll.heat for roll in rolls))


def _roll_volley(scene: TitanScene, dice: UnitDice, shot: Shot, count: int, cover: int, *, markers: bool) -> HitRoll:
    attacker = scene.unit(shot.attacker)
    score, working = score_needed(attacker, shot, cover)
    needs, maximal = modifiers.on_the_die(score), "maximal-fire" in shot.traits
    doubling = scene.amounts(attacker.id, "double hits", (*shot.facts, *("needs under 6",) * (needs < 6)))
    if needs < 6 and "rapid" in shot.traits:
        doubling.append((1, "Rapid"))
    top_faces, doubled_by = max(doubling, default=(0, ""))
    again_on = scene.low_faces(attacker.id, "hit", shot.facts)

    def hits(face: int) -> int:
        return 0 if face < needs else 2 if face > 6 - top_faces else 1

    def final(face: int) -> str:
        return "overheats" if maximal and face == 1 else ("miss", "hit", "two hits")[hits(face)]

    def label(face: int) -> str:
        return f"natural {face}" if maximal < face <= again_on else final(face)

    text = f"{shot.weapon.name}: {counted(count, 'die', 'dice')} to hit, {needs}+ ({working})"
    # Maximal Fire counts the first roll's 1s, so its re-rolls are asked apart and cannot be left to a hint.
    rolled_again = maximal and any(boon.reroll for _, boon in scene.boons_on(attacker.id, "hit", shot.facts))
    one = "Rolled a 1" if rolled_again else "Overheated"
    asking = Asking(
        title="How many hit?" if count > 1 else "Did it hit?",
        working=f"{counted(count, 'die', 'dice')}: {working}",
        needs=needs,
        hints=() if maximal else scene.free_rerolls(attacker.id, "hit", shot.facts),
        sort=final,
        words={"overheats": one, "two hits": "Hit twice", **({"hit": "Hit once"} if top_faces else {})},
    )

    def throw(count: int) -> HitRoll:
        roll = dice.pool(dice.name("hit"), text, count=count, sort=label, side=attacker.side, asking=asking)
        heat = roll.count(1) * maximal
        roll = scene.reroll(attacker.id, "hit", roll, dice, facts=shot.facts, failed=lambda face: not hits(face))
        scored = tuple(map(hits, roll))
        doubled = f", with {doubled_by}" if 2 in scored else ""
        result = counted(sum(scored), "hit") + doubled
        if any_counted(roll) and (doubled or (maximal and 1 in roll)):
            result += f" ({shown(roll)})"
        scene.say(f"{text}{rolled(roll, result)}.")
        return HitRoll(scored, 0 if heat and scene.cancels(attacker.id, "overheat") else heat)

    if markers or maximal:
        return throw(count)
    alone = scene.rerolls_independently(attacker.id, "hit", shot.facts, needs=needs)
    key = (attacker.id, "hit", needs, top_faces, shot.facts)
    return HitRoll((dice.tally(count, lambda count: sum(throw(count).hits), key=key, independent=alone),), heat=0)

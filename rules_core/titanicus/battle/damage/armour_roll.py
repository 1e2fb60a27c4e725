"""The Armour roll, and the one that a Warp weapon makes in its place. Both are the same against Titans and banners."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.dice import AS_A_TOTAL, Counted, raised, rolled, shown
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage.structure import SUPERFICIAL
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import TitanScene

WARP_CRITICAL_ON = 4


def roll_armour(
    scene: TitanScene,
    dice: UnitDice,
    hits: Hits,
    bonuses: modifiers.Modifiers,
    *,
    struck: str,
    side: str,
    reading: Callable[[int], str],
    resolve: Callable[[int | None], bool],
) -> bool:
    """Calls `resolve` with each hit's total, lowest first, until it returns True. A natural 1 is None.

    `reading` says what a total does to what is `struck`.
    """
    bonus = (hits.strength or 0) + modifiers.total(bonuses)
    working = modifiers.explained("2D6" if hits.strength is None else f"Strength {hits.strength}", bonuses)
    text = f"{hits.cause} on {struck}: armour roll ({working})"

    def scores(count: int) -> list[int]:
        if hits.strength is not None:
            batch = replace(hits, count=count)
            return _armour_dice(scene, dice, batch, text, side, lambda score: reading(score + bonus))
        pairs = [
            dice.pool(
                dice.name(hits.question), f"{text}, hit {number} of {count}", count=2, side=side, asking=AS_A_TOTAL
            )
            for number in range(1, count + 1)
        ]
        scene.say(f"{text}, rolls {' and '.join(map(shown, pairs))}.")
        return [sum(pair) for pair in pairs]

    key = (dice.about, text, repr(replace(hits, count=0)))

    def land(score: int) -> bool:
        if score == 1:  # A counted die stands at 1 for any that is Superficial.
            return not isinstance(score, Counted) and resolve(None)
        return resolve(raised(score, bonus))

    return dice.lowest_first(hits.count, scores, land, key=key)


def tell_grade(scene: TitanScene, total: int | None, grade: str) -> None:
    """A die that was only counted has no total, and its roll's line has given its grade."""
    if not isinstance(total, Counted):
        scene.say(f"{total or 'A natural 1'} is a {grade} Hit.")


def _armour_dice(
    scene: TitanScene, dice: UnitDice, hits: Hits, text: str, side: str, reading: Callable[[int], str]
) -> list[int]:
    """Each die's score after Ordnance and Rending."""
    ordnance, rending, sides = "ordnance" in hits.traits, "rending" in hits.traits, hits.armour_die

    again_on = max(ordnance, scene.low_faces(hits.by, "armour", hits.facts) if hits.by else 0)

    def final(face: int) -> str:
        return SUPERFICIAL if face == 1 else "Rending 6" if rending and face == 6 else reading(face)

    def first(face: int) -> str:
        return f"Natural {face}" if face <= again_on else final(face)

    def result(score: int) -> str:
        return SUPERFICIAL if score == 1 else reading(score)

    # With Rending, the player adds each D3 and counts the results. On a D10 those scores would be faces too.
    rends = rending and sides == 6
    rerolls = scene.free_rerolls(hits.by, "armour", hits.facts) if hits.question == "armour" else ()
    asking = Asking(
        title=f"Roll {counted(hits.count, f'D{sides}', f'D{sides}')} for armour",
        hints=(*("Ordnance: re-roll 1s first.",) * ordnance, *rerolls, *("Rending: add a D3 to each 6.",) * rends),
        sort=result if rends else final,
        scores=(1, 2, 3, 4, 5, 7, 8, 9) if rends else (),
    )
    armour = dice.armour_name(hits.question)
    roll = dice.pool(armour, text, count=hits.count, sides=sides, sort=first, side=side, asking=asking)
    scene.say(f"{text}{rolled(roll)}.")
    ones = roll.count(1) if ordnance and not dice.final(armour) else 0
    text = f"Ordnance: re-roll {counted(ones, 'armour die', 'armour dice')} of 1"
    name = dice.name("armour-reroll")
    if again := dice.pool(name, text, count=ones, sides=sides, sort=final, side=side, optional=True, free=True):
        scene.say(f"{text}{rolled(again)}.")
        roll = (*(face for face in roll if face != 1), *again)
    elif hits.by and hits.question == "armour":  # No die is rolled a third time.
        roll = scene.reroll(
            hits.by,
            "armour",
            roll,
            dice,
            facts=hits.facts,
            failed=lambda face: (final if face <= sides else result)(face) == SUPERFICIAL,
            poor=lambda face: result(face) != result(max(sides, 9 * rending)) if dice.brief else face < sides,
            name=armour,
        )
    text = "Rending: add a D3 to each armour 6"
    sixes = roll.count(6) * rending
    extra = dice.pool(dice.name("rending"), text, count=sixes, sides=3, sort=lambda face: reading(6 + face), side=side)
    if not extra:
        return list(roll)
    scene.say(f"{text}{rolled(extra)}.")
    return [*(face for face in roll if face != 6), *(raised(face, 6) for face in extra)]


def warp_die(dice: UnitDice, struck: str, side: str) -> int:
    return dice.die(dice.name("warp"), f"Warp effect on {struck}", sort=warp_result, side=side)


def warp_effect(scene: TitanScene, dice: UnitDice, struck: str, side: str) -> int | None:
    """The Structure points lost, or None for Critical Damage."""
    roll = warp_die(dice, struck, side)
    scene.say(f"Warp effect on {struck}{rolled(roll, warp_result(roll))}.")
    if roll >= WARP_CRITICAL_ON:
        return None
    return 1 if roll == 1 else dice.die(dice.name("warp-damage"), "Warp: Structure lost", sides=3, side=side)


def warp_result(face: int) -> str:
    return "1 Structure" if face == 1 else "D3 Structure" if face < WARP_CRITICAL_ON else "Critical Damage"

"""Special rules that roll a Location die, a Reactor die or a roll-off again. A file that gives no die declines."""

from collections.abc import Collection, Sequence

from rules_core.boons import AGAIN, Boon
from rules_core.dice import rolled
from rules_core.forms import Option
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import Titan, TitanScene

ROLL_OFF_SIDES = 10
REACTOR_DIE = ("blank", "one", "one", "one", "two", "spirit")
_KEEP_OR_REROLL = (Option("no", "Keep it"), Option("yes", "Re-roll"))
_BEST_TO_WORST = ("blank", "one", "spirit", "two")


def reroll_face(
    scene: TitanScene,
    unit_id: str,
    on: str,
    face: str,
    dice: UnitDice,
    *,
    name: str,
    faces: Sequence[str],
    known: Collection[str] = (),
) -> str:
    """The face of the special die asked as `name`, after any re-roll. An optional face takes two questions."""
    unit, implied = scene.unit(unit_id), bool(dice.given(name + AGAIN))
    if dice.brief and on == "reactor" and face == _BEST_TO_WORST[0] and not implied:
        return face
    for holder, boon in _rerolls(scene, unit, on, known):
        if boon.reroll != "all" or not scene.confirmed(unit, boon, known, implied=implied):
            continue
        offer, text = dice.name(f"{on}-reroll"), f"{boon.label}: re-roll the {on.title()} die"
        if dice.path + offer in dice.answers or (dice.interactive and not implied):
            question, usual = f"{text}? It shows {face}.", "no" if dice.brief else None
            if dice.choice(offer, question, options=_KEEP_OR_REROLL, side=unit.side, usual=usual, switch=text) == "no":
                break
        elif not implied:
            break
        again = dice.face(name + AGAIN, text, faces=faces, side=unit.side)
        scene.spend(holder, boon)
        scene.say(f"{unit.name} uses {boon.label}: {face} becomes {again}.")
        return again
    return face


def settle_reactor(
    scene: TitanScene, titan: Titan, face: str, dice: UnitDice, *, name: str, known: Collection[str]
) -> str:
    """The face that counts, where a rule rolls two Reactor dice and keeps one, or re-rolls the first."""
    why, picks = "", False
    for top_faces, reason in scene.amounts(titan.id, "reactor pick", known)[:1]:
        roll = _roll_containment(scene, dice, titan, reason, needs=7 - top_faces)
        picks = roll is not None and roll > 6 - top_faces
        why = reason if picks or roll == 1 else ""
    if not why and (strains := scene.amounts(titan.id, "worse reactor", known)):
        why = strains[0][1]
    if not why or not (dice.interactive or dice.given(name + AGAIN)):
        return reroll_face(scene, titan.id, "reactor", face, dice, name=name, faces=REACTOR_DIE, known=known)
    pair = (face, dice.face(name + AGAIN, f"{why}: a second Reactor die", faces=REACTOR_DIE, side=titan.side))
    ranked = sorted(set(pair), key=_BEST_TO_WORST.index)
    kept = ranked[-1]
    if picks and len(ranked) > 1:
        options = [Option(each, each.capitalize()) for each in ranked]
        text = f"{why}: which Reactor die counts?"
        kept = dice.choice(dice.name("reactor-pick"), text, options=options, side=titan.side, usual=ranked[0])
    scene.say(f"{why}: the second Reactor die rolls {pair[1]}, and {kept} counts.")
    return kept


def reroll_roll_off(scene: TitanScene, dice: UnitDice, side: str, *, name: str, score: int, against: int) -> int:
    """A side's score after any re-roll. Its uses are the side's, so all who hold the rule spend one."""
    offered = {
        boon.name: boon
        for unit in scene.state.survivors(side)
        for _, boon in _rerolls(scene, unit, "roll-off", ())
        if boon.on == "roll-off" and (score < against or (score == against and boon.reroll == "all"))
    }
    for boon in sorted(offered.values(), key=lambda boon: boon.uses is None)[:1]:
        text = f"{boon.label}: re-roll {score} against {against}? {boon.text}"
        for again in dice.pool(name + AGAIN, text, count=1, sides=ROLL_OFF_SIDES, side=side, optional=True):
            for holder in (
                unit for unit in scene.state.units.values() if unit.side == side and boon in unit.card.boons
            ):
                scene.spend(holder, boon)
            scene.say(f"{scene.side(side).name} uses {boon.label}: {score} becomes {again}. {boon.text}")
            return again
    return score


def _roll_containment(scene: TitanScene, dice: UnitDice, titan: Titan, reason: str, *, needs: int) -> int | None:
    def result(face: int) -> str:
        return "your pick" if face >= needs else "the worse" if face == 1 else "no effect"

    text = f"{reason}: your pick of two Reactor dice on {needs}+, the worse on a 1"
    for roll in dice.pool(dice.name("containment"), text, count=1, sort=result, side=titan.side, optional=True):
        scene.say(f"{text}{rolled(roll)}.")
        return roll
    return None


def _rerolls(scene: TitanScene, unit: Titan, on: str, known: Collection[str]) -> list[tuple[Titan, Boon]]:
    return [(holder, boon) for holder, boon in scene.boons_on(unit.id, on, known) if boon.reroll]

"""Combat Sequence 5: a pool of hits meets either the void shields or the armour, never both."""

from rules_core.dice import shown
from rules_core.names import counted
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.attack import merged_shields
from rules_core.titanicus.battle.damage.armour import strike
from rules_core.titanicus.battle.damage.banner_damage import strike_banner
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, shield_save, standing

HARMLESS_STRENGTH = 3


def take_hits(scene: TitanScene, dice: UnitDice, unit_id: str, hits: Hits) -> Interruptions:
    target = scene.unit(unit_id)
    if not hits.count or not standing(target):
        return
    hits = resilience.weakened(scene, unit_id, hits)
    if banner := as_banner(target):
        strike_banner(scene, dice, banner, hits)
    elif not (titans := merged_shields.shielding(scene, dice, target, hits)):
        yield from strike(scene, dice, unit_id, hits)
    elif _bypassed(dice, target, hits):
        scene.say(f"{hits.cause} gets past the void shields of {target.name}.")
        yield from strike(scene, dice, unit_id, hits)
    elif (hits.strength or 0) <= HARMLESS_STRENGTH:
        scene.say(f"Strength {hits.strength} is too weak to strain the void shields of {target.name}.")
    else:
        saver, *mates = merged_shields.saving_first(dice, titans)
        text = f"{saver.name} faces {counted(hits.count, 'hit')}. Push the reactor for Voids to Full, to re-roll 1s?"
        to_full = hits.voids_to_full or (
            plasma.can_push(saver) and dice.whether("voids-to-full", text, side=saver.side)
        )
        if to_full:  # The save goes ahead with its re-rolls, whatever the machine spirit does.
            yield from plasma.push(scene, dice, saver.id, "Voids to Full")
        _save(scene, dice, scene.unit(saver.id), hits, [mate.id for mate in mates], reroll=to_full)


def _bypassed(dice: UnitDice, target: Titan, hits: Hits) -> bool:
    if hits.bypass is None:
        return dice.whether("close", f'{hits.cause}: is {target.name} within 2" of its source?', side=target.side)
    return hits.bypass


def _save(scene: TitanScene, dice: UnitDice, target: Titan, hits: Hits, mates: list[str], *, reroll: bool) -> None:
    level = shield_save(target)
    if level is None or not standing(target):  # A forced push has just undone it.
        return
    penalties = modifiers.to_save(scene, target, hits)
    needs = modifiers.on_the_die(level - modifiers.total(penalties))
    extras = resilience.extra_saves(scene, dice, target, hits)
    extra = sum(count for count, _ in extras)

    def final(face: int) -> str:
        return "saved" if face >= needs else "failed"

    def first(face: int) -> str:
        return "natural 1" if reroll and face == 1 else final(face)

    text = f"{target.name}: {counted(hits.count + extra, 'shield save')}, {needs}+"
    text += f" ({modifiers.explained(f'shields {level}+', penalties)})" if penalties else ""
    text += "".join(f", {count} of them for {reason}" for count, reason in extras)
    line = ""

    def failures(count: int) -> int:
        nonlocal line
        name = dice.name("save")
        roll = dice.pool(name, text, count=count, sort=first, side=target.side)
        line = f"{text}, rolls {shown(roll)}"
        ones = roll.count(1) * reroll
        offer = f"Voids to Full: re-roll {counted(ones, 'save')} of 1, {needs}+"
        if again := dice.pool(dice.name("save-reroll"), offer, count=ones, sort=final, side=target.side, optional=True):
            line += f", re-rolls {shown(again)}"
            roll = (*(face for face in roll if face != 1), *again)
        else:  # No die is rolled a third time.
            roll = scene.reroll(
                target.id, "save", roll, dice, facts=hits.facts, failed=lambda face: face < needs, name=name
            )
        return sum(face < needs for face in roll)

    failed = dice.tally(hits.count + extra, failures)
    merged_shields.share_failures(scene, dice, [target.id, *mates], failed)
    if mates:
        levels = (f"{titan.name} {titan.tracks['shields']}" for titan in map(scene.unit, (target.id, *mates)))
        scene.say(f"{line}: {failed} failed. Merged shields left: {', '.join(levels)}.")
        return
    left = scene.unit(target.id).tracks["shields"]
    scene.say(f"{line}: {failed} failed, {counted(left, 'shield') + ' left' if left else 'and the shields collapse'}.")

"""Combat Sequence 5: a pool of hits meets either the void shields or the armour, never both.

Squadron mates in base contact may merge shields: they save on any one's level, and share out the failures.
"""

from rules_core.dice import any_counted, shown, succeeds_on
from rules_core.forms import Option
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.attack import merging
from rules_core.titanicus.battle.damage.armour import strike
from rules_core.titanicus.battle.damage.banner_damage import save_title, strike_banner
from rules_core.titanicus.battle.damage.emplacements import strike_emplacement
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.assets import as_emplacement
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, shield_save, standing

HARMLESS_STRENGTH = 3


def take_hits(scene: TitanScene, dice: UnitDice, unit_id: str, hits: Hits) -> Interruptions:
    target = scene.unit(unit_id)
    if not hits.count or not standing(target):
        return
    hits = resilience.weakened(scene, unit_id, hits)
    if emplacement := as_emplacement(target):
        strike_emplacement(scene, dice, emplacement, hits)
    elif banner := as_banner(target):
        strike_banner(scene, dice, banner, hits)
    elif not (titans := shielding(scene, dice, target, hits)):
        yield from strike(scene, dice, unit_id, hits)
    elif _bypassed(dice, target, hits):
        scene.say(f"{hits.cause} gets past the void shields of {target.name}.")
        yield from strike(scene, dice, unit_id, hits)
    elif (hits.strength or 0) <= HARMLESS_STRENGTH:
        scene.say(f"Strength {hits.strength} is too weak to strain the void shields of {target.name}.")
    else:
        yield from make_saves(scene, dice, titans, hits)


def make_saves(scene: TitanScene, dice: UnitDice, titans: list[Titan], hits: Hits) -> Interruptions:
    """A void shield save for each hit, by one Titan or by several that have merged their shields."""
    saver, *mates = saving_first(dice, titans)
    text = f"{saver.name} faces {counted(hits.count, 'hit')}. Push the reactor for Voids to Full, to re-roll 1s?"
    to_full = hits.voids_to_full or (
        plasma.can_push(saver) and dice.whether("voids-to-full", text, side=saver.side, switch="Voids to Full")
    )
    if to_full:  # The save goes ahead with its re-rolls, whatever the machine spirit does.
        yield from plasma.push(scene, dice, saver.id, "Voids to Full")
    _save(scene, dice, scene.unit(saver.id), hits, [mate.id for mate in mates], reroll=to_full)


def _bypassed(dice: UnitDice, target: Titan, hits: Hits) -> bool:
    if hits.bypass is None:
        text = f'{hits.cause}: is {target.name} within 2" of its source?'
        return dice.whether("close", text, side=target.side, switch='Within 2" of the source')
    return hits.bypass


def _save(scene: TitanScene, dice: UnitDice, target: Titan, hits: Hits, mates: list[str], *, reroll: bool) -> None:
    level = shield_save(target)
    if level is None or not standing(target):  # A forced push has just undone it.
        return
    penalties = modifiers.to_save(scene, target, hits)
    needs = modifiers.on_the_die(level - modifiers.total(penalties))
    extras = resilience.extra_saves(scene, dice, target, hits)
    extra, final = sum(count for count, _ in extras), succeeds_on(needs, "saved")

    def first(face: int) -> str:
        return "natural 1" if reroll and face == 1 else final(face)

    text = f"{target.name}: {counted(hits.count + extra, 'shield save')}, {needs}+"
    text += f" ({modifiers.explained(f'shields {level}+', penalties)})" if penalties else ""
    text += "".join(f", {count} of them for {reason}" for count, reason in extras)
    hints = (*("Voids to Full: re-roll 1s first.",) * reroll, *scene.free_rerolls(target.id, "save", hits.facts))
    asking = Asking(title=save_title(hits.count + extra), needs=needs, hints=hints, sort=final)
    line = ""

    def failures(count: int) -> int:
        nonlocal line
        name = dice.name("save")
        roll = dice.pool(name, text, count=count, sort=first, side=target.side, asking=asking)
        line = text if any_counted(roll) else f"{text}, rolls {shown(roll)}"
        ones = roll.count(1) if reroll and not dice.final(name) else 0
        offer, second = f"Voids to Full: re-roll {counted(ones, 'save')} of 1, {needs}+", dice.name("save-reroll")
        if again := dice.pool(second, offer, count=ones, sort=final, side=target.side, optional=True, free=True):
            line += f", re-rolls {shown(again)}"
            roll = (*(face for face in roll if face != 1), *again)
        else:  # No die is rolled a third time.
            roll = scene.reroll(
                target.id, "save", roll, dice, facts=hits.facts, failed=lambda face: face < needs, name=name
            )
        return sum(face < needs for face in roll)

    failed = dice.tally(hits.count + extra, failures, key=(target.id, "save", needs, reroll, hits.facts))
    share_failures(scene, dice, [target.id, *mates], failed)
    if mates:
        levels = (f"{titan.name} {titan.tracks['shields']}" for titan in map(scene.unit, (target.id, *mates)))
        scene.say(f"{line}: {failed} failed. Merged shields left: {', '.join(levels)}.")
        return
    left = scene.unit(target.id).tracks["shields"]
    scene.say(f"{line}: {failed} failed, {counted(left, 'shield') + ' left' if left else 'and the shields collapse'}.")


def shielding(scene: TitanScene, dice: UnitDice, target: Titan, hits: Hits) -> list[Titan]:
    """The Titans whose shields stand between these hits and the target."""
    merged = merging.against(scene, dice, target, hits)
    return [titan for titan in map(scene.unit, (target.id, *merged)) if titan.tracks["shields"]]


def saving_first(dice: UnitDice, titans: list[Titan]) -> list[Titan]:
    """With the one whose level is used at the front. Ordinarily that is the best save, then the most shields."""
    if len(titans) == 1:
        return titans
    best = min(titans, key=lambda titan: (shield_save(titan), -titan.tracks["shields"]))
    options = [Option(titan.id, titan.name, f"Saves on {shield_save(titan)}+") for titan in titans]
    text = "Merged shields: whose level is used?"
    chosen = dice.choice(
        dice.name("shields-of"), text, options=options, side=best.side, usual=best.id, switch="Saves of"
    )
    return sorted(titans, key=lambda titan: titan.id != chosen)


def share_failures(scene: TitanScene, dice: UnitDice, unit_ids: list[str], failed: int) -> None:
    """Ordinarily the first takes all that it can. None may be wasted while another Titan has a level to lose."""
    failed = int(min(failed, sum(scene.unit(unit_id).tracks["shields"] for unit_id in unit_ids)))
    for place, titan in enumerate(map(scene.unit, unit_ids), start=1):
        most = min(failed, titan.tracks["shields"])
        least = min(most, max(0, failed - sum(scene.unit(other).tracks["shields"] for other in unit_ids[place:])))
        taken = most
        if least < most:
            own, text = dice.of(titan.id), f"How many of the {counted(failed, 'failed save')} does {titan.name} take?"
            counts = [Option(str(count), str(count)) for count in range(least, most + 1)]
            taken = int(own.choice(own.name("failures"), text, options=counts, side=titan.side, usual=str(most)))
        scene.move(titan.id, "shields", -taken)
        failed -= taken

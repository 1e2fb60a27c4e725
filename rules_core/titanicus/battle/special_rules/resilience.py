"""Special rules that soften, add to or undo what hits do. Their dice are optional in a battle's file."""

from dataclasses import replace

from rules_core.battle.boons import amounts
from rules_core.dice import rolled, succeeds_on
from rules_core.names import counted
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import Banner, knights_left
from rules_core.titanicus.battle.units.titan import Titan, TitanScene

LEAST_STRENGTH = 3  # No rule of the target's takes a hit below this.
FAILED_SAVES = "failed saves"
_ONE_GRADE_LOWER = {"Critical": "Devastating", "Devastating": "Direct", "Direct": "Superficial"}


def weakened(scene: TitanScene, unit_id: str, hits: Hits) -> Hits:
    for amount, reason in scene.amounts(unit_id, "strength against", hits.facts):
        if hits.strength and hits.strength > LEAST_STRENGTH:
            hits = replace(hits, strength=max(LEAST_STRENGTH, hits.strength + amount))
            scene.say(f"{reason} leaves the hits at Strength {hits.strength}.")
    return hits


def extra_saves(scene: TitanScene, dice: UnitDice, titan: Titan, hits: Hits) -> list[tuple[int, str]]:
    """Void shield saves beyond one for each hit, with their reasons. A boon's amount is the sides of its die."""
    rules = scene.amounts(titan.id, "extra saves", hits.facts)
    if rules and scene.cancels(titan.id, "extra saves"):
        rules = []

    def how_many(sides: int, reason: str) -> int:
        text = f"{reason}: how many more saves"
        return 1 if sides == 1 else dice.die(dice.name("extra-saves"), text, sides=sides, side=titan.side)

    rolled = [(how_many(sides, reason), reason) for sides, reason in rules if sides > 0]
    return [(count, reason) for count, reason in ((hits.traits.get("voidbreaker", 0), "Voidbreaker"), *rolled) if count]


def shrugs_off(scene: TitanScene, dice: UnitDice, unit_id: str) -> bool:
    """Whether a Devastating Hit costs only what a Direct one does."""
    rules = scene.amounts(unit_id, "shrug")
    return _top_faces(scene, dice, scene.unit(unit_id), "shrug", rules, 1, "lose only 1 Structure point") > 0


def softened(scene: TitanScene, dice: UnitDice, banner: Banner, hit: str) -> str:
    """The grade that a hit on a banner comes to."""
    lower, known = _ONE_GRADE_LOWER[hit], (hit.lower(),)
    if scene.cancels(banner.id, "soften", known):
        return lower
    rules = scene.amounts(banner.id, "soften", known)
    return lower if _rolls_high(scene, dice, banner, rules, f"make the {hit} Hit {lower}") else hit


def survives(scene: TitanScene, dice: UnitDice, banner: Banner) -> bool:
    """Whether a hit that would kill a Knight is undone."""
    return _rolls_high(scene, dice, banner, scene.amounts(banner.id, "survive"), "ignore the hit")


def _rolls_high(scene: TitanScene, dice: UnitDice, banner: Banner, rules: list[tuple[int, str]], aim: str) -> bool:
    """Unlike the dice of `_top_faces`, this one is always rolled, so the odds count it."""
    if not rules:
        return False
    needs = 7 - sum(amount for amount, _ in rules)
    text = f"{banner.name}, {rules[0][1]}: {needs}+ to {aim}"
    roll = dice.die(dice.name("shrug"), text, sort=succeeds_on(needs), side=banner.side)
    scene.say(f"{text}{rolled(roll)}.")
    return roll >= needs


def endures(scene: TitanScene, unit_id: str) -> bool:
    """Whether a die spares the Titan this Critical Damage. A failure spends nothing, but ends the round's tries."""
    for holder, boon in scene.boons_on(unit_id, "endure", ()):
        tried, now = f"failed {boon.name} {holder.side}", str(scene.state.round)
        if boon.amount <= 0 or scene.state.marks.get(tried) == now or not scene.confirmed(holder, boon, ()):
            continue
        dice, needs = UnitDice(scene.dice, unit_id), 7 - boon.amount
        text = f"{scene.unit(unit_id).name}, {boon.label}: {needs}+ to ignore the Critical Damage"
        roll = dice.die(dice.name("endure"), text, sort=succeeds_on(needs), side=holder.side)
        scene.say(f"{text}{rolled(roll)}.")
        if roll >= needs:
            scene.spend(holder, boon)
            return True
        scene.mark(None, tried, now)
    return False


def cooled(scene: TitanScene, dice: UnitDice, unit_id: str, rises: int) -> int:
    """How many of these rises in heat are 1 less."""
    rules = scene.amounts(unit_id, "coolant")
    return _top_faces(scene, dice, scene.unit(unit_id), "coolant", rules, rises, "take 1 less heat")


def mend(scene: TitanScene, dice: UnitDice, banner: Banner) -> None:
    """A die for each Knight, in Damage Control."""
    if banner.loss or not banner.tracks["damage"]:
        return
    rules, unit = scene.amounts(banner.id, "mending"), scene.unit(banner.id)
    points = _top_faces(scene, dice, unit, "mending", rules, knights_left(banner), "regain a Structure point")
    if regained := -scene.move(banner.id, "damage", -points):
        scene.say(f"{banner.name} regains {counted(regained, 'Structure point')}.")


def saves_to_fail(banner: Banner) -> int | None:
    """How many more ion saves it can fail before it has none, where there is such a limit."""
    each = sum(amount for amount, _ in amounts(banner, "save limit"))
    return max(0, each * len(banner.figures.knights) - _number(banner.marks.get(FAILED_SAVES))) if each else None


def wear_shields(scene: TitanScene, banner: Banner, failed: int) -> None:
    if failed and (left := saves_to_fail(banner)):
        scene.mark(banner.id, FAILED_SAVES, str(_number(banner.marks.get(FAILED_SAVES)) + min(failed, left)))
        if failed >= left:
            scene.say(f"The shields of {banner.name} fail: it makes no more saves.")


def note_scars(scene: TitanScene, before: Titan, hits: Hits) -> None:
    """Marks each critical level and disabled weapon that these hits caused, if the attacker makes it hard to repair."""
    if "repair against" not in scene.borne_on:
        return
    caused = [
        f"scar {track} {level + 1}"
        for track, held in scene.unit(before.id).tracks.items()
        if track.endswith((".critical", ".disabled"))
        for level in range(before.tracks[track], held)
    ]
    rules = scene.amounts(hits.by, "repair against", hits.facts) if caused and hits.by else []
    for mark in caused:
        scene.mark(before.id, mark, str(sum(amount for amount, _ in rules)) if rules else None)
    for amount, reason in rules:
        scene.say(f"{reason}: that damage is {amount} harder to repair.")


def scar_mark(titan: Titan, track: str) -> str:
    return f"scar {track} {titan.tracks[track]}"


def scar(titan: Titan, track: str) -> int:
    """How much harder the next repair of this track is."""
    return _number(titan.marks.get(scar_mark(titan, track)))


def _top_faces(
    scene: TitanScene, dice: UnitDice, unit: Titan, question: str, rules: list[tuple[int, str]], count: int, aim: str
) -> int:
    """How many dice succeed. The rules' amounts add up to the number of top faces that do."""
    if not rules:
        return 0
    needs = 7 - sum(amount for amount, _ in rules)
    text = f"{unit.name}, {rules[0][1]}: {needs}+ to {aim}"
    roll = dice.pool(dice.name(question), text, count=count, sort=succeeds_on(needs), side=unit.side, optional=True)
    scene.say(f"{text}{rolled(roll)}." if roll else f"{text}, not rolled.")
    return sum(face >= needs for face in roll)


def _number(mark: str | None) -> int:
    return int(mark) if mark and mark.isdecimal() else 0

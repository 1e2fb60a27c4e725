"""Impale: harpoons that haul a Titan off its feet, in place of an Armour roll."""

from rules_core.dice import rolled
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage.armour import strike
from rules_core.titanicus.battle.damage.structure import DEVASTATING, suffer_hit
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.shot import Shot
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, standing

BACKLASH_STRENGTH = 7


def impale(scene: TitanScene, dice: UnitDice, shot: Shot, hits: Hits) -> Interruptions:
    """The lines of a Coordinated Strike are held, as marks, until its last Impale attack pulls on them all."""
    attacker, target = scene.unit(shot.attacker), scene.unit(shot.target)
    held = f"{PHASES.now(scene.state)} {target.id}"
    lines = [(attacker, shot.mount)] if hits.count else []
    if shot.coordinated:
        if lines:
            scene.mark(attacker.id, f"line {shot.mount}", held)
        lines = [
            (unit, mount)
            for unit in scene.state.units.values()
            for mount in unit.figures.weapons
            if unit.marks.get(f"line {mount}") == held and not unit.loss
        ]
        text = f"Is another Impale attack on {target.name} to come in this Coordinated Strike?"
        if lines and dice.whether("more-lines", text, side=attacker.side):
            scene.say(f"The lines in {target.name} are held until the last Impale attack of the strike.")
            return
        for unit, mount in lines:
            scene.mark(unit.id, f"line {mount}", None)
    if lines and standing(target):
        yield from _pull(scene, dice, target, lines, hits)


def _pull(
    scene: TitanScene, dice: UnitDice, target: Titan, lines: list[tuple[Titan, str]], hits: Hits
) -> Interruptions:
    side = scene.state.opponent_of(target.side)
    strength = max(hits.strength or 0, *(unit.figures.weapons[mount].strength for unit, mount in lines))
    bonuses = modifiers.to_impale(scene, len(lines))

    def result(face: int) -> str:
        if face == 1:
            return "backlash"
        return "dragged down" if face + strength + modifiers.total(bonuses) > target.figures.scale else "turned"

    working = modifiers.explained(f"D6 + Strength {strength}", bonuses)
    text = f"Impale on {target.name}, to beat Scale {target.figures.scale} ({working})"
    roll = dice.die(dice.name("impale"), text, sort=result, side=side)
    scene.say(f"{text}{rolled(roll, result(roll))}.")
    if roll == 1:
        yield from _backlash(scene, dice, lines)
        return
    _turn(scene, dice, target, side)
    if result(roll) == "dragged down":
        count = 1 + dice.die(dice.name("hits"), "Impale: D3+1 Devastating Hits to the legs", sides=3, side=side)
        if any(suffer_hit(scene, target.id, "legs", DEVASTATING) for _ in range(count)) or target.loss:
            yield PendingCatastrophe(target.id, hits.by, dice, result="Laid Low")


def _turn(scene: TitanScene, dice: UnitDice, target: Titan, side: str) -> None:
    def way(face: int) -> str:
        return "right" if face <= 3 else "left"

    roll = dice.optional_die("turn", f"Which way {target.name} is hauled round", sort=way, side=side)
    scene.say(f"{target.name} turns 90° {way(roll) if roll else 'right on a D6 of 1-3, and left on 4-6'}.")


def _backlash(scene: TitanScene, dice: UnitDice, lines: list[tuple[Titan, str]]) -> Interruptions:
    for unit_id in dict.fromkeys(unit.id for unit, _ in lines):
        if standing(scene.unit(unit_id)) and suffer_hit(scene, unit_id, "legs", DEVASTATING):
            yield PendingCatastrophe(unit_id, None, dice.of(unit_id))
    for unit, mount in lines:
        if not scene.unit(unit.id).loss:
            snap = Hits(strength=BACKLASH_STRENGTH, cause="Backlash", arc="front", location=mount)
            yield from strike(scene, dice.of(unit.id), unit.id, snap)

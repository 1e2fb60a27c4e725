"""What the weapons with rules of their own do once they hit. Most are a `Step`, chosen by the weapon's data."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from rules_core.dice import Dice
from rules_core.names import counted
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.salvos import SCATTER_DIE, ask_covered, scatter
from rules_core.titan_legions.battle.damage import buildings
from rules_core.titan_legions.battle.damage.blows import Blow, nth, passes, summed
from rules_core.titan_legions.battle.damage.defences import get_through, kustom_field_up, shielded
from rules_core.titan_legions.battle.damage.hits import pierced, shrug_off, strike, unsaved
from rules_core.titan_legions.battle.damage.locations import aim, armour_holds, ask_save, location_names, printed_save
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.units import Scene, Unit

HARPOONED = "harpooned"  # By whom.
Step: TypeAlias = Callable[[Scene, Unit, str, Unit, Blow, Dice], None]  # The firer, its mount and the target.
_NO_SAVE = 7


def engulf(scene: Scene, target: Unit, blow: Blow, dice: Dice) -> None:
    """A vortex destroys a model, or gives a Titan D6 hits with no save."""
    blow = replace(blow, template=True, ignores_shields=True, no_save=True, psychic=True)
    if not get_through(scene, target.id, blow, 1, dice):
        return
    hits = dice.die("vortex-hits", f"Hits on {target.name}", side=target.side) if target.figures.titan else 1
    for number in range(1, hits + 1):
        own = nth(dice, "vortex", number)
        if not target.figures.titan:
            units.lose_models(scene, target.id, 1, by=blow.by)
        elif location := pierced(scene, target.id, blow, own):
            damage_roll(scene, target.id, location, own, by=blow.by, bonus=blow.damage)


def _vortex(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    engulf(scene, target, blow, dice)


def _warp(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    strike(scene, target.id, replace(blow, psychic=True, aim_rolls=2, damage_rolls=2), dice)


def _tremor(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    strike(scene, target.id, replace(blow, bottom_row=True), dice)


def _ball(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    if lost := -scene.move(target.id, "shields", -units.shields(target)):
        scene.say(f"The ball ploughs through {counted(lost, 'shield')}.")
    strike(scene, target.id, replace(blow, bottom_row=True), dice)


def _chainshot(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    if not target.figures.titan or target.figures.gargant or shielded(target):
        scene.say("Chainshot harms only the legs of an unshielded Titan.")
    elif get_through(scene, target.id, blow, 1, dice):
        legs = next((name for name in location_names(target) if "leg" in name), "legs")
        damage_roll(scene, target.id, legs, dice, by=unit.id, bonus=blow.damage)


def _harpoon(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    if not target.figures.titan:
        strike(scene, target.id, blow, dice)
    elif not get_through(scene, target.id, blow, 1, dice):
        return
    elif target.figures.gargant:
        scene.say("A harpoon cannot take control of a Gargant.")
    elif pierced(scene, target.id, blow, dice):
        scene.mark(target.id, HARPOONED, unit.id)
        scene.say(f"The harpoon lodges in {target.name}. Roll for it in each orders phase.")


def _trident(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    if target.figures.size == "infantry":
        scene.say("A Trident has no effect on infantry.")
        return
    if not get_through(scene, target.id, blow, 1, dice):
        return
    location = pierced(scene, target.id, blow, dice) if target.figures.titan else "model"
    if not location:
        return
    count = 3 if units.order(unit) == "first-fire" else 2
    pull = unit.figures.caf + summed(scene, unit, "tug", f"{unit.name} hauls on the Trident", dice, count=count)
    hold = target.figures.caf + summed(scene, target, "resist", f"{target.name} resists", dice, count=2)
    scene.say(f"The tug of war is {pull} against {hold}.")
    if pull < hold:
        units.harm(scene, unit.id, mount, "destroyed")
        scene.say("The Trident's chain breaks.")
    elif pull > hold and target.figures.titan:
        damage_roll(scene, target.id, location, dice, by=unit.id, worst=True)
    elif pull > hold:
        units.lose_models(scene, target.id, 1, by=unit.id)


def _gaze(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    figures = target.figures
    if figures.size == "emperor":
        shrug_off(scene, target.id, dice, by=unit.id)
        return
    if not get_through(scene, target.id, blow, 1, dice):
        return
    if figures.titan:
        saves = [part.save for part in figures.locations if part.save]
        best = min(saves) if saves else ask_save(target, "at best", dice)
        if armour_holds(scene, target, best, blow.modifier, dice):
            return
    elif not unsaved(scene, target, blow, 1, dice):
        return
    unarmoured = not figures.titan and not figures.save
    if summed(scene, unit, "gaze", "The Gaze of Gork squashes on 5+", dice) + unarmoured < 5:
        _freeze(scene, target, scene.state.round + 1)
        scene.say(f"The model of {target.name} is immobilised: it may do nothing next turn.")
    elif figures.titan:
        units.destroy(scene, target.id, "fell", by=unit.id, dice=dice)
    else:
        units.lose_models(scene, target.id, 1, by=unit.id)


def _distortion(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    if not get_through(scene, target.id, replace(blow, ignores_shields=True, psychic=True), 1, dice):
        return
    text = f"A hit sucks {target.name} into the warp"
    if target.figures.size == "emperor":
        shrug_off(scene, target.id, dice, by=unit.id)
    elif shielded(target) or dice.face("warp-hole", text, faces=SCATTER_DIE, side=unit.side) == "arrow":
        _freeze(scene, target, scene.state.round)
        scene.say(f"The model of {target.name} is thrown D6cm, and may do nothing more this turn.")
    elif target.figures.titan:
        units.destroy(scene, target.id, "blown-up", by=unit.id, dice=dice)
    else:
        units.lose_models(scene, target.id, 1, by=unit.id)


def _freeze(scene: Scene, target: Unit, turn: int) -> None:
    """One model of a larger formation is left to the players."""
    if units.models(target) == 1:
        scene.mark(target.id, units.FROZEN, str(turn))


def _psychic_lance(scene: Scene, unit: Unit, mount: str, target: Unit, blow: Blow, dice: Dice) -> None:
    strike(scene, target.id, replace(blow, ignores_shields=True, location="head"), dice)


def drop_lifted(scene: Scene, unit: Unit, lifted: Mapping[str, int], dice: Dice) -> None:
    """A Super Lifta Droppa destroys the lifted models. Their debris crushes all but the better armoured."""
    best = min(scene.unit(unit_id).figures.save or _NO_SAVE for unit_id in lifted)
    for unit_id, count in lifted.items():
        units.lose_models(scene, unit_id, count, by=unit.id)
    scatter(scene, unit, dice)
    for unit_id, count in ask_covered(scene, "Who is under the falling debris?", dice, side=unit.side).items():
        victim, own = scene.unit(unit_id), dice.within(unit_id)
        hits = passes(scene, unit, "debris", f"Debris hits {victim.name}", own, count=count, needs=4)
        if not hits:
            continue
        if victim.figures.titan:
            _fall_on_titan(scene, unit, victim, best, own)
        elif (victim.figures.save or _NO_SAVE) >= best:
            units.lose_models(scene, unit_id, hits, by=unit.id)
    if kind := buildings.beneath(dice, "the falling debris", side=unit.side):
        own = dice.within("building")
        if passes(scene, unit, "debris", "Debris hits the building", own, count=1, needs=4):
            buildings.hit_building(scene, unit, kind, 0, own)


def _fall_on_titan(scene: Scene, unit: Unit, titan: Unit, best: int, dice: Dice) -> None:
    if kustom_field_up(titan) or scene.move(titan.id, "shields", -1):
        scene.say(f"The shields of {titan.name} take the debris.")
        return
    location = aim(scene, titan.id, Blow(by=unit.id), dice)
    if location and printed_save(titan, location, "front", dice) >= best:
        damage_roll(scene, titan.id, location, dice, by=unit.id)


ON_HIT: dict[str, Step] = {
    "ball": _ball,
    "chainshot": _chainshot,
    "distortion": _distortion,
    "gaze": _gaze,
    "harpoon": _harpoon,
    "psychic-lance": _psychic_lance,
    "tremor": _tremor,
    "trident": _trident,
    "vortex": _vortex,
    "warp": _warp,
}

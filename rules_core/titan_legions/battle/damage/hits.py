"""Hits, from the target's outermost defence to its damage."""

from rules_core.dice import Dice
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import Blow, explained, nth, passes, total
from rules_core.titan_legions.battle.damage.defences import get_through
from rules_core.titan_legions.battle.damage.locations import aim, armour_holds, pick_location, printed_save
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import Figures, Stand

_FLANKS = {"side": -1, "rear": -2}


def strike(scene: Scene, target_id: str, blow: Blow, dice: Dice, *, hits: int = 1, most: int | None = None) -> None:
    """Resolves hits one by one. On a formation each is on a model of its own, unless `most` models share them."""
    if scene.unit(target_id).loss:
        return
    hits = get_through(scene, target_id, blow, hits, dice)
    target = scene.unit(target_id)
    if not target.figures.titan:
        killed = unsaved(scene, target, blow, hits, dice)
        units.lose_models(scene, target_id, killed if most is None else min(most, killed), by=blow.by)
        return

    def land(number: int) -> None:
        own = nth(dice, "hit", number)
        if location := pierced(scene, target_id, blow, own):
            _hit_troops(scene, target, location)
            for roll in range(1, blow.damage_rolls + 1):
                damage_roll(scene, target_id, location, nth(own, "damage", roll), by=blow.by, bonus=blow.damage)

    dice.in_turn(hits, land, key=(target_id, blow))


def pierced(scene: Scene, target_id: str, blow: Blow, dice: Dice) -> str:
    """The location of a Titan whose armour one hit gets through, if any."""
    target = scene.unit(target_id)
    location = "" if target.loss else aim(scene, target_id, blow, dice)
    if not location or blow.no_save:
        return location
    save = printed_save(target, location, blow.arc, dice)
    return "" if armour_holds(scene, target, save, blow.modifier, dice) else location


def unsaved(scene: Scene, target: Unit, blow: Blow, hits: int, dice: Dice) -> int:
    """How many hits on a formation's models fail their saves."""
    figures, rest = target.figures, hits
    if blow.no_save:
        return hits
    for stand in figures.stands[1:]:
        if rest and (stand.save or figures.save):
            own, text = dice.within(units.location_key(stand.name)), f"How many of the hits are on {stand.name}?"
            struck = own.number("hits", text, most=rest, side=target.side, usual=0, switch=f"Hits on {stand.name}")
            rest -= struck
            hits -= _saved(scene, target, stand, blow, struck, own)
    hits -= _saved(scene, target, figures, blow, rest, dice)
    if figures.fixed_save and (blow.arc == "front" or not figures.fixed_save_front):
        text = f"{target.name}, fixed save"
        hits -= passes(scene, target, "fixed-save", text, dice, count=hits, needs=figures.fixed_save)
    return hits


def _saved(scene: Scene, target: Unit, model: Figures | Stand, blow: Blow, hits: int, dice: Dice) -> int:
    if not (model.save and hits):
        return 0
    flank = 0 if model.size == "infantry" else _FLANKS.get(blow.arc, 0)
    modifiers = [(blow.modifier, "weapon"), (flank, blow.arc), *scene.manual("save")]
    who = f"{target.name} ({model.name})" if isinstance(model, Stand) else target.name
    text = f"{who}, save of {model.save}+{explained(modifiers)}"
    return passes(scene, target, "save", text, dice, count=hits, needs=model.save - total(modifiers))


def _hit_troops(scene: Scene, target: Unit, location: str) -> None:
    part = target.figures.location(location)
    if part and part.troops:
        where = units.location_words(target, location)
        scene.say(f"Any troops in the {where} of {target.name} are hit too: log that on their terminal.")


def shrug_off(scene: Scene, target_id: str, dice: Dice, *, by: str | None) -> None:
    """What an attack that moves or freezes a model does to an Emperor Titan or Mega-Gargant instead."""
    target = scene.unit(target_id)
    if scene.move(target_id, "shields", -1):
        scene.say(f"{target.name} shrugs the attack off, and loses a shield.")
        return
    location = pick_location(scene, target_id, dice, side=scene.state.opponent_of(target.side))
    strike(scene, target_id, Blow(by=by, modifier=-1, location=location, ignores_shields=True), dice.within("strain"))

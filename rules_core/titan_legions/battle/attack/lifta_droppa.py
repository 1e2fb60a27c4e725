"""The Super Lifta Droppa: what it picks up, and what that lands on."""

from collections.abc import Mapping

from rules_core.dice import Dice
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.salvos import scatter
from rules_core.titan_legions.battle.attack.templates import ask_covered
from rules_core.titan_legions.battle.damage.blows import Blow, passes
from rules_core.titan_legions.battle.damage.defences import kustom_field_up
from rules_core.titan_legions.battle.damage.locations import aim, printed_save
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.units import Scene, Unit

_NO_SAVE = 7


def drop(scene: Scene, unit: Unit, lifted: Mapping[str, int], dice: Dice) -> None:
    """Destroys the lifted models. Their debris crushes all that it hits but the better armoured."""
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


def _fall_on_titan(scene: Scene, unit: Unit, titan: Unit, best: int, dice: Dice) -> None:
    if kustom_field_up(titan) or scene.move(titan.id, "shields", -1):
        scene.say(f"The shields of {titan.name} take the debris.")
        return
    location = aim(scene, titan.id, Blow(by=unit.id), dice)
    if location and printed_save(titan, location, "front", dice) >= best:
        damage_roll(scene, titan.id, location, dice, by=unit.id)

"""What stands between a hit and armour: a dodge, holo-fields, shields and fields, and a psychic save."""

from rules_core.dice import Dice, rolled
from rules_core.names import counted
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import Blow, passes
from rules_core.titan_legions.battle.power_fields import settle_fields
from rules_core.titan_legions.battle.units import Scene, Unit

FIELD_OFF = "field off"  # A Mekboy Gargant's, for the rest of the battle.
HOLO_SAVES = {"advance": 3, "charge": 2}
STILL_HOLO_SAVE = 4
FLICKER = 6  # The face on which a hit slips through a power field.


def kustom_field_up(unit: Unit) -> bool:
    running = FIELD_OFF not in unit.marks and units.condition(unit, "force-field") == "intact"
    return unit.figures.protection == "kustom-field" and running


def shielded(unit: Unit) -> bool:
    return units.shields(unit) > 0 or kustom_field_up(unit)


def get_through(scene: Scene, target_id: str, blow: Blow, hits: int, dice: Dice) -> int:
    """How many of the hits reach the target's armour."""
    target = scene.unit(target_id)
    if blow.template and hits:
        for needs, honour in scene.amounts(target_id, "dodge")[:1]:
            if passes(scene, target, "dodge", f"{target.name}, {honour}", dice, count=1, needs=needs):
                return 0
    elif target.figures.protection == "holo-field":
        needs = HOLO_SAVES.get(units.order(target) or "", STILL_HOLO_SAVE)
        hits -= passes(scene, target, "holo", f"{target.name}, holo-field", dice, count=hits, needs=needs)
    if not blow.ignores_shields:
        hits = _past_shields(scene, target, blow.modifier, hits, dice)
    if blow.psychic and (save := target.figures.psychic_save):
        hits -= passes(scene, target, "psychic-save", f"{target.name}, psychic save", dice, count=hits, needs=save)
    return hits


def _past_shields(scene: Scene, target: Unit, modifier: int, hits: int, dice: Dice) -> int:
    settle_fields(scene, target.id, dice, hits=hits)
    through, batch = 0, 0
    while hits and shielded(target := scene.unit(target.id)):
        drops = modifier < 0 and not kustom_field_up(target)
        drops = drops and not scene.cancels(target.id, "shield hit", ["light"] if modifier == -1 else [])
        # Only these are sure to meet a standing field, so only these roll for flicker now.
        meeting = min(hits, units.shields(target)) if drops else hits
        batch += 1
        slipped = _flicker(scene, target, meeting, "flicker" if batch == 1 else f"flicker-{batch}", dice)
        hits, through = hits - meeting, through + slipped
        if stopped := meeting - slipped:
            lost = -scene.move(target.id, "shields", -stopped) if drops else 0
            scene.say(f"{target.name} absorbs {counted(stopped, 'hit')} and loses {counted(lost, 'shield')}.")
    return through + hits


def _flicker(scene: Scene, target: Unit, hits: int, name: str, dice: Dice) -> int:
    if target.figures.protection not in ("power-fields", "kustom-field") or scene.cancels(target.id, "flicker"):
        return 0
    text = f"{target.name}, flicker: a {FLICKER} slips through"
    roll = dice.pool(
        name, text, count=hits, sort=lambda face: "through" if face == FLICKER else "held", side=target.side
    )
    roll = scene.reroll(target.id, "flicker", roll, dice, failed=lambda face: face == FLICKER)
    scene.say(f"{text}{rolled(roll)}.")
    return roll.count(FLICKER)

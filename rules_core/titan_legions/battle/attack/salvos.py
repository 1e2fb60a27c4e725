"""How much a weapon throws: its attack dice or its templates, where those land, and who is under them."""

from typing import NamedTuple

from rules_core.dice import Dice
from rules_core.forms import Option
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.declaration import Attack, Models
from rules_core.titan_legions.battle.attack.readiness import Power
from rules_core.titan_legions.battle.attack.to_hit import carries
from rules_core.titan_legions.battle.damage.blows import nth, summed
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.emperors.guns import dice_on_orders
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import Shot

SCATTER_DIE = ("hit", "hit", "arrow", "arrow", "arrow", "arrow")
_ARTILLERY_DIE = ("2", "4", "6", "8", "10", "misfire")
_SUSTAINED_FIRE_DIE = ("1", "1", "2", "2", "3", "jam")
_ALWAYS_SCATTER = {"barrage-missile": 1, "ball": 1, "vortex": 1, "distortion": 2}


class Salvo(NamedTuple):
    size: int  # Attack dice, or templates.
    points: int = 0  # Barrage points.


def salvo(scene: Scene, unit: Unit, mount: str, shot: Shot, attack: Attack, power: Power) -> Salvo:
    weapon, dice = unit.figures.weapons[mount], scene.dice
    armed = units.carrying(unit, mount)
    if (firing := attack.models or armed) > armed:
        cause = f"{unit.name} has {counted(armed, 'model')} with the {weapon.name}"
        raise Refusal("too_many_models", f"{cause}. Give no more.")
    points = shot.barrage * firing + summed(scene, unit, "barrage", "Barrage points", dice, count=shot.barrage_dice)
    match weapon.special:
        case "artillery":
            face = dice.face("artillery", f"{weapon.name}: the artillery die", faces=_ARTILLERY_DIE, side=unit.side)
            if face == "misfire":
                scene.say(f"The {weapon.name} misfires.")
                bonus = int(shot.template and power.moved)
                damage_roll(scene, unit.id, mount, dice.within("misfire"), by=None, bonus=bonus)
                return Salvo(0)
            return Salvo(1, int(face)) if shot.template else Salvo(int(face))
        case "skullcrusha":
            text = f"{weapon.name}: the sustained fire die"
            face = dice.face("sustained", text, faces=_SUSTAINED_FIRE_DIE, side=unit.side)
            scene.say(f"{text} shows {face}." + " It clears itself by next turn." * (face == "jam"))
            return Salvo(0 if face == "jam" else int(face), points)
        case "barrage-missile":
            return Salvo(1 + summed(scene, unit, "templates", "Extra templates", dice), points)
        case "blastgun":
            return Salvo(unit.tracks[f"{mount}.charge"])
    if shot.template:
        return Salvo(attack.templates, points)
    return Salvo(dice_on_orders(unit, shot) * firing if power.dice is None else power.dice)


def scatters(scene: Scene, unit: Unit, special: str, attack: Attack, dice: Dice, *, barrage: bool) -> bool:
    """Rolls for a template that may stray, and says whether it did."""
    indirect = "indirect" in attack.options and not carries(unit, "landing-pad")
    misled = barrage and attack.target is not None and scene.unit(attack.target).figures.glamour
    rolls = range(1, _ALWAYS_SCATTER.get(special, int(indirect or misled)) + 1)
    return sum(scatter(scene, unit, nth(dice, "scatter", number)) for number in rolls) > 0


def scatter(scene: Scene, unit: Unit, dice: Dice) -> int:
    """How far one roll of the scatter die moves a template."""
    if dice.face("scatter", "The scatter die", faces=SCATTER_DIE, side=unit.side) == "hit":
        scene.say("The template lands on target.")
        return 0
    distance = summed(scene, unit, "distance", "How far it scatters", dice, count=2)
    scene.say(f"The template scatters {distance}cm.")
    return distance


def ask_covered(scene: Scene, text: str, dice: Dice, *, side: str) -> dict[str, int]:
    """The models covered, by unit."""
    options = [Option(unit.id, unit.name) for unit in scene.state.survivors()]
    return models_of(scene, dice.several("beneath", text, options=options, side=side), dice, side=side)


def models_of(scene: Scene, given: Models, dice: Dice, *, side: str) -> dict[str, int]:
    """Asks how many models are meant, where only a formation's name is given."""
    if isinstance(given, dict):
        return given
    covered = {}
    for unit in map(scene.unit, dict.fromkeys(given)):
        most, text = units.models(unit), f"How many models of {unit.name}?"
        covered[unit.id] = most if most < 2 else dice.within(unit.id).number("covered", text, most=most, side=side)
    return covered

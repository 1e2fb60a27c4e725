"""Who is in contact with whom, and who is pinned. A formation counts as engaged while any of its models is."""

from rules_core.battle import boons
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import passes
from rules_core.titan_legions.battle.melee.entries import Disengage, Engage
from rules_core.titan_legions.battle.units import Battle, Fighter, Table

ENGAGED = "engaged "  # Followed by the enemy's id: the turn in which they met.
CAF_HALVED = units.TURN + "caf halved"
_CLASSES = {"infantry": 0, "vehicle": 0, "super-heavy": 1, "scout": 2, "battle": 2, "emperor": 2}


def small(unit: Fighter) -> bool:
    """Infantry, or a vehicle that is not super heavy."""
    return _CLASSES[unit.figures.size] == 0


def engaged(state: Battle, unit: Fighter) -> list[Fighter]:
    return [enemy for enemy in units.standing(state) if ENGAGED + enemy.id in unit.marks]


def pinned_by(state: Battle, unit: Fighter) -> list[Fighter]:
    own = _CLASSES[unit.figures.size]
    return [enemy for enemy in engaged(state, unit) if _CLASSES[enemy.figures.size] >= own and not unit.figures.flight]


def met_this_turn(state: Battle, unit: Fighter, enemy: Fighter) -> bool:
    """True also where no contact was logged."""
    return unit.marks.get(ENGAGED + enemy.id, str(state.round)) == str(state.round)


def opponents(scene: Table, unit_id: str, target_id: str) -> tuple[Fighter, Fighter]:
    unit, target = scene.unit(unit_id), scene.unit(target_id)
    units.check_standing(scene, unit)
    units.check_standing(scene, target)
    if unit.id == target.id:
        raise Refusal("own_target", f"{unit.name} cannot fight itself. Pick an enemy.")
    if unit.side == target.side:
        message = f"{target.name} is on the same side as {unit.name}. Pick an enemy."
        scene.forbid("friendly_target", message, source=units.rule("Close Combat"))
    return unit, target


def check_shot(scene: Table, firer: Fighter, target: Fighter) -> None:
    """Warns of fire into or out of a close combat."""
    pinning = pinned_by(scene.state, firer)
    charged = any(enemy.id == target.id for enemy in engaged(scene.state, firer))
    if charged and units.fire_segment(firer) == "first-fire" and met_this_turn(scene.state, firer, target):
        return
    if pinning:
        scene.warn(f"{firer.name} is pinned by {_names(pinning)}, and pinned models cannot fire.")
    elif pinned_by(scene.state, target) and not charged:
        scene.warn(f"{target.name} is pinned in close combat, and pinned models cannot be shot at.")


def engage(scene: Table, entry: Engage) -> None:
    unit, target = opponents(scene, entry.unit, entry.target)
    scene.summary = f"{unit.name} engages {target.name}."
    if unit.figures.size != "emperor" and not unit.figures.command and units.order(unit) != "charge":
        scene.warn(f"{unit.name} needs Charge orders to move into contact.")
    if target.figures.command:
        scene.say(f"{target.name} is a command unit: all closer enemy models must be engaged first.")
    if not _dares(scene, unit, target):
        scene.summary = f"{unit.name} dares not engage {target.name}."
        return
    for one, other in ((unit, target), (target, unit)):
        scene.mark(one.id, ENGAGED + other.id, one.marks.get(ENGAGED + other.id, str(scene.state.round)))
        if pinning := pinned_by(scene.state, scene.unit(one.id)):
            scene.say(f"{one.name} is pinned by {_names(pinning)}.")
    for needs, honour in scene.amounts(unit.id, "war cry"):
        if passes(scene, unit, "war-cry", f"{unit.name}, {honour}", scene.dice, count=1, needs=needs):
            scene.mark(target.id, CAF_HALVED, honour)
            scene.say(f"{target.name} has its CAF halved for this turn.")


def disengage(scene: Table, entry: Disengage) -> None:
    unit = scene.unit(entry.unit)
    scene.summary = f"{unit.name} is out of close combat."
    if unit.figures.models == 1 and (pinning := pinned_by(scene.state, unit)):
        scene.warn(f"{unit.name} is pinned by {_names(pinning)}, and cannot move away.")
    break_off(scene, unit.id)


def break_off(scene: Table, unit_id: str) -> None:
    for other_id in scene.state.units:
        scene.mark(unit_id, ENGAGED + other_id, None)
        scene.mark(other_id, ENGAGED + unit_id, None)


def _dares(scene: Table, unit: Fighter, target: Fighter) -> bool:
    morale = unit.figures.morale
    if not small(unit) or morale is None or not boons.in_force(target, "psychic assault"):
        return True
    scene.remind(target.id, "psychic assault")
    needs = morale - sum(amount for amount, _ in scene.amounts(unit.id, "morale"))
    return bool(passes(scene, unit, "nerve", f"{unit.name}, morale to engage", scene.dice, count=1, needs=needs))


def _names(enemies: list[Fighter]) -> str:
    return listed((enemy.name for enemy in enemies), "and")

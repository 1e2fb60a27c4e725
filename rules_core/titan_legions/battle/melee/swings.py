"""Close combat weapons outside a fight: the free attacks of wreckers and whips, and blows at buildings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import Blow, honour_bonus, passes, summed
from rules_core.titan_legions.battle.damage.buildings import SAVES, Building, hit_building
from rules_core.titan_legions.battle.damage.hits import strike
from rules_core.titan_legions.battle.damage.locations import ARC_FIELD
from rules_core.titan_legions.battle.melee.engagement import enemies_engaged_first, opponents, target_field
from rules_core.titan_legions.battle.melee.scores import WHIP_CHARGE, wield, wielded
from rules_core.titan_legions.battle.power_fields import settle_fields
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Facing, Melee

FREE_ATTACKS = ("wrecker", "whip")
_SWUNG = units.TURN + "swung "
_MOST_JOLT = 6
WHIP_HITS = 4


class Swing(Entry, frozen=True, kw_only=True, tag="swing"):
    """A close combat weapon used outside a fight: a wrecker's or whip's free attack, or a blow at a building."""

    unit: str
    weapon: str
    target: str | None = None
    models: Annotated[int, Meta(ge=1, le=30)] = 1  # Of the target, within a whip's reach.
    arc: Facing = "front"
    aim: str = ""
    building: Building | None = None


def swing(scene: Scene, entry: Swing) -> None:
    unit = units.standing_unit(scene, entry.unit)
    mount = units.mount_named(unit, entry.weapon)
    name, melee = unit.figures.weapons[mount].name, unit.figures.weapons[mount].melee
    if melee is None:
        raise Refusal("not_melee", f"The {name} is no close combat weapon. Log an attack with it instead.")
    if (entry.target is None) == (entry.building is None):
        raise Refusal("no_target", "A swing is at a “target” or at a “building”. Give one of the two.")
    if mount not in wielded(unit):
        message = f"The {name} of {unit.name} is out of action or has shot this turn. Pick another weapon."
        scene.forbid("weapon_unready", message, source=units.rule("Close Combat"))
    if _SWUNG + mount in unit.marks and melee.special != "whip":
        scene.warn(f"The {name} has already been swung this turn.")
    scene.mark(unit.id, _SWUNG + mount, "yes")
    wield(scene, unit, [mount])
    if entry.target is not None:
        _free_attack(scene, entry, opponents(scene, unit.id, entry.target)[1], mount, melee)
    elif entry.building and melee.building_modifier is not None:
        scene.summary = f"{unit.name} strikes a building with its {name}."
        modifier = melee.building_modifier + honour_bonus(scene, unit, mount, "save modifier")
        hit_building(scene, unit, entry.building, modifier, scene.dice)
    else:
        raise Refusal("harmless", f"The {name} cannot harm buildings. Pick another weapon.")


def _free_attack(scene: Scene, entry: Swing, target: Unit, mount: str, melee: Melee) -> None:
    unit = scene.unit(entry.unit)
    name = unit.figures.weapons[mount].name
    if melee.special not in FREE_ATTACKS:
        raise Refusal("no_free_attack", f"The {name} has no free attack. Log a fight instead.")
    if entry.models > units.models(target):
        raise Refusal("too_many", f"{target.name} has only {counted(units.models(target), 'model')}. Give fewer.")
    scene.summary = f"{unit.name} swings its {name} at {target.name}."
    blow = Blow(
        by=unit.id,
        modifier=melee.modifier + honour_bonus(scene, unit, mount, "save modifier"),
        damage=honour_bonus(scene, unit, mount, "damage"),
        arc=entry.arc,
        aim=entry.aim,
        ignores_shields=True,
    )
    if melee.special == "whip":
        _lash(scene, unit, target, blow, entry.models)
    elif target.figures.titan:
        strike(scene, target.id, replace(blow, aim_rolls=2), scene.dice)
    else:
        units.lose_models(scene, target.id, 1, by=unit.id)


def _lash(scene: Scene, unit: Unit, target: Unit, blow: Blow, models: int) -> None:
    hits = passes(scene, unit, "whip", f"{unit.name}, whip", scene.dice, count=models, needs=WHIP_HITS)
    if hits and target.figures.titan:
        settle_fields(scene, target.id, scene.dice, hits=_MOST_JOLT)
        jolt = summed(scene, unit, "jolt", f"Shields stripped from {target.name}: D6", scene.dice)
        stripped = -scene.move(target.id, "shields", -jolt)
        scene.say(f"{target.name} loses {counted(stripped, 'shield')}.")
        if excess := jolt - stripped:
            scene.mark(unit.id, WHIP_CHARGE, str(int(unit.marks.get(WHIP_CHARGE, 0)) + excess))
            scene.say(f"{unit.name} gains {excess:+} CAF for this turn.")
    elif hits:
        strike(scene, target.id, blow, scene.dice, hits=hits)


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    for mount, melee in wielded(unit).items() if state.phase in (None, "close-combat") else ():
        name = unit.figures.weapons[mount].name
        if melee.special in FREE_ATTACKS and (enemies := enemies_engaged_first(state, unit)):
            reach = Field(name="models", label="Models in contact", kind="number", value=1)
            fields = (target_field(enemies), ARC_FIELD, *([reach] if melee.special == "whip" else []))
            yield EntryForm(f"{name}: free attack", {"weapon": mount}, fields)
        if melee.building_modifier is not None:
            kinds = tuple(Option(kind, kind.capitalize(), f"Saves on {save}+") for kind, save in SAVES.items())
            building = Field(name="building", label="Building", options=kinds, required=True)
            yield EntryForm(f"{name}: strike a building", {"weapon": mount}, (building,))


SWING = EntryKind(Swing, swing, questions=("whip", "jolt"), unit_forms=_forms)

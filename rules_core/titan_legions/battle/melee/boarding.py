"""Boarding actions: infantry fight the troops or krew inside an Emperor Titan or Mega-Gargant, a pair at a time."""

from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.locations import location_names
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.melee.engagement import opponents
from rules_core.titan_legions.battle.melee.entries import Boarding, Occupy
from rules_core.titan_legions.battle.melee.krew_losses import lose_stand, manned, manned_box
from rules_core.titan_legions.battle.melee.scores import Combatant, combatant, margin, waaagh, wielded
from rules_core.titan_legions.battle.units import Fighter, Table

_SOURCE = units.rule("Boarding Actions")


def places(unit: Fighter) -> list[str]:
    """Where boarders can stand: its troop locations, or any if its card marks none."""
    troops = [part.name for part in unit.figures.locations if part.troops]
    return [*krew.boxes(unit), *troops] or location_names(unit)


def board(scene: Table, entry: Boarding) -> None:
    unit, target = _boarders(scene, entry.unit, entry.target)
    if (entry.defender is None) == (entry.box is None):
        raise Refusal("no_defender", "Boarders fight a “defender” or the krew in a “box”. Give one of the two.")
    if entry.section == "fortress" and not entry.airborne and not unit.figures.flight:
        message = "Only troops with jump packs, or from a flyer or skimmer, reach the fortress. Board a bastion."
        scene.forbid("out_of_reach", message, source=_SOURCE)
    section = f", {entry.section.replace('-', ' ')}" if entry.section else ""
    scene.summary = f"{unit.name} boards {target.name}{section}"
    box = None if entry.box is None else manned_box(target, entry.box)
    defender = _krew(scene, entry, target, box) if box else _garrison(scene, entry, unit, target)
    lead = margin(scene, combatant(scene, unit, defender.unit, wielded(unit), earlier=entry.earlier), defender)
    scene.summary += f", and {'beats' if lead > 0 else 'loses to' if lead else 'ties with'} {defender.name}."
    if lead < 0:
        units.lose_models(scene, unit.id, 1, by=entry.defender)
    elif lead and box:
        lose_stand(scene, scene.unit(target.id), box)
    elif lead:
        units.lose_models(scene, defender.unit.id, 1, by=unit.id)


def occupy(scene: Table, entry: Occupy) -> None:
    unit, target = _boarders(scene, entry.unit, entry.target)
    location = units.location_key(entry.location)
    if location not in places(target):
        raise Refusal("unknown_location", f"Boarders cannot hold “{entry.location}”. Use {listed(places(target))}.")
    scene.summary = f"{unit.name} {'leaves' if entry.leave else 'occupies'} {location} of {target.name}."
    scene.mark(target.id, units.HELD + location, None if entry.leave else unit.id)
    if entry.leave:
        return
    if manned(target).get(location) in krew.STANDS:
        scene.forbid("defended", f"There is still krew in {location}. Fight them first.", source=_SOURCE)
    if units.condition(target, location) == "intact":
        units.harm(scene, target.id, location, "damaged")
    scene.say(f"{krew.label(location)} is damaged, and cannot be repaired while it is held.")


def _boarders(scene: Table, unit_id: str, target_id: str) -> tuple[Fighter, Fighter]:
    unit, target = opponents(scene, unit_id, target_id)
    if target.figures.size != "emperor" or unit.figures.titan:
        message = "Only infantry board, and only an Emperor Titan or Mega-Gargant. Log a fight instead."
        raise Refusal("no_boarding", message, source=_SOURCE)
    if unit.figures.size != "infantry":
        scene.forbid("not_infantry", f"Only infantry can board {target.name}. Pick another unit.", source=_SOURCE)
    return unit, target


def _garrison(scene: Table, entry: Boarding, unit: Fighter, target: Fighter) -> Combatant:
    _, defender = opponents(scene, unit.id, entry.defender or "")
    if defender.figures.titan:
        raise Refusal("no_defender", f"{defender.name} is no troop stand. Pick troops that are aboard.")
    if defender.marks.get(units.ABOARD) != target.id:
        scene.warn(f"{defender.name} is not logged as aboard {target.name}.")
    return combatant(scene, defender, unit, wielded(defender), earlier=entry.earlier_defenders)


def _krew(scene: Table, entry: Boarding, target: Fighter, box: str) -> Combatant:
    stand = manned(target)[box]
    name = f"the {stand.capitalize() if stand in krew.STANDS else 'krew'} in {krew.label(box).lower()}"
    caf = entry.caf
    if caf is None:
        caf = scene.dice.number("caf", f"What CAF does the card give {name}?", most=20, side=target.side)
    extra_dice = [
        (entry.earlier_defenders, "ganging up"),
        *(waaagh(target) if stand != "riggers" else ()),
        *scene.amounts(target.id, "krew dice", [stand]),
    ]
    bonuses = scene.amounts(target.id, "krew caf", [stand])
    return Combatant(unit=target, name=name, caf=[(caf, "CAF"), *bonuses], extra_dice=extra_dice)

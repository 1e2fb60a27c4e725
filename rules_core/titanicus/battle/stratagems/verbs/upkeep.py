"""The steps that change a Titan's heat and shields, or repair it."""

from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.stratagems.verbs.blow import Blow, end_the_card
from rules_core.titanicus.battle.turn import repairs
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.titan import (
    suffers,
)


def heat(blow: Blow) -> Interruptions:
    return plasma.advance(blow.scene, blow.dice, blow.unit.id, blow.amount("amount", "heat"), blow.aim.name)


def cool(blow: Blow) -> None:
    blow.scene.move(blow.unit.id, "reactor", -blow.amount("amount", "less heat"))


def raise_shields(blow: Blow) -> None:
    if not suffers(blow.unit, "vsg-burnout"):
        blow.scene.move(blow.unit.id, "shields", blow.amount("amount", "shield levels"))


def heat_for_shields(blow: Blow) -> None:
    """Collapsed shields cannot be raised so."""
    titan, dice = blow.unit, blow.dice
    room = min(titan.bounds[track].high - titan.tracks[track] for track in ("reactor", "shields"))
    if not room or not titan.tracks["shields"]:
        blow.scene.say(f"{titan.name} can trade no heat for shields.")
        return
    text = f"{blow.aim.name}: how many shield levels does {titan.name} regain, for 1 heat each?"
    holes = dice.number(dice.name("amount"), text, most=room, side=titan.side)
    blow.scene.move(titan.id, "reactor", holes)
    blow.scene.move(titan.id, "shields", holes)


def push(blow: Blow) -> Interruptions:
    """A machine spirit that takes over ends the card."""
    if not (yield from plasma.push(blow.scene, blow.dice, blow.unit.id, "more power")):
        end_the_card(blow)


def repair(blow: Blow) -> None:
    more = blow.amount("amount", "more Repair dice") if blow.step.amount else 0
    repairs.repair_roll(blow.scene, blow.dice, blow.unit.id, more_dice=more)


def half_repair(blow: Blow) -> None:
    """With half its Servitor Clades, rounded up."""
    if activations.needs_repair(blow.unit):
        repairs.repair_roll(blow.scene, blow.dice, blow.unit.id, more_dice=-(blow.unit.figures.clades // 2))


def mend(blow: Blow) -> None:
    track = f"{blow.step.location or blow.aim.location}.damage"
    if track in blow.unit.tracks:
        blow.scene.move(blow.unit.id, track, -blow.amount("amount", "Structure"))


def repair_weapon(blow: Blow) -> None:
    if blow.aim.weapon:
        blow.scene.move(blow.unit.id, f"{blow.aim.weapon}.disabled", -1)

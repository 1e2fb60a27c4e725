"""Lends a Titan the trait of any maniple that its Legio may form, in place of its own."""

from rules_core.forms import Option
from rules_core.played_cards import Grant
from rules_core.titanicus.battle.stratagems.targets import Aim
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import TitanScene, is_titan
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.figures import Ability
from rules_core.titanicus.forces.abilities import boons_from


def swap(scene: TitanScene, aim: Aim, unit_id: str) -> Grant:
    titan, dice = scene.unit(unit_id), UnitDice(scene.dice, unit_id)
    if not is_titan(titan):
        return Grant((), ())
    maniples = shipped_catalogue().maniples
    own = maniples.named(titan.figures.maniple)
    others = {each.name.lower(): each for each in maniples if each != own and each.legio in ("", titan.figures.legio)}
    options = [Option(key, each.name, each.summary) for key, each in others.items()]
    text = f"{aim.name}: which maniple’s trait does {titan.name} take?"
    chosen = others[dice.choice(dice.name("maniple"), text, options=options, side=aim.side)]
    scene.say(f"{titan.name} takes {chosen.trait}, of the {chosen.name} maniple: {chosen.summary}")
    lost = (own.trait, *(boon.name for boon in own.boons if boon.name)) if own else ()
    return Grant((unit_id,), boons_from([Ability(chosen.trait, chosen.summary, chosen.boons)]), in_place_of=lost)

"""Every weapon trait, and what it does. To add one, give it a row in `TRAITS` and put its name on a card.

A row is enough for a modifier, for passing shields, and for a step that follows the hits. A trait that changes a step
itself is also tested for by name in that step, whose file the row's comment gives.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from rules_core.titanicus.battle.hits import Struck
from rules_core.titanicus.battle.shot import Shot
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import TitanScene
from rules_core.titanicus.battle.weapon_traits import shocks
from rules_core.titanicus.figures import Weapon


@dataclass(frozen=True, kw_only=True)
class TraitRule:
    hit: int = 0  # Added to the Hit roll,
    strength: int = 0  # to the weapon's Strength,
    save: int = 0  # to the target's saves,
    armour: int = 0  # and to the Armour roll.
    passes: Literal["void shields", "all shields"] | None = None
    template: bool = False  # It can hit several models, so it cannot be aimed.
    hit_roll: bool = True
    optional: str = ""  # If it applies only when the player declares it: what the form says that it gains and costs.
    after_hits: Callable[[TitanScene, UnitDice, Struck], None] | None = None  # If they reach a Titan's armour.
    questions: tuple[str, ...] = ()  # The names of the dice and choices that it asks for.


TRAITS = {
    "automatic-hits": TraitRule(hit_roll=False),
    "barrage": TraitRule(),  # attack/to_hit.py
    "beam": TraitRule(template=True, hit_roll=False, questions=("beam", "terrain")),  # attack/resolution.py
    "blast": TraitRule(template=True, questions=("scatter", "touched", "hole")),  # attack/templates.py
    "bypass": TraitRule(passes="all shields"),
    "carapace": TraitRule(),  # attack/declaration.py
    "concussive": TraitRule(after_hits=shocks.shake, questions=("concussive", "knockback")),
    "draining": TraitRule(),  # attack/declaration.py
    "firestorm": TraitRule(template=True, hit_roll=False, questions=("touched",)),  # attack/templates.py
    "fusion": TraitRule(),  # attack/resolution.py
    "impale": TraitRule(passes="void shields", questions=("impale", "more-lines", "turn")),  # attack/impale.py
    "limited": TraitRule(),  # units/titan.py
    "maximal-fire": TraitRule(  # attack/to_hit.py
        strength=2, optional="+2 Strength; each 1 to hit heats the reactor"
    ),
    "melee": TraitRule(),  # attack/advanced_rules.py
    "ordnance": TraitRule(questions=("armour-reroll",)),  # damage/armour_roll.py
    "paired": TraitRule(),  # attack/declaration.py
    "psi": TraitRule(passes="void shields", questions=("corrupted",)),  # attack/resolution.py
    "quake": TraitRule(after_hits=shocks.shake),
    "rapid": TraitRule(),  # attack/to_hit.py
    "rending": TraitRule(questions=("rending",)),  # damage/armour_roll.py
    "shieldbane": TraitRule(save=-1),
    "shock": TraitRule(after_hits=shocks.shock, questions=("shock",)),
    "specialised": TraitRule(),  # turn/repairs.py
    "taxing": TraitRule(),  # attack/declaration.py
    "voidbreaker": TraitRule(),  # special_rules/resilience.py
    "vortex": TraitRule(template=True, questions=("vortex", "drift")),  # attack/vortices.py
    "warp": TraitRule(passes="all shields", questions=("warp", "warp-damage")),  # damage/armour_roll.py
}
TRAIT_QUESTIONS = tuple(question for rule in TRAITS.values() for question in rule.questions)
TEMPLATES = tuple(name for name, rule in TRAITS.items() if rule.template)
UNAIMED = tuple(name for name, rule in TRAITS.items() if rule.template or not rule.hit_roll)
PAST_ALL_SHIELDS = tuple(name for name, rule in TRAITS.items() if rule.passes == "all shields")
_PAST_VOIDS = tuple(name for name, rule in TRAITS.items() if rule.passes)
_NO_HIT_ROLL = tuple(name for name, rule in TRAITS.items() if not rule.hit_roll)
_OPTIONAL = tuple(name for name, rule in TRAITS.items() if rule.optional)


def trait_modifiers(traits: Iterable[str], to: Literal["hit", "strength", "save", "armour"]) -> list[tuple[int, str]]:
    """What these traits add to one roll or figure, each with its name. A trait that is not listed adds nothing."""
    amounts = ((getattr(TRAITS[name], to), name) for name in traits if name in TRAITS)
    return [(amount, name.replace("-", " ").title()) for amount, name in amounts if amount]


def after_hits(scene: TitanScene, dice: UnitDice, struck: Struck) -> None:
    """Plays the traits' steps in the table's order. A step that two traits share is played once."""
    steps = (rule.after_hits for name, rule in TRAITS.items() if name in struck.hits.traits)
    for step in dict.fromkeys(filter(None, steps)):
        step(scene, dice, struck)


def traits_in_force(weapon: Weapon, distance: str, chosen: Collection[str] = ()) -> dict[str, int]:
    """The weapon's traits at this range, with only those of its optional modes that were `chosen`."""
    band = "short" if distance in ("close", "short") else "long"
    return {
        trait.name: trait.value
        for trait in weapon.traits
        if trait.band in (None, band) and (trait.name in chosen or trait.name not in modes(weapon))
    }


def modes(weapon: Weapon) -> list[str]:
    """The traits that apply only if the player declares them."""
    return [trait.name for trait in weapon.traits if trait.draining or trait.name in _OPTIONAL]


def ignores_shields(shot: Shot) -> bool:
    return any(trait in shot.traits for trait in _PAST_VOIDS)


def rolls_to_hit(shot: Shot) -> bool:
    return not any(trait in shot.traits for trait in _NO_HIT_ROLL)

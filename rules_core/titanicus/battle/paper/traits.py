"""The glossary of a force's weapon traits."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_core.battle.state import Unit
from rules_core.paper.parts import Table, spans
from rules_core.titanicus.battle.attack import vortices
from rules_core.titanicus.battle.attack.impale import BACKLASH_STRENGTH
from rules_core.titanicus.battle.attack.resolution import PSI_STRENGTH
from rules_core.titanicus.battle.damage.armour_roll import warp_result
from rules_core.titanicus.battle.modifiers import COVER
from rules_core.titanicus.battle.shot import UNSEEN
from rules_core.titanicus.battle.weapon_traits.shocks import SHOCK_HARMED, SHOCK_UNHARMED
from rules_core.titanicus.battle.weapon_traits.table import TRAITS, TraitRule
from rules_core.titanicus.figures import Trait

_WARP = ", ".join(f"{faces}: {result}" for faces, result in spans(range(1, 7), warp_result))
# What a trait's row in `TRAITS` does not already say.
WORDS = {
    "barrage": f"It can fire at a target that is out of sight, at {COVER[UNSEEN][0]} to hit.",
    "beam": "The first unit on its line takes a hit for each die. It goes on only through a unit that it destroys, "
    "and loses X hits, or at least 1, for each such unit and each piece of terrain.",
    "blast": 'Roll for each marker; a miss scatters D6". A model that it touches takes one hit, or two under the hole.',
    "carapace": "It cannot attack a unit of smaller Scale within its own Scale in inches. A Blast scatters instead.",
    "concussive": 'A Titan hit past its shields rolls a D6: 1-2 turns 45° left, 3-4 backs D3", 5-6 turns 45° right. '
    "A Direct or Critical Hit leaves a banner Shaken.",
    "draining": "Push the reactor before it fires. In brackets after another trait, push only to use that trait.",
    "firestorm": "Lay the Flame template. The nearest model takes a hit for each die, and each other model one.",
    "fusion": "At Short range, its armour rolls use a D10.",
    "impale": "Against a Titan, roll D6 + Strength, +1 for each further line, in place of armour. The target turns "
    "90° (1-3 right, 4-6 left), and takes D3+1 Devastating Hits to the legs if that beats its Scale. On a natural 1 "
    f"the attacker takes a Devastating Hit to the legs and a Strength {BACKLASH_STRENGTH} hit to the weapon instead.",
    "limited": "It fires X times in a battle.",
    "maximal-fire": "It applies only if declared. Each natural 1 to hit then heats the reactor by one hole.",
    "melee": "The attacker picks the location, with no penalty to hit.",
    "ordnance": "Re-roll armour dice of 1.",
    "paired": "Check sight and cover for each gun. Each has half of the dice.",
    "psi": f"{PSI_STRENGTH:+} Strength against a corrupted unit.",
    "quake": "A unit hit past its shields has half Speed until the next Movement phase ends.",
    "rapid": "A 6 to hit scores two hits, unless a 6 was needed.",
    "rending": "Add a D3 to each armour die of 6.",
    "shock": f"A Titan hit past its shields shuts down for the round on a D6 of {SHOCK_UNHARMED}, or {SHOCK_HARMED}+ "
    "if the attack harmed it.",
    "specialised": "It cannot be repaired.",
    "taxing": "Roll the Reactor die after it fires. The machine spirit face is one heat and a Psychic Manifestation.",
    "voidbreaker": "If it hits void shields, they make X more saves.",
    "vortex": f"Each model touched takes D3+1 Strength {vortices.STRENGTH} hits, past void shields. The template "
    'stays: in each End phase it closes on a Hit of the Scatter die, or else drifts D6".',
    "warp": f"In place of armour, roll a D6 for each hit. {_WARP}.",
}


def glossary(units: Sequence[Unit[Any]]) -> tuple[Table, ...]:
    carried = [trait for unit in units for weapon in unit.figures.weapons.values() for trait in weapon.traits]
    names = {trait.name for trait in carried} | {"draining" for trait in carried if trait.draining}
    rows = tuple((str(Trait(name)), trait_in_words(name)) for name in sorted(names & TRAITS.keys()))
    return (Table("Weapon traits", rows, note="X is the number in brackets on the weapon’s card."),) if rows else ()


def trait_in_words(name: str) -> str:
    return " ".join(filter(None, (*_from_its_row(TRAITS[name]), WORDS.get(name))))


def _from_its_row(rule: TraitRule) -> Iterator[str]:
    amounts = {"to hit": rule.hit, "Strength": rule.strength, "to shield saves": rule.save, "to armour": rule.armour}
    yield from (f"{amount:+} {what}." for what, amount in amounts.items() if amount)
    if rule.passes:
        yield f"It ignores {rule.passes}."
    if not rule.hit_roll:
        yield "It hits with no roll, and cannot be aimed."
    elif rule.template:
        yield "It cannot be aimed."

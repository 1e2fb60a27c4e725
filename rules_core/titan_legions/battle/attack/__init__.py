"""Shooting and harm. Other steps call these, each with `dice` under a path of its own if it calls twice:

- `attack.fire_weapon(scene, attack, Power(dice=, modifiers=, segment=))`: one weapon, from its checks to its damage.
- `hits.strike(scene, target_id, Blow(by=, modifier=, ...), dice, hits=1)`: hits, through fields, aim dice and saves.
- `locations.pick_location(scene, target_id, dice, side=)` and `locations.aim(scene, target_id, blow, dice)`.
- `damage.damage_roll(scene, target_id, location, dice, by=, bonus=, worst=)` and `damage.fire_roll`.
- `buildings.shake(scene, kind, modifier, dice, by=, occupants=)` and `specials.shrug_off`.
"""

from rules_core.titan_legions.battle.attack.attack_form import attack_form, forms, in_force
from rules_core.titan_legions.battle.attack.declaration import ACTIONS, QUESTIONS
from rules_core.titan_legions.battle.attack.upkeep import on_phase, tracks
from rules_core.titan_legions.battle.damage.incoming import resolve

__all__ = ["ACTIONS", "QUESTIONS", "attack_form", "forms", "in_force", "on_phase", "resolve", "tracks"]

"""Sights an attack that no crew declares, such as a machine spirit's or Wild Fire. It keeps a declared one's limits."""

from dataclasses import replace

from rules_core.forms import Option
from rules_core.titanicus.battle.attack.resolution import undeclared_shot
from rules_core.titanicus.battle.damage import locations
from rules_core.titanicus.battle.shot import CLOSE_INCHES, COVERS, RANGES, Shot, fallen_short
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.checks import rule
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, is_titan
from rules_core.titanicus.battle.units.weapons import has_trait, under_carapace
from rules_core.titanicus.battle.weapon_traits.table import traits_in_force
from rules_core.titanicus.figures import Weapon

OUT_OF_RANGE = Option("beyond", "Out of range")


def sighted(
    scene: TitanScene,
    dice: UnitDice,
    titan: Titan,
    mount: str,
    weapon: Weapon,
    target: Titan,
    *,
    label: str,
    further: tuple[Option, ...] = (),
) -> Shot | None:
    """Asks the range, then the cover or a Melee weapon's location. None if the weapon cannot take that target.

    `further` are ranges to offer beside the weapon's own.
    """
    side, distance = titan.side, "close"
    if len(ranges := _ranges(titan, weapon, target)) > 1:
        usual = "close" if has_trait(weapon, "melee") else ranges[1].value
        distance = dice.choice(
            dice.name("range"), f"{label}: range", options=(*ranges, *further), side=side, usual=usual
        )
    traits = traits_in_force(weapon, distance)
    too_close = distance == "close" and "carapace" in traits and under_carapace(titan, target)
    if too_close and "blast" not in traits:
        message = f'A Carapace weapon cannot attack the smaller {target.name} within {titan.figures.scale}".'
        if dice.given(dice.name("hit")) is None:
            scene.say(message)
            return None
        scene.forbid("too_close", f"{message} Leave out its dice.", source=rule("Carapace"))
        too_close = False
    cover, aim = "0", None
    if "melee" in traits and is_titan(target):
        parts = [Option(part, locations.part_label(target, part)) for part in (*LOCATIONS, *target.figures.weapons)]
        aim = dice.choice(dice.name("aim"), f"Where on {target.name}?", options=parts, side=side, usual="body")
    elif "melee" not in traits:
        cover = dice.choice(dice.name("cover"), f"{label}: cover", options=COVERS, side=side, usual="0", switch="Cover")
    shot = replace(undeclared_shot(titan, mount, weapon, target.id, distance, int(cover)), aim=aim)
    return fallen_short(shot) if too_close else shot


def _ranges(titan: Titan, weapon: Weapon, target: Titan) -> list[Option]:
    close, short, long = RANGES
    if has_trait(weapon, "carapace") and under_carapace(titan, target):
        result = "scatters" if has_trait(weapon, "blast") else "no attack"
        close = Option(close.value, f'Within {titan.figures.scale}"', f"Too close: {result}")
    has_short = weapon.short is None or weapon.short > CLOSE_INCHES
    return [close, *[short] * has_short, *[long] * bool(weapon.long)]

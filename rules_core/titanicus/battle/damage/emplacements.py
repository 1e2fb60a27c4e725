"""Hits on a Battlefield Asset. It has no Structure: each hit that gets through may destroy it outright."""

from rules_core.dice import rolled, succeeds_on
from rules_core.questions import Asking
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage.armour_roll import roll_armour
from rules_core.titanicus.battle.damage.structure import SUPERFICIAL
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.assets import PlacedAsset
from rules_core.titanicus.battle.units.titan import TitanScene


def strike_emplacement(scene: TitanScene, dice: UnitDice, asset: PlacedAsset, hits: Hits) -> None:
    figures, side = asset.figures, scene.state.opponent_of(asset.side)
    after_direct, after_worse = figures.destroyed_on

    def needed(total: int | None) -> int | None:
        if total is None or total < figures.direct:
            return None
        return after_direct if total < figures.devastating else after_worse

    def reading(total: int) -> str:
        return f"Destroys on {needs}+" if (needs := needed(total)) else SUPERFICIAL

    def destroys(needs: int | None) -> bool:
        if needs is None:
            return False
        text, result = f"{asset.name} is destroyed on {needs}+", succeeds_on(needs, "destroyed", "stands")
        asking = Asking(title="Is it destroyed?", needs=needs)
        roll = dice.die(dice.name("destroy"), text, sort=result, side=side, asking=asking)
        scene.say(f"{text}{rolled(roll, result(roll))}.")
        if roll >= needs:
            scene.lose(asset.id, None, by=hits.by, dice=dice)
        return roll >= needs

    if "warp" in hits.traits:  # It makes no Armour roll, so each hit counts as the worst.
        any(destroys(after_worse) for _ in range(hits.count))
        return
    bonuses = modifiers.to_armour(scene, scene.unit(asset.id), "asset", "front", hits)
    roll_armour(
        scene, dice, hits, bonuses, struck=asset.name, side=side, reading=reading, resolve=lambda n: destroys(needed(n))
    )

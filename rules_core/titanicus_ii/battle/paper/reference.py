"""The game's tables, in our own words."""

from rules_core.paper.parts import Table
from rules_core.titanicus_ii.battle.attack.close_combat import EMPEROR_ATTACKS, SCOUT_ATTACKS
from rules_core.titanicus_ii.battle.attack.shots import AIM, HARD_TO_HIT, NIMBLE, STRAYS_ON, UNMOVED
from rules_core.titanicus_ii.battle.damage.hits import SHIELD_ARMOUR
from rules_core.titanicus_ii.battle.damage.repairs import REPAIRS_ON
from rules_core.titanicus_ii.battle.turn.movement import FAST


def reference() -> tuple[Table, ...]:
    turn = (
        ("Movement", "Up to its Speed, with a turn of 45° for each point of Man."),
        ("Shooting", "Declare each weapon’s target, and whether it aims high or low. A die for each point of RoF."),
        ("Close combat", "Titans that touch strike by Swiftness, the highest first, and hit on their CCS."),
        ("Rally", f"Each repair die of {REPAIRS_ON}+ mends a damaged part or a shield. Wrecked parts stay so."),
    )
    to_hit = (
        (f"{UNMOVED:+}", "The firer has not moved."),
        (f"{UNMOVED:+}", "The target has not moved."),
        (f"{HARD_TO_HIT:+}", f"The target moved {FAST}cm or more."),
        (f"{HARD_TO_HIT:+}", "At least half of the target is hidden."),
        (f"{HARD_TO_HIT:+}", f"The target’s Man is {NIMBLE} or more."),
    )
    aims = ", ".join(f"{amount:+} if aimed {aim}" for aim, amount in AIM.items())
    damage = (
        ("Void shields", f"D6 + Strength above {SHIELD_ARMOUR} drops one. They stop no blow in close combat."),
        ("Location", f"D6, {aims}. A roll off the table uses the nearest."),
        ("Score", "D6 + Strength - Armour. Look up 1 or more on the damage chart."),
        ("Naturals", "A 1 does nothing, and a 6 scores at least 1."),
    )
    improvised = (("Scout", str(SCOUT_ATTACKS)), ("Battle", "D3"), ("Emperor", f"D3+{EMPEROR_ATTACKS}"))
    optional = (
        ("Overcharging", "Double Speed, and no weapons in that turn."),
        ("Pooled shields", "Friends that touch share their void shields."),
        ("Into a duel", f"Each hit strikes the other Titan on a D6 of {STRAYS_ON}+."),
        ("Idle", "A Titan that neither moved nor shot re-rolls failed repair dice."),
    )
    return (
        Table("A turn", turn),
        Table("To hit", to_hit, note="Gunnery or more, with the weapon’s Accuracy. A 1 misses, and a 6 hits."),
        Table("Damage", damage),
        Table("Improvised attacks", improvised, note="They come last, at the Titan’s Strength. A charge adds one."),
        Table("Optional rules", optional),
    )

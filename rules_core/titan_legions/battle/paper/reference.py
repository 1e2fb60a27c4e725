"""The game's tables, in our own words."""

from rules_core.paper.parts import Table, sentence, spans
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack import to_hit
from rules_core.titan_legions.battle.damage import buildings, repairs
from rules_core.titan_legions.battle.damage.defences import FLICKER
from rules_core.titan_legions.battle.melee.scores import BASIC_DICE
from rules_core.titan_legions.battle.scoring.victory import level_for
from rules_core.titan_legions.battle.turn.orders import MEANINGS


def reference() -> tuple[Table, ...]:
    orders = tuple((units.ORDERS.get(order, "Fall Back"), sentence(meaning)) for order, meaning in MEANINGS.items())
    barrages = spans(range(1, 13), lambda points: f"{to_hit.barrage_score(points)}+", or_more=True)
    levels = tuple((f"Up to {points:,} points", f"{level_for(points)} VP") for points in range(1000, 7000, 1000))
    return (
        Table("Orders", orders, note=f"A turn: {', '.join(units.PHASES.labels.values())}."),
        _to_hit(),
        Table("Barrages", tuple(barrages), heads=("Barrage points", "To hit")),
        _protection(),
        _close_combat(),
        Table("Buildings’ saves", tuple((kind.capitalize(), f"{save}+") for kind, save in buildings.SAVES.items())),
        _end_phase(),
        Table("Victory", levels, note="The first side to reach the larger army’s level in an end phase wins."),
    )


def _to_hit() -> Table:
    rows = (
        ("In cover", f"{to_hit.IN_COVER:+}, or {to_hit.COVER['building']:+} in a building. Not for Titans."),
        *((f"Needing {needs}", f"A 6, and then {to_hit.second_score(needs)}+.") for needs in (7, 8, 9)),
    )
    return Table("To hit", rows)


def _protection() -> Table:
    rows = (
        ("Void shields", "Each stops a hit, and is knocked down if that has a save modifier of -1 or stronger."),
        ("Power fields", f"As void shields, but a hit slips through on a D6 of {FLICKER}, and they never return."),
        ("Armour", "Roll the save or more, with the weapon’s save modifier. A Titan that fails takes a damage roll."),
    )
    note = "Unless your club has entered them, take hit location templates and damage tables from the datacards."
    return Table("Shields and saves", rows, note=note)


def _close_combat() -> Table:
    rows = (
        ("Score", f"{BASIC_DICE}D6 + CAF, with the bonuses of each close combat weapon that has not shot."),
        ("Ganging up", "+1D6 for each friend that has already fought the same model."),
        ("The loser", "A model is destroyed. A Titan takes a damage roll on a location of the winner’s choice."),
        ("A grab", "In place of that roll: D6 + Grab against D6. A win is the worst result, and a tie a damage roll."),
    )
    return Table("Close combat", rows)


def _end_phase() -> Table:
    rows = (
        ("Void shields", f"Each comes back on {repairs.USUAL_SCORE}+. An Emperor Titan’s need plasma."),
        ("Damage", f"Mended as its damage table says, or on {repairs.USUAL_SCORE}+ on an Emperor Titan."),
        ("Fires", "Roll on the Fire Table, at +1 for each fire beyond the first."),
        ("Morale", "A card at its break point rolls its Morale or more on a D6, or falls back."),
    )
    return Table("End phase", rows)

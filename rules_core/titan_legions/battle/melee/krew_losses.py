"""Casualties among a Gargant's krew, who are no unit of their own."""

from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import passes
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.melee.entries import KrewHit
from rules_core.titan_legions.battle.units import Fighter, Table


def manned(unit: Fighter) -> dict[str, str]:
    """The stand in each box that holds one."""
    return {box: stand for box, stand in krew.boxes(unit).items() if stand != krew.EMPTY}


def manned_box(unit: Fighter, written: str) -> str:
    if (box := units.location_key(written)) not in manned(unit):
        cure = f"Use {listed(manned(unit))}." if manned(unit) else "Leave the box out."
        raise Refusal("unknown_box", f"{unit.name} has no krew in “{written}”. {cure}")
    return box


def krew_hit(scene: Table, entry: KrewHit) -> None:
    unit = scene.unit(entry.unit)
    units.check_standing(scene, unit)
    if entry.box is None:
        if not unit.figures.gargant or units.KAPTIN_LOST in unit.marks:
            raise Refusal("no_kaptin", f"{unit.name} has no Kaptin aboard. Pick a Gargant that has.")
        scene.summary = f"{unit.name} loses its Kaptin."
        _lose_kaptin(scene, unit)
        return
    box = manned_box(unit, entry.box)
    scene.summary = f"{unit.name}: the krew in {krew.label(box).lower()} is hit."
    for needs, honour in scene.amounts(unit.id, "krew save", [manned(unit)[box]])[:1]:
        if passes(scene, unit, "fixed-save", f"{krew.label(box)}, {honour}", scene.dice, count=1, needs=needs):
            return
    lose_stand(scene, unit, box)


def lose_stand(scene: Table, unit: Fighter, box: str) -> None:
    scene.say(f"{unit.name}: {krew.label(box).lower()} is now empty.")
    scene.mark(unit.id, f"krew {box}", krew.EMPTY)
    if manned(unit)[box] == "kaptin":
        _lose_kaptin(scene, unit)


def _lose_kaptin(scene: Table, unit: Fighter) -> None:
    escaped = any(
        passes(scene, unit, "escape", f"The Kaptin, {honour}", scene.dice, count=1, needs=needs)
        for needs, honour in scene.amounts(unit.id, "escape")[:1]
    )
    scene.mark(unit.id, units.KAPTIN_LOST, "escaped" if escaped else "dead")
    scene.say(f"The Kaptin {'escapes' if escaped else 'is dead'}, and his skills stop for this battle.")

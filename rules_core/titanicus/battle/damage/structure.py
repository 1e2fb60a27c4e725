"""Structure and Critical Damage. The `suffer_` functions return whether the damage is Catastrophic."""

from rules_core.names import counted, listed
from rules_core.titanicus.battle.later_rules import note_death_blow
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.units import cues
from rules_core.titanicus.battle.units.titan import TitanScene, at_end, collapse_shields, effects_at, suffers
from rules_core.titanicus.figures import BannerFigures, CriticalEffect, Location

SUPERFICIAL, DIRECT, DEVASTATING, CRITICAL = "Superficial", "Direct", "Devastating", "Critical"
POINTS_LOST = {DIRECT: 1, DEVASTATING: 2, CRITICAL: 2}

EFFECTS: dict[CriticalEffect, tuple[str, str]] = {
    "miu-feedback": ("MIU Feedback", "-2 to Command checks"),
    "moderati-wounded": ("Moderati Wounded", "-1 to hit"),
    "princeps-wounded": ("Princeps Wounded", "fails Command checks, and shuts down on a 1 in each Strategy phase"),
    "reactor-leak-1": ("Reactor Leak (1)", "the reactor rises one hole in each End phase"),
    "reactor-leak-2": ("Reactor Leak (2)", "the reactor rises two holes in each End phase"),
    "vsg-burnout": ("VSG Burnout", "the shields cannot be raised"),
    "stabilisers-damaged": ("Stabilisers Damaged", "turns 45° at random in each End phase"),
    "locomotors-seized": ("Locomotors Seized", "Speed and Manoeuvre are halved"),
    "immobilised": ("Immobilised", "cannot move or turn"),
}


def grade(armour: Location | BannerFigures, total: int) -> str:
    bands = ((armour.critical, CRITICAL), (armour.devastating, DEVASTATING), (armour.direct, DIRECT))
    return next((name for lowest, name in bands if total >= lowest), SUPERFICIAL)


def suffer_hit(scene: TitanScene, unit_id: str, part: str, hit: str) -> bool:
    if hit == SUPERFICIAL:
        return False
    points, titan = POINTS_LOST[hit], scene.unit(unit_id)
    structure, levels = (titan.bounds[t].high - titan.tracks[t] for t in (f"{part}.damage", f"{part}.critical"))
    if (hit == CRITICAL) + (structure < points) > levels and scene.cancels(unit_id, "fatal hit"):
        return False
    if hit == CRITICAL and suffer_critical(scene, unit_id, part):
        return True
    # A shortfall of any size is one Critical Damage.
    return lose_structure(scene, unit_id, part, points) < points and suffer_critical(scene, unit_id, part)


def lose_structure(scene: TitanScene, unit_id: str, part: str, points: int) -> int:
    """Returns how many points there were to lose."""
    track = f"{part}.damage"
    lost, titan = scene.move(unit_id, track, points), scene.unit(unit_id)
    left = titan.bounds[track].high - titan.tracks[track]
    change = f"loses {counted(lost, 'Structure point')}, leaving {left}" if lost else "has no Structure left"
    scene.say(f"{titan.name}, {part}: {change}.")
    return lost


def suffer_critical(scene: TitanScene, unit_id: str, part: str) -> bool:
    track = f"{part}.critical"
    if ignores_critical(scene, unit_id, part):
        return False
    if at_end(scene.unit(unit_id), track):
        if scene.cancels(unit_id, "fatal hit"):
            return False
        scene.say(f"{scene.unit(unit_id).name}, {part}: Critical Damage past the last level is Catastrophic.")
        note_death_blow(scene, unit_id, part)
        return True
    scene.move(unit_id, track, 1)
    note_critical(scene, unit_id, part)
    take_critical_effects(scene, unit_id, part)
    return False


def ignores_critical(scene: TitanScene, unit_id: str, part: str) -> bool:
    return scene.cancels(unit_id, "critical damage", (part,)) or resilience.endures(scene, unit_id)


def note_critical(scene: TitanScene, unit_id: str, part: str) -> None:
    """For new Critical Damage, before its effects are taken."""
    shields = scene.unit(unit_id).tracks["shields"]
    cues.note(scene, cues.Setback("critical damage", (unit_id,), location=part, shields=shields))


def take_critical_effects(scene: TitanScene, unit_id: str, part: str) -> None:
    """Follows any move of a Critical Damage marker."""
    titan = scene.unit(unit_id)
    effects = listed((EFFECTS[effect][0] for effect in effects_at(titan, part)), "and") or "no effects"
    scene.say(f"{titan.name}, {part}: critical level {titan.tracks[f'{part}.critical']}, {effects}.")
    if suffers(titan, "vsg-burnout"):
        collapse_shields(scene, unit_id)

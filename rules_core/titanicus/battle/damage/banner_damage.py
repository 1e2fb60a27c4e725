"""Hits on a banner: ion saves, one Armour roll, lost Knights and the checks against being Shaken."""

from dataclasses import replace
from functools import partial

from rules_core.dice import rolled, succeeds_on
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus.battle import command_checks, modifiers
from rules_core.titanicus.battle.damage.armour_roll import roll_armour, tell_grade, warp_effect
from rules_core.titanicus.battle.damage.structure import CRITICAL, DIRECT, POINTS_LOST, SUPERFICIAL, grade
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import banners, cues
from rules_core.titanicus.battle.units.banners import Banner
from rules_core.titanicus.battle.units.titan import TitanScene
from rules_core.titanicus.battle.weapon_traits import shocks


def strike_banner(scene: TitanScene, dice: UnitDice, banner: Banner, hits: Hits) -> None:
    hits = replace(hits, count=_unsaved(scene, dice, banner, hits))
    if not hits.count:
        return
    if "warp" in hits.traits:
        _warp(scene, dice, banner, hits)
    else:
        _roll_armour(scene, dice, banner, hits)
    if "quake" in hits.traits and not scene.unit(banner.id).loss:
        shocks.quake(scene, banner.id)


def lose_knights(
    scene: TitanScene, dice: UnitDice, unit_id: str, count: int, *, by: str | None, aimed: bool = False
) -> None:
    """Each loss is followed at once by its Command check, until the banner is Shaken or gone."""
    for _ in range(count):
        unit = scene.unit(unit_id)
        banners.remove_knight(scene, dice, unit_id, chooser=scene.state.opponent_of(unit.side) if aimed else unit.side)
        unit = scene.unit(unit_id)
        if not unit.tracks["knights"]:
            scene.lose(unit_id, None, by=by, dice=dice)
            return
        check_morale(scene, dice, unit_id)


def check_morale(scene: TitanScene, dice: UnitDice, unit_id: str) -> None:
    unit = scene.unit(unit_id)
    if not (banners.shaken(unit) or scene.cancels(unit_id, "shaken") or command_checks.keeps_morale(scene, dice, unit)):
        cues.note(scene, cues.Setback("failed command", (unit_id,), unit.marks.get("order")))
        banners.shake(scene, unit_id)


def suffer_hit(scene: TitanScene, dice: UnitDice, unit_id: str, hit: str, hits: Hits | None = None) -> None:
    """One hit of a known grade, with the `hits` that it is one of if there was an Armour roll."""
    banner = banners.as_banner(scene.unit(unit_id))
    if banner is None or banner.loss or (hit := resilience.softened(scene, dice, banner, hit)) == SUPERFICIAL:
        return
    points = POINTS_LOST[hit]
    deaths = (hit == CRITICAL) + (_structure_left(scene, banner) < points)
    if deaths and hits and hits.fired_by and resilience.survives(scene, dice, banner):
        return
    if hits and "concussive" in hits.traits and hit in (DIRECT, CRITICAL):  # The book names no Devastating Hit.
        banners.shake(scene, unit_id)
    if deaths:
        lose_knights(scene, dice, unit_id, deaths, by=hits.by if hits else None, aimed=bool(hits and hits.targeted))
    else:
        _lose_structure(scene, banner, points)


def save_title(count: int) -> str:
    return "How many saves failed?" if count > 1 else "Did it save?"


def _unsaved(scene: TitanScene, dice: UnitDice, banner: Banner, hits: Hits) -> int:
    if banner.id in scene.state.assets:  # Infantry have no shields.
        return hits.count
    if hits.bypass and not hits.voids_only:
        scene.say(f"{hits.cause} gets past the ion shields of {banner.name}.")
        return hits.count
    if resilience.saves_to_fail(banner) == 0:
        scene.say(f"The shields of {banner.name} have failed, so it has no ion save.")
        return hits.count
    if scene.cancels(banner.id, "ion save"):
        return hits.count
    if strain := sum(amount for amount, _ in scene.amounts(banner.id, "ion strength", hits.facts)):
        hits = replace(hits, strength=(hits.strength or 0) + strain)
    knights = banners.knights_left(banner)
    level = banner.figures.ion_save(knights, hits.strength or 0)
    if level is None and (least := scene.amounts(banner.id, "least ion save")):
        level, reason = min(least)
        scene.say(f"{reason} gives {banner.name} an ion save of {level}+.")
    if level is None:
        scene.say(f"{banner.name} has no ion save against Strength {hits.strength}.")
        return hits.count
    bonuses = modifiers.to_save(scene, scene.unit(banner.id), hits)
    needs = modifiers.on_the_die(level - modifiers.total(bonuses))
    working = modifiers.explained(f"{level}+ for {counted(knights, 'Knight')} at Strength {hits.strength}", bonuses)
    text = f"{banner.name}: {counted(hits.count, 'ion save')}, {needs}+ ({working})"
    asking = Asking(title=save_title(hits.count), hints=scene.free_rerolls(banner.id, "save", hits.facts))
    sort = succeeds_on(needs, "saved")

    def failures(count: int) -> int:
        roll = dice.pool(dice.name("save"), text, count=count, sort=sort, side=banner.side, asking=asking)
        roll = scene.reroll(banner.id, "save", roll, dice, facts=hits.facts, failed=lambda face: face < needs)
        failed = sum(face < needs for face in roll)
        scene.say(text + rolled(roll, f"{failed} failed") + ".")
        return failed

    alone = scene.rerolls_independently(banner.id, "save", hits.facts, needs=needs)
    failed = dice.tally(hits.count, failures, key=(banner.id, "save", needs, hits.facts), independent=alone)
    resilience.wear_shields(scene, banner, failed)
    return failed


def _roll_armour(scene: TitanScene, dice: UnitDice, banner: Banner, hits: Hits) -> None:
    reading = partial(grade, banner.figures)
    bonuses = modifiers.to_armour(scene, scene.unit(banner.id), "banner", "front", hits)
    side = scene.state.opponent_of(banner.side)

    def resolve(total: int | None) -> bool:
        hit = SUPERFICIAL if total is None else reading(total)
        tell_grade(scene, total, hit)
        if hit == SUPERFICIAL:
            return False
        suffer_hit(scene, dice, banner.id, hit, hits)
        return scene.unit(banner.id).loss is not None

    roll_armour(scene, dice, hits, bonuses, struck=banner.name, side=side, reading=reading, resolve=resolve)


def _warp(scene: TitanScene, dice: UnitDice, banner: Banner, hits: Hits) -> None:
    """A banner has no Critical Damage track, so that result takes a Knight."""
    for _ in range(hits.count):
        if scene.unit(banner.id).loss:
            return
        if points := warp_effect(scene, dice, banner.name, scene.state.opponent_of(banner.side)):
            _lose_structure(scene, banner, points)
        else:
            lose_knights(scene, dice, banner.id, 1, by=hits.by, aimed=hits.targeted)


def _structure_left(scene: TitanScene, banner: Banner) -> int:
    return banner.figures.structure - scene.unit(banner.id).tracks["damage"]


def _lose_structure(scene: TitanScene, banner: Banner, points: int) -> None:
    lost = scene.move(banner.id, "damage", points)
    scene.say(f"{banner.name} loses {counted(lost, 'Structure point')}, leaving {_structure_left(scene, banner)}.")

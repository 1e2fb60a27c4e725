"""Catastrophic Damage, and the chain of deaths that it can start. Those further kills are credited to nobody."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import Question, rolled
from rules_core.forms import EntryForm, Option
from rules_core.titanicus.battle import last_chances, modifiers
from rules_core.titanicus.battle.attack.other_hits import cause_field, roll_hits
from rules_core.titanicus.battle.attack.resolution import fire
from rules_core.titanicus.battle.attack.unchosen import sighted
from rules_core.titanicus.battle.hits import Hits, collision_with
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import cues
from rules_core.titanicus.battle.units.banners import as_banner, exposed, in_play, models_caught, units_and_infantry
from rules_core.titanicus.battle.units.checks import check_standing, check_titan
from rules_core.titanicus.battle.units.titan import (
    TITAN_FATES,
    Titan,
    TitanScene,
    TitanState,
    is_titan,
    standing,
    weapon_state,
)
from rules_core.titanicus.battle.units.weapons import has_trait, weapon_label

WILD_FIRE_SKILL = 5
MELTDOWN_STRENGTH = 1  # Above its Scale.
FALL_INCHES = 2  # To each side of the line of a fall.
BLAST_DIE = 3  # Added to an explosion's reach.
DETONATION_DIE, MELTDOWN_DIE, FALL_DIE = 3, 6, 6  # For the number of hits.
_FALL, _DETONATION, _MELTDOWN = "The fall of", "Magazine Detonation", "Meltdown"  # How each one's hits are named.


class Catastrophe(Entry, frozen=True, kw_only=True, tag="catastrophe"):
    unit: str
    by: str | None = None


def result_at(score: int) -> str:
    return next(name for name, (lowest, _, _) in reversed(_RESULTS.items()) if score >= lowest)


def aftermath_asked(question: Question) -> str | None:
    """For a question of who is caught: whether that is by a Titan's `fall` or by its `explosion`, if by either."""
    if question.text.startswith(f"{_FALL} "):
        return "fall"
    return "explosion" if question.text.startswith((f"{_DETONATION}:", f"{_MELTDOWN}:")) else None


def _explosion_at(score: int) -> str:
    return "Catastrophic Meltdown" if score >= 5 else "Magazine Detonation"


def suffer_catastrophe(scene: TitanScene, pending: PendingCatastrophe) -> Interruptions:
    titan, dice = scene.unit(pending.unit), pending.dice
    if pending.overloaded:
        _lose(scene, pending, "meltdown")
        yield from _meltdown(scene, dice, titan)
        return
    if not standing(titan):
        return
    if as_banner(titan):
        scene.lose(titan.id, None, by=pending.by, dice=dice)
        return
    if titan.loss:
        scene.say(f"{titan.name} is Silenced, so any damage topples it.")
        _lose(scene, pending, "fell")
        yield from _fall(scene, dice, titan)
        return
    if pending.result:
        scene.say(f"{titan.name}: {pending.result}.")
    result = pending.result or last_chances.in_place_of_the_roll(scene, dice, titan) or _roll_result(scene, dice, titan)
    if result == last_chances.SPARED:
        scene.say(f"{titan.name} fights on.")
        return
    _, fate, aftermath = _RESULTS[result]
    _lose(scene, pending, fate)
    if aftermath:
        yield from aftermath(scene, dice, titan)


def _roll_result(scene: TitanScene, dice: UnitDice, titan: Titan) -> str:
    scene.remind(titan.id, "catastrophe")
    for score, reason in scene.amounts(titan.id, "catastrophe result")[:1]:
        scene.say(f"{titan.name}: {result_at(max(1, score))}, by {reason}.")
        return result_at(max(1, score))
    bonuses = modifiers.to_catastrophe(scene, titan)
    bonus = modifiers.total(bonuses)
    sides, table = (6, _explosion_at) if scene.cancels(titan.id, "catastrophe table") else (10, result_at)
    text = f"{titan.name}: Catastrophic Damage ({modifiers.explained(f'D{sides}', bonuses)})"
    contested = last_chances.may_outroll(scene, titan)

    def reading(face: int) -> str:
        return f"{face + bonus}: {table(face + bonus)}" if contested else table(face + bonus)

    name = dice.name("score" if contested and dice.imagined else "catastrophe")
    roll = dice.die(name, text, sides=sides, sort=reading, side=titan.side)
    fated = _RESULTS[table(roll + bonus)][1]
    (roll,) = scene.reroll(titan.id, "catastrophe", (roll,), dice, facts=(fated,), failed=lambda _: fated != "silenced")
    result = table(roll + bonus)
    scene.say(f"{text}{rolled(roll, result)}.")
    if last_chances.outrolls(scene, dice, titan, roll + bonus):
        return last_chances.SPARED
    return _roll_result(scene, dice, titan) if contested and dice.imagined else result


def _lose(scene: TitanScene, pending: PendingCatastrophe, fate: str) -> None:
    plain = pending.dice.name("escape") == "escape"  # Otherwise its escape roll is asked under the unit's id.
    dice = pending.dice if plain else pending.dice.within(pending.unit)
    scene.lose(pending.unit, TITAN_FATES[fate], by=pending.by, dice=dice)


def _laid_low(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    inches = dice.optional_die("stagger", f"Inches that {titan.name} staggers", side=titan.side)
    text = f'{titan.name} staggers {inches or "D6"}" the way that the Scatter die points.'
    scene.say(text)
    if met := dice.who("collides", f"{text} Who does it walk into?", in_play(scene.state), side=titan.side):
        yield from roll_hits(scene, dice.of(met), met, collision_with(titan))
    yield from _fall(scene, dice, titan)


def _wild_fire(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    scene.say(f"{titan.name} turns the way that the Scatter die points, and fires at the nearest unit.")
    for mount, weapon in titan.figures.weapons.items():
        if weapon_state(titan, mount) != "ready":
            continue
        gun, label = dice.of(mount), f"Wild Fire, {weapon_label(titan, mount)}"
        text = f"{label}: the nearest unit, friend or foe, in arc, range and sight"
        if has_trait(weapon, "carapace") and not has_trait(weapon, "blast"):
            text += f', passing over smaller ones within {titan.figures.scale}"'
        if target := gun.who("target", text, units_and_infantry(scene.state), side=titan.side):
            scene.say(f"{label} at {scene.unit(target).name}.")
            if shot := sighted(scene, gun, titan, mount, weapon, scene.unit(target), label=label):
                yield from fire(scene, UnitDice(gun, target), replace(shot, wild=True, ballistic_skill=WILD_FIRE_SKILL))
    yield from _fall(scene, dice, titan)


def _magazine_detonation(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    guns = [weapon for weapon in titan.figures.weapons.values() if not has_trait(weapon, "melee")]
    if strength := max((max(gun.strength, gun.long_strength or 0) for gun in guns), default=0):
        hits = Hits(strength=strength, cause=_DETONATION, bypass=None)
        yield from _blast(scene, dice, titan, hits, reach=_blast_scale(scene, titan), sides=DETONATION_DIE)


def _blast_scale(scene: TitanScene, titan: Titan) -> int:
    return titan.figures.scale + modifiers.total(modifiers.special(scene, titan, "blast scale"))


def _meltdown(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    hits = Hits(strength=_blast_scale(scene, titan) + MELTDOWN_STRENGTH, cause=_MELTDOWN, bypass=True, voids_only=True)
    yield from _blast(scene, dice, titan, hits, reach=len(titan.figures.reactor), sides=MELTDOWN_DIE)


def _blast(scene: TitanScene, dice: UnitDice, titan: Titan, hits: Hits, *, reach: int, sides: int) -> Interruptions:
    radius = f"D{BLAST_DIE}+{reach}"
    extra = dice.optional_die("radius", f'{hits.cause}: radius, {radius}"', sides=BLAST_DIE, side=titan.side)
    area = f'within {reach + extra if extra else radius}" of {titan.name}'
    yield from _hit_those_caught(scene, dice, titan, hits, area, sides=sides)


def _fall(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    scale = titan.figures.scale
    chosen = scene.cancels(titan.id, "random fall")
    way = "its player chooses" if chosen else "the Scatter die gives (on a Hit, of its base)"
    area = f'within {FALL_INCHES}" of the {scale}" line that {way}'
    hits = Hits(strength=scale, cause=f"{_FALL} {titan.name}", bypass=None)
    yield from _hit_those_caught(scene, dice, titan, hits, area, sides=FALL_DIE)


def _hit_those_caught(
    scene: TitanScene, dice: UnitDice, titan: Titan, hits: Hits, area: str, *, sides: int
) -> Interruptions:
    scene.say(f"{hits.cause} puts D{sides} Strength {hits.strength} hits on each unit {area}.")
    text = f"{hits.cause}: who is {area}?"
    for unit_id in dice.who_all("caught", text, exposed(scene.state), side=titan.side):
        models = models_caught(dice, scene.unit(unit_id), hits.cause)
        yield from roll_hits(scene, dice.of(unit_id), unit_id, hits, sides=sides, models=models)


_RESULTS = {  # The lowest score, the fate, and what follows.
    "Silenced": (1, "silenced", None),
    "Laid Low": (2, "fell", _laid_low),
    "Wild Fire": (5, "fell", _wild_fire),
    "Magazine Detonation": (8, "blown-up", _magazine_detonation),
    "Catastrophic Meltdown": (10, "meltdown", _meltdown),
}


def _bring_catastrophe(scene: TitanScene, entry: Catastrophe) -> Interruptions:
    titan = scene.unit(entry.unit)
    check_titan(titan, "Catastrophic Damage")
    scene.summary = f"{titan.name} {'topples' if titan.loss else 'suffers Catastrophic Damage'}."
    check_standing(scene, titan)
    if not titan.loss and scene.cancels(titan.id, "fatal hit"):
        scene.summary = f"{titan.name} is spared Catastrophic Damage."
        return
    yield PendingCatastrophe(titan.id, scene.unit(entry.by).id if entry.by else None, UnitDice(scene.dice, titan.id))


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if is_titan(unit) and unit.loss:
        yield EntryForm("Topple", {})
    elif is_titan(unit):
        cause = cause_field(state, unit)
        if cues.automatic(state):  # It is logged before its roll is asked, so that either side can react.
            cause = structs.replace(cause, options=(Option("", "Nobody"), *cause.options), control="buttons")
        yield EntryForm("Roll Catastrophic Damage", {}, (cause,))


CATASTROPHE = EntryKind(
    Catastrophe,
    _bring_catastrophe,
    questions=("catastrophe", "stagger", "collides", "target", "range", "cover", "radius", "caught"),
    rolls=("catastrophe",),
    topic="harm",
    unit_forms=_forms,
)

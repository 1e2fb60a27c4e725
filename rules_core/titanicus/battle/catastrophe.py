"""Catastrophic Damage, and the chain of deaths that it can start. Those further kills are credited to nobody."""

from dataclasses import replace

from rules_core.forms import Option
from rules_core.names import counted
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.banners import as_banner, in_play, models_caught
from rules_core.titanicus.battle.firing import fire, traits_in_force
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.shields import take_hits
from rules_core.titanicus.battle.terms import Doom, Dooms, Hits, Shot
from rules_core.titanicus.battle.titan import (
    TITAN_FATES,
    Table,
    Titan,
    has_trait,
    standing,
    weapon_label,
    weapon_state,
)

WILD_FIRE_SKILL = 5
RANGES = (Option("close", 'Within 2"'), Option("short", "Short"), Option("long", "Long"))
COVERS = (Option("0", "Clear"), Option("25", "A quarter hidden", "-1"), Option("50", "Half hidden", "-2"))


def settle(scene: Table, dooms: Dooms) -> None:
    """Runs a step to its end, finishing each Titan's catastrophe before the step goes on."""
    for doom in dooms:
        settle(scene, _befall(scene, doom))


def result_at(score: int) -> str:
    return next(name for name, (lowest, _, _) in reversed(_RESULTS.items()) if score >= lowest)


def roll_hits(scene: Table, dice: Rolls, unit_id: str, hits: Hits, *, sides: int = 6, models: int = 1) -> Dooms:
    """Puts a die's worth of such `hits` on each of so many `models` of a unit."""
    titan = scene.unit(unit_id)
    if standing(titan):
        text = f"{hits.cause}: D{sides} hits on {titan.name}"
        side = scene.state.opponent_of(titan.side)
        count = sum(dice.pool(dice.name("hits"), text, count=models, sides=sides, side=side))
        scene.say(f"{hits.cause}: {counted(count, 'hit')} on {titan.name}.")
        yield from take_hits(scene, dice, unit_id, replace(hits, count=count))


def collision_with(titan: Titan) -> Hits:
    return Hits(count=1, strength=titan.figures.scale, cause=f"Collision with {titan.name}", bypass=True)


def melt_down(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    """A Meltdown with no Catastrophic Damage roll, as an overload brings."""
    _lose(scene, Doom(titan.id, None, dice), "meltdown")
    yield from _meltdown(scene, dice, titan)


def _befall(scene: Table, doom: Doom) -> Dooms:
    titan, dice = scene.unit(doom.unit), doom.dice
    if not standing(titan):
        return
    if as_banner(titan):
        scene.lose(titan.id, None, by=doom.by, dice=dice)
        return
    if titan.loss:
        scene.say(f"{titan.name} is Silenced, so any damage topples it.")
        _lose(scene, doom, "fell")
        yield from _fall(scene, dice, titan)
        return
    if doom.result:
        scene.say(f"{titan.name}: {doom.result}.")
    _, fate, aftermath = _RESULTS[doom.result or _roll_result(scene, dice, titan)]
    _lose(scene, doom, fate)
    if aftermath:
        yield from aftermath(scene, dice, titan)


def _roll_result(scene: Table, dice: Rolls, titan: Titan) -> str:
    scene.remind(titan.id, "catastrophe")
    bonuses = modifiers.to_catastrophe(scene, titan)
    bonus = modifiers.total(bonuses)
    text = f"{titan.name}: Catastrophic Damage ({modifiers.explained('D10', bonuses)})"
    name = dice.name("catastrophe")
    roll = dice.die(name, text, sides=10, sort=lambda face: result_at(face + bonus), side=titan.side)
    fated = _RESULTS[result_at(roll + bonus)][1]
    (roll,) = scene.reroll(titan.id, "catastrophe", (roll,), dice, facts=(fated,), failed=lambda _: fated != "silenced")
    result = result_at(roll + bonus)
    scene.say(f"{text}, rolls {roll}: {result}.")
    return result


def _lose(scene: Table, doom: Doom, fate: str) -> None:
    by_name = doom.dice.name("escape") != "escape"
    scene.lose(doom.unit, TITAN_FATES[fate], by=doom.by, dice=doom.dice.within(doom.unit) if by_name else doom.dice)


def _laid_low(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    inches = dice.for_the_record("stagger", f"Inches that {titan.name} staggers", side=titan.side)
    text = f'{titan.name} staggers {inches or "D6"}" the way that the Scatter die points.'
    scene.say(text)
    if met := dice.who("collides", f"{text} Who does it walk into?", in_play(scene.state), side=titan.side):
        yield from roll_hits(scene, dice.of(met), met, collision_with(titan))
    yield from _fall(scene, dice, titan)


def _wild_fire(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    scene.say(f"{titan.name} turns the way that the Scatter die points, and fires at the nearest unit.")
    for mount, weapon in titan.figures.weapons.items():
        if weapon_state(titan, mount) != "ready" or has_trait(weapon, "melee"):
            continue
        gun, side, label = dice.of(mount), titan.side, f"Wild Fire, {weapon_label(titan, mount)}"
        text = f"{label}: the nearest unit, friend or foe, in arc, range and sight"
        if target := gun.who("target", text, in_play(scene.state), side=side):
            ranges = RANGES if weapon.long else RANGES[:-1]
            distance = gun.choice(gun.name("range"), f"{label}: range", options=ranges, side=side, usual="short")
            cover = gun.choice(gun.name("cover"), f"{label}: cover", options=COVERS, side=side, usual="0")
            shot = Shot(
                attacker=titan.id,
                target=target,
                mount=mount,
                weapon=weapon,
                traits=traits_in_force(weapon, distance),
                range=distance,
                covers=(int(cover),),
                wild=True,
                ballistic_skill=WILD_FIRE_SKILL,
            )
            scene.say(f"{label} at {scene.unit(target).name}.")
            yield from fire(scene, Rolls(gun, target), shot)
    yield from _fall(scene, dice, titan)


def _magazine_detonation(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    guns = [weapon for weapon in titan.figures.weapons.values() if not has_trait(weapon, "melee")]
    if strength := max((max(gun.strength, gun.long_strength or 0) for gun in guns), default=0):
        hits = Hits(count=1, strength=strength, cause="Magazine Detonation", bypass=None)
        yield from _blast(scene, dice, titan, hits, reach=_blast_scale(scene, titan), sides=3)


def _blast_scale(scene: Table, titan: Titan) -> int:
    return titan.figures.scale + modifiers.total(modifiers.special(scene, titan, "blast scale"))


def _meltdown(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    hits = Hits(count=1, strength=_blast_scale(scene, titan) + 1, cause="Meltdown", bypass=True, voids_only=True)
    yield from _blast(scene, dice, titan, hits, reach=len(titan.figures.reactor), sides=6)


def _blast(scene: Table, dice: Rolls, titan: Titan, hits: Hits, *, reach: int, sides: int) -> Dooms:
    extra = dice.for_the_record("radius", f'{hits.cause}: radius, D3+{reach}"', sides=3, side=titan.side)
    area = f'within {reach + extra if extra else f"D3+{reach}"}" of {titan.name}'
    yield from _catch(scene, dice, titan, hits, area, sides=sides)


def _fall(scene: Table, dice: Rolls, titan: Titan) -> Dooms:
    scale = titan.figures.scale
    area = f'within 2" of the {scale}" line that the Scatter die gives (on a Hit, of its base)'
    hits = Hits(count=1, strength=scale, cause=f"The fall of {titan.name}", bypass=None)
    yield from _catch(scene, dice, titan, hits, area, sides=6)


def _catch(scene: Table, dice: Rolls, titan: Titan, hits: Hits, area: str, *, sides: int) -> Dooms:
    scene.say(f"{hits.cause} puts D{sides} Strength {hits.strength} hits on each unit {area}.")
    text = f"{hits.cause}: who is {area}?"
    for unit_id in dice.who_all("caught", text, in_play(scene.state), side=titan.side):
        models = models_caught(dice, scene.unit(unit_id), hits.cause)
        yield from roll_hits(scene, dice.of(unit_id), unit_id, hits, sides=sides, models=models)


_RESULTS = {  # The lowest score, the fate, and what follows.
    "Silenced": (1, "silenced", None),
    "Laid Low": (2, "fell", _laid_low),
    "Wild Fire": (5, "fell", _wild_fire),
    "Magazine Detonation": (8, "blown-up", _magazine_detonation),
    "Catastrophic Meltdown": (10, "meltdown", _meltdown),
}

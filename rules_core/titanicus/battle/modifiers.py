"""Every modifier to a roll, with its reason: one function for each kind of roll."""

from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.shot import UNSEEN, Shot
from rules_core.titanicus.battle.units.banners import as_banner, ion_bonus, leadership, shaken
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, heat, is_titan, location, suffers
from rules_core.titanicus.battle.weapon_traits.table import trait_modifiers


class Modifier(NamedTuple):
    amount: int
    reason: str


Modifiers: TypeAlias = tuple[Modifier, ...]

COVER = {0: (0, ""), 25: (-1, "a quarter hidden"), 50: (-2, "half hidden"), UNSEEN: (-2, "indirect fire")}
AIMING, AIMING_CLOSE = -2, -1
FLANKS = {"front": 0, "side": 1, "rear": 2}
COLD_RESTART = 2
HOT_REACTOR = {"orange": 1, "red": 3}  # To Catastrophic Damage.


def to_hit(attacker: Titan, shot: Shot, cover: int) -> Modifiers:
    short, long = shot.weapon.accuracy
    bonuses = _in_force(
        (short, "Short range") if shot.at_short_range else (long, "Long range"),
        *_for_cover(shot, cover),
        ((AIMING_CLOSE if shot.close else AIMING) * (shot.targeted and not shot.aims_freely), "Targeted Attack"),
        (-shaken(attacker), "Shaken"),
        (-suffers(attacker, "moderati-wounded"), "Moderati Wounded"),
        *trait_modifiers(shot.traits, "hit"),
        *shot.bonuses_to("hit"),
    )
    penalties = -sum(min(0, bonus.amount) for bonus in bonuses)
    return bonuses + _in_force(*((min(penalties, relief), why) for relief, why in shot.bonuses_to("hit penalty")))


def _for_cover(shot: Shot, cover: int) -> tuple[tuple[int, str], ...]:
    if not cover or shot.bonuses_to("ignores cover"):
        return ()
    return (COVER[cover], *(shot.bonuses_to("cover against") if cover != UNSEEN else ()))


def to_strength(shot: Shot) -> Modifiers:
    return _in_force(*trait_modifiers(shot.traits, "strength"), *shot.bonuses_to("strength"))


def to_save(scene: TitanScene, target: Titan, hits: Hits) -> Modifiers:
    banner = as_banner(target)
    return _in_force(
        *trait_modifiers(hits.traits, "save"),
        (ion_bonus(banner) if banner else 0, "Ion Gauntlet Shield"),
        *special(scene, target, "save", hits.facts),
    )


def to_armour(scene: TitanScene, target: Titan, part: str, arc: str, hits: Hits) -> Modifiers:
    weakened = location(target.figures, part).modifiers[target.tracks[f"{part}.damage"]] if part in LOCATIONS else 0
    attacker = scene.state.units.get(hits.fired_by or "")
    by_enemy_titan = attacker is not None and is_titan(attacker) and attacker.side != target.side
    flank, facts = FLANKS[arc], (*hits.facts, arc, *["by enemy titan"] * by_enemy_titan)
    return _in_force(
        (0 if flank and scene.cancels(target.id, "flank", facts) else flank, f"{arc} arc"),
        (0 if weakened and scene.cancels(target.id, "weakness", facts) else weakened, f"damaged {part}"),
        (int(hits.coordinated), "Coordinated Strike"),
        *trait_modifiers(hits.traits, "armour"),
        *hits.bonuses,
        *scene.amounts(target.id, "armour against", facts),
        *scene.manual(hits.question),
    )


def to_command(titan: Titan, given: int) -> Modifiers:
    banner = as_banner(titan)
    return _in_force(
        (leadership(banner) if banner else 0, "its leader"),
        (-2 * suffers(titan, "miu-feedback"), "MIU Feedback"),
        (given, "given"),
    )


def to_impale(scene: TitanScene, lines: int) -> Modifiers:
    return _in_force((lines - 1, "further lines"), *scene.manual("impale"))


def to_restart(scene: TitanScene, titan: Titan) -> Modifiers:
    return _in_force((COLD_RESTART * (titan.tracks["reactor"] == 1), "cold reactor"), *special(scene, titan, "restart"))


def to_catastrophe(scene: TitanScene, titan: Titan) -> Modifiers:
    hot = HOT_REACTOR.get(heat(titan), 0)
    return _in_force((hot, f"{heat(titan)} reactor"), *special(scene, titan, "catastrophe"))


def special(scene: TitanScene, unit: Titan, roll: str, facts: Collection[str] = ()) -> Modifiers:
    """What special rules and the entry's own manual modifier add to a roll."""
    return _in_force(*scene.amounts(unit.id, roll, facts), *scene.manual(roll))


def total(modifiers: Modifiers) -> int:
    return sum(modifier.amount for modifier in modifiers)


def explained(base: str, modifiers: Modifiers) -> str:
    """As in `BS 3+, +1 Short range, -2 half hidden`."""
    return ", ".join((base, *(f"{amount:+} {reason}" for amount, reason in modifiers)))


def on_the_die(needs: int, sides: int = 6) -> int:
    """The lowest face that succeeds: whatever the modifiers, a 1 fails and the top face passes."""
    return min(sides, max(2, needs))


def _in_force(*candidates: tuple[int, str]) -> Modifiers:
    return tuple(Modifier(amount, reason) for amount, reason in candidates if amount)

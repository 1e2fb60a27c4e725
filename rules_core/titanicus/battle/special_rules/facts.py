"""The facts that a boon's `when` may name: how a unit stands, and what it is shooting at."""

from collections.abc import Iterator
from typing import Any

from rules_core.battle.boon_questions import AT
from rules_core.battle.state import State, Unit
from rules_core.titanicus.battle.shot import UNSEEN, Shot
from rules_core.titanicus.battle.units import activations, banners
from rules_core.titanicus.battle.units.assets import as_asset
from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.order_marks import last_order, order_of
from rules_core.titanicus.battle.units.titan import LOCATIONS, at_end, compromised, effects_at, is_titan, titans
from rules_core.titanicus.battle.units.weapons import has_trait
from rules_core.titanicus.figures import CORRUPTED

COUNTED_TO = 3
_SIZES = {"tiny": range(6), "scout": range(7), "small": range(8), "huge": range(10, 100)}  # By Scale.
_COVERS = {25: "quarter hidden", 50: "half hidden", UNSEEN: "unseen"}


def of_unit(state: State[Any], unit: Unit[Any]) -> Iterator[str]:
    lost = [other for other in state.units.values() if other.loss]
    titans_lost = [other for other in lost if other.side != unit.side and is_titan(other)]
    yield f"round {state.round}"
    yield f"{state.phase or 'combat'} phase"
    yield from _true({"no phase": state.phase is None, "moved": activations.has_moved(state, unit)})
    yield from {
        f"enemy legio {other.figures.legio.lower()}"
        for other in titans(state)
        if other.side != unit.side and other.figures.legio
    }
    yield from _nature(unit)
    yield from (mark for mark in unit.marks if mark.startswith("used "))
    yield from at_least("enemy titans lost", len(titans_lost))
    yield from at_least("kills", sum(other.loss.by == unit.id for other in titans_lost if other.loss))
    yield from _true({"activated": activations.had_its_turn(state, unit), "destroyed": unit.loss is not None})
    if order := order_of(unit):
        yield from ("ordered", f"under {order}")
    yield from _true({"automatic": automatic(state), "was ordered": last_order(state, unit) is not None})
    yield from (
        f"given {card.name.lower()}" for card in state.played if card.status == "live" and unit.id in card.holders
    )
    if not is_titan(unit) and banners.seneschal_lives(state, unit.side):
        yield "seneschal lives"
    if any(other.side == unit.side for other in lost):
        yield "friend lost"
    if is_titan(unit):
        yield f"legio {unit.figures.legio.lower()}"
        for mate in state.survivors(unit.side):
            if is_titan(mate) and mate.figures.maniple == unit.figures.maniple:
                yield f"maniple has {mate.card.kind.lower()}"


def of_shot(state: State[Any], shot: Shot) -> Iterator[str]:
    attacker, target, weapon = state.pieces[shot.attacker], state.pieces[shot.target], shot.weapon
    yield AT + target.id
    yield from (f"target {fact}" for fact in _nature(target))
    yield from (f"target {fact}" for fact in _size_beside(target.figures.scale, attacker.figures.scale))
    yield from (_COVERS[cover] for cover in shot.covers[:1] if cover)
    yield from (f"has {trait.name}" for trait in weapon.traits)
    yield from _true(
        {
            "smash": shot.mount == "smash",
            "melee weapon": has_trait(weapon, "melee"),
            "plasma": "plasma" in weapon.name.lower(),
            "laser": "laser" in weapon.name.lower(),
            "many dice": weapon.dice >= 5,
            "ten dice": weapon.dice >= 10,
            "accurate": weapon.accuracy[not shot.at_short_range] > 0,
            "flanking": shot.arc in ("side", "rear"),
            "strength 4 to 7": 4 <= weapon.strength <= 7,
            "strength 4 to 9": 4 <= weapon.strength <= 9,
            "target smaller": target.figures.scale < attacker.figures.scale,
        }
    )
    if shot.aim:
        yield from of_location(target, shot.aim)


def _size_beside(scale: int, other: int) -> Iterator[str]:
    yield from (f"larger by {gap}" for gap in range(1, scale - other + 1))
    yield from _true({"twice as large": scale >= 2 * other})


def of_hits(count: int) -> Iterator[str]:
    return _true({"three hits": count >= 3, "eight hits": count >= 8})


def of_location(unit: Unit[Any], part: str) -> Iterator[str]:
    yield from (part, f"{part} location")
    if unit.tracks.get(f"{part}.critical"):
        yield "critical location"
    if part in LOCATIONS and getattr(unit.figures, part).modifiers[unit.tracks[f"{part}.damage"]]:
        yield "weakened"


def of_order(state: State[Any], unit: Unit[Any], order: str) -> tuple[str, ...]:
    sharing = sum(
        other.side == unit.side and other.id != unit.id and is_titan(other) and order_of(other) == order
        for other in state.units.values()
    )
    return ("order", order, *at_least("order shared", sharing))


def at_least(fact: str, count: int) -> Iterator[str]:
    """`kills 1` and `kills 2` both hold after a second kill."""
    return (f"{fact} {number}" for number in range(1, min(count, COUNTED_TO) + 1))


def never_changes(condition: str) -> bool:
    """Whether it asks only what sort of unit that is, so that its answer is the same all battle."""
    sorts = {"titan", "banner", "seniores", "corrupted", "melee armed", *_SIZES}
    return sorts.issuperset(condition.removeprefix("not ").split(" or "))


def _nature(unit: Unit[Any]) -> Iterator[str]:
    figures = unit.figures
    yield from (size for size, scales in _SIZES.items() if figures.scale in scales)
    yield f"scale {figures.scale}"
    if as_asset(unit):
        return
    if not is_titan(unit):
        yield from _true({"banner": True, "last knight": unit.tracks["knights"] == 1, "shaken": banners.shaken(unit)})
        return
    criticals = sum(unit.tracks[f"{part}.critical"] for part in LOCATIONS)
    yield from ("titan", figures.chassis.lower(), "shielded" if unit.tracks["shields"] else "shields down")
    yield from at_least("criticals", criticals)
    yield from (f"suffers {effect}" for part in LOCATIONS if criticals for effect in effects_at(unit, part))
    yield from _true(
        {
            "seniores": figures.seniores,
            "reactor full": at_end(unit, "reactor"),
            "compromised": compromised(unit),
            "critically damaged": criticals > 0,
            "damaged": any(unit.tracks[f"{part}.damage"] for part in LOCATIONS),
            "corrupted": any(ability.name == CORRUPTED for ability in figures.abilities),
            "melee armed": any(has_trait(weapon, "melee") for weapon in figures.weapons.values()),
        }
    )


def _true(facts: dict[str, bool]) -> Iterator[str]:
    return (fact for fact, holds in facts.items() if holds)

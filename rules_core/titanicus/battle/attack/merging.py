"""Merging Void Shields. By the FAQ, a Titan decides it once for the whole of an attacker's activation."""

import json

from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.checks import advanced_rule
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, is_titan, squadron_of

_SOURCE = advanced_rule("Merging Void Shields")


def decided(state: TitanState, target: Titan, attacker: str | None) -> tuple[str, ...] | None:
    """The living mates that it merges with against this attacker, or None if it has yet to decide.

    A log with no phases does not show where an activation ends, so there each attack is decided by itself.
    """
    noted = activations.noted(state, target, _mark(attacker)) if attacker and state.phase else None
    return None if noted is None else tuple(mate for mate in json.loads(noted) if not state.units[mate].loss)


def declared(scene: TitanScene, entry: Attack) -> tuple[str, ...]:
    """The mates that the entry names, or else those already decided on."""
    target = scene.unit(entry.target)
    named = (entry.merged_with,) if isinstance(entry.merged_with, str) else entry.merged_with
    mates = [scene.unit(unit_id) for unit_id in dict.fromkeys(named) if unit_id]
    for mate in mates:
        if mate.id == target.id or mate.side != target.side or mate.loss or any(map(as_banner, (mate, target))):
            message = f"{target.name} cannot merge shields with {mate.name}. Name a living Titan of its squadron."
            raise Refusal("cannot_merge", message, source=_SOURCE)
        if mate not in _partners(scene, target):
            scene.warn(f"The log does not show {mate.name} in a squadron with {target.name}.")
    if not mates:
        return decided(scene.state, target, entry.unit) or ()
    return _decide(scene, target, entry.unit, tuple(mate.id for mate in mates))


def against(scene: TitanScene, dice: UnitDice, target: Titan, hits: Hits) -> tuple[str, ...]:
    """The mates that it merges with against these hits. Only the first hits of an activation ask."""
    if hits.bypass or hits.targeted or target.loss:
        return hits.merged_with
    earlier = hits.merged_with or decided(scene.state, target, hits.fired_by)
    if earlier is not None and dice.given(dice.name("merged")) is None:  # An entry may still say it again.
        return earlier
    mates = [mate for mate in _partners(scene, target) if mate.tracks.get("shields") or mate.id in (earlier or ())]
    if not mates:
        return ()
    text = f"Is {target.name} in base contact with a friend, to merge shields?"
    merged = dice.who_all("merged", text, mates, side=target.side, switch="Merge shields with")
    return _decide(scene, target, hits.fired_by, merged)


def _partners(scene: TitanScene, titan: Titan) -> list[Titan]:
    """Its squadron mates, and any friends with which a boon lets it merge."""

    def free(unit: Titan) -> bool:
        return any(boon.cancels for _, boon in scene.boons_on(unit.id, "squadron merging", ())) and is_titan(unit)

    mates = squadron_of(scene.state, titan)
    friends = scene.state.survivors(titan.side) if free(titan) else ()
    return mates + [unit for unit in friends if unit.id != titan.id and unit not in mates and free(unit)]


def _decide(scene: TitanScene, target: Titan, attacker: str | None, mates: tuple[str, ...]) -> tuple[str, ...]:
    if attacker is None or scene.state.phase is None:
        return mates
    earlier = decided(scene.state, target, attacker)
    if earlier is not None and _shielded(scene, earlier) != _shielded(scene, mates):
        names = listed((scene.unit(mate).name for mate in earlier), "and") or "nobody"
        cause = f"{target.name} chose to merge shields with {names}, which holds for this attacker’s whole activation."
        scene.forbid("merge_decided", f"{cause} Keep to that, or correct the earlier attack.", source=_SOURCE)
    activations.note(scene, target.id, _mark(attacker), json.dumps(mates))
    return mates


def _shielded(scene: TitanScene, mates: tuple[str, ...]) -> set[str]:
    return {mate for mate in mates if scene.unit(mate).tracks["shields"]}


def _mark(attacker: str) -> str:
    return f"merged against {attacker}"

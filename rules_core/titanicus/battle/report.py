"""How a battle is told: what the log says that an entry changed, and what a report counts."""

from collections import Counter
from typing import Any

from rules_core.battle.changes import Reading, Readings, track_readings
from rules_core.battle.entries import Entry
from rules_core.battle.lens import Enacted, Lens, Source
from rules_core.battle.state import Unit
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.abilities.entry import UseAbility
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.attack.other_hits import Hit
from rules_core.titanicus.battle.catastrophe import Catastrophe
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.entry import Enact
from rules_core.titanicus.battle.units.banners import models
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan, weapon_state
from rules_core.titanicus.battle.units.weapons import weapon_label, weapon_named

SHIELDS, STRUCTURE, CRITICALS, WEAPONS, KNIGHTS = "Shields", "Structure", "Criticals", "Weapons", "Knights"
# By the last part of a track's name: the kind of damage, and which way is worse.
_TRACKS = {
    "shields": (SHIELDS, -1),
    "damage": (STRUCTURE, 1),
    "critical": (CRITICALS, 1),
    "disabled": (WEAPONS, 1),
    "knights": (KNIGHTS, -1),
}
_TOLD = ("reactor", *(f"{part}.{kind}" for part in LOCATIONS for kind in ("damage", "critical")))


def _harm(before: Unit[Any], after: Unit[Any]) -> Counter[str]:
    suffered: Counter[str] = Counter()
    for track, value in after.tracks.items():
        if known := _TRACKS.get(track.rpartition(".")[2]):
            kind, worse = known
            suffered[kind] += max(0, worse * (value - before.tracks[track]))
    return suffered


def _source(state: TitanState, action: Entry) -> Source | None:
    match action:
        case Attack():
            attacker = state.pieces.get(action.unit)  # An asset's card may have been struck out since.
            return Source(action.unit, _weapon_name(attacker, action.weapon) if attacker else "Stratagems")
        case Hit():
            return Source(action.by, "Other hits")
        case Enact() | UseAbility():
            return Source(None, _card_name(state, action))
        case Catastrophe():
            return Source(action.by, "Catastrophic Damage")
    return None


def _weapon_name(unit: Unit[Any], given: str) -> str:
    """An older log may name a weapon that these rules do not find."""
    try:
        return weapon_named(unit, given)[1].name
    except Refusal:
        return given


def readings(state: TitanState, unit: Titan) -> Readings:
    tracks = track_readings(unit, {"knights": models(unit).lower()})
    if not is_titan(unit):
        return tracks | {"shaken": Reading("Shaken", bool(unit.tracks["shaken"]))}
    return {
        "shut down": Reading("shut down", bool(shut_down(unit))),
        "shields": Reading("shields", unit.tracks["shields"], at_zero="shields collapse"),
        **{track: tracks[track] for track in _TOLD},
        **{
            f"weapon {mount}": Reading(weapon_label(unit, mount), weapon_state(unit, mount))
            for mount in unit.figures.weapons
        },
    }


def _card_name(state: TitanState, action: Enact | UseAbility) -> str:
    """As its card spells it, so that every play of it goes under one name."""
    if isinstance(action, Enact):
        names = [card.name] if (card := card_named(state, action.name, action.side)) else []
    else:
        names = [each.name for each in state.units[action.unit].figures.actives] if action.unit in state.units else []
    return next((name for name in names if name_key(name) == name_key(action.name)), action.name.strip())


def _enacted(state: TitanState, action: Entry) -> Enacted | None:
    if not isinstance(action, Enact | UseAbility):
        return None
    targets = (action.targets,) if isinstance(action.targets, str) else action.targets
    if isinstance(action, Enact):
        return Enacted(action.side, _card_name(state, action), tuple(targets))
    unit = state.units.get(action.unit)
    return Enacted(unit.side, _card_name(state, action), tuple(targets), unit.id) if unit else None


LENS: Lens[Any] = Lens(
    trials={
        "hit": "To hit",
        "save": "Saves",
        "save-reroll": "Saves",
        "armour": "Armour",
        "armour-reroll": "Armour",
        "command": "Command",
    },
    failures=frozenset(("miss", "overheats", "failed", "natural 1", "superficial")),
    harms=(SHIELDS, STRUCTURE, CRITICALS, WEAPONS, KNIGHTS),
    harm=_harm,
    source=_source,
    enacted=_enacted,
)

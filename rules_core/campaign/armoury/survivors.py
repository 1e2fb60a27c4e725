"""Damage that a player adds after a game whose log does not hold it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rules_core.battle.state import track_label
from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.fixtures.result_events import DamageNoted, SurvivorDamage
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


class DamageRange(Struct, frozen=True):
    """What a note may say of one track. It cannot go below what was logged or carried in, or it would repair."""

    least: int
    noted: int
    most: int


class SurvivorTracks(Struct, frozen=True):
    name: str
    tracks: dict[str, DamageRange]


def survivors_of(armoury: Armoury, schedule: Schedule, member: int, game: Ruleset[Any]) -> dict[str, SurvivorTracks]:
    """The survivors of the member's last game, by unit. With no battle log: their line-up, or their whole force."""
    store = armoury.stores[member]
    if not armoury.settings.damage or store.last_game is None:
        return {}
    fixture = schedule.fixtures[store.last_game]
    fought, chosen = fixture.units(), fixture.marching.get(member)
    limits = {key: (unit.name, unit.limits) for owner, key, unit in fought if owner == member}
    if store.last_force and not fought:
        for card in game.forces.muster(store.last_force):
            if chosen and card.id not in chosen:
                continue
            tracks = game.battles.tracks(card.figures)
            limits[card.id] = card.name, {name: track.high for name, track in tracks.items() if track.lasting}
    note = armoury.notes.get((store.last_game, member))

    def span(unit: str, track: str, most: int) -> DamageRange:
        least = min(most, store.floor.get(unit, {}).get(track, 0))
        noted = note.units[unit].damage.get(track, 0) if note and unit in note.units else 0
        return DamageRange(least, max(least, noted), most)

    return {
        unit: SurvivorTracks(name, {track: span(unit, track, most) for track, most in tracks.items()})
        for unit, (name, tracks) in limits.items()
        if tracks and unit not in store.lost and unit not in store.wrecks()
    }


def damage_note(
    armoury: Armoury,
    schedule: Schedule,
    member: int,
    game: Ruleset[Any],
    fixture: int,
    damage: Mapping[str, Mapping[str, int]],
) -> DamageNoted:
    if not armoury.settings.damage:
        raise Refusal("no_carried_damage", "This campaign does not carry damage. An organiser can switch that on.")
    if fixture != armoury.stores[member].last_game:
        raise Refusal("not_last_game", "Damage can be added only to a player’s last game. Look at the armoury again.")
    survivors = survivors_of(armoury, schedule, member, game)
    for unit, tracks in damage.items():
        if unit not in survivors:
            cure = f"Use {listed(survivors)}" if survivors else "Leave it out"
            raise Refusal("unknown_unit", f"“{unit}” did not come back from that game. {cure}.")
        for track, value in tracks.items():
            _check_track(survivors[unit], track, value)
    units = {unit: SurvivorDamage(survivors[unit].name, dict(tracks)) for unit, tracks in damage.items()}
    return DamageNoted(member, fixture, units)


def _check_track(unit: SurvivorTracks, track: str, value: int) -> None:
    if (span := unit.tracks.get(track)) is None:
        raise Refusal("unknown_track", f"{unit.name} cannot carry “{track}”. Use {listed(unit.tracks)}.")
    if not span.least <= value <= span.most:
        label = track_label(track).lower()
        raise Refusal("bad_damage", f"{unit.name}: {label} must be from {span.least} to {span.most}, not {value}.")

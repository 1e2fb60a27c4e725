"""What an entry did, in the few terms that every game shares, and how that changes the state.

Effects are stored, and replay needs nothing else: `apply` knows no rule, so a rules fix leaves old battles as played.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from rules_core.battle.hands import Secret
from rules_core.battle.state import ASSET_ID, UNDATED, Award, Fielded, Loss, Pending, State, Unit
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.missions.card import Mission
from rules_core.played_cards import GrantedBoon, PlayedCard


class _Effect(Struct, frozen=True, array_like=True, gc=False):
    """Stored as a short array whose first item, the tag, is a stable name."""


class Moved(_Effect, frozen=True, tag="moved"):
    unit: str
    track: str
    by: int


class Marked(_Effect, frozen=True, tag="marked"):
    unit: str | None  # None marks the battle itself.
    mark: str
    value: str | None  # None clears it.


class Lost(_Effect, frozen=True, tag="lost"):
    unit: str
    by: str | None
    fate: str | None
    escaped: bool | None


class Scored(_Effect, frozen=True, tag="scored", omit_defaults=True):
    side: str
    amount: int
    unit: str | None
    objective: str = ""


class ScoredIn(Scored, frozen=True, tag="scored-in"):
    """In a round other than the present one."""

    round: int = UNDATED


class MissionSet(_Effect, frozen=True, tag="mission"):
    mission: Mission


class ScoreTyped(_Effect, frozen=True, tag="typed"):
    side: str
    score: int


class Revealed(_Effect, frozen=True, tag="revealed"):
    secret: Secret


class CardPlayed(_Effect, frozen=True, tag="played"):
    card: PlayedCard


class CardEnded(_Effect, frozen=True, tag="card-ended"):
    id: int
    kept: bool = False


class Refitted(_Effect, frozen=True, tag="refitted"):
    unit: str
    figures: Json  # Those that change, as they now stand.


class AssetPlaced(_Effect, frozen=True, tag="placed"):
    asset: Fielded[Json]


class AssetRemoved(_Effect, frozen=True, tag="removed"):
    id: str


class PhaseBegun(_Effect, frozen=True, tag="phase"):
    round: int
    phase: str  # Empty for a round whose phases are not logged.


class Waiting(_Effect, frozen=True, tag="waiting"):
    pending: Pending | None


class Ended(_Effect, frozen=True, tag="ended"):
    pass


Effect: TypeAlias = (
    Moved
    | Marked
    | Lost
    | Scored
    | ScoredIn
    | ScoreTyped
    | MissionSet
    | Revealed
    | CardPlayed
    | CardEnded
    | Refitted
    | AssetPlaced
    | AssetRemoved
    | PhaseBegun
    | Waiting
    | Ended
)


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    summary: str
    effects: tuple[Effect, ...] = ()
    lines: tuple[str, ...] = ()  # The working: dice, modifiers and rules.
    warnings: tuple[str, ...] = ()
    unfit: str = ""  # Why the entry no longer fits, after a correction.


def apply(state: State[F], effects: Iterable[Effect]) -> State[F]:
    """The state after one entry with these effects."""
    for effect in effects:
        state = take_effect(state, effect)
    return replace(state, entries=state.entries + 1)


def apply_all(state: State[F], outcomes: Iterable[Outcome]) -> State[F]:
    """As `apply` for each in turn, but a unit is copied once however often its tracks and marks change."""
    units, entries = state.units, state.entries
    tracks: dict[str, dict[str, int]] = {}
    marks: dict[str | None, dict[str, str]] = {None: dict(state.marks)}
    for outcome in outcomes:
        for effect in outcome.effects:
            if type(effect) is Marked and (effect.unit is None or effect.unit in units):
                if (held := marks.get(effect.unit)) is None:
                    held = marks[effect.unit] = dict(units[effect.unit or ""].marks)
                if effect.value is None:
                    held.pop(effect.mark, None)
                else:
                    held[effect.mark] = effect.value
            elif type(effect) is Moved and effect.unit in units:
                if (values := tracks.get(effect.unit)) is None:
                    values = tracks[effect.unit] = dict(units[effect.unit].tracks)
                values[effect.track] = units[effect.unit].bounds[effect.track].clamp(values[effect.track] + effect.by)
            elif type(effect) is PhaseBegun:
                state = replace(state, round=effect.round, phase=effect.phase or None)
            else:  # No other effect reads a unit's tracks or marks.
                state = take_effect(replace(state, entries=entries), effect)
        entries += 1
    changed = {
        name: replace(unit, tracks=tracks.get(name, unit.tracks), marks=marks.get(name, unit.marks))
        for name, unit in state.units.items()
        if name in tracks or name in marks
    }
    return replace(state, entries=entries, units=state.units | changed, marks=marks[None])


def take_effect(state: State[F], effect: Effect) -> State[F]:
    """One effect of the entry that follows `state`."""
    entry = state.entries + 1
    match effect:
        case Moved(unit_id) | Marked(str(unit_id)) | Lost(unit_id) if _is_gone(state, unit_id):
            return state
        case Moved(unit_id, track, by):
            unit = state.pieces[unit_id]
            unit = replace(unit, tracks=unit.tracks | {track: unit.bounds[track].clamp(unit.tracks[track] + by)})
        case Marked(None, mark, value):
            return replace(state, marks=_with_mark(state.marks, mark, value))
        case Marked(str(unit_id), mark, value):
            unit = state.pieces[unit_id]
            unit = replace(unit, marks=_with_mark(unit.marks, mark, value))
        case Lost(unit_id, killer, fate, escaped):
            unit = state.pieces[unit_id]
            # A wreck can meet a worse fate, but it is killed only once.
            first = unit.loss or Loss(entry, killer, fate, escaped, state.round, state.phase)
            unit = replace(unit, loss=replace(first, fate=fate, escaped=escaped))
        case Scored(side, amount, credited, objective):
            earned_in = effect.round if isinstance(effect, ScoredIn) else state.round
            award = Award(entry, side, amount, credited, objective, earned_in)
            return replace(state, awards=state.awards.plus(award))
        case MissionSet(mission):
            return state.under(mission)
        case ScoreTyped(side, score):
            return replace(state, typed_scores=state.typed_scores | {side: score})
        case Revealed(secret):
            return replace(state, revealed=(*state.revealed, secret))
        case CardPlayed(card):
            return _with_cards(state, (*state.played, card), card.holders)
        case CardEnded(card_id, kept):
            ended = {
                each: replace(each, status="kept" if kept else "over") for each in state.played if each.id == card_id
            }
            holders = [unit_id for each in ended for unit_id in each.holders]
            return _with_cards(state, tuple(ended.get(each, each) for each in state.played), holders)
        case Refitted(unit_id, changes):
            unit = state.units[unit_id]
            figures = convert(to_builtins(unit.figures) | changes, type(unit.figures))
            unit = replace(unit, card=replace(unit.card, figures=figures))
        case AssetPlaced(asset):
            placed: Any = replace(asset.card, figures=convert(asset.card.figures, state.asset_figures))
            tracks = {name: track.start for name, track in asset.tracks.items()}
            unit = Unit(asset.side, placed, asset.tracks, tracks)
            return replace(state, assets=state.assets | {unit.id: unit})
        case AssetRemoved(asset_id):
            return replace(state, assets={name: each for name, each in state.assets.items() if name != asset_id})
        case PhaseBegun(number, phase):
            return replace(state, round=number, phase=phase or None)
        case Waiting(pending):
            return replace(state, pending=pending)
        case Ended():
            return replace(state, ended=True, last_entry=entry, pending=None)
    if unit.card.id in state.assets:
        return replace(state, assets=state.assets | {unit.card.id: unit})
    return replace(state, units=state.units | {unit.card.id: unit})


def _is_gone(state: State[F], piece_id: str) -> bool:
    """An entry keeps its effects on an asset though the entry that placed it is struck out."""
    return piece_id not in state.units and piece_id not in state.assets and piece_id.startswith(ASSET_ID)


def touched(effects: Iterable[Effect]) -> set[tuple[str, str]]:
    """The (unit, track) pairs that these effects change. A unit's loss counts as its track `destroyed`."""
    return {
        (effect.unit, effect.track if isinstance(effect, Moved) else "destroyed")
        for effect in effects
        if isinstance(effect, Moved | Lost)
    }


def _with_cards(state: State[F], played: tuple[PlayedCard, ...], holders: Iterable[str]) -> State[F]:
    """The state with these cards, and with each of `holders` holding the boons of those that are in play."""
    state, units = replace(state, played=played), dict(state.units)
    battlefield = state.mission.boons if state.mission else ()
    for unit in (state.units[unit_id] for unit_id in holders):
        fielded = (each.card.boons for each in state.setup.units if each.card.id == unit.id)
        aside = {name for card in state.in_play() for name in card.sets_aside(unit.id)}
        held = next(((*boons, *battlefield) for boons in fielded), unit.card.boons)
        own = (boon for boon in held if not isinstance(boon, GrantedBoon) and boon.name not in aside)
        granted = (boon for card in state.in_play() for boon in card.boons_of(unit.id))
        units[unit.id] = replace(unit, card=replace(unit.card, boons=(*own, *granted)))
    return replace(state, units=units)


def _with_mark(marks: dict[str, str], mark: str, value: str | None) -> dict[str, str]:
    if value is None:
        return {name: held for name, held in marks.items() if name != mark}
    return marks | {mark: value}

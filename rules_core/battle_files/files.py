"""Battle files: JSON Lines, one entry a line. An export adds what each entry did, so its result never changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import msgspec

from rules_core.battle.effects import (
    AssetPlaced,
    CardPlayed,
    Lost,
    Marked,
    Moved,
    Outcome,
    Refitted,
    Revealed,
    Scored,
    ScoreTyped,
)
from rules_core.battle.entries import RECORDED, as_given, read_entry
from rules_core.battle.hands import Secret
from rules_core.battle.state import ASSET_ID, Setup
from rules_core.battle_files.lines import placed_entries
from rules_core.battle_files.playback import Playback
from rules_core.battle_files.precautions import doubting_records, try_out
from rules_core.documents import Json, check_storable, convert
from rules_core.engine.log import MAX_ENTRIES, Log, Record
from rules_core.forces import F
from rules_core.refusal import Refusal, Unreadable
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset

FORMAT = 1


class _Recorded(msgspec.Struct, frozen=True, omit_defaults=True):
    version: int
    outcome: Outcome
    revised: dict[int, Outcome] = {}
    secrets: tuple[Secret, ...] = ()
    format: int | None = None  # This and the set-up are on the first line only.
    setup: Any = None


def write_battle(log: Log[F]) -> str:
    lines = []
    for number, record in enumerate(log.records, start=1):
        recorded = _Recorded(record.version, record.outcome, record.revised, record.secrets)
        if number == 1:
            recorded = msgspec.structs.replace(recorded, format=FORMAT, setup=log.state.setup)
        lines.append(msgspec.json.encode({**record.entry, RECORDED: recorded}).decode())
    return "\n".join(lines) + "\n"


def read_battle(text: str, *, upto: int | None = None) -> Log[Any]:
    """Plays a file, applying recorded effects where it has them and deciding the other entries."""
    if upto is not None and upto < 1:
        raise Refusal("bad_number", f"Entries are numbered from 1, so there is no moment {upto}.")
    entries = islice(placed_entries(text), upto and min(upto, MAX_ENTRIES))
    place, entry = next(entries, ("", None))
    if entry is None:
        raise Unreadable("empty", "The file is empty. A battle file begins with a “start” entry.")
    recorded = RECORDED in entry
    with _blaming(place, recorded):
        playback = Playback(start := _open(entry))
    for place, entry in entries:
        recorded |= RECORDED in entry
        with _blaming(place, recorded):
            if RECORDED in entry:
                playback.add_recorded(_checked_record(start, entry, number=playback.entries + 1))
            else:
                playback.decide(entry)
    with doubting_records(recorded):
        log = playback.log()
        if recorded:
            try_out(log)
    return log


@contextmanager
def _blaming(place: str, recorded: bool) -> Iterator[None]:
    try:
        with doubting_records(recorded):
            yield
    except Refusal as refusal:
        raise refusal.at(place) from None


def setup_type(ruleset: Ruleset[F]) -> type[Setup[F]]:
    """The type to decode this game's stored set-ups with."""
    figures: Any = ruleset.figures
    return Setup[figures]


def _open(entry: Json) -> Log[Any]:
    if entry["type"] != "start":
        raise Refusal("not_started", "A battle's first entry is a “start”, with its ruleset and sides.")
    ruleset = ruleset_named(entry.get("ruleset"))
    if RECORDED not in entry:
        return Log.start(ruleset, entry)
    if isinstance(entry[RECORDED], dict) and entry[RECORDED].get("format", FORMAT) != FORMAT:
        raise Unreadable("newer_format", "It was exported by a newer Titan Ledger. Upgrade to read it.")
    recorded = _recorded(entry)
    try:
        setup = convert(recorded.setup, setup_type(ruleset), "The recorded set-up")
        if any(unit.side not in {side.id for side in setup.sides} for unit in setup.units) or len(setup.sides) != 2:
            raise _damaged()
        log = Log.replay(ruleset, setup, [_record(entry, recorded)])
        _check_secrets(log, log.records[0])
        return log
    except (KeyError, IndexError, Refusal):
        raise _damaged() from None


def _checked_record(log: Log[F], entry: Json, *, number: int) -> Record:
    """Entry `number` of the battle that `log` starts."""
    read_entry(entry, log.ruleset.battles.actions)
    recorded = _recorded(entry)
    if not all(1 < revised < number for revised in recorded.revised):
        raise _damaged()
    if not all(_names_known(log, outcome) for outcome in (recorded.outcome, *recorded.revised.values())):
        raise _damaged()
    _check_secrets(log, record := _record(entry, recorded))
    return record


def _check_secrets(log: Log[F], record: Record) -> None:
    sides = {side.id for side in log.state.setup.sides}
    effects = (effect for outcome in (record.outcome, *record.revised.values()) for effect in outcome.effects)
    for secret in (*record.secrets, *(effect.secret for effect in effects if isinstance(effect, Revealed))):
        if secret.side not in sides or not set(secret.targets) <= log.state.units.keys():
            raise _damaged()


def _names_known(log: Log[F], outcome: Outcome) -> bool:
    """Whether the units, tracks and sides that its effects name exist."""
    units, sides = log.state.units, {side.id for side in log.state.setup.sides}
    for effect in outcome.effects:
        if isinstance(effect, AssetPlaced):
            asset = effect.asset
            if asset.side not in sides or asset.card.id in units or not asset.card.id.startswith(ASSET_ID):
                return False
        if isinstance(effect, Moved | Marked | Lost) and effect.unit not in units and _is_asset(effect.unit):
            continue
        named = [effect.unit] if isinstance(effect, Moved | Marked | Lost | Scored | Refitted) else []
        named += [*effect.card.targets, *effect.card.holders] if isinstance(effect, CardPlayed) else []
        named += [effect.by] if isinstance(effect, Lost) else []
        if (
            any(unit is not None and unit not in units for unit in named)
            or (isinstance(effect, CardPlayed) and effect.card.side not in (*sides, ""))
            or (isinstance(effect, Moved) and effect.track not in units[effect.unit].bounds)
            or (isinstance(effect, Scored | ScoreTyped) and effect.side not in sides)
        ):
            return False
    return True


def _is_asset(piece_id: str | None) -> bool:
    return piece_id is not None and piece_id.startswith(ASSET_ID)


def _recorded(entry: Json) -> _Recorded:
    try:
        check_storable(entry[RECORDED], RECORDED)
        return msgspec.convert(entry[RECORDED], _Recorded, str_keys=True)
    except (msgspec.ValidationError, Refusal):
        raise _damaged() from None


def _record(entry: Json, recorded: _Recorded) -> Record:
    return Record(
        entry=as_given(entry),
        outcome=recorded.outcome,
        version=recorded.version,
        revised=recorded.revised,
        secrets=recorded.secrets,
    )


def _damaged() -> Unreadable:
    return Unreadable("damaged", f"Its “{RECORDED}” part is damaged. Remove that key to have the entry decided afresh.")

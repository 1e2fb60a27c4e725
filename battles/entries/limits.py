"""What a battle on the site may hold, so that its file can always be read back."""

from collections.abc import Iterable
from typing import Any

import msgspec

from battles.log_cache import History
from rules_core.battle_files.lines import MAX_BYTES, MOST_PARTS
from rules_core.dice import MOST_DICE
from rules_core.documents import Json, check_storable
from rules_core.engine.ending import is_ending
from rules_core.engine.log import Log, Record
from rules_core.refusal import Refusal
from rules_core.sizes import check_size, count_values

ENTRY_KB = 100
START_KB = 1000
MOST_MODIFIERS = 100  # Each that is not used is a warning, which the battle shows from then on.
MOST_SECRETS = 1000
LARGEST_BATTLE = 40 * 2**20  # The rest of what a file may hold is kept for the battle's end.


def check_entries(entries: Iterable[Json]) -> None:
    for entry in entries:
        check_size(entry, "The entry", most_kb=ENTRY_KB)
        part: object = entry
        while isinstance(part, dict):  # The entry, then what a correction puts in another's place.
            check_size(part.get("modifiers"), "“modifiers”", most_kb=ENTRY_KB, most_items=MOST_MODIFIERS)
            part = part.get("with")


def check_start(log: Log[Any]) -> None:
    [start], setup = log.records, log.state.setup
    check_size(start.entry, "The battle’s start", most_kb=START_KB)
    for unit in setup.units:
        for name, track in unit.tracks.items():
            if (holes := track.high - track.low) > MOST_DICE:
                cause = f"{unit.card.name} has {holes:,} steps on its “{name}” track; the most is {MOST_DICE:,}."
                raise Refusal("too_large", f"{cause} Lower that figure on its card.")
    check_storable(msgspec.to_builtins(setup), "The battle’s figures")
    if _size_in_a_file(start, setup) > LARGEST_BATTLE // 4:
        raise Refusal("too_large", f"The forces’ figures take over {LARGEST_BATTLE // 2**22} MB. Field fewer units.")


def check_room(history: History, after: Log[Any]) -> None:
    """Refuses what `after` adds to the battle, if that is more than it can hold."""
    records = after.records[len(history.log.records) :]
    if any(record.secrets for record in records) and len(history.sealed) >= MOST_SECRETS:
        raise Refusal("too_many_secrets", f"A battle holds at most {MOST_SECRETS:,} secrets. Play on without this one.")
    size = history.size + sum(map(_size_in_a_file, records))
    ends = not history.log.state.ended and (after.state.ended or is_ending(after.state))
    # One that an earlier release let grow past any file can still be ended.
    if size > LARGEST_BATTLE and not (ends and (size < MAX_BYTES * 0.95 or history.size > MAX_BYTES * 0.95)):
        cause = f"A battle holds at most {LARGEST_BATTLE // 2**20} MB, and this would take it past that."
        raise Refusal("log_full", f"{cause} End it with its score.")


def _size_in_a_file(record: Record, setup: object = None) -> int:
    """Refuses a record that the reader of battle files would."""
    check_storable(msgspec.to_builtins((record.outcome, record.revised)), "What the entry does")
    line = msgspec.json.encode((record, setup))
    if len(line) > MOST_PARTS and count_values(line) >= MOST_PARTS:
        raise Refusal("too_large", f"One entry may store {MOST_PARTS:,} values, and this changes more. Do it in steps.")
    return len(line)

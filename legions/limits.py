"""How large a force, a crew and a legion may grow."""

import msgspec

from legions.models import Legion
from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, to_json
from rules_core.refusal import Refusal
from rules_core.sizes import check_size

FORCE_KB = 250
NOTES_LENGTH = 20_000
MOST_UNITS = 500
CREW_KB = 20
MOST_HONOURS = 50
MOST_TITANS = 10_000


def check_force_size(document: Json) -> None:
    check_size(document, "The force", most_kb=FORCE_KB)


def check_growth(before: Json, after: Json) -> None:
    """For an edit. A force that an earlier release stored over the limit may still be edited."""
    if len(msgspec.json.encode(before)) <= FORCE_KB * 1000 < len(msgspec.json.encode(after)):
        raise Refusal("too_large", f"That would take the force over {FORCE_KB} kB. Shorten its notes, or split it.")


def check_crew_size(crew: WrittenCrew) -> None:
    check_size(to_json(crew), "The crew", most_kb=CREW_KB, most_items=MOST_HONOURS)


def check_room_for(titans: int, legion: Legion) -> None:
    if titans and legion.titans.count() + titans > MOST_TITANS:
        raise Refusal("legion_full", f"A legion holds at most {MOST_TITANS:,} Titans. Found another legion for these.")

"""What a force's owner keeps to themselves, in any game: notes, stratagems, and the words of unsettled roster lines.

A force's file holds them all. The site parts them as it takes the file in, and keeps them apart from the force that is
copied, shared and logged. `public | private` is the whole file again.
"""

from rules_core.documents import Json

HAND = "stratagems"
NOTES = "notes"
UNSETTLED = "unsettled"
_PRIVATE = (HAND, NOTES, UNSETTLED)


def public_part(force: Json) -> Json:
    """A line that was not understood may be a misspelt stratagem or note, so others learn only that it is a fault."""
    public = {key: value for key, value in force.items() if key not in _PRIVATE}
    if (lines := force.get(UNSETTLED)) and isinstance(lines, list):
        public[UNSETTLED] = [
            f"Its roster left something to settle ({place} of {len(lines)})." for place in range(1, len(lines) + 1)
        ]
    return public


def private_part(force: Json) -> Json:
    return {key: value for key, value in force.items() if key in _PRIVATE}


def hand_in(force: Json) -> Json:
    """As much of the private part as a battle needs."""
    return {HAND: force[HAND]} if HAND in force else {}


def public_start(start: Json) -> Json:
    return start | {"sides": [side | {"force": public_part(side["force"])} for side in start["sides"]]}

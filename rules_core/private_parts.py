"""What a force's owner keeps to themselves, in any game: their notes, and their hand of stratagems.

A force's file holds both. The site parts them as it takes the file in, and keeps them apart from the force that is
copied, shared and logged. `public | private` is the whole file again.
"""

from rules_core.documents import Json

HAND = "stratagems"
NOTES = "notes"


def public_part(force: Json) -> Json:
    return {key: value for key, value in force.items() if key not in (HAND, NOTES)}


def private_part(force: Json) -> Json:
    return {key: value for key, value in force.items() if key in (HAND, NOTES)}


def hand_in(force: Json) -> Json:
    """As much of the private part as a battle needs."""
    return {HAND: force[HAND]} if HAND in force else {}


def public_start(start: Json) -> Json:
    return start | {"sides": [side | {"force": public_part(side["force"])} for side in start["sides"]]}

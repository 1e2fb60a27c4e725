"""The conventions of the community's BattleScribe data (BSData/adeptus-titanicus) that are not cards of ours."""

import re
from collections.abc import Iterable, Iterator, Mapping

from rules_core.names import name_key
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.cards import ALLEGIANCES
from rules_core.titanicus.catalogue.index import untagged

SYSTEM_ID = "975a-00f4-df37-b565"

# A cost type's id, then its names in text exports.
_POINTS = ("a731-e220-2d8a-41bf", "points", "point", "pts", "pt")
_STRATAGEM_POINTS = ("efbf-52f7-fd08-f329", "stratagem points", "stratagem point", "sp")

# Free selections that only steer the builder's own checks, or that every Titan of a class has.
MARKERS = (
    "Ardex Defensor Cannon",
    "Auxiliary Titan",
    "Blessed Autosimulacra",
    "Corrupt Titan",
    "Ionic Flare Shield",
    "Stalker Banner",
    "Super Auxiliary Titan",
    "Weapon Destroyed",
)
_MARKER_KEYS = frozenset(map(name_key, MARKERS))
# Names in earlier versions of the data, which saved lists still have.
FORMER_NAMES = {
    "Basilus Throne": "Basilius Throne",
    "Chasmata Pattern Laser Blaster": "Chasmata Laser Blaster",
    "Chasmata Pattern Turbo Laser Destructor": "Chasmata Turbo Laser Destructor",
    "Janus Missiles": "Janus Pattern Missiles",
    "Paired Chasmata Pattern Laser Blaster": "Paired Chasmata Laser Blaster",
    "Paired Chasmata Pattern Turbo Laser Destructor": "Paired Chasmata Turbo Laser Destructors",
    "Unholy Ground": "Unhallowed Ground",
    "Volkite Eradicator R": "Volkite Eradicator",
    "Volkite Eradicator WH": "Volkite Eradicator",
    "Warmaster's Petition": "Warmaster's Portion",
    "Weapons on Full": "Weapons to Full",
}
_SWAP_OR_TRACKER = re.compile(r"^replace .+ with |⦿", re.IGNORECASE)
_LANCE_ID = "94fe-00c9-e912-2e1a"
_LANCE = re.compile(r"lance\d*(household)?")
_DICE = re.compile(r"\((\d\d?) dice\)", re.IGNORECASE)
_NUMBERED = re.compile(r"[1-6]\.? (\D+)")


def points_in(costs: Mapping[str, float]) -> int | None:
    return next((round(costs[key]) for key in _POINTS if key in costs), None)


def price(selection: Selection) -> int:
    """The points that the file gives a selection and all under it."""
    return sum(points_in(part.costs) or 0 for part in walk([selection]))


def walk(selections: Iterable[Selection]) -> Iterator[Selection]:
    for selection in selections:
        yield selection
        yield from walk(selection.children)


def is_marker(selection: Selection) -> bool:
    return bool(_key(selection) in _MARKER_KEYS or _SWAP_OR_TRACKER.search(selection.name)) and not price(selection)


def costs_stratagem_points(selection: Selection) -> bool:
    return any(selection.costs.get(key) for key in _STRATAGEM_POINTS) and not price(selection)


def is_lance(selection: Selection) -> bool:
    return selection.entry_id == _LANCE_ID or bool(_LANCE.fullmatch(_key(selection)))


def wraps_banner(selection: Selection) -> bool:
    return _key(selection) in ("baronialcourt", "warriorelite")


def is_high_scion(selection: Selection) -> bool:
    return _key(selection) == "highscion"


def is_crusade(selection: Selection) -> bool:
    return is_crusade_name(selection.name)


def is_crusade_name(name: str) -> bool:
    return name_key(untagged(name)) in ("crusadelegiocustom", "crusadelegio", "legiocrusade")


def swapped_in(selection: Selection) -> str:
    """The class that a swap marker brings into its maniple, or nothing for any other line."""
    return swapped_in_name(selection.name)


def swapped_in_name(marker: str) -> str:
    return marker.rpartition(" with ")[2].title() if _SWAP_OR_TRACKER.match(marker) else ""


def dice_in(selection: Selection) -> int:
    """`Maglock Shells (6 Dice)` stands for six of an upgrade that is priced by the die."""
    found = _DICE.search(selection.name)
    return int(found[1]) if found else 1


def is_seniores(selection: Selection) -> bool:
    return _key(selection) in ("princepsseniores", "seniores")


def holds_legio(selection: Selection) -> bool:
    return _key(selection) == "titanlegion"


def allegiance_of(selection: Selection) -> str | None:
    return next((side for side in ALLEGIANCES if side == _key(selection)), None)


def rolled_for(selection: Selection) -> str | None:
    """Personal traits and Knightly qualities are free, and listed after the roll that gives them: `3 Swift Killer`."""
    found = _NUMBERED.fullmatch(untagged(selection.name))
    return found[1].rstrip(":") if found and not price(selection) else None


def _key(selection: Selection) -> str:
    return name_key(untagged(selection.name))

"""The cards that a list mentions, and how their words become units with a weapon on each mount."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules_core.force_rules.typed.vocabulary import WORD, CardEntry, Frame


@dataclass
class Gear:
    """A weapon or an honour. A weapon with no name leaves its mount bare."""

    name: str
    count: int = 1
    mount: str = ""  # As written, its words sorted.


@dataclass
class Entry:
    """A card as the list gives it, with all that was written after it."""

    card: CardEntry
    count: int = 1
    indent: int = 0
    name: str = ""
    price: int | None = None
    experience: int | None = None
    mission: str = ""
    weapons: list[Gear] = field(default_factory=list)
    honours: list[Gear] = field(default_factory=list)
    custom: bool = False  # The catalogue lacks it, and the player keeps it at the list's price.
    like_a_member: bool = False  # It is written as one Titan, so it may be one of the card before it.


@dataclass
class TypedUnit:
    name: str
    weapons: dict[str, str]  # By mount. An empty name leaves it bare.
    honours: list[str]
    experience: int | None
    unplaced: list[str]  # The weapons that no mount is left for.


@dataclass
class TypedCard:
    entry: Entry
    units: list[TypedUnit]


def cards_of(entries: list[Entry]) -> Iterator[tuple[list[TypedCard], int]]:
    """Each entry's copies, with the price that the list gives them."""
    at = 0
    while at < len(entries):
        entry, frames = entries[at], entries[at].card.frames
        members = _members(entry, entries[at + 1 : at + 1 + len(frames)])
        at += 1 + len(members)
        written = [one for member in members for one in _singly(member, member.count)]
        if members:
            written += [Entry(entry.card)] * (len(frames) - len(written))
            copies = [TypedCard(entry, list(map(_unit, written, frames)))]
        else:
            each = _singly(entry, entry.count * len(frames))
            copies = [
                TypedCard(entry, list(map(_unit, each[first : first + len(frames)], frames)))
                for first in range(0, len(each), len(frames))
            ]
        yield copies, entry.price or sum(member.price or 0 for member in members)


def mounts_called(written: str, frame: Frame) -> list[str]:
    """The word "left" is the left arm alone, while "carapace" is either of a Warlord's."""
    words = {mount: set(WORD.findall(mount)) for mount in frame.mounts}
    exact = [mount for mount in words if words[mount] == set(written.split())]
    return exact or [mount for mount in words if words[mount] >= set(written.split())]


def _members(group: Entry, following: list[Entry]) -> list[Entry]:
    """The Titans written under a card that holds several: those that are indented, or else a full set."""
    frames, members = group.card.frames, list[Entry]()
    if len(frames) < 2 or group.count > 1 or group.weapons or group.honours:
        return []
    for entry in following:
        held = sum(member.count for member in members)
        fits = held + entry.count <= len(frames) and entry.card.frames[0].kind == frames[held].kind
        if not (fits and entry.like_a_member) or (members and entry.indent <= group.indent < members[0].indent):
            break
        members.append(entry)
    full = sum(member.count for member in members) == len(frames)
    return members if full or (members and members[0].indent > group.indent) else []


def _singly(entry: Entry, times: int) -> list[Entry]:
    """Gear is for each copy, unless it is more than one could carry and divides among them. A name is the first's."""
    weapons, room = entry.weapons, len(_unit(entry, entry.card.frames[0]).unplaced) == 0
    if not room and all(gear.count % times == 0 for gear in weapons):
        weapons = [replace(gear, count=gear.count // times) for gear in weapons]
    return [replace(entry, weapons=weapons, name="" if place else entry.name) for place in range(times)]


def _unit(entry: Entry, frame: Frame) -> TypedUnit:
    wanted, fixed = list[Gear](), list(frame.fixed)
    for gear in entry.weapons:
        pickable = any(gear.name in offered for offered in frame.mounts.values())
        if gear.name in fixed and not (pickable and mounts_called(gear.mount, frame) and gear.mount):
            fixed = [name for name in fixed if name != gear.name or not pickable]
        else:
            wanted += [replace(gear) for _ in range(gear.count)]
    held: dict[str, Gear] = {}
    # Those that say where they go come first, then those that the card has anyway.
    wanted.sort(key=lambda gear: (not gear.mount, gear.name not in frame.usual.values()))
    unplaced = []
    for gear in [gear for gear in wanted if not _place(gear, frame, held, set())]:
        # One that breaks a rule takes a free mount, where the game's checks will say what is wrong.
        free = [mount for mount in mounts_called(gear.mount, frame) if mount not in held]
        if free and (gear.mount or not _allowed(gear, frame)):
            held[free[0]] = gear
        else:
            unplaced.append(gear.name or "none")
    honours = [
        f"{gear.name} ({next(iter(mounts_called(gear.mount, frame)), gear.mount)})" if gear.mount else gear.name
        for gear in entry.honours
    ]
    weapons = {mount: held[mount].name for mount in frame.mounts if mount in held}
    return TypedUnit(entry.name, weapons, honours, entry.experience, unplaced)


def _allowed(gear: Gear, frame: Frame) -> list[str]:
    mounts = [mount for mount in mounts_called(gear.mount, frame) if not gear.name or gear.name in frame.mounts[mount]]
    return sorted(mounts, key=lambda mount: frame.usual.get(mount) != gear.name)


def _place(gear: Gear, frame: Frame, held: dict[str, Gear], tried: set[str]) -> bool:
    """Finds it a mount, moving others if need be, so that the order of the words never makes a Titan illegal."""
    mounts = [mount for mount in _allowed(gear, frame) if mount not in tried]
    tried.update(mounts)
    for mount in sorted(mounts, key=lambda mount: mount in held):
        if mount not in held or _place(held[mount], frame, held, tried):
            held[mount] = gear
            return True
    return False

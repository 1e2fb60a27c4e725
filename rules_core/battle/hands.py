"""What a side keeps to itself, and how it is parted from what everyone may read.

A secret has no effect until it is revealed, and is never in a logged entry or its outcome. So a log without its
secrets gives the same tracks and score, and is safe to show to anyone.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from rules_core.documents import Json
from rules_core.names import name_key
from rules_core.private_parts import HAND, public_start

HandKind: TypeAlias = Literal["stratagems", "objectives"]
STRATAGEMS: Final = "stratagems"
OBJECTIVES: Final = "objectives"


class Secret(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    entry: int  # The one that brought it into the battle.
    side: str
    name: str
    targets: tuple[str, ...] = ()
    note: str = ""  # Its owner's own words, which are not revealed with it.
    hand: HandKind | None = None  # If a `hand` entry chose it.
    place: int = 0  # In its force's list of stratagems, from 1. Nor is that revealed with it.


def kind_of(secret: Secret) -> HandKind | None:
    """The hand that it is part of. The start deals each force's stratagems, and a `secret` entry stands alone."""
    return STRATAGEMS if secret.entry == 1 else secret.hand


def hand_mark(side: str, kind: HandKind) -> str:
    """On the battle: the number of the `hand` entry that is in force."""
    return f"hand {side} {kind}"


def is_replaced(secret: Secret, marks: Mapping[str, str]) -> bool:
    kind = kind_of(secret)
    return kind is not None and marks.get(hand_mark(secret.side, kind), "1") != str(secret.entry)


def parted(entry: Json, number: int) -> tuple[Json, tuple[Secret, ...]]:
    """A well-formed entry as everyone may read it, and the secrets taken out of it."""
    if entry["type"] == "start":
        return public_start(entry), tuple(secret for side in entry["sides"] for secret in _dealt(side, number))
    if entry["type"] == "secret" and entry.get("name"):
        beside = {"unit": entry["unit"]} if entry.get("unit") else {}
        secret = Secret(
            id=str(number),
            entry=number,
            side=entry["side"],
            name=entry["name"].strip(),
            targets=tuple(dict.fromkeys(entry.get("targets") or beside.values())),
            note=entry.get("note") or "",
        )
        return {"type": "secret", "side": secret.side, **beside}, (secret,)
    if entry["type"] == "hand":
        return {name: value for name, value in entry.items() if name != "cards"}, tuple(_chosen(entry, number))
    return entry, ()


def _dealt(side: Json, number: int) -> Iterator[Secret]:
    copies: Counter[str] = Counter()
    for place, name in enumerate(side["force"].get(HAND, ()), start=1):
        yield Secret(id=_card_id(copies, side["id"], name), entry=number, side=side["id"], name=name, place=place)


def _chosen(entry: Json, number: int) -> Iterator[Secret]:
    copies: Counter[str] = Counter()
    for card in entry.get("cards") or ():
        targets = tuple(dict.fromkeys(card.get("targets", ())))
        yield Secret(
            id=_card_id(copies, str(number), card["name"], targets),
            entry=number,
            side=entry["side"],
            name=card["name"].strip(),
            targets=targets,
            hand=entry["of"],
        )


def _card_id(copies: Counter[str], hand: str, name: str, targets: tuple[str, ...] = ()) -> str:
    """It comes from what the card says, since its place would tell of the others once it is revealed."""
    copies[stem := "-".join((hand, name_key(name), *targets))] += 1
    return f"{stem}-{copies[stem]}"

"""What a side keeps to itself, and how it is parted from what everyone may read.

A secret has no effect until it is revealed, and is never in a logged entry or its outcome. So a log without its
secrets gives the same tracks and score, and is safe to show to anyone.
"""

from msgspec import Struct

from rules_core.documents import Json
from rules_core.private_parts import HAND, public_start


class Secret(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    entry: int  # The one that brought it into the battle.
    side: str
    name: str
    targets: tuple[str, ...] = ()
    note: str = ""  # Its owner's own words, which are not revealed with it.


def parted(entry: Json, number: int) -> tuple[Json, tuple[Secret, ...]]:
    """A well-formed entry as everyone may read it, and the secrets taken out of it."""
    if entry["type"] == "start":
        dealt = tuple(
            Secret(id=f"{side['id']}-{place}", entry=number, side=side["id"], name=name)
            for side in entry["sides"]
            for place, name in enumerate(side["force"].get(HAND, ()), start=1)
        )
        return public_start(entry), dealt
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
    return entry, ()

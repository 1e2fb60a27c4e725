"""The campaign file: JSON with a version, and a checksum that exposes damage. It holds no account or secret.

Decoded JSON takes many times its size, so battles stay encoded but for the one in hand.
"""

import codecs
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.core.files import File
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from battles.events import VERSIONS as BATTLE_VERSIONS
from campaign.models import NAME_LENGTH
from eventlog.versions import NewerEvent, check_versions
from legions.showcase.colours import Colours
from rules_core.campaign.kinds import VERSIONS
from rules_core.documents import Json
from rules_core.engine.log import MAX_ENTRIES
from rules_core.private_parts import public_part, public_start
from rules_core.refusal import Unreadable

FORMAT = "titan-ledger-campaign"
VERSION = 1
MAX_BYTES = 100 * 1024 * 1024
MOST_PARTS = 3_000_000  # Objects, lists and commas: in one battle, and in all that is not a battle.
MOVE_BY_BACKUP = "Move a larger campaign with a backup of its whole site."

_HEAD_BYTES = 4096
# An editor may have added a byte order mark and spaces, or sorted the keys.
_HEAD = re.compile(rb'[\xef\xbb\xbf\xfe\xff]*\s*\{\s*"(format"\s*:\s*"%s|campaign|sha256|version)"' % FORMAT.encode())

SideId = Annotated[str, Meta(max_length=80)]


class PackedEvent(Struct):
    name: str
    version: int
    at: Annotated[datetime, Meta(tz=True)]
    key: str
    body: Json
    texts: dict[str, str]


class LifePicture(Struct):
    unit: str
    life: Annotated[int, Meta(ge=0, le=100_000)]
    jpeg: bytes


class PackedMember(Struct, omit_defaults=True):  # Or a new field would change the checksum of older files.
    number: int
    name: Annotated[str, Meta(min_length=1, max_length=150)]
    force: Json | None
    pictures: dict[str, bytes]  # By unit.
    life_pictures: list[LifePicture] = []  # In their place, for a unit whose Titan has been replaced.
    colours: Colours | None = None


class PackedSeat(Struct):
    side: SideId
    force_name: str
    label: str
    members: list[int]


class PackedBattle(Struct):
    id: str
    title: str
    seats: list[PackedSeat]
    events: Annotated[list[PackedEvent], Meta(min_length=1)]


class PackedCampaign(Struct):
    id: str
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    ruleset: str
    cards: Json
    members: list[PackedMember]
    events: list[PackedEvent]
    battles: list[Raw]  # Each a `PackedBattle`.


def portable(name: str, body: Json) -> Json:
    """An event's body without the ids of one site's accounts, or the forces' notes that 1.0.0 logged."""
    match name:
        case "battle.started":
            record = body["record"] | {"entry": public_start(body["record"]["entry"])}
            return body | {"record": record, "players": dict.fromkeys(body["players"])}
        case "force-entered":
            return body | {"force": public_part(body["force"])}
        case "handed-over":
            return {"type": name, "member": body["member"]}
    return body


def pack_battle(battle: PackedBattle) -> Raw:
    return Raw(msgspec.json.encode(battle))


def unpack_battle(packed: Raw | bytes) -> PackedBattle:
    return msgspec.json.decode(packed, type=PackedBattle)


def write_campaign_file(campaign: PackedCampaign) -> bytes:
    checksum = _checksum(campaign, map(unpack_battle, campaign.battles))
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, "sha256": checksum, "campaign": campaign})


def contents_of(file: "File[bytes] | None") -> bytes:
    """An uploaded campaign file as UTF-8. Any other file is refused from its size and its first bytes."""
    if file is not None:
        _check_size(file.size)
    head = file.read(_HEAD_BYTES) if file is not None else b""
    if file is None or not _HEAD.match(head.replace(b"\0", b"")):
        raise _not_a_campaign()
    # In chunks, since one emoji makes a whole text take four bytes a letter.
    for encoding in (json.detect_encoding(head), "cp1252"):
        with suppress(UnicodeError):
            return b"".join(text.encode() for text in codecs.iterdecode(file.chunks(), encoding))
    raise damaged()


class _File(Struct):
    format: str = ""
    version: int = 0
    sha256: str = ""
    campaign: Raw = Raw(b"null")


class _BattleOutline(Struct):
    id: str
    title: Raw
    seats: Raw
    events: Raw


class _Outline(Struct):
    """A campaign with next to nothing decoded, so that its values can be counted first."""

    battles: list[_BattleOutline]


def battle_ids(campaign: PackedCampaign) -> list[str]:
    return [msgspec.json.decode(battle, type=_BattleOutline).id for battle in campaign.battles]


def check_limits(data: bytes) -> None:
    """What is refused for its size, on the way in and so on the way out."""
    _check_size(len(data))
    if (rest := _parts_in(data)) <= MOST_PARTS:
        return
    with _reading():
        battles = msgspec.json.decode(msgspec.json.decode(data, type=_File).campaign, type=_Outline).battles
    counts = [_parts_in(msgspec.json.encode(battle)) for battle in battles]
    if max([rest - sum(counts), *counts]) > MOST_PARTS:
        cause = f"A campaign file may hold up to {MOST_PARTS:,} values in one battle, and as many outside its battles."
        raise Unreadable("too_large", f"{cause} {MOVE_BY_BACKUP}")


def read_campaign_file(data: bytes) -> PackedCampaign:
    with _reading():
        file = msgspec.json.decode(data, type=_File)
        if file.format != FORMAT:
            raise _not_a_campaign()
        if file.version != VERSION:
            raise _newer()
        check_limits(data)
        campaign = msgspec.json.decode(file.campaign, type=PackedCampaign)
        kinds: dict[tuple[str, int], PackedEvent] = {}  # One battle event of each name and version.

        def battles() -> Iterator[PackedBattle]:
            for battle in map(unpack_battle, campaign.battles):
                if len(battle.events) > MAX_ENTRIES:
                    raise Unreadable("too_large", f"A battle holds at most {MAX_ENTRIES:,} entries. Check the file.")
                kinds.update({(event.name, event.version): event for event in battle.events})
                yield battle

        if _checksum(campaign, battles()) != file.sha256:
            raise damaged()
        check_versions(campaign.events, VERSIONS)
        check_versions(kinds.values(), BATTLE_VERSIONS)
    return campaign


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except NewerEvent:
        raise _newer() from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise damaged() from None


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable("too_large", f"A campaign file may be up to {MAX_BYTES // 2**20} MB. {MOVE_BY_BACKUP}")


def _parts_in(data: bytes) -> int:
    return sum(map(data.count, b"{[,"))


def damaged() -> Unreadable:
    return Unreadable("damaged", "The file is damaged, was edited or is not a campaign file. Export it again.")


def _not_a_campaign() -> Unreadable:
    cause = "This is not a campaign file, or its start is damaged."
    return Unreadable("not_a_campaign", f"{cause} Export one from a campaign’s Sheets page.")


def _newer() -> Unreadable:
    return Unreadable("other_version", "This file is from a newer Titan Ledger. Update this site first.")


def _checksum(campaign: PackedCampaign, battles: Iterable[PackedBattle]) -> str:
    """Of the whole campaign as JSON with sorted keys, of which `battles` is the first."""
    encode: Any = msgspec.json.Encoder(order="sorted").encode
    start, end, rest = encode(replace(campaign, battles=[])).partition(b"]")
    digest = hashlib.sha256(start)
    for index, battle in enumerate(battles):
        digest.update(b"," * bool(index) + encode(battle))
    digest.update(end + rest)
    return digest.hexdigest()

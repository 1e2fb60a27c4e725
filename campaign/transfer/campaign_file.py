"""The campaign file: JSON with a version, and a checksum that exposes damage. It holds no account or secret."""

import hashlib
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from battles.events import VERSIONS as BATTLE_VERSIONS
from campaign.models import NAME_LENGTH
from eventlog.versions import NewerEvent, check_versions
from rules_core.campaign.kinds import VERSIONS
from rules_core.documents import Json
from rules_core.engine.log import MAX_ENTRIES
from rules_core.private_parts import public_part, public_start
from rules_core.refusal import Unreadable
from sitekit.text import decode_text

FORMAT = "titan-ledger-campaign"
VERSION = 1
MAX_BYTES = 100 * 1024 * 1024
MOST_PARTS = 3_000_000  # Objects, lists and commas, each of which costs far more memory than its byte.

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
    battles: list[PackedBattle]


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


def write_campaign_file(campaign: PackedCampaign) -> bytes:
    return msgspec.json.encode(
        {"format": FORMAT, "version": VERSION, "sha256": _checksum(campaign), "campaign": campaign}
    )


def read_campaign_file(data: bytes) -> PackedCampaign:
    if len(data) > MAX_BYTES:
        raise Unreadable("too_large", f"A campaign file may be up to {MAX_BYTES // 2**20} MB. Check the file.")
    if sum(map(data.count, b"{[,")) > MOST_PARTS:
        cause = f"A campaign file may hold up to {MOST_PARTS:,} values."
        raise Unreadable("too_large", f"{cause} Move a larger campaign with a backup of its whole site.")
    try:
        file = _decoded(data)
        if not isinstance(file, dict) or file.get("format") != FORMAT:
            raise Unreadable("not_a_campaign", "This is not a campaign file. Export one from a campaign’s Sheets page.")
        if file.get("version") != VERSION:
            raise _newer()
        campaign = msgspec.convert(file.get("campaign"), PackedCampaign)
    except (msgspec.DecodeError, RecursionError):
        raise damaged() from None
    if any(len(battle.events) > MAX_ENTRIES for battle in campaign.battles):
        raise Unreadable("too_large", f"A battle holds at most {MAX_ENTRIES:,} entries. Check the file.")
    if _checksum(campaign) != file.get("sha256"):
        raise damaged()
    try:
        check_versions(campaign.events, VERSIONS)
        check_versions((event for battle in campaign.battles for event in battle.events), BATTLE_VERSIONS)
    except NewerEvent:
        raise _newer() from None
    return campaign


def _decoded(data: bytes) -> Any:
    """As we wrote it if possible, since text takes up to four times the memory. An editor may have saved it anew."""
    if data.startswith(b'{"'):
        with suppress(UnicodeDecodeError):
            return msgspec.json.decode(data)
    return msgspec.json.decode(decode_text(data))


def damaged() -> Unreadable:
    return Unreadable("damaged", "The file is damaged, was edited or is not a campaign file. Export it again.")


def _newer() -> Unreadable:
    return Unreadable("other_version", "This file is from a newer Titan Ledger. Update this site first.")


def _checksum(campaign: PackedCampaign) -> str:
    return hashlib.sha256(msgspec.json.encode(campaign, order="sorted")).hexdigest()

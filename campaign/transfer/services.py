"""Makes a new campaign from a campaign file, whole or not at all.

The file is proved in memory, then written in short transactions so that nobody's tap waits for it. Until the last of
them the campaign has no account in it and its logs are staged, so no page, dispatcher or rebuild knows of it.
"""

import logging
import re
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.models import User
from django.db import OperationalError, transaction
from msgspec.structs import asdict, replace

from battles.apps import STREAM_KIND as BATTLE_STREAM
from battles.models import Battle, BattleResult, Seat
from battles.projection import score_battle
from campaign import erasable
from campaign.apps import STREAM_KIND
from campaign.battle_logs import counted_key
from campaign.founding.services import id_for
from campaign.members.services import add_member, free_name
from campaign.models import NAME_LENGTH, Campaign, Combatant, Member
from campaign.models.campaigns import new_invite
from campaign.models.pictures import Picture
from campaign.projection import project
from campaign.transfer.campaign_file import (
    PackedCampaign,
    PackedMember,
    battle_ids,
    damaged,
    read_campaign_file,
    unpack_battle,
)
from campaign.transfer.proving import ProvenBattle, proven_battle, proven_season, sealed
from catalogues.editions import freeze
from eventlog import store
from eventlog.locks import exclusively
from eventlog.models import FreeText, Stream
from eventlog.turns import take_turns
from rules_core.catalogue.cards import CardKind
from rules_core.private_parts import hand_in, private_part, public_part
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from sitekit.lanes import with_progress
from sitekit.names import mended, visible
from sitekit.pictures import reencoded

logger = logging.getLogger(__name__)

_UUID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass
class _Import:
    """All that is to be written. None of it is saved yet."""

    campaign: Campaign
    cards: tuple[CardKind, ...]
    log: list[store.Batch]
    members: dict[int, Member]
    pictures: list[Picture]
    battles: list[ProvenBattle]
    uncounted: set[str]  # The battles that had ended, but were yet to reach the campaign's log.


def import_campaign(*, organiser: User, data: bytes, player: str = "", key: str | None = None) -> Campaign:
    """The organiser takes the place named `player`, or that of their own name, or else a new one that does not play.

    A `key` that they have used before gives that campaign again.
    """
    campaign_id = id_for(f"import by {organiser.pk}", key) if key else uuid4()
    earlier = Campaign.objects.filter(pk=campaign_id, stream__kind=STREAM_KIND)
    if campaign := earlier.first():
        return campaign
    packed = read_campaign_file(data)
    names = {member.name.casefold(): number for number, member in enumerate(packed.members, start=1)}
    own = names.get((player.strip() or organiser.username).casefold())
    if player.strip() and own is None:
        raise Refusal("unknown_player", f"The file has no player “{player}”. Check the spelling, or leave it empty.")
    try:
        proven = _proven(packed, campaign_id, own)
        del packed
        with exclusively("import"):
            take_turns(_clearing_unfinished())
            return earlier.first() or _save(proven, organiser, own)  # The same request may be sent twice at once.
    except (OperationalError, Refusal):
        raise
    except Exception:  # The logs are replayed to prove them, and a bad one can fail anywhere in the rules.
        logger.warning("A campaign file could not be replayed.", exc_info=True)
        raise damaged() from None


def _proven(original: PackedCampaign, campaign_id: UUID, own: int | None) -> _Import:
    renamed = _renaming(original, campaign_id)
    packed = msgspec.json.decode(renamed(msgspec.json.encode(replace(original, battles=[]))), type=PackedCampaign)
    for event in with_progress([each for each in packed.events if each.texts], "Checking posts"):
        event.texts = erasable.imported(event.texts)
    game, log = ruleset_named(packed.ruleset), sealed(packed.events)
    forces = game.forces.with_cards(packed.cards)
    battles = [
        proven_battle(unpack_battle(renamed(bytes(each))), game.id)
        for each in with_progress(original.battles, "Checking battles")
    ]
    season = proven_season(packed, log, battles)
    name = visible(packed.name) or "Unnamed campaign"
    campaign = Campaign(id=campaign_id, name=name, ruleset=game.id, round=season.schedule.round)
    names = mended({number: each.name for number, each in enumerate(packed.members, start=1)}, longest=NAME_LENGTH)
    members, pictures = {}, list[Picture]()
    for number, each in enumerate(with_progress(packed.members, "Checking players"), start=1):
        # The force that the log has is not checked, since the campaign may since have taken cards that cannot read it.
        if each.force is not None and public_part(each.force) != season.members[number].force:
            forces.check(each.force)
        members[number] = _member(campaign, number, replace(each, name=names[number]), is_own=number == own)
        pictures += _pictures(members[number], each, upto=len(packed.events))
    keys = {event.key for event in packed.events}
    uncounted = {each.id for each in battles if each.result.ended and counted_key(each.id, each.result) not in keys}
    return _Import(campaign, forces.cards(), log, members, pictures, battles, uncounted)


def _renaming(packed: PackedCampaign, campaign_id: UUID) -> Callable[[bytes], bytes]:
    """Gives the campaign and its battles new ids, so that a copy can stand beside its original."""
    fresh = {old.encode(): str(uuid4()).encode() for old in battle_ids(packed)}
    fresh[packed.id.encode()] = str(campaign_id).encode()
    if len(fresh) <= len(packed.battles) or not all(map(_UUID.fullmatch, fresh)):
        raise damaged()
    return partial(_UUID.sub, lambda found: fresh.get(found[0], found[0]))


def _member(campaign: Campaign, number: int, packed: PackedMember, *, is_own: bool) -> Member:
    """Notes are kept only on the importer's own place, since they pass to nobody who claims one."""
    force = packed.force and public_part(packed.force)
    private = private_part(packed.force or {}) if is_own else hand_in(packed.force or {})
    kept = {"force": force, "private": private, "colours": packed.colours and asdict(packed.colours)}
    return Member(campaign=campaign, number=number, name=packed.name, claim=new_invite(), **kept)


def _pictures(member: Member, packed: PackedMember, *, upto: int) -> Iterator[Picture]:
    for unit, picture in packed.pictures.items():
        yield Picture(member=member, unit=unit, upto=upto, jpeg=reencoded(picture))
    for one in packed.life_pictures:
        yield Picture(member=member, unit=one.unit, life=one.life, jpeg=reencoded(one.jpeg))


def _save(proven: _Import, organiser: User, own: int | None) -> Campaign:
    campaign, members = proven.campaign, proven.members
    take_turns(_staging(proven))
    for stream_id in Battle.objects.filter(pk__in=proven.uncounted).values_list("stream", flat=True):
        score_battle(stream_id)
    name = free_name(members.values(), organiser.username)
    place = members[own] if own else add_member(campaign, organiser, playing=False, name=name)
    project(campaign.stream_id)
    led = [(each.id, seat.side) for each in proven.battles for seat in each.seats if seat.members[0] == own]
    with transaction.atomic():
        place.user, place.organiser, place.claim = organiser, True, None
        place.save()
        for battle_id, side in led:
            Seat.objects.filter(battle=UUID(battle_id), side=side).update(player=organiser, named=True)
        store.unstage(Stream.objects.filter(battle__campaign_id=campaign.pk), kind=BATTLE_STREAM)
        store.unstage(Stream.objects.filter(pk=campaign.stream_id), kind=STREAM_KIND)
    return Campaign.objects.get(pk=campaign.pk)


def _staging(proven: _Import) -> Iterator[None]:
    campaign = proven.campaign
    campaign.stream, campaign.edition_id = store.open_stream(kind=store.STAGED), freeze(campaign.ruleset, proven.cards)
    campaign.save(force_insert=True)
    for row in (*proven.members.values(), *proven.pictures):
        row.save()
        yield
    for batch in proven.log:
        store.append_batch(campaign.stream_id, batch)
        yield
    for each in with_progress(proven.battles, "Saving battles"):
        battle = _battle(proven, each)
        for batch in each.batches:
            store.append_batch(battle.stream_id, batch)
            yield


def _battle(proven: _Import, packed: ProvenBattle) -> Battle:
    battle = Battle.objects.create(
        id=packed.id,
        stream=store.open_stream(kind=store.STAGED),
        ruleset=proven.campaign.ruleset,
        title=packed.title,
        campaign_id=proven.campaign.pk,
        start_key=secrets.token_hex(32),
    )
    Battle.objects.filter(pk=battle.pk).update(created=packed.began)
    Seat.objects.bulk_create(
        Seat(battle=battle, side=seat.side, position=at, force_name=seat.force_name, label=seat.label, named=False)
        for at, seat in enumerate(packed.seats)
    )
    Combatant.objects.bulk_create(
        Combatant(battle=battle, member=proven.members[number], side=seat.side)
        for seat in packed.seats
        for number in seat.members
    )
    if packed.id not in proven.uncounted:
        result, text = packed.result, msgspec.json.encode(packed.result).decode()
        BattleResult.objects.create(
            battle=battle, upto=result.upto, ended=result.ended, score=result.score, winner=result.winner, text=text
        )
    return battle


def _clearing_unfinished() -> Iterator[None]:
    """Deletes what an import left when it was cut short, but for its events, which nothing can delete."""
    for campaign in Campaign.objects.filter(stream__kind=store.STAGED):
        for battle in Battle.objects.filter(campaign_id=campaign.pk):
            FreeText.objects.filter(stream=battle.stream_id).delete()
            battle.delete()
            yield
        for member in campaign.members.defer("force"):
            member.delete()
            yield
        FreeText.objects.filter(stream=campaign.stream_id).delete()
        campaign.delete()

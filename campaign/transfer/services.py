"""Makes a new campaign from a campaign file, whole or not at all."""

import logging
import re
import secrets
from collections.abc import Mapping, Sequence
from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.models import User
from django.db import OperationalError, transaction

from battles.apps import STREAM_KIND as BATTLE_STREAM
from battles.log_cache import history_of
from battles.models import Battle, Seat
from battles.projection import score_battle
from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.founding.services import id_for
from campaign.members.services import add_member, free_name
from campaign.models import NAME_LENGTH, Campaign, Combatant, Member
from campaign.models.campaigns import new_invite
from campaign.models.pictures import Picture
from campaign.projection import project
from campaign.transfer.campaign_file import (
    PackedBattle,
    PackedCampaign,
    PackedEvent,
    damaged,
    portable,
    read_campaign_file,
)
from catalogues.editions import freeze
from eventlog import store
from eventlog.dispatch import touch
from legions.showcase.pictures import reencoded
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.private_parts import hand_in, private_part, public_part
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from sitekit.names import mended, visible

logger = logging.getLogger(__name__)


def import_campaign(*, organiser: User, data: bytes, player: str = "", key: str | None = None) -> Campaign:
    """The organiser takes the place named `player`, or that of their own name, or else a new one that does not play.

    A `key` that they have used before gives that campaign again.
    """
    campaign_id = id_for(f"import by {organiser.pk}", key) if key else uuid4()
    if earlier := Campaign.objects.filter(pk=campaign_id).first():
        return earlier
    packed = _with_new_ids(read_campaign_file(data), campaign_id)
    names = {member.name.casefold(): member.number for member in packed.members}
    own = names.get((player.strip() or organiser.username).casefold())
    if player.strip() and own is None:
        raise Refusal("unknown_player", f"The file has no player “{player}”. Check the spelling, or leave it empty.")
    try:
        with transaction.atomic():
            return _unpack(packed, organiser, own)
    except OperationalError:
        raise
    except Exception:  # The logs are replayed to prove them, and a bad one can fail anywhere in the rules.
        if earlier := Campaign.objects.filter(pk=campaign_id).first():  # The same request, sent twice at once.
            return earlier
        logger.warning("A campaign file could not be replayed.", exc_info=True)
        raise damaged() from None


def _with_new_ids(packed: PackedCampaign, campaign_id: UUID) -> PackedCampaign:
    """So that a copy can stand beside its original."""
    fresh = {battle.id.encode(): str(uuid4()).encode() for battle in packed.battles}
    fresh[packed.id.encode()] = str(campaign_id).encode()
    pattern = rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    if not all(re.fullmatch(pattern, old) for old in fresh):
        raise damaged()
    text = re.sub(pattern, lambda found: fresh.get(found[0], found[0]), msgspec.json.encode(packed))
    del packed  # So that only one copy is in memory.
    return msgspec.json.decode(text, type=PackedCampaign)


def _unpack(packed: PackedCampaign, organiser: User, own: int | None) -> Campaign:
    game = ruleset_named(packed.ruleset)
    campaign = Campaign.objects.create(
        id=packed.id,
        stream=store.open_stream(kind=STREAM_KIND),
        name=visible(packed.name) or "Unnamed campaign",
        ruleset=game.id,
        edition_id=freeze(game.id, game.forces.with_cards(packed.cards).cards()),
    )
    members = _members(campaign, packed, own)
    _append(campaign.stream_id, packed.events)
    if list(journal.read_season(campaign).members) != list(range(1, len(members) + 1)):
        raise damaged()
    name = free_name(members.values(), organiser.username)
    place = members[own] if own else add_member(campaign, organiser, playing=False, name=name)
    place.user, place.organiser, place.claim = organiser, True, None
    place.save()
    for battle in packed.battles:
        _battle(campaign, battle, members)
    touch(campaign.stream_id)  # Its season was first read without its battles.
    journal.note_round(campaign, journal.read_season(campaign))
    project(campaign.stream_id)
    return campaign


def _members(campaign: Campaign, packed: PackedCampaign, own: int | None) -> dict[int, Member]:
    """Notes are kept only on the importer's `own` place, since they pass to nobody who claims one."""
    members = {}
    names = mended({number: each.name for number, each in enumerate(packed.members, start=1)}, longest=NAME_LENGTH)
    for number, each in enumerate(packed.members, start=1):
        if each.force is not None:
            campaign.game.forces.check(each.force)
        force = each.force and public_part(each.force)
        private = private_part(each.force or {}) if number == own else hand_in(each.force or {})
        member = campaign.members.create(
            number=number, name=names[number], force=force, private=private, claim=new_invite()
        )
        for unit, picture in each.pictures.items():
            Picture.objects.create(member=member, unit=unit, upto=len(packed.events), jpeg=reencoded(picture))
        for one in each.life_pictures:
            Picture.objects.create(member=member, unit=one.unit, life=one.life, jpeg=reencoded(one.jpeg))
        members[number] = member
    return members


def _battle(campaign: Campaign, packed: PackedBattle, members: Mapping[int, Member]) -> None:
    battle = Battle.objects.create(
        id=packed.id,
        stream=store.open_stream(kind=BATTLE_STREAM),
        ruleset=campaign.ruleset,
        title=packed.title,
        campaign_id=campaign.pk,
        start_key=secrets.token_hex(32),
    )
    Battle.objects.filter(pk=battle.pk).update(created=packed.events[0].at)
    for position, seat in enumerate(packed.seats):
        team = [members[number] for number in seat.members]
        Seat.objects.create(
            battle=battle,
            side=seat.side,
            position=position,
            force_name=seat.force_name,
            player=team[0].user,
            label=seat.label,
            named=team[0].user is not None,
        )
        Combatant.objects.bulk_create(Combatant(battle=battle, member=member, side=seat.side) for member in team)
    _append(battle.stream_id, packed.events)
    log = history_of(battle).log
    read_battle(write_battle(log))  # Its events deserve no more trust than an export's.
    if [seat.side for seat in packed.seats] != [side.id for side in log.state.setup.sides]:
        raise damaged()
    score_battle(battle.stream_id)


def _append(stream_id: int, events: Sequence[PackedEvent]) -> None:
    for after, event in enumerate(events):
        stored = store.append(
            stream_id=stream_id,
            after=after,
            name=event.name,
            version=event.version,
            body=portable(event.name, event.body),
            actor_id=None,
            key=event.key,
            texts=event.texts,
            at=event.at,
        )
        if stored.number != after + 1:
            raise damaged()

"""Gathers a campaign into its file."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.http import HttpResponse

from battles.entries.exposure import unrevealed
from battles.events import VERSIONS as BATTLE_VERSIONS
from battles.events import texts_seen_from
from battles.log_cache import history_of
from battles.models import Battle
from battles.sight import Sights
from campaign import journal
from campaign.crews.portraits import colours_in, jpegs, veterans_of
from campaign.files import download
from campaign.models import Campaign, Combatant, Member
from campaign.selectors import force_seen_by
from campaign.transfer.campaign_file import (
    MAX_BYTES,
    MOVE_BY_BACKUP,
    LifePicture,
    PackedBattle,
    PackedCampaign,
    PackedEvent,
    PackedMember,
    PackedSeat,
    check_limits,
    pack_battle,
    portable,
    write_campaign_file,
)
from campaign.transfer.proving import proven_battle
from catalogues.models import document_in
from eventlog import store
from eventlog.versions import Versions
from rules_core.campaign.kinds import VERSIONS
from rules_core.documents import Json
from rules_core.refusal import Refusal
from sitekit.lanes import with_progress

PROVEN_ABOVE = 2**20  # Only a battle of more bytes than this, which no table plays, can pass a battle file's limits.


def campaign_download(organiser: Member) -> HttpResponse:
    """Refuses to give a file that no site would import."""
    campaign = organiser.campaign
    data = write_campaign_file(pack(campaign, organiser))
    try:
        check_limits(data)
    except Refusal as refusal:
        raise _too_large(refusal.message) from None
    return download(campaign, data, "application/json", ".campaign.json")


def pack(campaign: Campaign, reader: Member | None = None) -> PackedCampaign:
    """An organiser may be playing too, so the file holds no unrevealed secret but its reader's.

    It is refused while that would leave a battle without a secret that could still change its score.
    """
    journal.score_waiting_battles(campaign)
    theirs = Battle.objects.filter(campaign_id=campaign.pk).order_by("created")
    with transaction.atomic():
        # Only where each log stands is read under the lock. Events never change, so they can be read afterwards.
        head = journal.lock(campaign)
        heads = dict(theirs.values_list("stream", "stream__head"))
        members = list(campaign.members.order_by("number"))
    log = _log(campaign.stream_id, VERSIONS, upto=head)  # At once, since an edit erases the words that it replaces.
    teams = defaultdict(list)
    for each in Combatant.objects.filter(member__campaign=campaign).values_list("battle", "side", "member__number"):
        teams[each[:2]].append(each[2])
    sights = {each.battle_id: {each.side: each.sight} for each in reader.combats.all()} if reader else {}
    battles, size = [], 0
    begun = [battle for battle in theirs.prefetch_related("seats") if battle.stream_id in heads]
    for battle in with_progress(begun, "Writing battles"):
        events = _log(battle.stream_id, BATTLE_VERSIONS, upto=heads[battle.stream_id])
        _withhold_secrets(battle, events, sights.get(battle.pk, {}))
        seats = [PackedSeat(s.side, s.force_name, s.label, teams[battle.pk, s.side]) for s in battle.seats.all()]
        battles.append(_importable(PackedBattle(str(battle.pk), battle.title, seats, events), campaign))
        if (size := size + len(battles[-1])) > MAX_BYTES:
            raise _too_large(f"Its battles alone take over {MAX_BYTES // 2**20} MB. {MOVE_BY_BACKUP}")
    pictures, colours = _pictures(campaign), colours_in(campaign)
    return PackedCampaign(
        id=str(campaign.pk),
        name=campaign.name,
        ruleset=campaign.ruleset,
        cards=document_in(campaign.edition_id),
        members=[
            PackedMember(
                each.number, each.name, force_seen_by(each, reader), *pictures[each.number], colours.get(each.number)
            )
            for each in members
        ],
        events=log,
        battles=battles,
    )


def _importable(battle: PackedBattle, campaign: Campaign) -> msgspec.Raw:
    packed = pack_battle(battle)
    if len(packed) > PROVEN_ABOVE:
        try:
            proven_battle(battle, campaign.ruleset)
        except Refusal as refusal:
            raise _too_large(f"{refusal.message} {MOVE_BY_BACKUP}") from None
    return packed


def _too_large(cause: str) -> Refusal:
    return Refusal("too_large", f"No site could import this campaign. {cause} Its results still export as a sheet.")


def _withhold_secrets(battle: Battle, events: Sequence[PackedEvent], sights: Sights) -> None:
    withheld = False
    for number, event in enumerate(events, start=1):
        texts, event.texts = event.texts, texts_seen_from(sights, number, event.texts)
        withheld |= texts != event.texts
    if not withheld:
        return
    history = history_of(battle)
    whole, own = history.log.knowing(history.sealed), history.seen_from(sights)
    held, known = ({secret.id for secret in unrevealed(log.upto(len(events)).state)} for log in (whole, own))
    if held - known:
        cause = f"{battle.title} is under way with secrets that you may not see, and its score may depend on them."
        raise Refusal("secrets_in_play", f"{cause} Export the campaign once that battle has ended.")


def _pictures(campaign: Campaign) -> dict[int, tuple[dict[str, bytes], list[LifePicture]]]:
    """By member, those that the campaign shows, wherever they are kept, as a `PackedMember` has them."""
    season = journal.read_season(campaign)
    veterans = [veteran for member in season.members for veteran in veterans_of(season.barracks, member)]
    replaced = {(veteran.member, veteran.unit) for veteran in veterans if veteran.life}
    pictures: dict[int, tuple[dict[str, bytes], list[LifePicture]]] = defaultdict(lambda: ({}, []))
    for (member, unit, life), jpeg in jpegs(campaign, veterans).items():
        by_unit, by_life = pictures[member]
        if (member, unit) in replaced:
            by_life.append(LifePicture(unit, life, jpeg))
        else:
            by_unit[unit] = jpeg
    return pictures


def _log(stream_id: int, known: Versions, *, upto: int) -> list[PackedEvent]:
    texts, log = store.texts_of(stream_id), []
    for event in store.read(stream_id, Json, known, upto=upto):
        # A user's keys begin with their id here, which is someone else's on another site.
        key = f"carried {event.number}" if event.key[0].isdigit() else event.key
        body = portable(event.name, event.body)
        log.append(PackedEvent(event.name, event.version, event.at, key, body, texts.get(event.number, {})))
    return log

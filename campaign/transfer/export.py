"""Gathers a campaign into its file."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.http import HttpResponse

from battles.entries.exposure import unrevealed
from battles.events import texts_seen_from
from battles.log_cache import history_of
from battles.models import Battle
from battles.sight import Sights
from campaign import journal
from campaign.crews.portraits import jpegs, veterans_of
from campaign.files import download
from campaign.models import Campaign, Combatant, Member
from campaign.selectors import force_seen_by
from campaign.transfer.campaign_file import (
    LifePicture,
    PackedBattle,
    PackedCampaign,
    PackedEvent,
    PackedMember,
    PackedSeat,
    portable,
    write_campaign_file,
)
from catalogues.models import document_in
from eventlog import store
from eventlog.models import Event, FreeText
from rules_core.documents import Json
from rules_core.refusal import Refusal


def campaign_download(organiser: Member) -> HttpResponse:
    campaign = organiser.campaign
    return download(campaign, write_campaign_file(pack(campaign, organiser)), "application/json", ".campaign.json")


def pack(campaign: Campaign, reader: Member | None = None) -> PackedCampaign:
    """An organiser may be playing too, so the file holds no unrevealed secret but its reader's.

    It is refused while that would leave a battle without a secret that could still change its score.
    """
    journal.score_waiting_battles(campaign)
    with transaction.atomic():
        journal.lock(campaign)  # So that no battle or member arrives between these reads.
        battles = list(Battle.objects.filter(campaign_id=campaign.pk).order_by("created").prefetch_related("seats"))
        logs = _logs([campaign.stream_id, *(battle.stream_id for battle in battles)])
        members = list(campaign.members.order_by("number"))
        teams = defaultdict(list)
        for each in Combatant.objects.filter(member__campaign=campaign).values_list("battle", "side", "member__number"):
            teams[each[:2]].append(each[2])
        sights = {each.battle_id: {each.side: each.sight} for each in reader.combats.all()} if reader else {}
    for battle in battles:
        _withhold_secrets(battle, logs[battle.stream_id], sights.get(battle.pk, {}))
    pictures = _pictures(campaign)
    return PackedCampaign(
        id=str(campaign.pk),
        name=campaign.name,
        ruleset=campaign.ruleset,
        cards=document_in(campaign.edition_id),
        members=[
            PackedMember(each.number, each.name, force_seen_by(each, reader), *pictures[each.number])
            for each in members
        ],
        events=logs[campaign.stream_id],
        battles=[
            PackedBattle(
                str(battle.pk),
                battle.title,
                [PackedSeat(s.side, s.force_name, s.label, teams[battle.pk, s.side]) for s in battle.seats.all()],
                logs[battle.stream_id],
            )
            for battle in battles
        ],
    )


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


def _logs(streams: Sequence[int]) -> dict[int, list[PackedEvent]]:
    """By stream, in two queries however many battles there are."""
    rows = list(Event.objects.filter(stream__in=streams).order_by("number").values_list("stream", "text"))
    texts: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for free in FreeText.objects.filter(stream__in=streams):
        texts[free.stream_id, free.number][free.name] = free.text
    logs = defaultdict(list)
    for stream, text in rows:
        event = msgspec.json.decode(text, type=store.Stored[Json])
        # A user's keys begin with their id here, which is someone else's on another site.
        key = f"carried {event.number}" if event.key[0].isdigit() else event.key
        body = portable(event.name, event.body)
        logs[stream].append(PackedEvent(event.name, event.version, event.at, key, body, texts[stream, event.number]))
    return logs

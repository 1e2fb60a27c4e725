"""Finding the Titans that are enrolled in a campaign, and releasing them from it."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from campaign import journal
from campaign.models import Campaign, Enrolment
from eventlog import store
from eventlog.dispatch import project_stream, touch, waiting_streams
from legions.careers.lines import line_from, line_up_to
from legions.models import ChapterRecord, Titan
from rules_core.campaign.crews.veterans import TitanIdentity


def release(enrolments: QuerySet[Enrolment]) -> None:
    """These campaigns add no more to these careers, though a correction to a game already played still counts."""
    for enrolment in enrolments.select_related("member__campaign", "titan"):
        stream_id = enrolment.member.campaign.stream_id
        enrolment.until = store.head(stream_id)
        enrolment.save(update_fields=["until"])
        # So that the next request need not wait for a worker to know it.
        ChapterRecord.objects.filter(stream=stream_id, titan__in=line_from(enrolment.titan)).update(serving=False)
        touch(stream_id)


def release_crew(*, titan: Titan, **_: Any) -> None:
    release(Enrolment.objects.filter(titan__in=line_up_to(titan), until=None, counts=True))


def catch_up_campaigns(*, owners: Collection[int], **_: Any) -> None:
    for campaign in Campaign.objects.filter(members__user__in=owners, members__enrolments__isnull=False).distinct():
        journal.score_waiting_battles(campaign)
        if waiting_streams().filter(pk=campaign.stream_id).exists():
            project_stream(campaign.stream_id)


def titans_of(campaign: Campaign, veterans: Iterable[TitanIdentity]) -> dict[tuple[int, str, int], Titan]:
    """By member, unit and life: the legion's Titan behind each of these records, where there is one."""
    veterans = list(veterans)
    wanted = Enrolment.objects.filter(member__campaign=campaign, unit__in={each.unit for each in veterans})
    enrolments = list(wanted.select_related("member", "titan__crew", "titan__legion").defer("member__force"))
    replacements = Titan.objects.filter(legion__in={each.titan.legion_id for each in enrolments}).exclude(replaces=None)
    heirs = {heir.replaces_id: heir for heir in replacements.select_related("crew", "legion")}
    titans = {}
    for enrolment in enrolments:
        life, titan = enrolment.life, enrolment.titan
        while titan:
            titans[enrolment.member.number, enrolment.unit, life] = titan
            life, titan = life + 1, heirs.get(titan.pk) if enrolment.counts else None  # type: ignore[assignment]
    return {key: titans[key] for each in veterans if (key := (each.member, each.unit, each.life)) in titans}

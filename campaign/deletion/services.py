"""Deleting a campaign. Its logs cannot be deleted, so they lose their texts and all that led to them."""

from django.contrib.auth.models import User
from django.db import transaction
from msgspec import Struct

from battles.models import Battle
from campaign import erasable, journal
from campaign.models import Campaign, Member, Picture
from eventlog import store
from eventlog.locks import exclusively
from eventlog.models import FreeText
from legions.models import ChapterRecord
from legions.showcase.models import BattleNote
from rules_core.campaign.founding.events import DeletionAgreed
from rules_core.campaign.founding.trials import say_in
from rules_core.names import listed
from sitekit.deletion import InUse


class Deletion(Struct, kw_only=True):
    """What would go. An organiser may delete it once `waiting_for` is empty, which leaves out whoever asks."""

    players: int
    battles: int
    photographs: int
    careers: int  # Titans whose careers would lose this chapter.
    waiting_for: list[str]
    agreed: bool  # Whether whoever asks has agreed.


def deletion_of(asker: Member) -> Deletion:
    campaign, (needed, agreed) = asker.campaign, _accounts(asker.campaign)
    waiting = User.objects.filter(pk__in=needed - agreed - {asker.user_id}).order_by("username")
    photographs = FreeText.objects.filter(stream=campaign.stream_id, name__startswith=erasable.PHOTOGRAPH)
    return Deletion(
        players=campaign.members.count(),
        battles=Battle.objects.filter(campaign_id=campaign.pk).count(),
        photographs=photographs.count() + Picture.objects.filter(member__campaign=campaign, removed=False).count(),
        careers=ChapterRecord.objects.filter(stream=campaign.stream_id).count(),
        waiting_for=list(waiting.values_list("username", flat=True)),
        agreed=asker.user_id in agreed,
    )


def _accounts(campaign: Campaign) -> tuple[set[int], set[int]]:
    """Those who have played or written in it, and those who have agreed."""
    log = [(stored.actor_id, stored.body) for stored in journal.history_of(campaign)]
    say = say_in(log, dict(campaign.members.values_list("number", "user")))
    texts = FreeText.objects.filter(stream=campaign.stream_id).exclude(name=journal.REASON)
    return say.played | {author for author in texts.values_list("actor_id", flat=True) if author}, say.agreed


@transaction.atomic
def answer(*, actor: Member, agrees: bool) -> None:
    """Only a change is logged."""
    journal.lock_places(actor)
    if (actor.user_id in _accounts(actor.campaign)[1]) != agrees:
        journal.record(actor.campaign, DeletionAgreed(actor.number, agrees), actor=actor.account)


def delete_campaign(*, actor: Member) -> None:
    campaign = actor.campaign
    # A projection that was under way would otherwise write its careers' chapters back.
    with exclusively("projection", campaign.stream_id), transaction.atomic():
        journal.lock_places(actor)
        if waiting := deletion_of(actor).waiting_for:
            raise InUse(campaign.name, [f"It needs the agreement of {listed(waiting, 'and')}, who took part."])
        battles = Battle.objects.filter(campaign_id=campaign.pk)
        store.abandon([campaign.stream_id, *battles.values_list("stream", flat=True)])
        BattleNote.objects.filter(battle__in=battles.values("pk")).delete()
        ChapterRecord.objects.filter(stream=campaign.stream_id).delete()
        battles.delete()
        Campaign.objects.filter(pk=campaign.pk).delete()  # With its places, enrolments, pictures and webhooks.

"""Giving a place to another account. Its force and results go with it; what its holder kept private does not."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import OuterRef, Subquery

from battles.models import Battle, Seat
from campaign import journal
from campaign.journal import lock_places
from campaign.models import Member
from campaign.models.campaigns import new_invite
from rules_core.campaign.members.events import PlaceOffered
from rules_core.private_parts import hand_in

_OFFER = ["claim", "offered_by", "offers_secrets"]


@transaction.atomic
def offer_place(*, actor: Member, member: Member, secrets: bool) -> None:
    """Makes a link that gives the place to whoever uses it first. Any earlier link stops working.

    Only the place's own holder can send their `secrets` with it.
    """
    lock_places(actor, member)
    member.claim, member.offered_by, member.offers_secrets = new_invite(), actor.user, secrets and actor == member
    member.save(update_fields=_OFFER)
    journal.record(member.campaign, PlaceOffered(member.number), actor=actor.user)


def withdraw_offer(*, member: Member) -> None:
    member.claim, member.offered_by, member.offers_secrets = None, None, False
    member.save(update_fields=_OFFER)


def claim_seen_by(member: Member, viewer: Member) -> str | None:
    """A link that carries secrets is for their owner alone, or an organiser could use it."""
    return None if member.offers_secrets and viewer != member else member.claim


def change_holder(member: Member, user: User | None, *, secrets: bool) -> None:
    """The one way in which a place changes hands. Call it with the campaign locked.

    Secrets that do not go with the place stay in their battles, unseen, until the end reveals and scores them.
    """
    former = member.user
    member.user, member.private = user, hand_in(member.private) if secrets else {}
    member.battle_lists.update(source=None, **({} if secrets else {"hand": {}}))
    member.time_zone = ""
    member.save(update_fields=["user", "private", "time_zone"])
    withdraw_offer(member=member)
    so_far = Subquery(Battle.objects.filter(pk=OuterRef("battle")).values("stream__head"))
    member.combats.update(notes_after=so_far, **({} if secrets else {"secrets_after": so_far}))
    if former:  # A secret ballot never goes with the place.
        member.votes.all().delete()
    if former:  # Or their own list would show battles that they can no longer open.
        Battle.objects.filter(campaign_id=member.campaign_id, creator=former).update(creator=None)
    for battle_id, side in member.combats.values_list("battle", "side"):
        Seat.objects.filter(battle=battle_id, side=side, player=former).update(player=user, named=user is not None)

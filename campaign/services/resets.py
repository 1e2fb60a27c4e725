"""Links that reset a lost password, on a site that sends no mail.

Whoever issues a link could use it, and anyone can become an organiser. So a link opens only an account that has no
life outside its issuer's campaigns, and that is checked again when the link is used.
"""

from typing import cast

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from battles.models import Battle
from campaign.models import Campaign, Member
from rules_core.refusal import Refusal


def issue_reset(*, organiser: Member, member: Member) -> str:
    """The link's path. It lapses after three days, or once the player signs in or has a new password."""
    if obstacle := _obstacle(organiser, member):
        raise Refusal(
            "not_resettable",
            f"You cannot reset this password: {member.name} {obstacle}. Ask whoever hosts the site to reset it, "
            "or send a hand-over link so that a new account can take the place.",
        )
    token = _tokens(organiser).make_token(cast(User, member.user))
    return reverse("campaign:reset", args=[member.campaign_id, organiser.number, member.number, token])


def account_to_reset(*, campaign: Campaign, issuer: int, number: int, token: str) -> User:
    organiser = campaign.members.filter(number=issuer, organiser=True, user__isnull=False).first()
    member = campaign.members.filter(number=number).first()
    if organiser and member and _tokens(organiser).check_token(member.user, token) and not _obstacle(organiser, member):
        return cast(User, member.user)
    raise Refusal("bad_reset", "This link has been used or has lapsed. Ask an organiser for a new one.")


@transaction.atomic
def reset_password(*, campaign: Campaign, issuer: int, number: int, token: str, password: str) -> User:
    # Locked first, so that two uses at once cannot both find the link fresh.
    User.objects.select_for_update().filter(pk__in=campaign.members.filter(number=number).values("user")).first()
    user = account_to_reset(campaign=campaign, issuer=issuer, number=number, token=token)
    user.set_password(password)
    user.save(update_fields=["password"])
    return user


def _tokens(organiser: Member) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt = f"reset by {organiser.user_id} in {organiser.campaign_id}"
    return tokens


def _obstacle(organiser: Member, member: Member) -> str | None:
    user = member.user
    if user is None or not user.is_active or not user.has_usable_password():
        return "has no password"
    if user.is_staff or user.is_superuser or user.places.filter(organiser=True).exists():
        return "is an organiser"
    run = Campaign.objects.filter(members__user=organiser.user, members__organiser=True)
    battles = Battle.objects.filter(Q(creator=user) | Q(seats__player=user))
    games = run.filter(members__user=user).values("ruleset")
    elsewhere = (
        user.places.exclude(campaign__in=run),
        battles.filter(Q(campaign_id=None) | ~Q(campaign_id__in=run.values("pk"))),
        user.catalogues.all(),
        user.forces.exclude(ruleset__in=games),
    )
    if any(found.exists() for found in elsewhere) or not user.places.filter(newcomer=True).exists():
        return "uses the site outside your campaigns"
    return None

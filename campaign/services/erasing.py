"""Takes a person out of their campaigns. Their places stay, nameless, so that every result still counts."""

from django.contrib.auth.models import User

from battles.erasing import FORMER_PLAYER
from campaign import journal
from campaign.services.membership import free_name, replace_invitation
from campaign.services.places import show_new_name


def erase_member(*, user: User) -> None:
    """Call it inside a transaction."""
    for member in user.places.select_related("campaign").order_by("campaign_id"):
        campaign = member.campaign
        journal.lock(campaign)
        member.name = free_name(campaign.members.exclude(pk=member.pk).defer("force"), FORMER_PLAYER)
        member.user, member.claim, member.organiser = None, None, False
        member.save(update_fields=["name", "user", "claim", "organiser"])
        member.pictures.all().delete()
        remaining = campaign.members.filter(user__isnull=False).order_by("-organiser", "number")
        if heir := remaining.first():
            heir.organiser = True
            heir.save(update_fields=["organiser"])
        else:
            replace_invitation(campaign=campaign)
        show_new_name(member)

"""Takes a person out of their campaigns. Their places stay, nameless, so that every result still counts."""

from django.contrib.auth.models import User

from battles.erasing import FORMER_PLAYER
from campaign import journal
from campaign.members.handovers import change_holder
from campaign.members.places import show_new_name
from campaign.members.services import free_name, replace_invitation
from campaign.posts.services import erase_imported_posts
from campaign.selectors import campaigns_of


def lock_campaigns_of(user: User) -> None:
    for campaign in campaigns_of(user).order_by("pk"):
        journal.lock(campaign)


def erase_member(*, user: User) -> None:
    """Call it inside a transaction."""
    lock_campaigns_of(user)
    for member in user.places.select_related("campaign"):
        campaign = member.campaign
        member.name = free_name(campaign.members.exclude(pk=member.pk).defer("force"), FORMER_PLAYER)
        member.organiser = False
        member.save(update_fields=["name", "organiser"])
        change_holder(member, None, secrets=False)
        member.pictures.all().delete()
        erase_imported_posts(member)
        remaining = campaign.members.filter(user__isnull=False).order_by("-organiser", "number")
        if heir := remaining.first():
            heir.organiser = True
            heir.save(update_fields=["organiser"])
        else:
            replace_invitation(campaign=campaign)
        show_new_name(member)

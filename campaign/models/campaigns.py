"""Campaigns, and who is in them. What happened in one is in its stream: see `campaign.journal`."""

import secrets
import uuid
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from battles.models import Battle
from battles.sight import Sight
from catalogues.models import Catalogue, Edition, game_of
from eventlog.models import Stream
from rules_core.campaign.results.authority import Author
from rules_core.ruleset import Ruleset

NAME_LENGTH = 80


def new_invite() -> str:
    return secrets.token_urlsafe(12)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    stream = models.OneToOneField(Stream, on_delete=models.PROTECT, related_name="campaign")
    name = models.CharField(max_length=NAME_LENGTH)
    ruleset = models.CharField(max_length=40)
    # The cards that it plays with, and the club's catalogue and version that they came from, if any.
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="+")
    catalogue = models.ForeignKey(Catalogue, on_delete=models.PROTECT, null=True, related_name="campaigns")
    catalogue_version = models.PositiveIntegerField(null=True)
    invite = models.CharField(max_length=40, unique=True, default=new_invite)
    round = models.PositiveIntegerField(default=1)
    public = models.BooleanField(default=False)  # Anyone with its address may watch.
    sample = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:dashboard", kwargs={"campaign_id": self.pk})

    @property
    def game(self) -> Ruleset[Any]:
        return game_of(self.edition_id)


class Member(models.Model):
    """A place in a campaign. The log knows it by its number alone, so it outlives the account that held it."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="members")
    number = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="places")
    name = models.CharField(max_length=150)
    organiser = models.BooleanField(default=False)
    force = models.JSONField(null=True)  # The copy last entered, which every watcher may read.
    private = models.JSONField(default=dict)  # That force's notes and hand of stratagems, for its holder alone.
    colours = models.JSONField(null=True)  # Those that came in a campaign file, shown until a legion here has its own.
    time_zone = models.CharField(max_length=80, default="", db_default="")  # Its holder's, for dating their games.
    # The secret of a link that gives this place away.
    claim = models.CharField(max_length=40, unique=True, null=True)  # noqa: DJ001 - empty ones would not be unique
    offered_by = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="+")
    offers_secrets = models.BooleanField(default=False)  # Its holder made the link, and sends their secrets with it.

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(name="campaign_one_place_a_user", fields=["campaign", "user"]),
            models.UniqueConstraint(name="campaign_one_place_a_number", fields=["campaign", "number"]),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def account(self) -> User:
        """The user of a member who is making a request, and so is known to have one."""
        return cast(User, self.user)

    @property
    def author(self) -> Author:
        return Author(self.number, self.organiser)


class Combatant(models.Model):
    """A member who fights in a battle, and so may log it."""

    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="combats")
    side = models.CharField(max_length=80)
    # The member reads the side's secrets and notes only after these entries. They rise when the place changes hands.
    secrets_after = models.PositiveIntegerField(default=0)
    notes_after = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.member} in {self.battle}"

    @property
    def sight(self) -> Sight:
        return Sight(self.secrets_after, self.notes_after)

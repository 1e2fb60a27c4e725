"""Campaigns and who is in them, and the tables that `campaign.projection` computes from their logs."""

import secrets
import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from catalogues.editions import game_of
from catalogues.models import Catalogue, Edition
from eventlog.models import Stream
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
    """A place in a campaign. The log knows it by id alone, so it outlives the account that held it."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="places")
    name = models.CharField(max_length=150)
    organiser = models.BooleanField(default=False)
    force = models.JSONField(null=True)  # The copy last entered.

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.UniqueConstraint(name="campaign_one_place_a_user", fields=["campaign", "user"])]

    def __str__(self) -> str:
        return self.name


class Projection(models.Model):
    """A row that can be dropped and rebuilt from the logs."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Standing(Projection):
    position = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    lost = models.PositiveIntegerField()
    points = models.IntegerField()
    vp_for = models.BigIntegerField()
    vp_against = models.BigIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(name="campaign_one_standing_a_member", fields=["member"])]

    def __str__(self) -> str:
        return f"{self.rank}. {self.member}"


class CrewRecord(Projection):
    unit = models.TextField()
    name = models.TextField()
    kind = models.TextField()
    experience = models.BigIntegerField()
    level = models.TextField()
    honours = models.JSONField()
    rolls_owed = models.PositiveIntegerField()
    alive = models.BooleanField()
    battles = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()

    class Meta:
        ordering = ["-experience", "-kills", "name", "pk"]
        constraints = [models.UniqueConstraint(name="campaign_one_record_a_crew", fields=["member", "unit"])]

    def __str__(self) -> str:
        return self.name

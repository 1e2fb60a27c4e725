"""Who fights each battle, its latest result and its public link. What happened is in its stream: `battles.events`."""

import uuid
from functools import cached_property
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from catalogues.models import Catalogue
from eventlog.models import Stream
from rules_core.engine.result import Result
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset


class Battle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    stream = models.OneToOneField(Stream, on_delete=models.PROTECT, related_name="battle")
    ruleset = models.CharField(max_length=40)
    title = models.TextField()
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="+")
    # Not a foreign key, since campaigns belong to a higher app: see `battles.campaign_port`.
    campaign_id = models.UUIDField(null=True, db_index=True)
    start_key = models.CharField(max_length=64, unique=True)  # A hash of the creator's id and idempotency key.
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", kwargs={"battle_id": self.pk})


class Seat(models.Model):
    """One side of a battle, and who runs it."""

    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(max_length=80)
    position = models.PositiveSmallIntegerField()
    force_name = models.TextField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="seats")
    label = models.TextField(default="")  # Its players as their campaign knows them; they may have no account.
    named = models.BooleanField()  # False where the start named nobody, so that the side fell to the creator.
    # In a one-off that counts: by unit, the tag of the Titan whose career takes it; and the last entry agreed to.
    titans = models.JSONField(db_default={}, default=dict)
    agreed = models.PositiveIntegerField(db_default=0, default=0)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(name="battles_one_seat_a_side", fields=["battle", "side"])]

    def __str__(self) -> str:
        adds = self.player_name and self.label != self.force_name
        return f"{self.force_name} ({self.player_name})" if adds else self.force_name

    @property
    def player_name(self) -> str:
        return self.label or (self.player.username if self.named and self.player else "")


class BattleResult(models.Model):
    """A projection: it can be dropped, and rebuilt from the battle's stream."""

    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, primary_key=True, related_name="result")
    upto = models.PositiveIntegerField()  # The last entry counted.
    ended = models.BooleanField()
    score = models.JSONField()
    winner = models.CharField(max_length=80, null=True)  # noqa: DJ001 - as in `Result`, None is no winner
    text = models.TextField()  # The whole `Result`, as JSON.
    to_agree = models.JSONField(db_default=[], default=list)  # In a one-off that counts, the sides yet to agree it.

    def __str__(self) -> str:
        return f"result of battle {self.battle_id} up to entry {self.upto}"

    @cached_property
    def value(self) -> Result:
        return msgspec.json.decode(self.text, type=Result)


class PublicLink(models.Model):
    """To a battle's report. It is not in the battle's log, so that revoking it leaves nothing behind."""

    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"public link to battle {self.battle_id}"

    def get_absolute_url(self) -> str:
        return reverse("battles:public_report", kwargs={"token": self.token})


class Invitation(models.Model):
    """An offer of a one-off battle, to whoever has its link. It is in no log, so it can go without a trace."""

    token = models.CharField(max_length=32, unique=True)
    key = models.CharField(max_length=64, unique=True)  # A hash of the host's id and idempotency key.
    host = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    catalogue = models.ForeignKey(Catalogue, on_delete=models.CASCADE, null=True, related_name="+")
    force = models.JSONField()  # Safe to show to whoever has the link.
    hand = models.JSONField()  # The force's stratagems, until the battle takes them as the host's secrets.
    options = models.JSONField()
    counts = models.BooleanField()
    expires = models.DateTimeField(db_index=True)
    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("battles:invitation", kwargs={"invite": self.token})

    @property
    def game(self) -> Ruleset[Any]:
        return self.catalogue.game if self.catalogue else ruleset_named(self.force["ruleset"])

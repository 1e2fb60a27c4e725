"""A player's legions, their Titans and crews, and the forces formed from them."""

import secrets
import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from msgspec import convert, to_builtins

from catalogues.models import Catalogue
from eventlog.models import Stream
from rules_core.crews.records import Honour, WrittenCrew
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset

NAME_LENGTH = 120
# No i, l or o, which are misread. No digits, so a tag is never taken for a number.
TAG_LETTERS = "abcdefghjkmnpqrstuvwxyz"


def new_tag() -> str:
    return "".join(secrets.choice(TAG_LETTERS) for _ in range(10))


class Legion(models.Model):
    """The Titans that one player keeps for one game."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="legions")
    name = models.CharField(max_length=NAME_LENGTH)
    ruleset = models.CharField(max_length=40)
    # The honours that its owner has rolled and picked outside any campaign. Opened for the first of them.
    stream = models.OneToOneField(Stream, on_delete=models.PROTECT, null=True, editable=False, related_name="legion")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("legions:legion", args=[self.pk])

    @property
    def game(self) -> Ruleset[Any]:
        return ruleset_named(self.ruleset)


class Crew(models.Model):
    """A princeps and crew, with the record that their owner typed. Their career starts from it."""

    legion = models.ForeignKey(Legion, on_delete=models.CASCADE, related_name="crews")
    princeps = models.CharField(max_length=NAME_LENGTH, blank=True)
    experience = models.PositiveIntegerField(default=0)
    honours = models.JSONField(default=list, blank=True)
    spent = models.PositiveIntegerField(db_default=0, default=0)  # These three are as in a `WrittenCrew`.
    added = models.JSONField(db_default=[], default=list, blank=True)
    granted = models.PositiveIntegerField(db_default=0, default=0)

    def __str__(self) -> str:
        return self.princeps or "Unnamed crew"

    @property
    def written(self) -> WrittenCrew:
        added = convert(self.added, tuple[Honour, ...])
        return WrittenCrew(self.experience, tuple(self.honours), self.spent, added, self.granted)

    def take(self, written: WrittenCrew) -> "Crew":
        self.experience, self.honours, self.spent = written.experience, list(written.honours), written.spent
        self.added, self.granted = to_builtins(written.added), written.granted
        return self


class Titan(models.Model):
    """A machine. Its `tag` is its unit id in every force and battle. Once it has served it is never deleted."""

    legion = models.ForeignKey(Legion, on_delete=models.CASCADE, related_name="titans")
    tag = models.CharField(max_length=16, unique=True, default=new_tag, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=NAME_LENGTH)
    crew = models.OneToOneField(Crew, on_delete=models.RESTRICT, related_name="titan")
    retired = models.BooleanField(default=False)
    # The lost Titan whose place it took. Forces go on holding that one's tag.
    replaces = models.OneToOneField("self", on_delete=models.CASCADE, null=True, editable=False, related_name="+")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("legions:titan", args=[self.legion_id, self.tag])


class ChapterRecord(models.Model):
    """A projection: one Titan's part in the campaign or one-off battle that `stream` logs."""

    titan = models.ForeignKey(Titan, on_delete=models.CASCADE, related_name="+", db_index=False)
    stream = models.ForeignKey(Stream, on_delete=models.PROTECT, related_name="+")
    began = models.DateTimeField()
    url = models.TextField()
    due_at = models.TextField()  # Where its campaign takes the crew's paperwork.
    serving = models.BooleanField()
    text = models.TextField()  # A `rules_core.crews.chapters.Chapter`, as JSON.

    class Meta:
        verbose_name = "career chapter"
        constraints = [models.UniqueConstraint(name="legions_one_chapter_a_log", fields=["titan", "stream"])]

    def __str__(self) -> str:
        return f"chapter of Titan {self.titan_id} in stream {self.stream_id}"


class Force(models.Model):
    """A list to take to battle, as the last event of its stream left it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="forces")
    legion = models.ForeignKey(Legion, on_delete=models.RESTRICT, related_name="forces")
    stream = models.OneToOneField(Stream, on_delete=models.PROTECT, related_name="force")
    ruleset = models.CharField(max_length=40)
    name = models.CharField(max_length=NAME_LENGTH)
    # None for the shipped one.
    catalogue = models.ForeignKey(Catalogue, on_delete=models.PROTECT, null=True, blank=True, related_name="forces")
    document = models.JSONField()  # Safe to show to whoever may see the force.
    private = models.JSONField(default=dict)  # Its notes and hand of stratagems, for its owner alone.
    points = models.BigIntegerField()
    legal = models.BooleanField()
    shared = models.BooleanField(default=False)  # Anyone with its address may look at it.
    archived = models.BooleanField(default=False)
    changed = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("legions:force", args=[self.pk])

    @property
    def game(self) -> Ruleset[Any]:
        return self.catalogue.game if self.catalogue else ruleset_named(self.ruleset)

"""Clubs' catalogues, and the frozen editions that their versions and campaigns point to."""

import uuid
from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from eventlog.models import Stream
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset

NAME_LENGTH = 80


class Edition(models.Model):
    """Every card of a game at one moment. `catalogues.editions` writes it, and `game_of` reads it."""

    digest = models.CharField(primary_key=True, max_length=64)
    ruleset = models.CharField(max_length=40)
    text = models.TextField()  # The exact JSON that was hashed.

    def __str__(self) -> str:
        return f"{self.ruleset} edition {self.digest[:8]}"


class Catalogue(models.Model):
    """A club's changes over the shipped cards, as the last event of its stream left them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Other people's forces and campaigns rest on it, so it outlives its owner's account.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="catalogues")
    followers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="followed_catalogues")
    stream = models.OneToOneField(Stream, on_delete=models.PROTECT, related_name="catalogue")
    name = models.CharField(max_length=NAME_LENGTH)
    ruleset = models.CharField(max_length=40)
    version = models.PositiveIntegerField(default=0)
    base = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="+")  # The shipped cards under it.
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("catalogues:catalogue", args=[self.pk])

    @property
    def game(self) -> Ruleset[Any]:
        return game_of(self.edition_id)


@lru_cache(maxsize=64)
def game_of(edition: str) -> Ruleset[Any]:
    """The ruleset, building forces from this edition's cards."""
    row = Edition.objects.get(pk=edition)
    game = ruleset_named(row.ruleset)
    return replace(game, forces=game.forces.with_cards(msgspec.json.decode(row.text)))

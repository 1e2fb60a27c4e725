"""Clubs' catalogues, and the frozen editions that their versions and campaigns point to."""

import uuid
from dataclasses import replace
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from django.conf import settings
from django.db import models
from django.urls import reverse

from catalogues.patches import patched
from eventlog import plain_sql
from eventlog.models import Stream
from rules_core.documents import Json
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset

NAME_LENGTH = 80
BYTES_KEPT = 16 * 2**20  # Of the editions that a process keeps, as JSON. The largest shipped one is under 200 kB.

_LINEAGE = """
    WITH RECURSIVE lineage (digest, parent_id, depth) AS (
        SELECT digest, parent_id, 0 FROM catalogues_edition WHERE digest = %s
        UNION ALL
        SELECT older.digest, older.parent_id, depth + 1
        FROM catalogues_edition older JOIN lineage ON older.digest = lineage.parent_id
    )
    SELECT ruleset, text FROM lineage JOIN catalogues_edition USING (digest) ORDER BY depth DESC
"""


class Edition(models.Model):
    """Every card of a game at one moment. `catalogues.editions` writes it, and `game_of` reads it."""

    digest = models.CharField(primary_key=True, max_length=64)
    ruleset = models.CharField(max_length=40)
    parent = models.ForeignKey("self", on_delete=models.PROTECT, null=True, related_name="+", db_index=False)
    text = models.TextField()  # The JSON that was hashed or, with a `parent`, a patch over that edition.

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


class MissionPicture(models.Model):
    """It lives in the database, so that a backup holds it. It never changes, since old versions and battles name it."""

    name = models.CharField(primary_key=True, max_length=32)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    jpeg = models.BinaryField()
    draft = models.BooleanField()  # Its form has not been saved yet.
    added = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"mission picture {self.name}"


def game_of(edition: str) -> Ruleset[Any]:
    """The ruleset, building forces from this edition's cards."""
    return _weighed_game(edition)[0]


def document_in(edition: str) -> Json:
    """Every card of the edition, by kind."""
    return _read(edition)[1]


def _read(edition: str) -> tuple[str, Json]:
    rows = plain_sql.rows(_LINEAGE, edition)
    if not rows:
        raise Edition.DoesNotExist(f"There is no edition {edition}.")
    whole, *patches = (msgspec.json.decode(text) for _, text in rows)
    return rows[-1][0], patched(whole, patches)


@cached(LRUCache(BYTES_KEPT, getsizeof=lambda weighed: weighed[1]), lock=Lock())
def _weighed_game(edition: str) -> tuple[Ruleset[Any], int]:
    """A small edition weighs more than its size, so that few are kept. A huge one weighs less, so that it fits."""
    ruleset, document = _read(edition)
    game = ruleset_named(ruleset)
    weight = min(max(len(msgspec.json.encode(document)), BYTES_KEPT // 64), BYTES_KEPT // 3)
    return replace(game, forces=game.forces.with_cards(document)), weight

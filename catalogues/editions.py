"""Whole catalogues, frozen. An edition is named by the hash of its cards, so it can never come to mean others."""

import hashlib
from collections.abc import Iterable
from functools import cache

import msgspec

from catalogues.models import Edition, document_in
from catalogues.patches import patch_between
from rules_core.catalogue.cards import CardKind, document_of
from rules_core.registry import ruleset_named


def freeze(ruleset: str, kinds: Iterable[CardKind], *, like: str | None = None) -> str:
    """Keeps these cards for good, and gives their edition. It stores what differs from `like`, or from the shipped."""
    parent = like or freeze_shipped(ruleset)
    edition, text = _written(ruleset, kinds)
    patch = patch_between(document_in(parent), msgspec.json.decode(text))
    return _kept(ruleset, edition, msgspec.json.encode(patch).decode(), parent)


def freeze_shipped(ruleset: str) -> str:
    """Stores the cards that this release ships, so that a later release cannot change them under a catalogue."""
    return _kept(ruleset, *_shipped(ruleset))


def is_shipped(ruleset: str, edition: str) -> bool:
    return edition == _shipped(ruleset)[0]


@cache
def _shipped(ruleset: str) -> tuple[str, str]:
    return _written(ruleset, ruleset_named(ruleset).forces.cards())


def _written(ruleset: str, kinds: Iterable[CardKind]) -> tuple[str, str]:
    text = msgspec.json.encode(document_of(kinds, version=ruleset))
    return hashlib.sha256(text).hexdigest(), text.decode()


def _kept(ruleset: str, edition: str, text: str, parent: str | None = None) -> str:
    if not Edition.objects.filter(pk=edition).exists():
        row = Edition(digest=edition, ruleset=ruleset, text=text, parent_id=parent)
        Edition.objects.bulk_create([row], ignore_conflicts=True)
    return edition

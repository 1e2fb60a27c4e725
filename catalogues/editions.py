"""Whole catalogues, frozen. An edition is named by the hash of its cards, so it can never come to mean others."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import msgspec
from django.apps import apps

from rules_core.catalogue.cards import CardKind, document_of
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset


@lru_cache(maxsize=64)
def game_of(edition: str) -> Ruleset[Any]:
    """The ruleset, building forces from this edition's cards."""
    row = apps.get_model("catalogues", "Edition").objects.get(pk=edition)
    game = ruleset_named(row.ruleset)
    return replace(game, forces=game.forces.with_cards(msgspec.json.decode(row.text)))


def freeze(ruleset: str, kinds: Iterable[CardKind]) -> str:
    """Keeps these cards for good, and gives their edition."""
    return _kept(ruleset, *_written(ruleset, kinds))


def freeze_shipped(ruleset: str) -> str:
    """Keeps the cards that this release ships, out of the next release's reach."""
    return _kept(ruleset, *_shipped(ruleset))


def is_shipped(ruleset: str, edition: str) -> bool:
    return edition == _shipped(ruleset)[0]


@cache
def _shipped(ruleset: str) -> tuple[str, str]:
    return _written(ruleset, ruleset_named(ruleset).forces.cards())


def _written(ruleset: str, kinds: Iterable[CardKind]) -> tuple[str, str]:
    text = msgspec.json.encode(document_of(kinds, version=ruleset))
    return hashlib.sha256(text).hexdigest(), text.decode()


def _kept(ruleset: str, edition: str, text: str) -> str:
    table = apps.get_model("catalogues", "Edition")
    table.objects.bulk_create([table(digest=edition, ruleset=ruleset, text=text)], ignore_conflicts=True)
    return edition

"""Banners, Lances and the Household as a force's file gives them.

A force has `household`, `lances` and `banners` (its reinforcements), and a maniple has `banners` of its own.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

Name: TypeAlias = Annotated[str, Meta(max_length=200)]


class _Sheet(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class KnightSheet(_Sheet, kw_only=True):
    """A pattern, such as Errant or Lancer, stands for its weapons. Upgrades may also be listed among the weapons."""

    pattern: Name | None = None
    weapons: list[Name] = []
    upgrades: list[Name] = []


class ExtraSheet(_Sheet, kw_only=True):
    """Something that the catalogue lacks, at the player's own price."""

    name: Name
    points: int = 0


class BannerSheet(_Sheet, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    name: Name | None = None
    kind: Name = field(name="class")
    knights: Annotated[list[KnightSheet], Meta(max_length=50)] = []  # Its leader first.
    high_scion: bool = False
    seneschal: bool = False
    quality: Name | None = None  # The Seneschal's.
    custom: list[ExtraSheet] = []


class LanceSheet(_Sheet, kw_only=True):
    id: Name | None = None  # Keeps its panel's key the same while other Lances come and go.
    name: Name | None = None
    banners: list[BannerSheet] = []


class HouseholdSheet(_Sheet, kw_only=True):
    allegiance: Name | None = None  # Imperialis, Traitoris, Mechanicus or Oblitus.
    house: Name | None = None

"""How a higher app runs battles in its campaigns, without this app importing it."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import ImproperlyConfigured

from rules_core.documents import Json
from rules_core.ruleset import Ruleset


class Host(Protocol):
    def admit(
        self, campaign_id: str, *, creator: User, start: Json, players: Mapping[str, User | None]
    ) -> tuple[UUID, Ruleset[Any], Json]:
        """The campaign's id, its game over the cards that it has pinned, and the start entry with its crew records.

        `campaign_id` is as it was typed, and `players` has None for a side that names nobody. Raises `Refusal`,
        `PermissionDenied` or `Http404` if the battle has no place in that campaign.
        """

    def role(self, campaign_id: UUID, user: User | AnonymousUser) -> Literal["organiser", "viewer"] | None:
        """Organisers may log and correct the campaign's battles; viewers may watch them."""

    def link(self, campaign_id: UUID) -> tuple[str, str]:
        """The campaign's name and address."""


_host: Host | None = None


def set_host(host: Host) -> None:
    global _host
    _host = host


def current_host() -> Host:
    if _host is None:
        raise ImproperlyConfigured("No app hosts campaigns. One must call `battles.hosts.set_host` as it starts.")
    return _host

"""Who is looking at a legion, and so which of its pages they may open, and at what addresses."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TypeAlias
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from legions.models import Legion, Titan
from legions.showcase.models import PageLink
from legions.titans.selectors import own_legion, titans_of

Visitor: TypeAlias = User | AnonymousUser
# Given campaigns' ids and battles' ids, the address of each that the visitor can open, by id.
AddressFinder: TypeAlias = Callable[[Visitor, Collection[str], Collection[str]], Mapping[str, str]]

_finder: AddressFinder | None = None


def set_address_finder(finder: AddressFinder) -> None:
    """Battles and campaigns belong to higher apps, which alone know who may open them."""
    global _finder
    _finder = finder


@dataclass(frozen=True)
class Viewpoint:
    legion: Legion
    user: Visitor
    link: PageLink | None = None  # None for the owner.

    @property
    def is_owner(self) -> bool:
        return self.link is None

    @property
    def sees_legion(self) -> bool:
        return self.link is None or self.link.titan_id is None

    def titans(self) -> QuerySet[Titan]:
        """Those that may be seen from here, each with `pictured_at` if it has a picture."""
        titans = titans_of(self.legion).select_related("inscription").annotate(pictured_at=F("picture__changed"))
        return titans.filter(pk=self.link.titan_id) if self.link and self.link.titan_id else titans

    def titan(self, tag: str) -> Titan:
        return get_object_or_404(self.titans(), tag=tag)

    def address(self, page: str, *args: str) -> str:
        """Of the `legion`, a `titan` or a `picture`."""
        if self.link:
            return reverse(f"legions:shared_{page}", args=[self.link.token, *args])
        return reverse(f"legions:{page}", args=[self.legion.pk, *args])

    def open_addresses(self, campaigns: Collection[str], battles: Collection[str]) -> Mapping[str, str]:
        if _finder is None:
            raise ImproperlyConfigured("The app that keeps campaigns must call `set_address_finder` as it starts.")
        return _finder(self.user, campaigns, battles)


def as_owner(user: Visitor, legion_id: UUID) -> Viewpoint:
    return Viewpoint(own_legion(user, legion_id), user)


def by_link(user: Visitor, token: str) -> Viewpoint:
    """An owner who follows their own link is shown what a stranger would be."""
    link = get_object_or_404(PageLink.objects.select_related("legion__livery"), token=token)
    return Viewpoint(link.legion, AnonymousUser() if user.pk == link.legion.owner_id else user, link)


def by_legion_link(user: Visitor, token: str) -> Viewpoint:
    viewpoint = by_link(user, token)
    if not viewpoint.sees_legion:
        raise Http404
    return viewpoint


def link_to(legion: Legion, titan: Titan | None = None) -> PageLink | None:
    return PageLink.objects.filter(legion=legion, titan=titan).select_related("titan").first()

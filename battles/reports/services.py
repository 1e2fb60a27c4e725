"""The public link to a battle's report: making it, revoking it and following it."""

import secrets

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from battles.models import Battle, PublicLink


def publish_report(*, battle: Battle) -> PublicLink:
    """A battle has one public link, so asking twice gives the same."""
    link, _ = PublicLink.objects.get_or_create(battle=battle, defaults={"token": secrets.token_urlsafe(16)})
    return link


def revoke_report(*, battle: Battle) -> None:
    PublicLink.objects.filter(battle=battle).delete()


def battle_behind(token: str) -> Battle:
    return get_object_or_404(PublicLink.objects.select_related("battle"), token=token).battle


def public_address(battle: Battle, request: HttpRequest) -> str | None:
    link = PublicLink.objects.filter(battle=battle).first()
    return request.build_absolute_uri(link.get_absolute_url()) if link else None

"""Finding public links."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from battles.models import Battle
from battles.report.models import PublicLink


def battle_behind(token: str) -> Battle:
    return get_object_or_404(PublicLink.objects.select_related("battle"), token=token).battle


def public_address(battle: Battle, request: HttpRequest) -> str | None:
    link = PublicLink.objects.filter(battle=battle).first()
    return request.build_absolute_uri(link.get_absolute_url()) if link else None

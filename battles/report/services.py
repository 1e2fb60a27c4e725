"""Making and revoking a public link."""

import secrets

from battles.models import Battle
from battles.report.models import PublicLink


def publish(*, battle: Battle) -> PublicLink:
    """A battle has one link, so asking twice gives the same."""
    link, _ = PublicLink.objects.get_or_create(battle=battle, defaults={"token": secrets.token_urlsafe(16)})
    return link


def revoke(*, battle: Battle) -> None:
    PublicLink.objects.filter(battle=battle).delete()

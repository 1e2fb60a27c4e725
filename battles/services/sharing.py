"""The public link to a battle's report."""

import secrets

from battles.models import Battle, PublicLink


def publish_report(*, battle: Battle) -> PublicLink:
    """A battle has one public link, so asking twice gives the same."""
    link, _ = PublicLink.objects.get_or_create(battle=battle, defaults={"token": secrets.token_urlsafe(16)})
    return link


def revoke_report(*, battle: Battle) -> None:
    PublicLink.objects.filter(battle=battle).delete()

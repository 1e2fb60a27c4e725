"""The map's part of a pairing's page."""

from typing import Any

from django import template

from campaign.fixtures.detail import FixtureDetail
from campaign.models import Member
from campaign.selectors import names_in
from campaign.territories.details import about_pairing

register = template.Library()


@register.simple_tag
def territories_in(detail: FixtureDetail, viewer: Member | None) -> dict[str, Any]:
    if not detail.season.territories.names:
        return {}
    return about_pairing(detail.season, names_in(detail.campaign), detail.fixture, viewer)

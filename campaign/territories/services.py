"""Changing what the map is drawn on. Everything else about it is a plain event."""

import secrets
from base64 import b64decode
from io import BytesIO

from PIL import Image

from campaign import erasable, journal
from campaign.actions import act_on, write_as
from campaign.models import Member
from rules_core.campaign.territories.events import LEAST_HEIGHT, MOST_HEIGHT, MapDrawn, MapPictured
from rules_core.campaign.territories.map import MOST_SEED
from rules_core.refusal import Refusal


def another_land() -> MapDrawn:
    return MapDrawn(secrets.randbelow(MOST_SEED))


def remove_picture(*, actor: Member, key: str) -> None:
    """For good. A drawn map takes its place."""
    act_on(actor=actor, compose=lambda season: [another_land()] if season.territories.chart.picture else [], key=key)
    _erase_old_pictures(actor)


def use_picture(*, actor: Member, upload: bytes, key: str) -> None:
    """For an organiser. The territories stay where they were."""
    photograph = erasable.photograph(upload)
    with Image.open(BytesIO(b64decode(photograph))) as picture:
        height = round(100 * picture.height / picture.width)
    if not LEAST_HEIGHT <= height <= MOST_HEIGHT:
        raise Refusal(
            "bad_map", "That picture is too narrow for a map. Crop it to at most five times its shorter side."
        )
    write_as(actor, lambda _: [MapPictured(height)], key=key, texts={erasable.PHOTOGRAPH: photograph})
    _erase_old_pictures(actor)


def _erase_old_pictures(actor: Member) -> None:
    season = journal.read_season(actor.campaign)
    pictured = {number for number, event in enumerate(season.events, start=1) if isinstance(event, MapPictured)}
    erasable.erase(actor.campaign, [number for number in pictured if number != season.territories.chart.picture])

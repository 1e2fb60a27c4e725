"""Changing what the map is drawn on. Everything else about it is a plain event."""

import secrets
from base64 import b64decode
from io import BytesIO

from PIL import Image

from campaign import erasable, journal
from campaign.actions import act, write_as
from campaign.models import Member
from rules_core.campaign.territories.events import MOST_HEIGHT, LEAST_HEIGHT, MapDrawn, MapPictured
from rules_core.campaign.territories.map import MOST_SEED
from rules_core.refusal import Refusal


def draw_another(*, actor: Member, key: str) -> None:
    """It takes the place of any picture, which is erased."""
    act(actor=actor, events=[MapDrawn(secrets.randbelow(MOST_SEED))], key=key)
    _erase_old_pictures(actor)


def use_picture(*, actor: Member, upload: bytes, key: str) -> None:
    """For an organiser. The territories stay where they were."""
    photograph = erasable.photograph(upload)
    with Image.open(BytesIO(b64decode(photograph))) as picture:
        height = round(100 * picture.height / picture.width)
    if not LEAST_HEIGHT <= height <= MOST_HEIGHT:
        raise Refusal("bad_map", "That picture is too narrow for a map. Crop it to at most five times its shorter side.")
    write_as(actor, lambda _: [MapPictured(height)], key=key, texts={erasable.PHOTOGRAPH: photograph})
    _erase_old_pictures(actor)


def _erase_old_pictures(actor: Member) -> None:
    season = journal.read_season(actor.campaign)
    pictured = {number for number, event in enumerate(season.events, start=1) if isinstance(event, MapPictured)}
    erasable.erase(actor.campaign, [number for number in pictured if number != season.territories.chart.picture])

"""Gives each stored picture to the Titan that it shows, where that is a Titan of its member's account."""

import json
from typing import Any

from django.db import migrations
from django.utils import timezone


def give_pictures_to_titans(apps: Any, _: Any) -> None:
    kept, given = apps.get_model("campaign", "Picture").objects, apps.get_model("legions", "Picture").objects
    enrolments = apps.get_model("campaign", "Enrolment").objects
    for pk in list(kept.order_by("-pk").values_list("pk", flat=True)):  # One at a time, since they are large.
        picture = kept.select_related("member__campaign__stream").get(pk=pk)
        own = enrolments.filter(member=picture.member, unit=picture.unit, titan__legion__owner=picture.member.user_id)
        if enrolment := own.first():
            held, _ = given.get_or_create(titan_id=enrolment.titan_id, defaults={"jpeg": picture.jpeg})
            if bytes(held.jpeg) == bytes(picture.jpeg) and not _was_ever_destroyed(apps, picture):
                picture.delete()
                continue
        # The campaign goes on showing it: for a unit with no Titan, for a replacement that had taken it over, or
        # where the Titan took a later picture from another campaign.
        kept.filter(pk=pk).update(upto=picture.member.campaign.stream.head, changed=timezone.now())


def _was_ever_destroyed(apps: Any, picture: Any) -> bool:
    results = apps.get_model("battles", "BattleResult").objects.filter(battle__campaign_id=picture.member.campaign_id)
    texts = results.filter(text__contains=picture.unit).values_list("text", flat=True)
    units = (unit for text in texts for unit in json.loads(text)["units"])
    return any(unit["id"] == picture.unit and unit["service"].get("destroyed") for unit in units)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0006_picture_lives"), ("legions", "0004_showcase"), ("battles", "0001_initial")]

    operations = [migrations.RunPython(give_pictures_to_titans, migrations.RunPython.noop)]

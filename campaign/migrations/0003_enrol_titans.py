"""Finds the legion's Titan behind each unit of the campaigns already stored, so that those give it a career."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def enrol_titans(apps: Any, _: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        if enrolments := _enrolments(apps, campaign):
            apps.get_model("campaign", "Enrolment").objects.bulk_create(enrolments)
            stream = apps.get_model("eventlog", "Stream").objects.filter(pk=campaign.stream_id)
            stream.update(marks=F("marks") + 1, failures=0, dirty_since=timezone.now())  # The workers do the rest.


def _enrolments(apps: Any, campaign: Any) -> list[Any]:
    members = {member.number: member for member in campaign.members.all()}
    texts = apps.get_model("eventlog", "Event").objects.filter(stream=campaign.stream_id).order_by("number")
    events = [json.loads(text) for text in texts.values_list("text", flat=True)]
    titans = apps.get_model("legions", "Titan").objects.filter(legion__ruleset=campaign.ruleset)
    found: dict[tuple[int, str], Any] = {}
    kept = {(number, unit) for number, member in members.items() for unit, _ in _units(member.force)}
    for event in (each for each in events if each["actor_id"]):  # An imported event has no author.
        for number, owner, force in _forces(apps, event):
            member, units = members[number], dict(_units(force))
            if event["name"] == "engaged":
                kept |= {(number, unit) for unit in units}
            new = [unit for unit in units if (number, unit) not in found]
            own = titans.filter(tag__in=new, legion__owner__in={owner, member.user_id} - {None})
            for titan in own.select_related("crew", "legion"):
                found[number, titan.tag] = apps.get_model("campaign", "Enrolment")(
                    member=member,
                    unit=titan.tag,
                    titan=titan,
                    began=datetime.fromisoformat(event["at"]),
                    # Its owner has since copied the campaign's gains to the legion by hand: they must not count twice.
                    restates=titan.crew.experience > (units[titan.tag] or {}).get("experience", 0),
                    until=None if titan.legion.owner_id == member.user_id else _handed_over(events, event, number),
                )
    return [enrolment for key, enrolment in found.items() if key in kept]


def _forces(apps: Any, event: Any) -> Iterator[tuple[int, int | None, Any]]:
    """Each force that the event brought in, after its member's number and the account that held the place."""
    if event["name"] == "force-entered":
        yield event["body"]["member"], event["actor_id"], event["body"]["force"]
    if event["name"] == "engaged":
        battle = event["body"]["battle"]
        first = apps.get_model("eventlog", "Event").objects.get(stream__battle=battle, number=1)
        start = json.loads(first.text)["body"]
        forces = {side["id"]: side["force"] for side in start["record"]["entry"]["sides"]}
        combatants = apps.get_model("campaign", "Combatant").objects.filter(battle=battle)
        sides = list(combatants.values_list("side", "member__number"))
        for side, number in sides:
            alone = sum(other == side for other, _ in sides) == 1
            yield number, start["players"].get(side) if alone else None, forces[side]


def _units(part: Any) -> Iterator[tuple[str, Any]]:
    """Each id in a force, with the crew written beside it."""
    if isinstance(part, dict):
        if isinstance(part.get("id"), str):
            yield part["id"], part.get("crew")
        part = list(part.values())
    for item in part if isinstance(part, list) else ():
        yield from _units(item)


def _handed_over(events: list[Any], since: Any, member: int) -> int:
    later = (each for each in events[since["number"] :] if each["name"] == "handed-over")
    return int(next((each for each in later if each["body"]["member"] == member), events[-1])["number"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_enrolments")]

    operations = [migrations.RunPython(enrol_titans, migrations.RunPython.noop)]

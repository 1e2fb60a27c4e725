"""Reading and replacing what the organisers wrote for the information page, and setting the dates."""

from datetime import date
from typing import Annotated

from django.db import transaction
from msgspec import Meta, Struct
from msgspec.structs import asdict

from campaign import erasable, journal
from campaign.actions import act_on
from campaign.models import Campaign, Member
from campaign.round_dates import date_of, rounds_in_sight
from rules_core.campaign.event_day import Timetable
from rules_core.campaign.information import Dates, DatesSet, InformationWritten
from rules_core.campaign.story.rules_in_brief import Rule, rules_in_brief

LONGEST = 10_000
Markdown = Annotated[str, Meta(max_length=LONGEST)]


class Writing(Struct, kw_only=True, forbid_unknown_fields=True):
    """Markdown. `text` is shown to whoever may watch or has the invitation, and `for_members` to members alone."""

    text: Markdown = ""
    for_members: Markdown = ""


class RoundDate(Struct):
    round: int
    date: date


class Information(Writing, kw_only=True):
    """`rounds` lists those that have a date: up to the last or, with no set end, a few ahead."""

    dates: Dates
    timetable: Timetable
    rounds: list[RoundDate]
    rules: list[Rule]


def writing_of(campaign: Campaign) -> Writing:
    number = journal.read_season(campaign).information
    texts = erasable.texts_of(campaign, [number])[number]
    return Writing(**{name: texts.get(name, "") for name in Writing.__struct_fields__})


def information_for(campaign: Campaign, reader: Member | None) -> Information:
    season, writing = journal.read_season(campaign), writing_of(campaign)
    in_sight = rounds_in_sight(season.schedule.round, season.settings.rounds)
    days = {number: date_of(season.dates, number) for number in in_sight}
    return Information(
        text=writing.text,
        for_members=writing.for_members if reader else "",
        dates=season.dates,
        timetable=season.timetable,
        rounds=[RoundDate(number, day) for number, day in days.items() if day],
        rules=rules_in_brief(season),
    )


@transaction.atomic
def write_information(*, actor: Member, writing: Writing) -> None:
    """What it replaces is erased, so a telephone number that is taken off the page is gone."""
    campaign = actor.campaign
    texts = {name: erasable.typed(text, "The information", LONGEST) for name, text in asdict(writing).items()}
    journal.lock(campaign)
    if Writing(**texts) != writing_of(campaign):
        erasable.erase(campaign, [journal.read_season(campaign).information])
        journal.write(campaign, lambda _: [InformationWritten()], actor=actor.account, texts=texts)


def set_dates(*, actor: Member, dates: Dates) -> None:
    act_on(actor=actor, compose=lambda season: [] if season.dates == dates else [DatesSet(dates)])

"""What a webhook has yet to say, worked out from the campaign as it stands now.

A webhook remembers what it last said of each fixture, and the difference is the news. So something undone before it
was sent is never sent, a changed result is known to be a correction, and a new kind of event needs nothing here.
"""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeAlias, cast

from django.urls import reverse

from campaign.models import Campaign
from campaign.posts.selectors import standing_posts, with_words
from campaign.selectors import names_in
from rules_core.campaign.events import Retracted
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.fixture import NO_GAME, OPEN, Fixture
from rules_core.campaign.fixtures.result_events import Amended, Counted, Remarked, Reported, Ruled
from rules_core.campaign.fixtures.wording import Names, outcome_of, team_name, title_of, versus
from rules_core.campaign.season import Season

# By fixture id: its result in brief, or PAIRED, or its table.
# A fixture that is void, undone or only offered is left out.
Told: TypeAlias = dict[str, str]
PAIRED, ON_TABLE = "", "table "
RESULTS, CORRECTION, CALLED_OFF = "Results", "Correction", "Called off"
# With more than these waiting, as after an import or an outage, only their number is given.
MOST_RESULTS, MOST_FIXTURES = 40, 150


class Notice(NamedTuple):
    at: int  # The event that caused it, which gives its place in the order.
    heading: str
    text: str
    page: str
    fixtures: tuple[str, ...] = ()  # Those that it brings up to date.


def fixtures_in_brief(season: Season) -> Told:
    return {str(each.id): _in_brief(each) for each in season.schedule.fixtures.values() if each.status not in NO_GAME}


def notices_after(cursor: int, told: Told, campaign: Campaign, season: Season) -> list[Notice]:
    names, now, causes = names_in(campaign), fixtures_in_brief(season), _causes(season, cursor)
    changed = sorted(int(key) for key in now.keys() | told.keys() if now.get(key) != told.get(key))
    games = []
    for number in changed:
        key = str(number)
        heading, text = _words(season, number, told.get(key), now.get(key), names)
        page = reverse("campaign:fixture", args=[campaign.pk, number]) if key in now else campaign.get_absolute_url()
        games.append(Notice(max(cursor, causes.get(number, number)), heading, text, page, (key,)))
    if len(games) > MOST_FIXTURES or sum(each.heading in (RESULTS, CORRECTION) for each in games) > MOST_RESULTS:
        text, page = f"{len(games):,} games were added or changed.", reverse("campaign:battles", args=[campaign.pk])
        games = [Notice(min(each.at for each in games), "Games", text, page, tuple(map(str, changed)))]
    return sorted(chain(games, _posts(campaign, cursor, len(season.events))), key=lambda notice: notice.at)


def _in_brief(fixture: Fixture) -> str:
    """Confirming or disputing a result does not change this, so neither is announced."""
    if fixture.status in OPEN or not fixture.teams[1]:
        return f"{ON_TABLE}{fixture.table}" if fixture.table else PAIRED
    return "{} {} {}".format(fixture.winner, *(fixture.scores or (fixture.status, "")))


def _is_result(brief: str | None) -> bool:
    return bool(brief and not brief.startswith(ON_TABLE))


def _words(season: Season, number: int, before: str | None, now: str | None, names: Names) -> tuple[str, str]:
    """The heading and the line for a fixture that has changed."""
    had_result = _is_result(before)
    if now is None:
        paired = cast(Paired, season.events[number - 1])
        title = versus([team_name(team, names) for team in paired.teams], paired.name)
        return (CORRECTION, f"{title}: the result no longer counts.") if had_result else (CALLED_OFF, title)
    fixture = season.schedule.fixtures[number]
    title = title_of(fixture, names)
    if _is_result(now):
        doubt = f" ({fixture.status})" if fixture.status in ("provisional", "disputed") else ""
        return CORRECTION if had_result else RESULTS, f"{title}: {outcome_of(fixture, names)}{doubt}"
    if had_result:
        return CORRECTION, f"{title}: the result was taken back."
    if now != PAIRED:
        return "Tables" if before is not None else f"Pairings for round {fixture.round}", f"{title}: {now}"
    return f"Pairings for round {fixture.round}", title if fixture.teams[1] else outcome_of(fixture, names)


def _causes(season: Season, cursor: int) -> Mapping[int, int]:
    """By fixture id, the first event after the cursor that gave it a result or undid something of it."""
    causes: dict[int, int] = {}
    for at, event in enumerate(season.events[cursor:], start=cursor + 1):
        for number in event.events if isinstance(event, Retracted) else (at,):
            match season.events[number - 1]:
                case Paired() if number != at:
                    causes.setdefault(number, at)
                case Counted(battle) if battle in season.schedule.by_battle:
                    causes.setdefault(season.schedule.by_battle[battle].id, at)
                case Reported() | Remarked() | Ruled() | Amended() as result:
                    causes.setdefault(result.fixture, at)
    return causes


def _posts(campaign: Campaign, after: int, upto: int) -> Iterator[Notice]:
    """A post as it now stands. One that has been removed is no longer found."""
    posts = [post for post in standing_posts(campaign, since=after + 1) if post.id <= upto]
    for post in with_words(campaign, posts):
        text = " — ".join(filter(None, (f"{post.author}: {post.title}", post.excerpt)))
        yield Notice(post.id, "New post", text, post.get_absolute_url())

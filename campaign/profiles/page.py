"""Draws a player's page. `campaign.members.views` decides who also gets the place's controls."""

from collections.abc import Mapping

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaign import journal, selectors
from campaign.models import Member
from campaign.posts.selectors import LATEST, posts_for, with_words
from campaign.profiles.profile import profile_of
from rules_core.campaign.season import Season
from sitekit.visits import render_page

GAMES_A_PAGE = 30


def player_page(
    request: HttpRequest, reader: Member | None, place: Member, controls: Mapping[str, object]
) -> HttpResponse:
    campaign = place.campaign
    season = journal.season_now(campaign)
    profile = profile_of(place, season, selectors.names_in(campaign), reader)
    written = [post for post in posts_for(campaign, reader) if post.is_by(place)]
    page = {
        "campaign": campaign,
        "member": reader,
        "place": place,
        "profile": profile,
        "games": Paginator(profile.games, GAMES_A_PAGE).get_page(request.GET.get("games")),
        "posts": with_words(campaign, written[:LATEST]),
        "may_challenge": reader is not None and _may_challenge(season, reader.number, place.number),
    }
    return render_page(request, "campaign/profiles/player.html", page | dict(controls))


def _may_challenge(season: Season, reader: int, rival: int) -> bool:
    both_play = reader != rival and season.members[reader].active and season.members[rival].active
    return both_play and season.settings.challenges and not season.schedule.finished

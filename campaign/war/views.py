"""The chapters' pages, and a player's choice of side."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import asdict

from campaign import journal, selectors
from campaign.actions import act
from campaign.dashboard.queries import fixtures_of, pairing_row
from campaign.dashboard.views import BATTLES_A_PAGE
from campaign.war import services
from campaign.war.forms import ChapterForm
from campaign.war.selectors import chapter_seen_by, chapters_seen_by, undone_with_briefings
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.war.sides import in_a_sentence
from rules_core.campaign.war.tide import tide_of
from sitekit.visits import posted, render_page, request_key, show_refusal


@require_safe
def chapters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    page = {
        "campaign": campaign,
        "member": member,
        "chapters": chapters_seen_by(campaign, member),
        "undone": undone_with_briefings(campaign) if member and member.organiser else {},
        "settings": season.settings,
        "finished": season.schedule.finished,
        "tide": tide_of(season) if season.settings.at_war else None,
    }
    return render(request, "campaign/war/chapters.html", page)


@require_safe
def chapter(request: HttpRequest, campaign_id: UUID, chapter_id: int) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    shown, season = chapter_seen_by(campaign, member, chapter_id), journal.read_season(campaign)
    by_number = {each.number: each for each in season.story_chapters()}
    fixtures = fixtures_of(campaign).filter(round__range=(shown.first_round, shown.last_round or season.schedule.round))
    battles = Paginator(fixtures.reverse(), BATTLES_A_PAGE).get_page(request.GET.get("page"))
    names = selectors.names_in(campaign)
    page = {
        "campaign": campaign,
        "member": member,
        "chapter": shown,
        "page": battles,
        "pairings": [pairing_row(each, names) for each in battles],
        "earlier": by_number.get(shown.number - 1),
        "later": by_number.get(shown.number + 1),
        "settings": season.settings,
        "finished": season.schedule.finished,
    }
    return render(request, "campaign/war/chapter.html", page)


@login_required
@require_http_methods(["GET", "POST"])
def write_chapter(request: HttpRequest, campaign_id: UUID, chapter_id: int | None = None) -> HttpResponse:
    organiser = selectors.place_to_organise(campaign_id, request.user)
    campaign, season = organiser.campaign, journal.read_season(organiser.campaign)
    current = None if chapter_id is None else chapter_seen_by(campaign, organiser, chapter_id)
    next_free = max([season.schedule.round, *(each.first_round + 1 for each in season.story_chapters())])
    initial = asdict(current) if current else {"first_round": next_free}
    form = ChapterForm(posted(request), at_war=season.settings.at_war, initial=initial)
    if form.is_valid():
        with show_refusal(form):
            services.write_chapter(organiser=organiser, chapter=chapter_id, key=request_key(request), **form.draft())
            messages.success(request, "The chapter is saved.")
            return redirect("campaign:chapters", campaign_id)
    page = {"campaign": campaign, "member": organiser, "chapter": current, "form": form}
    return render_page(request, "campaign/war/write_chapter.html", page)


@login_required
@require_POST
def remove_chapter(request: HttpRequest, campaign_id: UUID, chapter_id: int) -> HttpResponse:
    organiser = selectors.place_to_organise(campaign_id, request.user)
    with show_refusal(request):
        if "briefing" in request.POST:
            services.erase_briefing(organiser=organiser, chapter=chapter_id)
            messages.success(request, "The briefing is erased.")
        else:
            services.remove_chapter(organiser=organiser, chapter=chapter_id, key=request_key(request))
            messages.success(request, "The chapter is removed, and its briefing erased.")
    return redirect("campaign:chapters", campaign_id)


@login_required
@require_POST
def take_side(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member, side = selectors.place_to_play(campaign_id, request.user), request.POST.get("side", "")
    with show_refusal(request):
        act(actor=member, events=[SideTaken(member.number, side)], key=request_key(request))
        messages.success(request, f"You fight for {in_a_sentence(side) or 'no side'}.")
    return redirect(member.campaign)

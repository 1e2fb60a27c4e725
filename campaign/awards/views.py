"""The prizes, a player's ballot, and the organiser's page for the vote and the awards."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal, selectors
from campaign.awards import services
from campaign.awards.forms import AwardForm, CategoriesForm
from campaign.awards.prizes import prizes_of
from campaign.ballot_box import ballot_of, turnout_of
from campaign.models import Member
from rules_core.campaign.war.tide import tide_of
from sitekit.posts import number_in
from sitekit.visits import render_page, request_key, show_refusal


@require_safe
def prizes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    page = {
        "campaign": campaign,
        "member": member,
        "prizes": prizes_of(campaign, season, member),
        "tide": tide_of(season) if season.schedule.finished else None,
        "ladder_hidden": season.settings.hide_ladder,
        "voting": bool(season.awards.open_categories),
    }
    return render(request, "campaign/awards/prizes.html", page)


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def vote(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With `?paper=`, it is the ballot of that player, who has no account."""
    member = selectors.place_to_play(campaign_id, request.user)
    page: dict[str, Any] = {"campaign": member.campaign, "member": member}
    with show_refusal(page):
        voter = services.voter_for(member, number_in(request.GET, "paper"))
        page |= {"voter": voter, "ballot": ballot_of(voter, journal.season_now(member.campaign), reader=member)}
        if request.method == "POST":
            category, choice = request.POST.get("category", ""), number_in(request.POST, "choice")
            services.vote(voter=voter, category=category, choice=choice)
            return redirect(request.get_full_path())
    page["next"] = next((line for line in page.get("ballot", ()) if line.candidates and not line.cast), None)
    return render_page(request, "campaign/awards/vote.html", page)


@login_required
@require_http_methods(["GET", "POST"])
def awards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    organiser = selectors.place_to_organise(campaign_id, request.user)
    campaign, action, key = organiser.campaign, request.POST.get("action"), request_key(request)
    season, names = journal.season_now(campaign), selectors.names_in(campaign)
    categories = CategoriesForm(request.POST if action == "open" else None, current=season.awards.open_categories)
    award = AwardForm(request.POST if action == "give" else None, names=names)
    page: dict[str, Any] = {"campaign": campaign, "member": organiser, "categories": categories, "award": award}
    if categories.is_valid():
        with show_refusal(categories, "further"):
            services.open_voting(organiser=organiser, categories=categories.categories(), key=key)
            return redirect("campaign:awards", campaign_id)
    if award.is_valid():
        with show_refusal(award, "name"):
            services.give_award(organiser=organiser, key=key, **award.cleaned_data)
            return redirect("campaign:awards", campaign_id)
    with show_refusal(page):
        if action == "close":
            services.close_voting(organiser=organiser, key=key)
            return redirect("campaign:prizes", campaign_id)
        if action == "take-back":
            services.give_award(organiser=organiser, name=request.POST.get("name", ""), members=(), key=key)
            return redirect("campaign:awards", campaign_id)
    page |= {
        "voting": [each.name for each in season.awards.open_categories],
        "counted": bool(season.awards.counts),
        "turnout": turnout_of(campaign, season),
        "on_paper": _on_paper(organiser, season.attendees()),
        "given": [(each.name, [names.get(one) for one in each.members]) for each in season.awards.given.values()],
    }
    return render_page(request, "campaign/awards/awards.html", page)


def _on_paper(organiser: Member, players: set[int]) -> list[tuple[int, str]]:
    unclaimed = organiser.campaign.members.filter(user=None).values_list("number", "name")
    return [(number, name) for number, name in unclaimed if number in players]

"""The crews, each Titan's service record, the roll of honour and the rules for crews."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal, selectors
from campaign.actions import act
from campaign.crews import portraits, records
from campaign.crews.forms import CrewRulesForm, ExperienceForm
from campaign.list_guards.seal import check_unsealed, seal_for
from campaign.models import Member
from rules_core.campaign.crews.events import CrewRuled, CrewRulesSet, ExperienceAwarded
from rules_core.campaign.crews.memorials import remembered
from rules_core.campaign.crews.veterans import Veteran
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import served, uploaded
from sitekit.posts import number_in
from sitekit.visits import posted, render_page, request_key, show_refusal

FALLEN_A_PAGE = 30


@require_safe
def crews(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    barracks, seal = season.barracks, seal_for(season, member)
    context = {
        "campaign": campaign,
        "member": member,
        "crews": selectors.crews_of(campaign, seal),
        "sealed": seal.on,
        "owed": barracks.owed(member.number) if member else [],
        "flags": [flag for flag in barracks.flags() if not seal.hides(flag.member)],
    }
    return render(request, "campaign/crews/crews.html", context)


@require_safe
def fallen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    lost = records.FallenCrews(campaign, season, selectors.names_in(campaign), seal_for(season, member))
    page = Paginator(lost, FALLEN_A_PAGE).get_page(request.GET.get("page"))
    context = {"campaign": campaign, "member": member, "page": page}
    return render(request, "campaign/crews/fallen.html", context)


@in_lane(FILES, "POST")  # It may bring a picture.
@require_http_methods(["GET", "POST"])
def titan(request: HttpRequest, campaign_id: UUID, number: int, unit: str) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    check_unsealed(season, member, number)
    veteran = records.veteran_or_404(season.barracks, number, unit, request.GET.get("life"))
    owner = campaign.members.get(number=number)
    award = ExperienceForm(request.POST if "experience" in request.POST else None)
    page: dict[str, Any] = {"campaign": campaign, "member": member, "award": award}
    if request.method == "POST":
        actor = selectors.place_to_play(campaign_id, request.user)
        if not award.errors:
            with show_refusal(page):
                _amend(request, actor, veteran, award)
                messages.success(request, "Saved.")
                return redirect(request.get_full_path())
    appearance, lives = portraits.appearance_of(campaign, veteran), records.lives_of_unit(season.barracks, number, unit)
    page |= {
        "record": records.service_record(season, veteran, owner.name, appearance),
        "career": remembered(veteran) if veteran.closed else veteran.career,
        "colours": appearance.colours,
        "own_titan": appearance.titan
        if appearance.titan and appearance.titan.legion.owner_id == request.user.pk
        else None,
        "other_lives": [each for each in lives if each.life != veteran.life],
        "keeper": member and (member.organiser or member == owner),
    }
    return render_page(request, "campaign/crews/titan.html", page)


def _amend(request: HttpRequest, actor: Member, veteran: Veteran, award: ExperienceForm) -> None:
    """Acts on whichever of the page's forms was sent."""
    data, key, reason = request.POST, request_key(request), request.POST.get("reason", "")
    if "flag" in data:
        ruling = CrewRuled(veteran.member, veteran.unit, number_in(data, "flag") or 0, keep="keep" in data)
        act(actor=actor, events=[ruling], key=key, reason=reason)
    elif award.is_valid():
        awarded = ExperienceAwarded(veteran.member, veteran.unit, award.cleaned_data["experience"])
        act(actor=actor, events=[awarded], key=key, reason=reason)
    else:
        portraits.set_picture(actor=actor, veteran=veteran, upload=None if "remove" in data else uploaded(request))


@require_safe
def picture(request: HttpRequest, campaign_id: UUID, number: int, unit: str) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    check_unsealed(season := journal.read_season(campaign), member, number)
    veteran = records.veteran_or_404(season.barracks, number, unit, request.GET.get("life"))
    return served(request, portraits.jpeg_or_404(campaign, veteran))


@login_required
@require_http_methods(["GET", "POST"])
def crew_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = selectors.place_to_organise(campaign_id, request.user)
    form = CrewRulesForm(posted(request), rules=journal.season_now(actor.campaign).barracks.rules)
    page = {"campaign": actor.campaign, "member": actor, "form": form}
    if form.is_valid():
        with show_refusal(page):
            act(actor=actor, events=[CrewRulesSet(form.rules())], key=request_key(request))
            messages.success(request, "The rules for crews are saved.")
            return redirect(request.path)
    return render_page(request, "campaign/crews/rules.html", page)

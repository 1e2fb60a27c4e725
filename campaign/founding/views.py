"""The pages that found a campaign, or its next season."""

import re
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.founding.forms import NewCampaignForm, NextSeasonForm
from campaign.founding.next_season import start_next_season
from campaign.founding.services import create_campaign
from campaign.models import NAME_LENGTH
from sitekit.lanes import BULK, in_lane
from sitekit.visits import player, posted, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        campaign = create_campaign(
            organiser=player(request),
            first_events=form.first_events(),
            playing=not form.cleaned_data["only_organises"],
            **{name: form.cleaned_data[name] for name in ("name", "ruleset", "public")},
            key=request_key(request),
        )
        return redirect("campaign:players", campaign.pk)
    return render(request, "campaign/founding/new.html", {"form": form})


@in_lane(BULK, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def next_season(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = selectors.place_to_organise(campaign_id, request.user)
    form = NextSeasonForm(posted(request), initial={"name": _name_after(actor.campaign.name)})
    if form.is_valid():
        with show_refusal(form):
            campaign = start_next_season(actor=actor, name=form.cleaned_data["name"])
            messages.success(request, f"{campaign.name} has begun.")
            return redirect(campaign)
    finished = journal.read_season(actor.campaign).schedule.finished
    page = {"campaign": actor.campaign, "member": actor, "form": form, "finished": finished}
    return render_page(request, "campaign/founding/next_season.html", page)


def _name_after(name: str) -> str:
    """A closing number goes up by one. Any other name gains a 2."""
    numbered = re.fullmatch(r"(.* )([0-9]+)", name)
    return (f"{numbered[1]}{int(numbered[2]) + 1}" if numbered else f"{name[: NAME_LENGTH - 2]} 2")[:NAME_LENGTH]

"""The pages that found a campaign, or its next season."""

import re
from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.founding.event_form import NewEventForm
from campaign.founding.forms import NewCampaignForm, NextSeasonForm
from campaign.founding.next_season import start_next_season
from campaign.founding.services import create_campaign
from campaign.founding.starts import Start, campaigns_to_copy
from campaign.models import NAME_LENGTH, Campaign
from rules_core.campaign.founding.presets import PRESETS
from sitekit.lanes import BULK, in_lane
from sitekit.visits import player, posted, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    """`?preset=` or `?copy_of=` says what it starts from. With neither, that is the first preset."""
    earlier = {str(each.pk): each for each in campaigns_to_copy(player(request))}
    start = _start_asked(request.GET, earlier)
    form = (NewEventForm if start.settings.one_day else NewCampaignForm)(posted(request), start=start)
    if form.is_valid():
        with show_refusal(form):
            campaign = create_campaign(
                organiser=player(request),
                start=start,
                changes=form.changes(),
                first_events=form.further_events(),
                playing=not form.cleaned_data["only_organises"],
                name=form.cleaned_data["name"],
                ruleset=form.cleaned_data.get("ruleset"),
                public=form.cleaned_data["public"],
                key=request_key(request),
            )
            return redirect("campaign:organise" if start.settings.one_day else "campaign:players", campaign.pk)
    page = {"form": form, "start": start, "presets": PRESETS, "earlier": earlier.values()}
    return render_page(request, "campaign/founding/new.html", page)


def _start_asked(query: QueryDict, earlier: Mapping[str, Campaign]) -> Start:
    try:
        if "copy_of" in query:
            return Start(earlier=earlier[query.get("copy_of", "")])
        return Start(preset=PRESETS[query.get("preset") or next(iter(PRESETS))])
    except KeyError:
        raise Http404 from None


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

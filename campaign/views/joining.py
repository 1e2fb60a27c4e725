"""Finding, founding and joining a campaign."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from campaign import journal, selectors
from campaign.dashboard.prospects import campaigns_for
from campaign.forms.settings import NewCampaignForm
from campaign.services import membership, places
from rules_core.refusal import Refusal
from sitekit.visits import player, posted

SPENT = "This link has been used or replaced. Ask the campaign’s organiser for a new one."


@require_GET
def campaigns(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/joining/list.html", campaigns_for(request.user))


@login_required
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        campaign = membership.create_campaign(
            organiser=player(request),
            decrees=form.decrees(),
            playing=not form.cleaned_data["only_organises"],
            **{name: form.cleaned_data[name] for name in ("name", "ruleset", "public", "key")},
        )
        return redirect("campaign:players", campaign.pk)
    return render(request, "campaign/joining/new.html", {"form": form})


@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Opens the campaign's invitation, or the link to one place in it."""
    campaign = places.campaign_behind(invite)
    if campaign is None:
        return render(request, "campaign/organising/spent.html", {"cure": SPENT}, status=404)
    place, own = campaign.members.filter(claim=invite).first(), selectors.place_of(campaign, request.user)
    if own and place in (None, own):
        return redirect(campaign)
    refusal = None
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            places.accept(campaign=campaign, user=request.user, invite=invite, side=request.POST.get("side", ""))
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, f"You have joined {campaign.name}.")
            return redirect(campaign)
    season = journal.read_season(campaign)
    settings, finished = season.settings, season.schedule.finished
    page = {
        "campaign": campaign,
        "invite": invite,
        "place": place,
        "own": own,
        "finished": finished,
        "refusal": refusal,
    }
    terms = {"settings": settings, "limit": settings.limit_in(campaign.round), "members": campaign.members.all()}
    return render(request, "campaign/joining/invitation.html", page | terms, status=400 if refusal else 200)

"""Finding, founding and joining a campaign."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from campaign import selectors
from campaign.forms import NewCampaignForm
from campaign.models import Campaign
from campaign.services import membership


@require_GET
def campaigns(request: HttpRequest) -> HttpResponse:
    own = selectors.campaigns_of(request.user) if request.user.is_authenticated else ()
    return render(request, "campaign/list.html", {"campaigns": own, "samples": selectors.sample_campaigns()})


@login_required
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(membership.create_campaign(organiser=cast(User, request.user), **form.cleaned_data))
    return render(request, "campaign/new.html", {"form": form})


@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite=invite)
    if selectors.place_of(campaign, request.user):
        return redirect(campaign)
    if request.method == "GET":
        return render(request, "campaign/invitation.html", {"campaign": campaign, "members": campaign.members.all()})
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    membership.join(campaign=campaign, user=request.user, invite=invite)
    messages.success(request, f"You have joined {campaign.name}.")
    return redirect(campaign)

"""The button on the notice of what could not be computed."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import selectors
from campaign.organising import stalls


@login_required
@require_POST
def retry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = selectors.place_to_organise(campaign_id, request.user).campaign
    stalls.try_again(campaign=campaign)
    messages.info(request, "Trying again. If that fails too, the notice will be back here within a minute.")
    return redirect(campaign)

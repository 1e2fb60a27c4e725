"""Where the clock's controls on the Round page are sent."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import selectors
from campaign.clock.forms import ControlsForm
from campaign.clock.services import change_clock
from sitekit.visits import request_key, show_refusal


@login_required
@require_POST
def work_clock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = selectors.place_to_organise(campaign_id, request.user)
    with show_refusal(request):
        change_clock(actor=actor, asked=ControlsForm(request.POST).asked(), key=request_key(request))
    return redirect("campaign:organise", campaign_id)

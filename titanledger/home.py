"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.dashboard.campaign_list import campaigns_for
from titanledger.accounts.recovery import needs_code


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    prompt = {"needs_code": request.user.is_authenticated and needs_code(request.user)}
    return render(request, "home.html", campaigns_for(request.user) | prompt)

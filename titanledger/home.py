"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.dashboard.prospects import campaigns_for


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", campaigns_for(request.user))

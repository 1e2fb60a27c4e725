"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.selectors import campaigns_of, sample_campaigns


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = campaigns_of(request.user) if request.user.is_authenticated else ()
    return render(request, "home.html", {"campaigns": own, "samples": sample_campaigns()})

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.selectors import campaign_to_watch
from campaign.statistics.selectors import statistics_for
from rules_core.campaign.statistics.figures import ENOUGH_GAMES


@require_safe
def statistics(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = campaign_to_watch(campaign_id, request.user)
    context = {"campaign": campaign, "statistics": statistics_for(campaign, member), "enough": ENOUGH_GAMES}
    return render(request, "campaign/statistics/statistics.html", context)

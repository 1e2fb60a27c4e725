"""The information page. Its words and dates are edited in the settings."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign import selectors
from campaign.information.services import information_for


@require_safe
def information(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    page = {"campaign": campaign, "member": member, "information": information_for(campaign, member)}
    organisers = campaign.members.filter(organiser=True).values_list("name", flat=True)
    return render(request, "campaign/information/information.html", page | {"organisers": organisers})

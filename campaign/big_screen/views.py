"""The big screen. It asks for scores every few seconds, so that a tap in a battle has nobody more to tell."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from battles.access import or_sign_in
from campaign import selectors
from campaign.big_screen.hall import edition_with, hall_of, scores_in_play
from legions.printouts.printout import QrLink


@require_safe
@or_sign_in
def big_screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With `?invitation`, an organiser's screen also shows the code by which anyone may join."""
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    scores = scores_in_play(campaign)
    page = {"campaign": campaign, "edition": edition_with(campaign, scores), "hall": hall_of(campaign, scores)}
    if "invitation" in request.GET and member and member.organiser:
        address = request.build_absolute_uri(reverse("campaign:invitation", args=[campaign.invite]))
        page["invitation"] = QrLink(address, "Scan to join")
    return render(request, "campaign/big_screen/screen.html", page)


@gzip_page
@never_cache
@require_safe
def news(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The screen's contents again, or 204 while they are those of the edition `after`."""
    campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
    scores = scores_in_play(campaign)
    if (edition := edition_with(campaign, scores)) == request.GET.get("after"):
        return HttpResponse(status=204)
    page = {"campaign": campaign, "edition": edition, "hall": hall_of(campaign, scores)}
    return render(request, "campaign/big_screen/hall.html", page)

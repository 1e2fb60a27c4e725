"""A campaign's history: who did what, and why."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.pages.posts import number_in
from campaign import journal, selectors
from campaign.chronicle import Chronicle
from campaign.selectors import names_in
from rules_core.league.events import Decree, Deed

PAGE_LENGTH = 50


@require_safe
def history(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    log, reasons = journal.history_of(campaign), journal.reasons_of(campaign)
    season = journal.read_season(campaign)
    chronicle, only = Chronicle(season, names_in(campaign)), number_in(request.GET, "fixture")
    wanted = [stored for stored in reversed(log) if only is None or chronicle.fixture_of(stored.number) == only]
    page = Paginator(wanted, PAGE_LENGTH).get_page(request.GET.get("page"))
    actors = selectors.names_of_actors(log)
    lines = [
        {
            "number": stored.number,
            "at": stored.at,
            "by": actors.get(stored.actor_id),
            "words": chronicle.words(stored.body),
            "reason": reasons.get(stored.number),
            "fixture": season.schedule.fixtures.get(chronicle.fixture_of(stored.number) or 0),
            "undone": stored.number in season.retracted,
            "undoable": isinstance(stored.body, Decree | Deed),
        }
        for stored in page
    ]
    context = {"campaign": campaign, "member": member, "lines": lines, "page": page, "only": only}
    return render(request, "campaign/results/history.html", context)

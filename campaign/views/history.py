"""A campaign's history: who did what, and why."""

from collections.abc import Callable
from itertools import accumulate
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign import journal, selectors
from campaign.chronicle import Chronicle
from campaign.results.corrections import undoable_corrections
from rules_core.campaign.events import Event, MemberEvent, OrganiserEvent, Retracted
from rules_core.campaign.fixtures import Confirmed, Counted, Disputed, Paired, Remarked, Reported, Ruled
from rules_core.campaign.pairings import movable_in
from rules_core.campaign.results.events import Amended, OwnGameChanged, ProposalAnswer, Proposed
from rules_core.campaign.schedule import RoundOpened
from sitekit.posts import number_in

PAGE_LENGTH = 50
RESULTS = Counted | Reported | Remarked | Confirmed | Disputed | Ruled | Amended | Proposed | ProposalAnswer
TOPICS: dict[str, Callable[[Event], bool]] = {
    "everything": lambda event: True,
    "results": lambda event: isinstance(event, RESULTS | OwnGameChanged),
    "decisions": lambda event: isinstance(event, OrganiserEvent | RoundOpened) and not isinstance(event, Paired),
}


@require_safe
def history(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    log, reasons = journal.history_of(campaign), journal.reasons_of(campaign, member)
    season = journal.read_season(campaign)
    actors = selectors.names_of_actors(log)
    chronicle, only = Chronicle(season, selectors.names_in(campaign), actors), number_in(request.GET, "fixture")
    topic = asked if (asked := request.GET.get("about", "")) in TOPICS else "everything"
    wanted = [
        stored
        for stored in reversed(log)
        if TOPICS[topic](stored.body) and (only is None or chronicle.fixture_of(stored.number) == only)
    ]
    page = Paginator(wanted, PAGE_LENGTH).get_page(request.GET.get("page"))
    openings, corrections = season.openings(), undoable_corrections(season.events)
    rounds = list(accumulate((openings.get(stored.number, 1) for stored in log), max))
    untouched = len(movable_in(season, season.schedule.round)) == len(season.schedule.in_round(season.schedule.round))
    lines = [
        {
            "number": stored.number,
            "round": rounds[stored.number - 1],
            "at": stored.at,
            "by": actors.get(stored.actor_id),
            "words": chronicle.words(stored.body, stored.number),
            "reason": reasons.get(stored.number),
            "fixture": season.schedule.fixtures.get(chronicle.fixture_of(stored.number) or 0),
            "undone": stored.number in season.retracted,
            "undoable": (
                isinstance(stored.body, OrganiserEvent | MemberEvent) and not isinstance(stored.body, ProposalAnswer)
            )
            or stored.number in corrections
            or (untouched and stored.number == max(openings, default=0)),
            "undoes": isinstance(stored.body, Retracted),
        }
        for stored in page
    ]
    context = {"campaign": campaign, "member": member, "lines": lines, "page": page, "only": only}
    return render(request, "campaign/organising/history.html", context | {"topics": list(TOPICS), "topic": topic})

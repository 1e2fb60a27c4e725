"""History: who did what and why, and an organiser's page for undoing one event."""

from collections.abc import Callable
from itertools import accumulate
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal, selectors
from campaign.actions import act
from campaign.list_guards.seal import seal_for
from campaign.results.previews import preview
from campaign.story import corrections
from campaign.story.corrections import retraction_of, undoable_corrections
from rules_core.campaign.events import Event, OrganiserEvent, Retracted, RoundOpened
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.result_events import (
    NEWS_OF_RESULTS,
)
from rules_core.campaign.lists import LockOverridden
from rules_core.campaign.missions import MissionRolled
from rules_core.campaign.rounds.pairings import movable_in
from rules_core.campaign.story.narrator import Narrator
from sitekit.posts import number_in
from sitekit.visits import render_page, request_key, show_refusal

PAGE_LENGTH = 50
_DECISIONS = (OrganiserEvent, LockOverridden, RoundOpened, MissionRolled)
TOPICS: dict[str, Callable[[Event], bool]] = {
    "everything": lambda event: True,
    "results": lambda event: isinstance(event, NEWS_OF_RESULTS),
    "decisions": lambda event: isinstance(event, _DECISIONS) and not isinstance(event, Paired),
}


@require_safe
def history(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    log, reasons = journal.history_of(campaign), journal.reasons_of(campaign, member)
    season = journal.read_season(campaign)
    actors = selectors.names_of_actors(log)
    narrator = Narrator(season, selectors.names_in(campaign), actors, seal=seal_for(season, member))
    only = number_in(request.GET, "fixture")
    topic = asked if (asked := request.GET.get("about", "")) in TOPICS else "everything"
    wanted = [
        stored
        for stored in reversed(log)
        if TOPICS[topic](stored.body) and (only is None or narrator.fixture_of(stored.number) == only)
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
            "words": narrator.words(stored.body, stored.number),
            "reason": reasons.get(stored.number),
            "fixture": season.schedule.fixtures.get(narrator.fixture_of(stored.number) or 0),
            "undone": stored.number in season.retracted,
            "undoable": not (stored.body.CANNOT_UNDO or isinstance(stored.body, RoundOpened))
            or stored.number in corrections
            or (untouched and stored.number == max(openings, default=0)),
            "undoes": isinstance(stored.body, Retracted),
        }
        for stored in page
    ]
    context = {"campaign": campaign, "member": member, "lines": lines, "page": page, "only": only}
    return render(request, "campaign/story/history.html", context | {"topics": list(TOPICS), "topic": topic})


@login_required
@require_http_methods(["GET", "POST"])
def undo(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    member, reason = selectors.place_to_organise(campaign_id, request.user), request.POST.get("reason", "")
    season, back = journal.season_now(member.campaign), reverse("campaign:history", args=[campaign_id])
    if not 0 < number <= len(season.events):
        raise Http404
    retraction, earlier = retraction_of(season, number), corrections.undoable_corrections(season.events).get(number)
    subject = Narrator(season, selectors.names_in(member.campaign)).words(season.events[number - 1], number)
    page = {"campaign": member.campaign, "member": member, "subject": subject, "back": back, "reason": reason}
    page["in_log"] = earlier is not None
    with show_refusal(page):
        if request.method == "POST":
            if earlier:
                corrections.return_to(actor=member, earlier=earlier, key=request_key(request), reason=reason)
            else:
                act(actor=member, events=[retraction], key=request_key(request), reason=reason)
            messages.success(request, "That is undone.")
            return redirect(back)
        page["consequences"] = corrections.preview_return(earlier) if earlier else preview(member, [retraction])
    return render_page(request, "campaign/results/preview.html", page)

"""The page that lists every list, and on which an organiser locks and shows them."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.days import note_time_zone, zone_of
from campaign.list_guards.lock import lock_in_words
from campaign.list_guards.times import local_time
from campaign.lists import services
from campaign.lists.forms import LockForm
from campaign.lists.roll import roll_of
from campaign.models import Member
from sitekit.visits import render_page, show_refusal

VERDICTS = ("missing", "faulty", "good")  # In the order of an organiser's concern.


@require_http_methods(["GET", "HEAD", "POST"])
def lists(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    if member:
        note_time_zone(request, member)
    season, zone, wish = journal.read_season(campaign), zone_of(member), request.POST.get("do")
    lock = season.lists.lock and local_time(season.lists.lock, zone)
    form = LockForm(request.POST if wish == "lock-at" else None, initial={"at": lock})
    form.fields["at"].help_text = f"By the time in {str(zone).replace('_', ' ')}."
    page: dict[str, Any] = {"campaign": campaign, "member": member, "form": form}
    with timezone.override(zone):
        if request.method == "POST":
            actor = selectors.place_to_organise(campaign_id, request.user)
            with show_refusal(page):
                if done := _carry_out(wish, actor, form):
                    messages.success(request, done)
                    return redirect(request.path)
        roll = roll_of(campaign, season, member)
        page |= {"roll": roll, "lock_words": member and lock_in_words(season, member), "lists": roll.lists}
        if member and member.organiser:
            page["counts"] = [(verdict, len(roll.having(verdict))) for verdict in VERDICTS]
            page["lists"] = [each for verdict in VERDICTS for each in roll.having(verdict)]
        return render_page(request, "campaign/lists/lists.html", page)


def _carry_out(wish: str | None, actor: Member, form: LockForm) -> str:
    """Says what was done, if anything."""
    match wish:
        case "show":
            services.show_lists(actor=actor)
            return "Everyone can see the lists now."
        case "lock":
            services.lock_now(actor=actor)
            return "The lists are locked."
        case "unlock":
            services.set_lock(actor=actor, at=None)
            return "Players can change their lists."
        case "lock-at" if form.is_valid():
            services.set_lock(actor=actor, at=form.cleaned_data["at"])
            return "The lock is set."
    return ""

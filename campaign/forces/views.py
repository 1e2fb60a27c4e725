"""Entering a force in a campaign."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.days import note_time_zone
from campaign.forces import forms, services
from campaign.forces.enlistment import Enlistment
from campaign.forces.staleness import original_of
from campaign.list_guards.lock import lock_in_words, locks_out
from campaign.models import Member
from legions.careers.services import bring_up_to_date, release
from legions.forces.selectors import marching_document
from legions.models import Force
from rules_core.campaign.crews.same_titans import Undecided
from rules_core.campaign.forces.checks import checked_list, takes_lists
from rules_core.campaign.members.allegiance import side_hint
from rules_core.refusal import Refusal
from sitekit.lanes import FILES, in_lane
from sitekit.next_page import next_page
from sitekit.posts import number_in
from sitekit.visits import player, render_page, show_refusal


@in_lane(FILES, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def enter_force(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_play(campaign_id, request.user)
    try:
        place = services.place_acted_for(member, number_in(request.GET, "member"))
    except Refusal:
        raise Http404 from None
    note_time_zone(request, member)
    forces, own = forms.own_forces(member, place), place == member
    page: dict[str, Any] = {"campaign": member.campaign, "member": member, "place": place}
    if request.method == "POST":
        with show_refusal(page):
            if released := forces.get(request.POST.get("release", "")):
                return _release(request, member, released)
            if "adopt" in request.POST:
                return _adopt(request, member)
            return _enter(request, page, forms.read_force(request, place, forces))
    bring_up_to_date([player(request).pk])
    season = journal.read_season(member.campaign)
    page |= {
        "forces": [(each, Enlistment(member, season, marching_document(each)).copies()) for each in forces.values()],
        "entered": place.force and member.campaign.game.forces.check(place.force),
        "original": own and original_of(member),
        "inherited": own and services.is_inherited(member),
        "checked": takes_lists(season) and checked_list(season, member.campaign.game.forces, place.number),
        "lock_words": lock_in_words(season, member),
        "locked": locks_out(season, member),
        "locked_out": place.force and locks_out(season, member),
        "onward": next_page(request) or member.campaign.get_absolute_url(),
        "floor": season.settings.floor,
        "fresh": season.barracks.fresh,
        "limit": season.settings.limit_in(member.campaign.round),
    }
    return render_page(request, "campaign/forces/enter_force.html", page)


def _enter(request: HttpRequest, page: dict[str, Any], sent: forms.SentForce) -> HttpResponse:
    place, same = page["place"], forms.read_same(request.POST)
    hinted, outcome = _side_hint(place), "is up to date in the campaign" if place.force else "has entered the campaign"
    try:
        services.enter_force(member=place, actor=player(request), force=sent.document, same=same, ask=True)
    except Undecided as undecided:
        return forms.ask_who(request, page, sent, undecided.doubts)
    season = journal.read_season(place.campaign)
    faulty = takes_lists(season) and checked_list(season, place.campaign.game.forces, place.number).faults
    if not faulty:
        messages.success(request, f"{sent.document.get('name') or 'The force'} {outcome}.")
    if force := sent.source:
        own, here = (game.forces.check(force.document).points for game in (force.game, place.campaign.game))
        if here != own:
            messages.warning(request, f"By the campaign’s cards it costs {here:,} points, not {own:,}.")
    if place == page["member"] and (hint := _side_hint(place)) and hint != hinted:
        messages.warning(request, hint)
    return redirect(request.get_full_path() if faulty else next_page(request) or place.campaign)


def _side_hint(place: Member) -> str | None:
    season = journal.read_season(place.campaign)
    return side_hint(season.members[place.number], season.settings.sides)


def _release(request: HttpRequest, member: Member, force: Force) -> HttpResponse:
    for life in Enlistment(member, journal.read_season(member.campaign), marching_document(force)).copies():
        release(titan=life.titan)
    messages.success(request, f"The crews of {force.name} are free, and keep all that they have earned.")
    return redirect(request.path)


def _adopt(request: HttpRequest, member: Member) -> HttpResponse:
    force = services.adopt_force(member=member)
    messages.success(request, f"{force.name} is yours to edit. Enter it again when you have changed it.")
    return redirect(f"{force.get_absolute_url()}?next={request.path}")

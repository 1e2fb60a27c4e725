"""The page on which a player picks, edits or pastes their list for one battle."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign import selectors
from campaign.battle_lists.copies import copy_to_edit
from campaign.battle_lists.services import Unrecalled, check_open_to_lists, choose_force, drop_force
from campaign.fixtures.detail import fixture_detail
from campaign.forces import forms
from campaign.forces.services import enter_force, place_acted_for
from legions.careers.services import bring_up_to_date
from rules_core.campaign.crews.same_titans import Undecided
from rules_core.refusal import Refusal
from sitekit.lanes import FILES, in_lane
from sitekit.posts import number_in
from sitekit.visits import render_page, show_refusal


@in_lane(FILES, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def battle_force(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    actor = selectors.place_to_play(campaign_id, request.user)
    detail, back = (
        fixture_detail(actor.campaign, fixture_id),
        reverse("campaign:fixture", args=[campaign_id, fixture_id]),
    )
    try:
        place = place_acted_for(actor, number_in(request.GET, "member") or detail.speaker(actor))
        check_open_to_lists(detail, place)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    forces = forms.own_forces(actor, place)
    page: dict[str, Any] = {"campaign": actor.campaign, "member": actor, "place": place, "detail": detail, "back": back}
    if request.method == "POST":
        with show_refusal(page):
            if "drop" in request.POST:
                drop_force(member=place, actor=actor.account, fixture_id=fixture_id)
                return redirect(back)
            if "edit" in request.POST and actor == place and detail.unbegun:
                bring_up_to_date([actor.account.pk])
                builder = copy_to_edit(place, fixture_id).get_absolute_url()
                return redirect(f"{builder}?{urlencode({'next': f'{back}?edited'})}")
            return _choose(request, page, forms.read_force(request, place, forces))
    page |= {"forces": forces.values(), "chosen": place.number in detail.fixture.forces}
    page["limit"] = detail.season.limit_for(place.number, detail.fixture.paired)
    return render_page(request, "campaign/forces/battle_force.html", page)


def _choose(request: HttpRequest, page: dict[str, Any], sent: forms.SentForce) -> HttpResponse:
    detail, place, actor = page["detail"], page["place"], page["member"].account
    recalled, same = forms.read_recollection(request.POST), forms.read_same(request.POST)
    is_first = place.force is None  # It is then entered too, or the next pairing would have no list again.

    def choose(*, answered: bool) -> HttpResponse:
        try:
            if is_first and detail.unbegun:
                enter_force(member=place, actor=actor, force=sent.document, same=same, ask=True)
                drop_force(member=place, actor=actor, fixture_id=detail.fixture.id)
            else:
                choose_force(
                    member=place,
                    actor=actor,
                    fixture_id=detail.fixture.id,
                    force=sent.document,
                    source=sent.source,
                    same=same,
                    recalled=recalled if answered else None,
                    ask=True,
                )
                if is_first:
                    enter_force(member=place, actor=actor, force=sent.document, same=same)
        except Undecided as undecided:
            return forms.ask_who(request, page, sent, undecided.doubts)
        except Unrecalled as unrecalled:
            return forms.ask_what_happened(request, page, sent, unrecalled.late)
        done = (
            "That is the list for this battle." if detail.unbegun else "The list is added, with what its crews earned."
        )
        messages.success(request, f"{done} It is entered for later battles too." if is_first else done)
        return redirect(page["back"])

    with show_refusal(page):
        return choose(answered=True)
    if recalled is None:
        raise page["refusal"]
    return choose(answered=False)  # The same questions again, with the refusal.

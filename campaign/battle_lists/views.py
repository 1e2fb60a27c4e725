"""The page on which a player picks, edits or pastes their list for one battle."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.battle_lists.services import Unrecalled, check_open_to_lists, choose_force, drop_force
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.forces import forms
from campaign.forces.services import place_acted_for
from campaign.forces.staleness import original_of
from campaign.models import Member
from legions.careers.services import bring_up_to_date
from legions.forces.selectors import owners_document
from legions.forces.services import create_force
from legions.models import NAME_LENGTH, Force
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
                return redirect(f"{_to_edit(detail, place).get_absolute_url()}?{urlencode({'next': f'{back}?edited'})}")
            return _choose(request, page, forms.read_force(request, place, forces))
    page |= {"forces": forces.values(), "chosen": place.number in detail.fixture.forces}
    return render_page(request, "campaign/forces/battle_force.html", page)


def _choose(request: HttpRequest, page: dict[str, Any], sent: forms.SentForce) -> HttpResponse:
    detail, recalled = page["detail"], forms.read_recollection(request.POST)

    def choose(*, answered: bool) -> HttpResponse:
        try:
            choose_force(
                member=page["place"],
                actor=page["member"].account,
                fixture_id=detail.fixture.id,
                force=sent.document,
                source=sent.source,
                same=forms.read_same(request.POST),
                recalled=recalled if answered else None,
                ask=True,
            )
        except Undecided as undecided:
            return forms.ask_who(request, page, sent, undecided.doubts)
        except Unrecalled as unrecalled:
            return forms.ask_what_happened(request, page, sent, unrecalled.late)
        done = (
            "That is the list for this battle." if detail.unbegun else "The list is added, with what its crews earned."
        )
        messages.success(request, done)
        return redirect(page["back"])

    with show_refusal(page):
        return choose(answered=True)
    if recalled is None:
        raise page["refusal"]
    return choose(answered=False)  # The same questions again, with the refusal.


@transaction.atomic
def _to_edit(detail: FixtureDetail, member: Member) -> Force:
    """The force behind this battle's list. The campaign's own is copied first, so that it stays as it is."""
    journal.lock_places(member)
    fixture = journal.read_season(member.campaign).schedule.named(detail.fixture.id)
    if (original := original_of(member, fixture)) is None:
        raise Refusal("not_yours", "This list is not one of your forces, so it cannot be edited. Pick or build one.")
    if member.number in fixture.forces:
        return original.force
    source, suffix = original.force, f", round {fixture.round}"
    document = owners_document(source) | {"name": source.name[: NAME_LENGTH - len(suffix)] + suffix}
    copy = create_force(owner=member.account, document=document, legion=source.legion, catalogue=source.catalogue)
    choose_force(member=member, actor=member.account, fixture_id=fixture.id, force=owners_document(copy), source=copy)
    return copy

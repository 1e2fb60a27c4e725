"""An organiser's rulings and undoing. Nothing is recorded until its preview has been confirmed."""

import secrets
from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from battles.pages.posts import key_of, resent
from campaign import journal, selectors
from campaign.chronicle import Chronicle
from campaign.models import Member
from campaign.organising.previews import preview
from campaign.pairing_sheet import pairing_sheet
from campaign.selectors import names_in
from campaign.services.acting import act
from campaign.views.fixture_forms import read_ruling
from campaign.views.fixtures import fixture_page
from rules_core.league.events import Retracted
from rules_core.refusal import Refusal


@login_required
@require_POST
def rule(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    member, data = selectors.place_to_organise(campaign_id, request.user), request.POST
    sheet, back = (
        pairing_sheet(member.campaign, fixture_id),
        reverse("campaign:fixture", args=[campaign_id, fixture_id]),
    )
    try:
        ruling, reason = read_ruling(sheet, data)
        if "confirm" in data:
            act(actor=member, events=[ruling], key=key_of(data), reason=reason)
            messages.success(request, "The ruling is recorded.")
            return redirect(back)
        context = {"consequences": preview(member, [ruling]), "again": resent(data), "reason": reason}
    except Refusal as refusal:
        return fixture_page(request, sheet, member, refusal)
    subject = Chronicle(sheet.season, names_in(member.campaign)).words(ruling)
    return _previewed(request, member, context | {"heading": "Confirm the ruling", "subject": subject, "back": back})


@login_required
@require_http_methods(["GET", "POST"])
def undo(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    member, data = selectors.place_to_organise(campaign_id, request.user), request.POST
    season, back = journal.season_now(member.campaign), reverse("campaign:history", args=[campaign_id])
    if not 0 < number <= len(season.events):
        raise Http404
    retraction = Retracted((number,))
    subject = Chronicle(season, names_in(member.campaign)).words(season.events[number - 1])
    context: dict[str, object] = {"heading": "Undo this", "subject": subject, "back": back, "asks_reason": True}
    try:
        if request.method == "POST":
            act(actor=member, events=[retraction], key=key_of(data), reason=data.get("reason", ""))
            messages.success(request, f"Undone: {subject}")
            return redirect(back)
        context["consequences"] = preview(member, [retraction])
    except Refusal as refusal:
        context |= {"refusal": refusal, "reason": data.get("reason", "")}
    return _previewed(request, member, context)


def _previewed(request: HttpRequest, member: Member, context: Mapping[str, object]) -> HttpResponse:
    page = {"campaign": member.campaign, "member": member, "key": secrets.token_hex(16), **context}
    return render(request, "campaign/results/preview.html", page, status=400 if "refusal" in context else 200)

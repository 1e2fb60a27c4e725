"""An organiser's rulings and undoing. Nothing is recorded until its preview has been confirmed."""

import secrets
from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.chronicle import Chronicle
from campaign.forms.rulings import RulingForm
from campaign.models import Member
from campaign.organising.evidence import evidence_on
from campaign.organising.previews import preview
from campaign.pairing_sheet import PairingSheet, pairing_sheet
from campaign.results import corrections
from campaign.services.acting import act, act_on
from campaign.services.rounds import retraction_of
from rules_core.campaign.events import Event
from rules_core.campaign.results.checks import check_unchanged
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal
from sitekit.posts import key_of


@login_required
@require_http_methods(["GET", "POST"])
def rule(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    member = selectors.place_to_organise(campaign_id, request.user)
    sheet = pairing_sheet(member.campaign, fixture_id)
    form = RulingForm(request.POST if request.method == "POST" else None, sheet=sheet)
    if form.is_valid() and "change" not in request.POST:
        try:
            return _preview_or_record(request, member, sheet, form)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    page = {
        "campaign": member.campaign,
        "member": member,
        "sheet": sheet,
        "form": form,
        "evidence": evidence_on(sheet, member),
    }
    return render(request, "campaign/organising/rule.html", page, status=400 if form.errors else 200)


def _preview_or_record(request: HttpRequest, member: Member, sheet: PairingSheet, form: RulingForm) -> HttpResponse:
    ruling, reason = form.ruling(member.number), form.cleaned_data["reason"]
    subject = Chronicle(sheet.season, selectors.names_in(member.campaign)).words(ruling)

    def unless_changed(season: Season) -> list[Event]:
        check_unchanged(season.schedule.named(sheet.fixture.id), form.version_seen)
        return [ruling]

    if "confirm" in request.POST:
        act_on(actor=member, compose=unless_changed, key=key_of(request.POST), reason=reason)
        messages.success(request, subject)
        return redirect("campaign:organise", member.campaign.pk)
    context = {"subject": subject, "reason": reason, "again": form.as_previewed(ruling), "is_ruling": True}
    return _previewed(request, member, context | {"consequences": preview(member, [ruling])})


@login_required
@require_http_methods(["GET", "POST"])
def undo(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    member, data = selectors.place_to_organise(campaign_id, request.user), request.POST
    season, back = journal.season_now(member.campaign), reverse("campaign:history", args=[campaign_id])
    if not 0 < number <= len(season.events):
        raise Http404
    retraction, earlier = retraction_of(season, number), corrections.undoable_corrections(season.events).get(number)
    subject = Chronicle(season, selectors.names_in(member.campaign)).words(season.events[number - 1], number)
    context: dict[str, object] = {"subject": subject, "back": back, "in_log": earlier is not None}
    try:
        if request.method == "POST":
            if earlier:
                corrections.return_to(actor=member, earlier=earlier, key=key_of(data), reason=data.get("reason", ""))
            else:
                act(actor=member, events=[retraction], key=key_of(data), reason=data.get("reason", ""))
            messages.success(request, "That is undone.")
            return redirect(back)
        context["consequences"] = corrections.preview_return(earlier) if earlier else preview(member, [retraction])
    except Refusal as refusal:
        context |= {"refusal": refusal, "reason": data.get("reason", "")}
    return _previewed(request, member, context)


def _previewed(request: HttpRequest, member: Member, context: Mapping[str, object]) -> HttpResponse:
    page = {"campaign": member.campaign, "member": member, "key": secrets.token_hex(16), **context}
    return render(request, "campaign/organising/preview.html", page, status=400 if "refusal" in context else 200)

"""An organiser's ruling on a fixture. Nothing is recorded until its preview has been confirmed."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import selectors
from campaign.actions import act_on
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.models import Member
from campaign.results.evidence import evidence_on
from campaign.results.forms import RulingForm
from campaign.results.previews import preview
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_checks import check_unchanged
from rules_core.campaign.season import Season
from rules_core.campaign.story.narrator import Narrator
from sitekit.visits import posted, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def rule(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    member = selectors.place_to_organise(campaign_id, request.user)
    detail = fixture_detail(member.campaign, fixture_id)
    form = RulingForm(posted(request), detail=detail)
    if form.is_valid() and "change" not in request.POST:
        with show_refusal(form):
            return _preview_or_record(request, member, detail, form)
    page = {
        "campaign": member.campaign,
        "member": member,
        "detail": detail,
        "form": form,
        "evidence": evidence_on(detail, member),
    }
    return render_page(request, "campaign/results/rule.html", page)


def _preview_or_record(request: HttpRequest, member: Member, detail: FixtureDetail, form: RulingForm) -> HttpResponse:
    ruling, reason = form.ruling(member.number), form.cleaned_data["reason"]
    subject = Narrator(detail.season, selectors.names_in(member.campaign)).words(ruling)

    def unless_changed(season: Season) -> list[Event]:
        check_unchanged(season.schedule.named(detail.fixture.id), form.version_seen)
        return [ruling]

    if "confirm" in request.POST:
        act_on(actor=member, compose=unless_changed, key=request_key(request), reason=reason)
        messages.success(request, subject)
        return redirect("campaign:organise", member.campaign.pk)
    page = {"campaign": member.campaign, "member": member, "consequences": preview(member, [ruling])}
    page |= {"subject": subject, "reason": reason, "again": form.as_previewed(ruling), "is_ruling": True}
    return render_page(request, "campaign/results/preview.html", page)

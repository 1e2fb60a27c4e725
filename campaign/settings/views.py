"""The organiser's page for settings."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.clock.forms import ClockSection
from campaign.event_day.forms import EventDaySection, TimetableSection
from campaign.lists.settings_form import ListsSection
from campaign.rounds.table_forms import TablesSection
from campaign.settings.forms import NameSection, RoundsSection, ScoringSection, SidesSection, VeteransSection
from campaign.settings.information_forms import DatesSection, InformationSection
from campaign.settings.pages import pages_of
from sitekit.visits import render_page, show_refusal

SECTIONS = (
    NameSection,
    InformationSection,
    DatesSection,
    TimetableSection,
    EventDaySection,
    RoundsSection,
    ClockSection,
    ListsSection,
    TablesSection,
    SidesSection,
    ScoringSection,
    VeteransSection,
)


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`?section=` opens one."""
    actor, sent = selectors.place_to_organise(campaign_id, request.user), request.POST.get("section")
    campaign, season = actor.campaign, journal.read_season(actor.campaign)
    sections = {
        kind.key: kind(request.POST if kind.key == sent else None, actor=actor, season=season) for kind in SECTIONS
    }
    opened = sections.get(sent or request.GET.get("section", ""))
    if opened and opened.is_valid():
        with show_refusal(opened):
            opened.save()
            messages.success(request, f"{opened.title}: saved.")
            return redirect("campaign:settings", campaign_id)
    page = {"campaign": campaign, "member": actor, "sections": sections.values(), "opened": opened}
    page |= {"pages": pages_of(campaign, season), "address": request.build_absolute_uri(campaign.get_absolute_url())}
    return render_page(request, "campaign/settings/settings.html", page)

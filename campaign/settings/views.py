"""The organiser's page for settings."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.settings.forms import SettingsForm
from campaign.settings.services import configure
from rules_core.campaign.settings import Scoring
from sitekit.visits import posted, render_page


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    campaign = viewer.campaign
    form = SettingsForm(
        posted(request),
        current=journal.read_season(campaign).settings,
        name=campaign.name,
        public=campaign.public,
    )
    if form.is_valid():
        typed = form.cleaned_data
        configure(actor=viewer, name=typed["name"], public=typed["public"], settings=form.settings())
        messages.success(request, "Settings saved.")
        return redirect("campaign:settings", campaign_id)
    address = request.build_absolute_uri(campaign.get_absolute_url())
    page = {"campaign": campaign, "member": viewer, "form": form, "address": address, "house": Scoring()}
    return render_page(request, "campaign/settings/settings.html", page)

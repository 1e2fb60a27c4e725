"""Carrying a whole campaign between sites, as one file."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from campaign import selectors
from campaign.transfer import campaign_file, export, services
from sitekit.lanes import BULK, in_lane
from sitekit.visits import player, posted, render_page, request_key, show_refusal


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The campaign file",
        help_text="Its organiser saves it under Sheets, as “The whole campaign”.",
        widget=forms.FileInput({"accept": ".json"}),
    )
    player = forms.CharField(label="Your name in that campaign", max_length=150, required=False)


@in_lane(BULK)
@login_required
@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    with show_refusal(request):
        return export.campaign_download(selectors.place_to_organise(campaign_id, request.user))
    return redirect("campaign:sheets", campaign_id)


@in_lane(BULK, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    form.fields["player"].help_text = f"Leave it empty if it is {player(request).username}, or if you did not play."
    if form.is_valid():
        with show_refusal(form):
            campaign = services.import_campaign(
                organiser=player(request),
                data=campaign_file.contents_of(form.cleaned_data["file"]),
                player=form.cleaned_data["player"],
                key=request_key(request),
            )
            messages.success(request, f"{campaign.name} is here. Send each player the link that claims their place.")
            return redirect(campaign)
    return render_page(request, "campaign/transfer/import_campaign.html", {"form": form})

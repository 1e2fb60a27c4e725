"""Carrying a whole campaign between sites, as one file."""

import secrets
from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign import selectors
from campaign.files import uploaded
from campaign.transfer import campaign_file, export, services
from rules_core.refusal import Refusal


@login_required
@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    try:
        return export.campaign_download(selectors.place_to_organise(campaign_id, request.user))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("campaign:sheets", campaign_id)


@login_required
@require_http_methods(["GET", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"key": secrets.token_hex(), "player": request.POST.get("player", "")}
    if request.method == "GET":
        return render(request, "campaign/transfer/import_campaign.html", context)
    try:
        campaign = services.import_campaign(
            organiser=cast(User, request.user),
            data=uploaded(request, campaign_file.MAX_BYTES),
            player=request.POST.get("player", ""),
            key=request.POST.get("key"),
        )
    except Refusal as refusal:
        return render(request, "campaign/transfer/import_campaign.html", context | {"refusal": refusal}, status=400)
    messages.success(request, f"{campaign.name} is here. Send each player the link that claims their place.")
    return redirect(campaign)

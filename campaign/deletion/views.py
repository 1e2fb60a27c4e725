"""The page on which an organiser deletes a campaign, and a player agrees to that."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign import selectors
from campaign.deletion import services
from campaign.models import Campaign
from sitekit.deletion import already_deleted
from sitekit.visits import render_page, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def deletion(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """What would go, for any member. A POST gives their answer."""
    member = selectors.place_to_play(campaign_id, request.user)
    if request.method == "POST":
        with show_refusal(request):
            services.answer(actor=member, agrees=request.POST.get("agrees") == "yes")
        return redirect(request.path)
    page = {"campaign": member.campaign, "member": member, "deletion": services.deletion_of(member)}
    return render_page(request, "campaign/deletion/deletion.html", page | {"address": request.build_absolute_uri()})


@login_required
@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    if not Campaign.objects.filter(pk=campaign_id).exists():
        return already_deleted(request, "campaign", then="campaign:list")
    actor = selectors.place_to_organise(campaign_id, request.user)
    with show_refusal(request):
        services.delete_campaign(actor=actor)
        messages.success(request, f"{actor.campaign.name} is deleted.")
        return redirect("campaign:list")
    return redirect("campaign:deletion", campaign_id)

"""Entering a force in a campaign."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.services import membership
from legions.selectors import forces_of, owners_document
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field
from sitekit.visits import player


@login_required
@require_http_methods(["GET", "POST"])
def enter_force(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_play(campaign_id, request.user)
    forces = {str(force.pk): force for force in forces_of(request.user, ruleset=member.campaign.ruleset)}
    context: dict[str, object] = {
        "campaign": member.campaign,
        "member": member,
        "forces": forces.values(),
        "entered": member.force and member.campaign.game.forces.check(member.force),
        "limit": journal.read_season(member.campaign).settings.limit_in(member.campaign.round),
    }
    if request.method == "POST":
        offered = tuple(Option(key, force.name) for key, force in forces.items())
        choice = Field(name="force", label="Force", options=offered, required=True)
        try:
            force = forces[str(read_field(choice, request.POST))]
            membership.enter_force(member=member, actor=player(request), force=owners_document(force))
        except Refusal as refusal:
            return render(request, "campaign/joining/enter_force.html", context | {"refusal": refusal}, status=400)
        messages.success(request, f"{force.name} has entered the campaign.")
        own, here = (game.forces.check(force.document).points for game in (force.game, member.campaign.game))
        if here != own:
            messages.warning(request, f"By the campaign’s cards it costs {here:,} points, not {own:,}.")
        return redirect(member.campaign)
    return render(request, "campaign/joining/enter_force.html", context)

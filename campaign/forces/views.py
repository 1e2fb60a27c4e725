"""Entering a force in a campaign."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.forces import services
from campaign.forces.enlistment import Enlistment
from campaign.models import Member
from legions.careers.services import bring_up_to_date, release
from legions.forces.selectors import forces_of, marching_document, owners_document
from legions.models import Force
from rules_core.campaign.crews.same_titans import PossibleMatch, Undecided
from rules_core.campaign.members.allegiance import side_hint
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.visits import player, render_page

SAME = "same:"  # Starts the name of each answer about who a unit is.
NEW = "*"


@login_required
@require_http_methods(["GET", "POST"])
def enter_force(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_play(campaign_id, request.user)
    forces = {str(force.pk): force for force in forces_of(request.user, ruleset=member.campaign.ruleset)}
    context: dict[str, Any] = {"campaign": member.campaign, "member": member}
    if request.method == "POST":
        try:
            if released := forces.get(request.POST.get("release", "")):
                return _release(request, member, released)
            return _adopt(request, member) if "adopt" in request.POST else _enter(request, member, forces)
        except Undecided as undecided:
            context |= {"questions": list(map(_question, undecided.doubts)), "force": forces[request.POST["force"]]}
            answered = {name: value for name, value in request.POST.items() if name.startswith(SAME)}
            return render(request, "campaign/forces/same_titans.html", context | {"answered": answered})
        except Refusal as refusal:
            context["refusal"] = refusal
    bring_up_to_date([player(request).pk])
    season = journal.read_season(member.campaign)
    context |= {
        "forces": [(each, Enlistment(member, season, marching_document(each)).copies()) for each in forces.values()],
        "entered": member.force and member.campaign.game.forces.check(member.force),
        "inherited": services.is_inherited(member),
        "fresh": season.barracks.fresh,
        "limit": season.settings.limit_in(member.campaign.round),
    }
    return render_page(request, "campaign/forces/enter_force.html", context)


def _enter(request: HttpRequest, member: Member, forces: dict[str, Force]) -> HttpResponse:
    if (force := forces.get(request.POST.get("force", ""))) is None:
        raise Refusal("not_offered", "That is not one of your forces for this game. Choose one from the list.")
    answers = {name.removeprefix(SAME): str(known) for name, known in request.POST.items() if name.startswith(SAME)}
    same = {unit: None if known == NEW else known for unit, known in answers.items()}
    services.enter_force(member=member, actor=player(request), force=owners_document(force), same=same, ask=True)
    messages.success(request, f"{force.name} has entered the campaign.")
    own, here = (game.forces.check(force.document).points for game in (force.game, member.campaign.game))
    if here != own:
        messages.warning(request, f"By the campaign’s cards it costs {here:,} points, not {own:,}.")
    season = journal.read_season(member.campaign)
    if hint := side_hint(season.members[member.number], season.settings.sides):
        messages.warning(request, hint)
    return redirect(member.campaign)


def _release(request: HttpRequest, member: Member, force: Force) -> HttpResponse:
    for life in Enlistment(member, journal.read_season(member.campaign), marching_document(force)).copies():
        release(titan=life.titan)
    messages.success(request, f"The crews of {force.name} are free, and keep all that they have earned.")
    return redirect(request.path)


def _adopt(request: HttpRequest, member: Member) -> HttpResponse:
    force = services.adopt_force(member=member)
    messages.success(request, f"{force.name} is yours to edit. Enter it again when you have changed it.")
    return redirect(f"{force.get_absolute_url()}?next={request.path}")


def _question(doubt: PossibleMatch) -> Field:
    known = (Option(unit.id, f"It is {unit.name}", ", ".join(unit.equipment)) for unit in doubt.known)
    return Field(
        name=SAME + doubt.unit.id,
        label=f"Who is {doubt.unit.name}?",
        hint=", ".join((doubt.unit.kind, *doubt.unit.equipment)),
        options=(*known, Option(NEW, "A new Titan")),
        required=True,
    )

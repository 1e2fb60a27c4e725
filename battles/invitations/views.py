"""An invitation's page: its host waits there with the link, and their opponent brings a force to it."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battles.access import role_in
from battles.invitations import services
from battles.models import Battle, Invitation
from battles.starting.choices import brought_list, chosen_force, counts_field, force_choices
from legions.forces.selectors import forces_of, owners_document
from legions.forces.services import create_force
from legions.models import Force
from legions.printouts.printout import QrLink
from rules_core.forms import Field, Option
from rules_core.missions.card import name_of
from sitekit.fields import refilled
from sitekit.visits import player, render_page, show_refusal

_THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation_page(request: HttpRequest, invite: str) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    invitation = services.invitation_named(invite)
    if invitation and invitation.battle and role_in(invitation.battle, request.user):
        return redirect(invitation.battle)
    if invitation is None or invitation.battle:
        cure = "It has been accepted, withdrawn or has expired. Ask its player for a new one, or look under Battles."
        return render(request, "sitekit/error.html", {"heading": "This invitation is over", "cure": cure}, status=404)
    context = _terms(invitation)
    if invitation.host_id == request.user.pk:
        context["link"] = QrLink(request.build_absolute_uri(request.path), "Play")
        context["unreachable"] = split_domain_port(request.get_host())[0] in _THIS_COMPUTER
        return render(request, "battles/invitations/waiting.html", context)
    if not request.user.is_authenticated:
        context["may_sign_up"] = not settings.INVITE_ONLY
        return render(request, "battles/invitations/accept.html", context)

    game = invitation.game
    forces, counts = list(forces_of(request.user, ruleset=game.id)), counts_field(player(request), game.id)
    if request.method == "POST":
        with show_refusal(context):
            return redirect(_accept(request, invitation, forces))
        counts = refilled(counts, request.POST)
    context |= {
        "choices": force_choices(forces, priced_by=game),
        "chosen": request.POST.get("force", str(forces[0].pk) if forces else ""),
        "counts": counts,
    }
    return render_page(request, "battles/invitations/accept.html", context)


@never_cache
@login_required
@require_safe
def news(request: HttpRequest, invite: str) -> HttpResponse:
    """The waiting page asks this, and is sent on once there is no more to wait for."""
    invitation = services.invitation_named(invite)
    if invitation is None:
        return HttpResponseClientRedirect(reverse("battles:invitation", args=[invite]))
    if invitation.host_id != request.user.pk:
        raise Http404
    battle = invitation.battle
    return HttpResponseClientRedirect(battle.get_absolute_url()) if battle else HttpResponse(status=204)


@login_required
@require_POST
def withdraw(request: HttpRequest, invite: str) -> HttpResponse:
    invitation = services.invitation_named(invite)
    if invitation and invitation.host_id != request.user.pk:
        raise Http404
    with show_refusal(request):
        if invitation:
            services.withdraw(invitation=invitation)
        messages.success(request, "The invitation’s link no longer works.")
        return redirect("battles:list")
    return redirect("battles:invitation", invite)


def _terms(invitation: Invitation) -> dict[str, Any]:
    game, options = invitation.game, []
    for field in game.battles.start_fields():
        if (value := invitation.options.get(field.name)) is not None:
            chosen = next((option for option in field.options if option.value == value), Option(value, value))
            options.append((field, chosen))
    given = invitation.options.get("mission")
    if name := name_of(given):
        card = game.forces.missions().find(name) if isinstance(given, str) else None
        chosen = Option(name, card.name, card.summary) if card else Option(name, name)
        options.append((Field(name="mission", label="Mission"), chosen))
    report = game.forces.check(invitation.force, mission=name or game.forces.missions().usual)
    return {"invitation": invitation, "game": game, "report": report, "options": options}


def _accept(request: HttpRequest, invitation: Invitation, forces: list[Force]) -> Battle:
    guest = player(request)
    if brought := brought_list(request, invitation.catalogue):
        services.check_acceptable(invitation, guest, brought)
        force = create_force(owner=guest, document=brought, catalogue=invitation.catalogue)
    else:
        force = chosen_force(forces, request.POST.get("force"))
    # One key for all of this player's taps, so that a second one finds the battle that the first started.
    return services.accept(
        invitation=invitation,
        guest=guest,
        force=owners_document(force),
        counts="counts" in request.POST,
        key="page",
        setting_up=True,
    )

"""The mission library, and each mission's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from catalogues.missions import selectors
from catalogues.missions.selectors import Listed
from catalogues.models import Catalogue, MissionPicture, game_of
from catalogues.selectors import catalogue_to_edit, catalogues_of, may_edit
from catalogues.services import save_cards
from rules_core.documents import to_json
from rules_core.missions.library import KIND
from rules_core.registry import rulesets
from sitekit.pictures import served
from sitekit.visits import player, show_refusal


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    game = selectors.game_with_id(request.GET.get("ruleset"), request.user)
    context = {"game": game, "games": rulesets(), "shelves": selectors.shelves_for(request.user, game)}
    return render(request, "catalogues/missions/library.html", context)


@require_safe
def shipped_mission(request: HttpRequest, ruleset: str, mission_key: str) -> HttpResponse:
    game = selectors.game_with_id(ruleset)
    listed = Listed(selectors.mission_in(game, mission_key), game.id)
    return render(request, "catalogues/missions/mission.html", {"game": game, "listed": listed})


@require_http_methods(["GET", "HEAD", "POST"])
def club_mission(request: HttpRequest, catalogue_id: UUID, mission_key: str) -> HttpResponse:
    if request.method == "POST":
        return _retire_or_revert(request, catalogue_to_edit(catalogue_id, request.user), mission_key)
    catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    context = {
        "game": catalogue.game,
        "listed": Listed(selectors.mission_in(catalogue.game, mission_key), catalogue.ruleset, catalogue),
        "may_edit": may_edit(catalogue, request.user),
        "following": catalogues_of(request.user).filter(pk=catalogue.pk).exists(),
    }
    return render(request, "catalogues/missions/mission.html", context)


def _retire_or_revert(request: HttpRequest, catalogue: Catalogue, key: str) -> HttpResponse:
    mission = selectors.mission_in(catalogue.game, key)
    change = {"name": mission.name, "retired": request.POST.get("retired", "yes" * mission.retired) == "yes"}
    if "revert" in request.POST and (shipped := game_of(catalogue.base_id).forces.missions().find(key)):
        change = selectors.kind_of(catalogue.ruleset).in_full(to_json(shipped))
    with show_refusal(request):
        save_cards(catalogue=catalogue, actor=player(request), cards={KIND: [change]})
        messages.success(request, f"{mission.name} is saved.")
    return redirect(request.path)


@require_safe
def picture(request: HttpRequest, picture_name: str) -> HttpResponse:
    """Its name cannot be guessed and stands only on its card, so it is seen by those who may see the card."""
    return served(request, get_object_or_404(MissionPicture, pk=picture_name).jpeg)

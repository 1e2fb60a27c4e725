"""A player's battles, and the three ways of starting a one-off."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from battles import selectors
from battles.invitations.services import invite, open_invitations
from battles.starting.choices import brought_list, chosen_force, counts_field, force_choices
from battles.starting.services import asked_first, check_force, for_the_set_up, start_battle, start_entry
from battles.starting.stand_ins import count_fields, read_stand_ins
from legions.forces.selectors import FORCES_A_PAGE, forces_of, owners_document, shared_catalogue
from legions.models import Force
from rules_core.documents import Json
from rules_core.forms import Field
from rules_core.registry import rulesets
from sitekit.fields import read_field, refilled
from sitekit.visits import player, render_page, request_key, show_refusal

BATTLES_A_PAGE = 24
WAYS = {"invite": "Two phones", "both": "One phone", "alone": "Only my side"}


@login_required
@require_safe
def battle_list(request: HttpRequest) -> HttpResponse:
    user = player(request)
    page = Paginator(selectors.battles_of(user), BATTLES_A_PAGE).get_page(request.GET.get("page"))
    games, rows = {game.id: game.name for game in rulesets()}, []
    for battle in page:
        score = selectors.score_of(battle)
        sides = [(seat, score.score[seat.side]) for seat in battle.seats.all()]
        waiting = selectors.is_waiting_for(battle, user)
        rows.append((battle, games.get(battle.ruleset, battle.ruleset), score, sides, waiting))
    context = {"page": page, "rows": rows, "invitations": open_invitations(user)}
    return render(request, "battles/starting/list.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def new_battle(request: HttpRequest) -> HttpResponse:
    """The force is `own`, and the way is `way`. With no force named, the player first picks one."""
    user, data = player(request), request.POST
    asked, owned = data or request.GET, list(forces_of(user))
    own = next((force for force in owned if str(force.pk) == asked.get("own")), None)
    if own is None and (len(owned) != 1 or "own" in asked):
        page = Paginator(owned, FORCES_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "battles/starting/pick.html", {"choices": force_choices(page), "page": page})
    own = own or owned[0]
    enemies = count_fields(own.game)
    ways = {way: label for way, label in WAYS.items() if way != "alone" or enemies}
    way = asked["way"] if asked.get("way") in ways else "invite"
    others = sorted((force for force in owned if force.ruleset == own.ruleset), key=lambda force: force == own)
    settings, counts = asked_first(own.game), counts_field(user, own.ruleset)
    context: dict[str, Any] = {"own": own, "ways": ways, "way": way, "more_forces": len(owned) > 1}
    if request.method == "POST":
        with show_refusal(context):
            options = {field.name: value for field in settings if (value := read_field(field, data)) is not None}
            return _start(request, own, str(way), others, options, counts=bool(read_field(counts, data)))
        settings, counts = tuple(refilled(field, data) for field in settings), refilled(counts, data)
        enemies = [refilled(field, data) if field.name in data else field for field in enemies]
    context |= {
        "settings": [counts, *map(_as_buttons, settings)],
        "choices": force_choices(others[:FORCES_A_PAGE]),
        "chosen": data.get("other", str(others[0].pk)),
        "enemies": [field for field in enemies if not field.rare or field.value != "0"],
        "rare_enemies": [field for field in enemies if field.rare and field.value == "0"],
    }
    return render_page(request, "battles/starting/new.html", context)


def _as_buttons(field: Field) -> Field:
    """Without their details, a few options fit one row and take one tap."""
    return replace(field, options=tuple(replace(option, detail="") for option in field.options))


def _start(
    request: HttpRequest, own: Force, way: str, others: list[Force], options: Json, *, counts: bool
) -> HttpResponse:
    user, key, force = player(request), request_key(request), owners_document(own)
    if way == "invite":
        made = invite(host=user, force=force, catalogue=own.catalogue, options=options, counts=counts, key=key)
        return redirect(made)
    if way == "alone":
        opposing = read_stand_ins(own.game, request.POST)
    elif brought := brought_list(request, own.catalogue):
        opposing = brought  # It is somebody else's, so it is not saved among this player's forces.
    else:
        other = chosen_force(others, request.POST.get("other"))
        shared_catalogue(own, other)
        opposing = owners_document(other)
    for each in (force, opposing):
        check_force(own.game, each)
    entry = for_the_set_up(own.game) | start_entry(
        ruleset=own.game, seats=[(user, force), (None, opposing)], options=options
    )
    if way == "alone":
        entry["sides"][1]["unlisted"] = True
    battle = start_battle(creator=user, entry=entry | {"catalogue": own.catalogue_id, "counts": counts}, key=key)
    return redirect("battles:result" if "result" in request.POST else "battles:battle", battle.pk)

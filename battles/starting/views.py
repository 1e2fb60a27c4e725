"""A player's battles, and starting a one-off."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from battles import selectors
from battles.forms.offers import filled
from battles.starting.services import player_named, start_battle, start_entry
from legions.careers.services import bring_up_to_date
from legions.forces.selectors import forces_of, owners_document, shared_catalogue
from legions.models import ChapterRecord
from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.registry import rulesets
from sitekit.fields import read_field, refilled
from sitekit.visits import player, render_page, request_key, show_refusal

BATTLES_A_PAGE = 24
_OPPONENT = Field(
    name="opponent",
    label="Opponent’s name on this site",
    kind="text",
    hint="They can then log the battle from their own phone. Leave it empty to run both sides.",
)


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
    return render(request, "battles/starting/list.html", {"page": page, "rows": rows})


def _stakes(user: User, ruleset: str) -> str:
    bring_up_to_date([user.pk])
    serving = ChapterRecord.objects.filter(titan__legion__owner=user, titan__legion__ruleset=ruleset, serving=True)
    names = sorted(set(serving.values_list("titan__name", flat=True)))
    stakes = "Experience, kills and losses then stay with your Titans. Untick it for a practice game."
    return f"{stakes} It is practice anyway for those in a campaign: {listed(names, 'and')}." if names else stakes


@login_required
@require_http_methods(["GET", "POST"])
def new_battle(request: HttpRequest) -> HttpResponse:
    user, data = player(request), request.POST
    owned = list(forces_of(user))
    if not owned:
        return render(request, "battles/starting/new.html")
    games = {force.ruleset: force.game for force in owned}
    game = games.get(request.GET.get("ruleset", ""), owned[0].game)
    forces = {str(force.pk): force for force in owned if force.ruleset == game.id}
    offered = tuple(Option(key, force.name, f"{force.points:,} points") for key, force in forces.items())
    own = Field(name="own", label="Your force", options=offered, required=True, value=offered[0].value)
    other = Field(name="other", label="Opposing force", options=offered, required=True, value=offered[:2][-1].value)
    settings = game.battles.start_fields()
    counts = Field(
        name="counts", label="It counts towards careers", kind="toggle", value=True, hint=_stakes(user, game.id)
    )
    fields = [own, other, _OPPONENT, *settings, counts]
    context: dict[str, Any] = {"game": game, "games": games.values(), "fields": fields}
    if request.method == "GET":
        return render(request, "battles/starting/new.html", context)
    with show_refusal(context):
        chosen = [forces[str(read_field(field, data))] for field in (own, other)]
        first, second = map(owners_document, chosen)
        name = read_field(_OPPONENT, data)
        seats = [(user, first), (player_named(str(name)) if name else None, second)]
        entry = start_entry(ruleset=game, seats=seats, options=filled({}, settings, data))
        entry |= {"catalogue": shared_catalogue(*chosen), "counts": bool(read_field(counts, data))}
        battle = start_battle(creator=user, entry=entry, key=request_key(request))
        return redirect("battles:result" if "result" in data else "battles:battle", battle.pk)
    context["fields"] = [refilled(field, data) for field in fields]
    return render_page(request, "battles/starting/new.html", context)

"""Agreeing a one-off's result, so that one's own Titans' careers take it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.access import battle_to_log, or_sign_in
from battles.careers import services
from sitekit.posts import number_in
from sitekit.visits import player, show_refusal


@require_POST
@or_sign_in
def agree(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle = battle_to_log(battle_id, request.user)
    with show_refusal(request):
        services.agree(battle=battle, user=player(request), upto=number_in(request.POST, "upto") or 0)
    return redirect(battle)

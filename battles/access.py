"""Who may watch a battle, who may log it, and whose secrets they may read."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from battles.campaign_port import Role, campaign_port
from battles.models import Battle
from battles.sight import Sight, Sights
from eventlog.plain_sql import instance, rows


def or_sign_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A public battle needs no account. Any other link may be to a signed-out player's own."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return guarded


def sights_of(battle: Battle, user: User | AnonymousUser) -> Sights:
    """For each side that this user runs."""
    if battle.campaign_id:
        return campaign_port().sights(battle, user)
    return dict.fromkeys(_own_sides(battle, user), Sight())


def _own_sides(battle: Battle, user: User | AnonymousUser) -> list[str]:
    query = "SELECT side FROM battles_seat WHERE battle_id = %s AND player_id = %s ORDER BY position"
    return [side for (side,) in rows(query, battle.pk.hex, user.pk)]


def role_in(battle: Battle, user: User | AnonymousUser) -> Role | None:
    """None is a stranger, who must not learn that the battle exists."""
    if battle.campaign_id:
        return campaign_port().role(battle, user)
    if user.is_authenticated and (battle.creator_id == user.pk or _own_sides(battle, user)):
        return "player"
    return None


def battle_to_watch(battle_id: UUID, user: User | AnonymousUser) -> tuple[Battle, Role]:
    battle = instance(Battle, "id = %s", battle_id.hex)
    if battle is None or (role := role_in(battle, user)) is None:
        raise Http404
    return battle, role


def battle_to_log(battle_id: UUID, user: User | AnonymousUser) -> Battle:
    battle, role = battle_to_watch(battle_id, user)
    if role == "viewer":
        raise PermissionDenied("Only this battle’s players and its campaign’s organisers may log it. You may watch.")
    return battle

"""Reading battles, and who may."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from msgspec import Struct

from battles.campaign_port import Footing, Role, campaign_port
from battles.log_cache import History, history_of
from battles.models import Battle, PublicLink, Seat
from battles.sight import Sight, Sights
from rules_core.battle.log import Log
from rules_core.campaign.changes import Consequences
from rules_core.documents import Json
from rules_core.refusal import Refusal


class BattleScore(Struct, frozen=True, kw_only=True):
    """The worker's projection. `upto` is the last entry counted, 0 before the first."""

    score: dict[str, int]
    winner: str | None
    ended: bool
    upto: int


def current_log(battle: Battle) -> Log[Any]:
    return history_of(battle).log


def sights_of(battle: Battle, user: User | AnonymousUser) -> Sights:
    """For each side that this user runs."""
    if battle.campaign_id:
        return campaign_port().sights(battle, user)
    return {seat.side: Sight() for seat in battle.seats.filter(player=user.pk)} if user.pk else {}


def log_seen_by(battle: Battle, user: User | AnonymousUser) -> Log[Any]:
    """The log with this user's own secrets in it. `current_log` and `history_of` hold nobody's."""
    return seen_by(history_of(battle), battle, user)


def seen_by(history: History, battle: Battle, user: User | AnonymousUser) -> Log[Any]:
    return history.seen_from(sights_of(battle, user)) if history.sealed else history.log


def preview(log: Log[Any], entries: Iterable[Json]) -> Log[Any]:
    """The log as these entries would leave it. A refusal names the number that its entry would have had."""
    for entry in entries:
        try:
            log = log.play(entry)
        except Refusal as refusal:
            raise refusal.at(f"Entry {len(log.records) + 1}") from None
    return log


def consequences_of(battle: Battle, log: Log[Any]) -> Consequences | None:
    """What would change in the battle's campaign, if it has one, were this its log."""
    return campaign_port().consequences(battle, log) if battle.campaign_id else None


def may_have_counted(battle: Battle, log: Log[Any]) -> bool:
    """False for the taps of a battle in play, which then need not ask its campaign anything."""
    return battle.campaign_id is not None and (log.state.ended or log.records[-1].entry["type"] == "correct")


def footing_of(battle: Battle, log: Log[Any], user: User | AnonymousUser) -> Footing:
    return campaign_port().footing(battle, user) if may_have_counted(battle, log) else Footing()


def counted_log(battle: Battle) -> Log[Any]:
    """The log without any change that is only proposed."""
    log = current_log(battle)
    return log.upto(footing_of(battle, log, AnonymousUser()).counts_upto or len(log.records))


def preview_by(battle: Battle, user: User | AnonymousUser, log: Log[Any], entries: Sequence[Json]) -> Log[Any]:
    """As `preview`, with whatever the battle's campaign would first strike out."""
    if entries and isinstance(user, User) and may_have_counted(battle, log):
        entries = [*campaign_port().strikes_before(battle, user, log, entries), *entries]
    return preview(log, entries)


def logger_names(history: History) -> dict[int | None, str]:
    """By user id. Someone whose account has gone is absent."""
    return dict(User.objects.filter(pk__in=[pk for pk in history.loggers if pk]).values_list("pk", "username"))


def battles_of(user: User) -> QuerySet[Battle]:
    """The battles that this user started or plays in, newest first, with their seats and results."""
    seated = Seat.objects.filter(player=user).values("battle")
    return (
        Battle.objects.filter(Q(creator=user) | Q(pk__in=seated))
        .select_related("result")
        .prefetch_related("seats__player")
    )


def score_of(battle: Battle) -> BattleScore:
    if not hasattr(battle, "result"):
        return BattleScore(score={seat.side: 0 for seat in battle.seats.all()}, winner=None, ended=False, upto=0)
    result = battle.result
    return BattleScore(score=result.score, winner=result.winner, ended=result.ended, upto=result.upto)


def is_waiting_for(battle: Battle, user: User) -> bool:
    """Whether this one-off's result needs their agreement, as last scored. It asks nothing more of `battles_of`."""
    if not hasattr(battle, "result"):
        return False
    own = (seat for seat in battle.seats.all() if seat.player_id == user.pk)
    # A seat has its agreement at once, and the result only when a worker has been round.
    return any(seat.side in battle.result.to_agree and seat.agreed < battle.result.upto for seat in own)


def seats_of(battle: Battle) -> list[Seat]:
    return list(battle.seats.select_related("player"))


def role_in(battle: Battle, user: User | AnonymousUser) -> Role | None:
    """None is a stranger, who must not learn that the battle exists."""
    if battle.campaign_id:
        return campaign_port().role(battle, user)
    if user.is_authenticated and (battle.creator_id == user.pk or battle.seats.filter(player=user.pk).exists()):
        return "player"
    return None


def battle_to_watch(battle_id: UUID, user: User | AnonymousUser) -> tuple[Battle, Role]:
    battle = get_object_or_404(Battle.objects.select_related("stream"), pk=battle_id)
    role = role_in(battle, user)
    if role is None:
        raise Http404
    return battle, role


def battle_to_log(battle_id: UUID, user: User | AnonymousUser) -> Battle:
    battle, role = battle_to_watch(battle_id, user)
    if role == "viewer":
        raise PermissionDenied("Only this battle’s players and its campaign’s organisers may log it. You may watch.")
    return battle


def battle_behind(token: str) -> Battle:
    return get_object_or_404(PublicLink.objects.select_related("battle"), token=token).battle


def public_address(battle: Battle, request: HttpRequest) -> str | None:
    link = PublicLink.objects.filter(battle=battle).first()
    return request.build_absolute_uri(link.get_absolute_url()) if link else None

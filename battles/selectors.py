"""Reading battles. `battles.access` says who may."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet
from msgspec import Struct

from battles.access import sights_of
from battles.campaign_port import Command, Footing, campaign_port
from battles.log_cache import History, history_of
from battles.models import Battle, Seat
from eventlog.plain_sql import instance, instances, rows
from rules_core.engine.log import Log
from rules_core.engine.readiness import is_setting_up


class BattleScore(Struct, frozen=True, kw_only=True):
    """The worker's projection. `upto` is the last entry counted, 0 before the first."""

    score: dict[str, int]
    winner: str | None
    ended: bool
    upto: int


def current_log(battle: Battle) -> Log[Any]:
    return history_of(battle).log


def log_seen_by(battle: Battle, user: User | AnonymousUser) -> Log[Any]:
    """The log with this user's own secrets in it. `current_log` and `history_of` hold nobody's."""
    return seen_by(history_of(battle), battle, user)


def seen_by(history: History, battle: Battle, user: User | AnonymousUser) -> Log[Any]:
    return history.seen_from(sights_of(battle, user), reader_id=user.pk) if history.sealed else history.log


def awaits_set_up(log: Log[Any]) -> bool:
    """Players who go straight to the terminals and start shooting have left the set-up behind."""
    if not is_setting_up(log.state):
        return False
    return not any(entry and entry["type"] in ("adjust", "attack") for entry in log.standing)


def may_have_counted(battle: Battle, log: Log[Any]) -> bool:
    """False for the taps of a battle in play, which then need not ask its campaign anything."""
    return battle.campaign_id is not None and (log.state.ended or log.records[-1].entry["type"] == "correct")


def footing_of(battle: Battle, log: Log[Any], user: User | AnonymousUser) -> Footing:
    return campaign_port().footing(battle, user) if may_have_counted(battle, log) else Footing()


def commands_of(battle: Battle, user: User | AnonymousUser) -> Sequence[Command]:
    return campaign_port().commands(battle, user) if battle.campaign_id else ()


def counted_log(battle: Battle) -> Log[Any]:
    """The log without any change that is only proposed."""
    log = current_log(battle)
    return log.upto(footing_of(battle, log, AnonymousUser()).counts_upto or len(log.records))


def logger_names(history: History) -> dict[int | None, str]:
    """By user id. Someone whose account has gone is absent."""
    places = ", ".join(["%s"] * len(history.loggers))
    return dict(rows(f"SELECT id, username FROM auth_user WHERE id IN ({places})", *history.loggers))


def battles_of(user: User) -> QuerySet[Battle]:
    """The battles that this user started or plays in, newest first, with their seats and results."""
    seated = Seat.objects.filter(player=user).values("battle")
    return (
        Battle.objects.filter(Q(creator=user) | Q(pk__in=seated) | Q(pk__in=campaign_port().fought_by(user)))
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


def side_names(seats: list[Seat]) -> dict[str, str]:
    """What to call each side: by its players, unless that would not tell the two apart."""
    names = {seat.side: seat.player_name or seat.force_name for seat in seats}
    return names if len(set(names.values())) == len(names) else {seat.side: seat.force_name for seat in seats}


def seats_of(battle: Battle) -> list[Seat]:
    seats = instances(Seat, "battle_id = %s ORDER BY position", battle.pk.hex)
    for seat in seats:
        if seat.named and seat.player_id and not seat.label:
            seat.player = instance(User, "id = %s", seat.player_id)
    return seats

"""What a one-off battle takes from its Titans' careers, and what it adds to them.

Each player's careers take the battle as that player last left it or agreed it, so an opponent's word moves nothing.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction

from battles.log_cache import History, history_of
from battles.models import Battle, Seat
from eventlog.dispatch import touch
from legions.careers.chapters import TitanChapter
from legions.careers.services import bring_up_to_date
from legions.models import Titan
from legions.titans.selectors import lives_in
from rules_core.crews.chapters import Chapter, Sortie, loss_in, outcome_for
from rules_core.crews.steps import LadderChanged, Served
from rules_core.documents import Json
from rules_core.engine.result import Result, UnitResult, result_of
from rules_core.forces import Identity
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

Stakes = dict[str, dict[str, str]]  # By side and unit, the tag of the Titan whose career takes the battle.


def with_careers(ruleset: Ruleset[Any], start: Json, owners: Mapping[str, User]) -> tuple[Json, Stakes]:
    """The `start` entry with each Titan's record as its career has it. For one that is serving, it is practice."""
    bring_up_to_date({owner.pk for owner in owners.values()})
    sides, stakes = [], Stakes()
    for side in start["sides"]:
        lives = lives_in(side["force"], owner_id=owners[side["id"]].pk, ruleset=ruleset.id)
        identities = {
            unit: Identity(name=life.titan.name if life.titan.tag != unit else None, crew=life.career.crew.written)
            for unit, life in lives.items()
        }
        force = ruleset.forces.relabel({"ruleset": ruleset.id, **side["force"]}, identities) if lives else side["force"]
        sides.append(side | {"force": force})
        if start.get("counts"):
            stakes[side["id"]] = {unit: life.titan.tag for unit, life in lives.items() if not life.serving}
    return start | {"sides": sides}, stakes


def counts(history: History) -> bool:
    return bool(history.log.records[0].entry.get("counts"))


def vouched_for(history: History, seat: Seat) -> int:
    """How many of the log's entries the seat's player stands by. The opponent may end a game, and add nothing."""
    log, stamps = history.log, history.stamps
    last = len(log.records)
    own = (number for number in range(last, seat.agreed, -1) if stamps[number - 1].actor_id == seat.player_id)
    word = next(own, seat.agreed)
    return word + 1 if 0 < word < last and log.records[word].entry["type"] == "end" else word


def yet_to_agree(battle: Battle, history: History) -> list[Seat]:
    """The seats whose careers have not taken the result as it now stands."""
    if not (counts(history) and history.log.state.ended):
        return []
    last = len(history.log.records)
    return [seat for seat in battle.seats.all() if seat.titans and vouched_for(history, seat) < last]


def awaiting_agreement(battle: Battle, history: History, user: User | AnonymousUser) -> bool:
    return user.is_authenticated and any(seat.player_id == user.pk for seat in yet_to_agree(battle, history))


@transaction.atomic
def agree(*, battle: Battle, user: User, upto: int) -> None:
    """The player's careers take the battle as it stood at entry `upto`, which must be its last."""
    history = history_of(battle)
    if not counts(history) or battle.campaign_id:
        raise Refusal("practice", "Only a one-off battle that counts towards careers is agreed here.")
    if not history.log.state.ended or upto != len(history.log.records):
        raise Refusal("result_changed", "The battle has changed since you saw it, or has not ended. Look at it again.")
    battle.seats.filter(player=user, agreed__lt=upto).update(agreed=upto)
    touch(battle.stream_id)


def chapters_of(battle: Battle, history: History) -> Iterator[TitanChapter]:
    seats = list(battle.seats.select_related("player"))
    for seat, other in zip(seats, reversed(seats), strict=True):
        if not (seat.titans and seat.player_id and (upto := vouched_for(history, seat))):
            continue
        log = history.log.upto(upto)
        if not log.state.ended:
            continue
        result = result_of(log.ruleset.battles, log.state)
        titans = Titan.objects.in_bulk(seat.titans.values(), field_name="tag")
        for unit in result.units:
            if (titan := titans.get(seat.titans.get(unit.id))) and unit.crew and not unit.crew.bought:
                chapter = Chapter(
                    kind="battle",
                    source=str(battle.pk),
                    title=battle.title,
                    steps=(LadderChanged(log.state.setup.ladder), Served(unit.service)),
                    sorties=(_sortie(battle, result, unit, other),),
                    berth=unit.berth,
                    due="Say how it was lost" if unit.service.destroyed and not unit.service.fate else "",
                )
                url = battle.get_absolute_url()
                yield TitanChapter(titan=titan, chapter=chapter, began=battle.created, url=url, due_at=url)


def _sortie(battle: Battle, result: Result, unit: UnitResult, other: Seat) -> Sortie:
    killed = {earning.victim for earning in unit.earnings}
    return Sortie(
        battle=str(battle.pk),
        round=None,
        opponent=other.player_name or other.force_name,
        scores=(result.score[unit.side], result.score[other.side]),
        outcome=outcome_for(unit.side, result.winner),
        victims=tuple(each.name for each in result.units if each.id in killed),
        earned=unit.service.earned,
        loss=loss_in(unit.service),
    )

"""Each crew's card after the end, with what the battle means for its career."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import AnonymousUser, User

from battles.careers.debriefs import debriefs
from battles.careers.services import awaiting_agreement
from battles.log_cache import History
from battles.models import Battle, Seat
from battles.table.allies import Allies
from legions.careers.lives import lives_of
from legions.careers.services import bring_up_to_date
from legions.models import Titan
from rules_core.engine.result import Result


def crew_cards(
    battle: Battle, history: History, result: Result, seats: Sequence[Seat], user: User | AnonymousUser, allies: Allies
) -> dict[str, Any]:
    """Each card is a debrief, whether it was only practice, and the life of the Titan if it is the reader's own."""
    counted = {unit for seat in seats for unit in seat.titans}
    own = {unit: tag for seat in seats if user.pk and seat.player_id == user.pk for unit, tag in seat.titans.items()}
    if own and user.pk:
        bring_up_to_date([user.pk])
    lives = lives_of(Titan.objects.filter(tag__in=own.values()).select_related("crew", "legion"))
    cards = [
        (each, not battle.campaign_id and each.unit.id not in counted, lives.get(own.get(each.unit.id, "")))
        for each in sorted(debriefs(history.log.state, result), key=lambda each: each.unit.id not in allies.own)
    ]
    return {"debriefs": cards, "awaiting_agreement": awaiting_agreement(battle, history, user)}

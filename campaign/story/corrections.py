"""What it takes to undo an event from History, where that is more than retracting it."""

from collections.abc import Sequence
from typing import Any

from battles.entries.services import consequences_of, preview, record_entries
from battles.models import Battle
from battles.selectors import current_log
from campaign import journal
from campaign.battle_logs import strikes_back_to
from campaign.models import Member
from rules_core.campaign.events import Event, Retracted, RoundOpened
from rules_core.campaign.fixtures.result_events import Counted
from rules_core.campaign.rounds.pairings import movable_in
from rules_core.campaign.season import Season
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.log import Log


def undoable_corrections(events: Sequence[Event]) -> dict[int, Counted]:
    """By the number of each battle's latest counted correction, what had been counted before it."""
    last: dict[str, Counted] = {}
    latest: dict[str, tuple[int, Counted]] = {}
    for number, event in enumerate(events, start=1):
        if isinstance(event, Counted):
            if event.battle in last and event.change != "same":
                latest[event.battle] = number, last[event.battle]
            last[event.battle] = event
    return dict(latest.values())


def preview_return(earlier: Counted) -> Consequences | None:
    battle = Battle.objects.get(pk=earlier.battle)
    log = current_log(battle)
    return consequences_of(battle, preview(log, strikes_back_to(log, earlier.upto)))


def return_to(*, actor: Member, earlier: Counted, key: str, reason: str) -> None:
    """Strikes out all that the battle's log has gained since."""

    def strikes(log: Log[Any]) -> list[Json]:
        entries = strikes_back_to(log, earlier.upto)
        return [*entries[:-1], entries[-1] | {"note": reason}] if entries and reason.strip() else entries

    battle = Battle.objects.get(pk=earlier.battle)
    record_entries(battle=battle, actor=actor.account, entries=strikes, key=key)
    journal.score_waiting_battles(actor.campaign)


def retraction_of(season: Season, number: int) -> Retracted:
    """Undoes one event. A round's opening takes with it the pairings that can still be changed."""
    event = season.events[number - 1]
    untouched = movable_in(season, event.round) if isinstance(event, RoundOpened) else []
    return Retracted((number, *(fixture.id for fixture in untouched)))

"""Keeps a battle's log and its campaign in step.

A proposed correction is in the log at once, while the campaign goes on counting the log as it was before. If the
proposal is not accepted, further corrections strike it out, so that the log again shows what counts.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from battles.entries.services import record_entries
from battles.log_cache import History
from battles.models import Battle, BattleResult
from campaign import journal
from campaign.days import day_for
from campaign.models import Campaign, Member
from eventlog import store
from eventlog.dispatch import touch
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.result_events import Counted
from rules_core.campaign.results.authority import Author, LogNews, judge_log
from rules_core.documents import Json
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.engine.result import Result
from rules_core.refusal import Refusal


def counted_key(battle_id: str, result: Result) -> str:
    return f"counted {battle_id} {result.upto}"


def count_battle(campaign: Campaign, battle: Battle, history: History, result: Result) -> None:
    """Logs a battle's new result in its campaign. If that was done before, it only has the campaign recomputed."""
    key = counted_key(str(battle.pk), result)
    if store.sent_with(campaign.stream_id, key):
        touch(campaign.stream_id)
        return
    journal.lock(campaign)
    season, log = journal.read_season(campaign), history.log
    if (fixture := season.schedule.by_battle.get(str(battle.pk))) is None:
        return
    members = {each.user_id: each for each in campaign.members.exclude(user=None).defer("force").select_related("user")}
    logger, last = members.get(history.stamps[-1].actor_id), log.records[-1].entry
    author = logger.author if logger else Author()
    writers = (members.get(history.stamps[number - 1].actor_id) for number in _uncounted(log, _last_counted(fixture)))
    previous = BattleResult.objects.filter(battle=battle).first() if fixture.log_proposal else None
    news = LogNews(
        battle=str(battle.pk),
        result=result,
        previous=previous.value if previous else None,
        correction=last["type"] == "correct",
        joint=any(not each or fixture.team_of(each.number) != fixture.team_of(author.member) for each in writers),
    )
    reason = (last.get("note") or "") if news.correction else ""
    events = judge_log(season, author, news)
    if fixture.awaits_date and result.ended:
        players = (each for each in members.values() if each.number in fixture.members)
        day = day_for(logger, *players, at=history.stamps[-1].at).isoformat()
        events = [replace(event, date=day) if isinstance(event, Counted) else event for event in events]
    for event in events[:1]:
        journal.record(campaign, event, actor=logger.user if logger else None, key=key, reason=reason)
    for event in events[1:]:
        journal.record(campaign, event, actor=logger.user if logger else None)


def strikes_back_to(log: Log[Any], upto: int | None) -> list[Json]:
    """The corrections that make the log say what it did after entry `upto`."""
    return [strike_out(number) for number in reversed(_uncounted(log, upto))]


def strikes_before(member: Member, battle: Battle, log: Log[Any], entries: Sequence[Json]) -> list[Json]:
    """Sets aside what somebody else has proposed, so that it cannot come to count along with these corrections.

    Entries that take up the proposal, by correcting it or by playing on, leave it in place.
    """
    fixture = journal.season_now(member.campaign).schedule.by_battle.get(str(battle.pk))
    if fixture is None or (upto := fixture.counts_upto) is None:
        return []
    waiting = fixture.log_proposal
    if waiting and fixture.team_of(waiting.member) == fixture.team_of(member.number):
        return []
    playing_on = not log.state.ended and any(each and each["type"] != "correct" for each in log.standing[upto:])
    if playing_on or not all(_corrects_up_to(entry, upto) for entry in entries):
        return []
    return strikes_back_to(log, upto)


def restore_logs(actor: Member) -> None:
    """Strikes out of the battles' logs the entries of proposals that were refused or withdrawn."""
    campaign = actor.campaign

    def strikes(battle: str, log: Log[Any]) -> list[Json]:
        fixture = journal.season_now(campaign).schedule.by_battle[battle]
        return [] if fixture.log_proposal else strikes_back_to(log, fixture.counts_upto)

    for battle, fixture in journal.read_season(campaign).schedule.by_battle.items():
        if fixture.counts_upto and not fixture.log_proposal and (actor.organiser or actor.number in fixture.members):
            with suppress(Refusal):  # A full log keeps them, and they still do not count.
                record_entries(
                    battle=Battle.objects.get(pk=battle),
                    actor=actor.account,
                    entries=partial(strikes, battle),
                    key=secrets.token_hex(),
                )
            journal.score_waiting_battles(campaign)


def _last_counted(fixture: Fixture) -> int | None:
    return fixture.counts_upto or (fixture.result.upto if fixture.result else None)


def _uncounted(log: Log[Any], upto: int | None) -> list[int]:
    """The entries after `upto` that still stand, less those that only correct each other."""
    if upto is None:
        return []
    later = enumerate(log.standing[upto:], start=upto + 1)
    return [number for number, each in later if each and (each["type"] != "correct" or each["entry"] <= upto)]


def _corrects_up_to(entry: object, upto: int) -> bool:
    """The entry is as it was sent, so it may be of any shape."""
    target = entry.get("entry") if isinstance(entry, dict) and entry.get("type") == "correct" else None
    return isinstance(target, int) and target <= upto

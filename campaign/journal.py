"""Reads and writes a campaign's log. Every page, service and projection comes through here.

An ended battle reaches its campaign only once it has been scored, which a worker does a moment later. So there are two
ways to read the season:

| Function      | Has every campaign event | Has a battle that just ended | Writes to the database         |
|---------------|--------------------------|------------------------------|--------------------------------|
| `read_season` | Yes                      | Not until a worker scores it | Never                          |
| `season_now`  | Yes                      | Yes                          | If a battle waits, even on GET |

To add events, use `campaign.actions` for whatever a member says, `write` for the site's own checked events, and
`record` for one event that needs no check. Thousands of events are too many to decide under the lock, so an import
seals them as a `store.Batch` first.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping

from django.contrib.auth.models import User
from django.db import connection, transaction

from campaign.erasable import check_room
from campaign.models import Campaign, Member
from campaign.season_cache import ANY_EVENT, cached_season
from eventlog import store
from eventlog.dispatch import project_stream, waiting_streams
from eventlog.models import FreeText, Stream
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.events import Event, Retracted, RoundOpened
from rules_core.campaign.fixtures.result_events import Disputed, OwnGameChanged, Proposed
from rules_core.campaign.kinds import VERSIONS
from rules_core.campaign.results.authority import Author, judge_event
from rules_core.campaign.results.own_games import notices_for
from rules_core.campaign.rounds.tables import tables_owed, with_tables
from rules_core.campaign.season import Season
from rules_core.documents import check_storable
from rules_core.refusal import Refusal

Texts = Mapping[str, str] | None  # What an event carries that can be erased: see `campaign.erasable`.

REASON = "reason"
REASON_LENGTH = 1000


def read_season(campaign: Campaign) -> Season:
    """The season, with the battles scored so far. It may lack one that has just ended, but is safe in a transaction.

    Other threads share it, so add events only to a `copy`.
    """
    return cached_season(campaign)


def season_now(campaign: Campaign) -> Season:
    """The season with every battle counted, for a page that a player opens straight after a game."""
    score_waiting_battles(campaign)
    return read_season(campaign)


def score_waiting_battles(campaign: Campaign) -> None:
    """Runs the projections of the campaign's unscored battles now, without waiting for a worker.

    That saves their results, and may append to the campaign's log. Call it outside any transaction.
    """
    for stream_id in waiting_streams().filter(battle__campaign_id=campaign.pk).values_list("pk", flat=True):
        project_stream(stream_id)


def history_of(campaign: Campaign) -> list[store.Stored[Event]]:
    return store.read(campaign.stream_id, ANY_EVENT, VERSIONS)


def reasons_of(campaign: Campaign, reader: Member | None) -> dict[int, str]:
    """What people gave as their reason, by event number. Only members read these, even in a public campaign."""
    if reader is None:
        return {}
    reasons = list(FreeText.objects.filter(stream=campaign.stream_id, name=REASON).values_list("number", "text"))
    season = read_season(campaign)
    return {number: reason for number, reason in reasons if _may_read(reader, season, number)}


def _may_read(reader: Member, season: Season, number: int) -> bool:
    """The reason for a dispute or a proposal is only for the fixture's players and the organisers."""
    event = season.events[number - 1]
    if reader.organiser or not isinstance(event, Disputed | Proposed):
        return True
    fixture = season.schedule.fixtures.get(event.fixture)
    return reader.number in (fixture.members if fixture else (event.member,))


def lock(campaign: Campaign) -> int:
    """Makes other writers wait until this transaction ends, and gives the number of the last event."""
    head, kind = Stream.objects.select_for_update().values_list("head", "kind").get(pk=campaign.stream_id)
    if kind == store.ABANDONED:
        raise Refusal("deleted", f"{campaign.name} has just been deleted.")
    return head


def lock_places(*members: Member) -> None:
    """Locks their campaign, and refuses if any of these places has changed hands since it was read."""
    lock(members[0].campaign)
    holders = dict(Member.objects.filter(pk__in=[member.pk for member in members]).values_list("pk", "user"))
    if any(holders[member.pk] != member.user_id for member in members):
        raise Refusal("player_changed", "A player has just left or been replaced, so nothing was saved. Try again.")


@transaction.atomic
def record(
    campaign: Campaign,
    event: Event,
    *,
    actor: User | None,
    key: str | None = None,
    reason: str = "",
    texts: Texts = None,
) -> int:
    """Appends the event with no check, and gives its number. A key that was used before adds nothing."""
    return store.append(
        stream_id=campaign.stream_id,
        after=lock(campaign),
        name=event.tag(),
        version=event.VERSION,
        body=event,
        actor_id=actor.pk if actor else None,
        key=key or secrets.token_hex(),
        texts=_carried(reason, texts),
    ).number


def new_event(
    event: Event, *, actor: User | None, key: str | None = None, reason: str = "", texts: Texts = None
) -> store.NewEvent:
    """The event as `record` would log it, for a batch."""
    actor_id, key = actor.pk if actor else None, key or secrets.token_hex()
    return store.NewEvent(event.tag(), event.VERSION, event, actor_id, key, _carried(reason, texts))


def _carried(reason: str, texts: Texts) -> dict[str, str]:
    return {name: text for name, text in {REASON: reason, **(texts or {})}.items() if text}


@transaction.atomic
def record_all(campaign: Campaign, events: Iterable[store.NewEvent]) -> None:
    """Appends the events with no check. Their keys must be new."""
    lock(campaign)
    store.append_batch(campaign.stream_id, store.batch_after(store.tip(campaign.stream_id), events))


def write(
    campaign: Campaign,
    compose: Callable[[Season], Iterable[Event]],
    *,
    actor: User,
    author: Author | None = None,
    key: str | None = None,
    reason: str = "",
    texts: Texts = None,
) -> range:
    """Checks and appends all or none of the events that `compose` gives for the season as it stands.

    Gives their numbers. A key that this actor has used before adds nothing, so a form can be sent twice.
    With an `author`, a change to a result is first judged by `results.authority`, and may be logged as a proposal.
    """
    check_storable(reason, "The reason")
    if len(reason := reason.strip()) > REASON_LENGTH:
        raise Refusal("too_long", f"The reason has {len(reason):,} characters. Keep it to {REASON_LENGTH:,}.")
    if not connection.in_atomic_block:
        read_season(campaign)  # A long log is folded now, so that under the lock only its newest events are.
    with transaction.atomic():
        first, key = lock(campaign) + 1, f"{actor.pk}:{key or secrets.token_hex()}"
        if store.sent_with(campaign.stream_id, key):
            return range(0)
        before = read_season(campaign)
        season = before.copy()
        notices: list[OwnGameChanged] = []
        for sent in with_tables(season, list(compose(season))):
            notices += notices_for(season, author, sent) if author else []
            added(season, [sent], author)
        if events := [*season.events[first - 1 :], *dict.fromkeys(notices)]:
            if texts:
                check_room(campaign, texts)
            opening = new_event(events[0], actor=actor, key=key, reason=reason, texts=texts)
            record_all(campaign, [opening, *(new_event(event, actor=actor) for event in events[1:])])
        # A draft does not act on its own retractions.
        after = read_season(campaign) if any(isinstance(event, Retracted) for event in events) else season
        if any(isinstance(event, Retracted | RoundOpened) for event in events):
            note_round(campaign, after)
        if moves := tables_owed(before, after):
            record_all(campaign, [new_event(move, actor=actor) for move in moves])
    return range(first, len(season.events) + 1)


def added(draft: Season, events: Iterable[Event], author: Author | None) -> list[Event]:
    """Judges each event and adds it to `draft`, a copy of a season. Gives the events that are to be logged."""
    known = len(draft.events)
    for sent in events:
        said = sent.filled_in(draft.armoury.settings) if isinstance(sent, EconomySet) else sent
        for event in judge_event(draft, author, said) if author else [said]:
            draft.add(event)
    return draft.events[known:]


def note_round(campaign: Campaign, season: Season) -> None:
    """Copies the log's round to the campaign's row, from which pages and lists read it."""
    campaign.round = season.schedule.round
    campaign.save(update_fields=["round"])

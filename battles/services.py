"""The only ways in which a battle changes. Pages, the API and the sample campaign all come through here.

Callers check that the actor may log the battle, with `selectors.battle_to_log`.
"""

import hashlib
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from itertools import count
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from battles import events
from battles.apps import STREAM_KIND
from battles.clashes import refuse_clash
from battles.history import history_of
from battles.hosts import Admission, current_host
from battles.models import Battle, PublicLink, Seat
from battles.selectors import log_seen_by, preview, seen_by
from catalogues.selectors import catalogue_with_id
from eventlog.store import StreamMoved, open_stream
from rules_core.battle.entries import Start, read_entry
from rules_core.battle.log import Log, Record
from rules_core.battle.rolling import with_dice_rolled
from rules_core.documents import Json
from rules_core.forces import Identity
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset

SIDES = ("red", "blue")
MAX_RACES = 50


def start_entry(
    *,
    ruleset: Ruleset[Any],
    seats: Sequence[tuple[User | None, Json]],
    options: Mapping[str, Any],
    campaign_id: UUID | str | None = None,
) -> Json:
    """A `start` entry for two players' forces. A unit whose id the other side has too becomes `<id>~2`."""
    sides: list[Json] = []
    taken: set[str] = set()
    for side, (player, force) in zip(SIDES, seats, strict=True):
        own = {unit.id for unit in ruleset.forces.check(force).units}
        spares = {unit: _spare_id(unit, taken | own) for unit in own & taken}
        if spares:
            force = ruleset.forces.relabel(force, {unit: Identity(id=spare) for unit, spare in spares.items()})
        taken |= own | set(spares.values())
        sides.append({"id": side, "force": force} | ({"player": player.username} if player else {}))
    campaign = {"campaign": str(campaign_id)} if campaign_id else {}
    return {"type": "start", "ruleset": ruleset.id, **options, **campaign, "sides": sides}


def _spare_id(unit: str, taken: set[str]) -> str:
    return next(spare for number in count(2) if (spare := f"{unit}~{number}") not in taken)


def start_battle(*, creator: User, entry: Json, key: str | None = None) -> Battle:
    """Opens a battle from a `start` entry. A key that this creator has used before gives that battle again."""
    return open_battle(creator=creator, admit=lambda: _admission(creator, entry), key=key)


def open_battle(*, creator: User, admit: Callable[[], Admission], key: str | None = None) -> Battle:
    start_key = hashlib.sha256(_own_key(creator, key or secrets.token_hex()).encode()).hexdigest()
    earlier = Battle.objects.filter(start_key=start_key)
    if battle := earlier.first():
        return battle
    try:
        admission = admit()
        nameless = [{key: value for key, value in side.items() if key != "player"} for side in admission.start["sides"]]
        log = Log.start(admission.ruleset, admission.start | {"sides": nameless})
        return _open(log, admission, creator=creator, start_key=start_key)
    except (IntegrityError, Refusal) as error:
        if battle := earlier.first():  # The same request, sent twice at once.
            return battle
        raise error.at("Entry 1") if isinstance(error, Refusal) else error from None


def _admission(creator: User, entry: Json) -> Admission:
    # The site's own field: the battle keeps the figures, and so needs no catalogue again.
    entry = dict(entry) if isinstance(entry, dict) else {}
    catalogue = entry.pop("catalogue", None)
    if entry.get("type") != "start" or not isinstance(start := read_entry(entry), Start):
        raise Refusal("not_started", "A battle’s first entry has the “type” “start”, with its ruleset and sides.")
    ruleset = ruleset_named(start.ruleset)
    players = {seat.id: None if seat.player is None else player_named(seat.player) for seat in start.sides}
    if start.campaign is not None:
        if catalogue is not None:
            raise Refusal("pinned_cards", "A campaign’s battle uses the campaign’s cards. Leave out “catalogue”.")
        return current_host().admit(start.campaign, creator=creator, start=entry, players=players)
    if catalogue is not None:
        ruleset = catalogue_with_id(catalogue, ruleset=ruleset.id).game
    return Admission(ruleset=ruleset, start=entry, players=players)


def player_named(name: str) -> User:
    tidy = " ".join(name.split())
    player = User.objects.filter(username=tidy).first() or User.objects.filter(username__iexact=tidy).first()
    if player is None:
        raise Refusal("unknown_player", f"No player is called “{name}”. Check the spelling, or ask them to sign up.")
    return player


@transaction.atomic
def _open(log: Log[Any], admission: Admission, *, creator: User, start_key: str) -> Battle:
    sides, players = log.state.setup.sides, admission.players
    battle = Battle.objects.create(
        stream=open_stream(kind=STREAM_KIND),
        ruleset=log.ruleset.id,
        title=" v ".join(side.name for side in sides),
        creator=creator,
        campaign_id=admission.campaign_id,
        start_key=start_key,
    )
    Seat.objects.bulk_create(
        Seat(
            battle=battle,
            side=side.id,
            position=position,
            force_name=side.name,
            player=players[side.id] or (None if admission.campaign_id else creator),
            label=admission.labels.get(side.id, ""),
            named=players[side.id] is not None,
        )
        for position, side in enumerate(sides)
    )
    player_ids = {side: player.pk if player else None for side, player in players.items()}
    events.append_start(battle.stream_id, log, players=player_ids, actor_id=creator.pk)
    if admission.opened:
        admission.opened(battle)
    return battle


def record_entry(
    *, battle: Battle, actor: User, entry: Json, key: str, seen: int | None = None, roll: bool = False
) -> Log[Any]:
    """Logs one entry, and gives the log as it stood just after it. With `roll`, the site rolls its missing dice.

    A key that this actor has used before adds nothing, and gives the log as of that first entry.
    """
    return record_composed(
        battle=battle, actor=actor, compose=lambda log: [readied(log, entry, seen=seen, roll=roll)], key=key
    )


def readied(log: Log[Any], entry: Json, *, seen: int | None, roll: bool, own: Collection[int] = ()) -> Json:
    """The entry checked against what its sender had seen and, with `roll`, given the dice that it lacks."""
    if seen is not None:
        refuse_clash(log, entry, seen=seen, own=own)
    if not roll:
        return entry
    try:
        read_entry(entry, log.ruleset.battles.actions)
        return with_dice_rolled(log, entry, roll_die)
    except Refusal as refusal:
        raise refusal.at(f"Entry {len(log.records) + 1}") from None


def record_entries(*, battle: Battle, actor: User, entries: Sequence[Json], key: str) -> Log[Any]:
    """Logs all of the entries, or none if one is refused."""
    return record_composed(battle=battle, actor=actor, compose=lambda log: entries, key=key)


def record_composed(
    *, battle: Battle, actor: User, compose: Callable[[Log[Any]], Sequence[Json]], key: str
) -> Log[Any]:
    """Logs all or none of the entries that `compose` writes for the log as it stands.

    They are composed and decided outside the write lock; if another phone got in first, they are so again.
    """
    key = _own_key(actor, key)
    for _ in range(MAX_RACES):
        # In this order, so that a twin request landing between the two reads is found by its key, not refused.
        history = history_of(battle)
        log = seen_by(history, battle, actor)
        if earlier := events.number_sent_with(battle, key):
            return log_seen_by(battle, actor).upto(earlier)
        after = preview(log, compose(log))
        if after.state.ended and history.sealed:  # Only the end may lay open what the actor cannot see.
            whole = history.log.knowing(history.sealed)
            after = preview(whole, compose(whole))  # Composed again, since a reported score must allow for them.
        with suppress(StreamMoved):
            if not (records := after.records[len(log.records) :]):
                return log
            number = _append(battle, records, after=len(log.records), actor=actor, key=key)
            return log_seen_by(battle, actor).upto(number)  # Read back, since a twin's dice may be the ones logged.
    raise Refusal("busy", "The battle is changing too fast to add this. Try again.")


def _append(battle: Battle, records: Sequence[Record], *, after: int, actor: User, key: str) -> int:
    """The number of the last one."""
    last = after + len(records)
    with transaction.atomic() if len(records) > 1 else nullcontext():
        for number, record in enumerate(records, start=after + 1):
            # The last record takes the plain key, so that a repeat finds where the whole batch ended.
            own_key = key if number == last else f"{last - number} before {key}"
            if events.append_record(battle, record, after=number - 1, actor_id=actor.pk, key=own_key) != number:
                raise StreamMoved("A twin of this request was logged first.")
    return last


def _own_key(actor: User, key: str) -> str:
    """Two people's clients may well pick the same key, and neither entry may be lost for it.

    It is hashed because an event can never be erased, and a client may put anything in a key.
    """
    return f"{actor.pk}:{hashlib.sha256(key.encode()).hexdigest()[:32]}"


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def publish_report(*, battle: Battle) -> PublicLink:
    """A battle has one public link, so asking twice gives the same."""
    link, _ = PublicLink.objects.get_or_create(battle=battle, defaults={"token": secrets.token_urlsafe(16)})
    return link


def revoke_report(*, battle: Battle) -> None:
    PublicLink.objects.filter(battle=battle).delete()

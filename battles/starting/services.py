"""Starting a battle."""

import hashlib
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from battles import events
from battles.apps import STREAM_KIND
from battles.campaign_port import Admission, campaign_port
from battles.careers.services import with_careers
from battles.entries.limits import check_start
from battles.entries.services import own_key
from battles.models import Battle, Seat
from battles.starting import twins
from catalogues.selectors import catalogue_with_id
from eventlog.store import open_stream
from rules_core.battle.entries import Start, read_entry
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Field
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset

SIDES = ("red", "blue")


def option_names(ruleset: Ruleset[Any]) -> list[str]:
    """The fields of a `start` entry that its players choose."""
    return list(dict.fromkeys([*(field.name for field in ruleset.battles.start_fields()), "mission"]))


def asked_first(ruleset: Ruleset[Any]) -> tuple[Field, ...]:
    """The options that a page asks for as it starts a battle. The set-up page has the others."""
    return tuple(field for field in ruleset.battles.start_fields() if not field.rare)


def for_the_set_up(ruleset: Ruleset[Any]) -> Json:
    later = {field.name: field.value for field in ruleset.battles.start_fields() if field.rare}
    return {"type": "start", "setting_up": True, **later}


def check_options(ruleset: Ruleset[Any], options: Mapping[str, Any]) -> None:
    offered = option_names(ruleset)
    if unknown := [name for name in options if name not in offered]:
        raise Refusal("unknown_option", f"A battle has no option “{unknown[0]}”. It has {listed(offered)}.")


def check_force(ruleset: Ruleset[Any], force: Json) -> None:
    """Refuses a force that cannot take the field. One that merely breaks a rule can."""
    if force.get("ruleset") != ruleset.id:
        raise Refusal("wrong_ruleset", f"This is a game of {ruleset.name}. Bring a force for that game.")
    if not ruleset.forces.muster(force):
        raise Refusal("no_units", "That force has no units yet. Add some, then play.")


def start_entry(
    *, ruleset: Ruleset[Any], seats: Sequence[tuple[User | None, Json]], options: Mapping[str, Any]
) -> Json:
    """A `start` entry for two players' forces, with whatever they share told apart."""
    players = [player for player, _ in seats]
    forces = twins.told_apart(ruleset, seats[0][1], seats[1][1], second_player=players[1])
    sides = [
        {"id": side, "force": force} | ({"player": player.username} if player else {})
        for side, player, force in zip(SIDES, players, forces, strict=True)
    ]
    return {"type": "start", "ruleset": ruleset.id, **options, "sides": sides}


def start_battle(*, creator: User, entry: Json, key: str | None = None) -> Battle:
    """Opens a battle from a `start` entry. A key that this creator has used before gives that battle again."""
    return open_battle(creator=creator, admit=lambda: _admission(creator, entry), key=key)


def open_battle(
    *, creator: User, admit: Callable[[], Admission], key: str | None = None, setting_up: bool = False
) -> Battle:
    """With `setting_up` it opens on the set-up page, and the options that are left to that page have their values."""
    start_key = hashlib.sha256(own_key(creator, key or secrets.token_hex()).encode()).hexdigest()
    earlier = Battle.objects.filter(start_key=start_key)
    if battle := earlier.first():
        return battle
    try:
        admission = admit()
        nameless = [{key: value for key, value in side.items() if key != "player"} for side in admission.start["sides"]]
        opening = for_the_set_up(admission.ruleset) if setting_up else {}
        log = Log.start(admission.ruleset, opening | admission.start | {"sides": nameless})
        check_start(log)
        return _open(log, admission, creator=creator, start_key=start_key)
    except (IntegrityError, Refusal) as error:
        if battle := earlier.first():  # The same request, sent twice at once.
            return battle
        if isinstance(error, Refusal):
            raise
        accounts = {player.pk for player in (creator, *admission.players.values()) if player}
        if User.objects.filter(pk__in=accounts).count() < len(accounts):
            raise Refusal("player_changed", "A player has just deleted their account, so nothing was saved.") from None
        raise


def _admission(creator: User, entry: Json) -> Admission:
    # The site's own field: the battle keeps the figures, and so needs no catalogue again.
    entry = dict(entry) if isinstance(entry, dict) else {}
    catalogue = entry.pop("catalogue", None)
    if entry.get("type") != "start" or not isinstance(start := read_entry(entry), Start):
        raise Refusal("not_started", "A battle’s first entry has the “type” “start”, with its ruleset and sides.")
    ruleset = ruleset_named(start.ruleset)
    players = {seat.id: None if seat.player is None else _player_named(seat.player) for seat in start.sides}
    if start.campaign is not None:
        if catalogue is not None:
            raise Refusal("pinned_cards", "A campaign’s battle uses the campaign’s cards. Leave out “catalogue”.")
        return campaign_port().admit(start.campaign, creator=creator, start=entry, players=players)
    if catalogue is not None:
        ruleset = catalogue_with_id(catalogue, ruleset=ruleset.id).game
    entry, titans = with_careers(ruleset, entry, {side: player or creator for side, player in players.items()})
    return Admission(ruleset=ruleset, start=entry, players=players, titans=titans)


def _player_named(name: str) -> User:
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
            titans=admission.titans.get(side.id, {}),
            named=players[side.id] is not None,
        )
        for position, side in enumerate(sides)
    )
    player_ids = {side: player.pk if player else None for side, player in players.items()}
    events.append_start(battle.stream_id, log, players=player_ids, actor_id=creator.pk)
    if admission.opened:
        admission.opened(battle)
    return battle

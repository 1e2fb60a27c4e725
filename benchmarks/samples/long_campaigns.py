"""Long campaigns to measure, written quickly.

The first few battles are fought through the site's own services. The rest are row-for-row copies of those, given to
other pairings, and the campaign's events about them are written in bulk. `titanledger verify` accepts the whole.
"""

import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar
from uuid import uuid4

import msgspec
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import F, Model

from battles.entries.services import record_entries
from battles.models import Battle
from campaign import journal
from campaign.actions import act
from campaign.fixtures import services
from campaign.forces.services import enter_force
from campaign.founding.services import create_campaign
from campaign.members import services as membership
from campaign.models import Campaign, Combatant, Member
from campaign.posts.post import Words
from campaign.posts.services import write_post
from campaign.war.services import write_chapter
from eventlog import models as log
from eventlog import store
from eventlog.dispatch import catch_up
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.events import Event, RoundOpened
from rules_core.campaign.fixtures.events import Engaged, Paired
from rules_core.campaign.fixtures.result_events import Confirmed, Counted
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.settings import Configured, Settings
from rules_core.documents import Json

Row = TypeVar("Row", bound=Model)

ORIGINALS = 5
SIDES = ("Loyalists", "Traitors")
PROSE = "The **engines** walked at dawn, and the ash closed behind them.\n\n" * 20
COPY_EVENTS = """
    INSERT INTO eventlog_event (stream_id, number, key, text, hash)
    SELECT %s, number, key, text, hash FROM eventlog_event WHERE stream_id = %s
"""
WEAPONS = {
    "Reaver": {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"},
    "Warhound": {"left": "Vulcan Megabolter", "right": "Plasma Blastgun"},
}
CLASSES = {"vigil": "Reaver", "anvil": "Reaver", "cinder": "Warhound", "ember": "Warhound", "spark": "Warhound"}
FORCE: Json = {
    "ruleset": "titanicus-2018",
    "name": "Iron Vanguard",
    "reinforcements": [
        {"id": unit, "name": unit.title(), "class": kind, "weapons": WEAPONS[kind]} for unit, kind in CLASSES.items()
    ],
}


class League:
    """Every player is paired in every round, with carried damage, the armoury and territories switched on.

    A `war` also has two sides, a chapter for every other round, and a post for every tenth battle.
    """

    def __init__(self, *, battles: int, players: int, war: bool = False) -> None:
        self._dice = Random(battles)
        self.user = User.objects.create_user(f"organiser-{secrets.token_hex(4)}")
        economy = EconomySet(Economy(damage=True, armoury=True, territories=True))
        with transaction.atomic():
            self.campaign = create_campaign(
                organiser=self.user, name="Ash Wastes", ruleset=FORCE["ruleset"], first_events=[economy]
            )
            for number in range(2, players + 1):
                membership.add_name(self.campaign, self.user, f"Player {number}")
            self.members = {member.number: member for member in self.campaign.members.all()}
            for member in self.members.values():
                enter_force(member=member, actor=self.user, force=FORCE)
        if war:
            sides = [SideTaken(number, SIDES[number % 2]) for number in self.members]
            act(actor=self.members[1], events=[Configured(Settings(sides=SIDES, war=True)), *sides])
        self.unplayed: dict[int, Paired] = {}  # This round's pairings, by id.
        _append(self.campaign, self._pairings(1, after=store.head(self.campaign.stream_id)))
        originals = [self.fight() for _ in range(ORIGINALS)]
        catch_up()
        self._copy([_Original(battle, self.campaign) for battle in originals], battles - ORIGINALS)
        if war:
            self._tell_story(posts=battles // 10)
        catch_up()
        self.campaign = Campaign.objects.get(pk=self.campaign.pk)

    def fight(self) -> Battle:
        """Plays the next pairing to its end, and leaves the scoring to be done."""
        fixture = next(iter(self.unplayed))
        # Wrecks are ticked too, so that every battle is of one size.
        everyone = {team[0]: list(CLASSES) for team in self.unplayed.pop(fixture).teams}
        battle = services.begin(
            actor=self.members[1], fixture_id=fixture, options={"mission": "open"}, marching=everyone
        )
        record_entries(battle=battle, actor=self.user, entries=_entries(self._dice), key="all")
        return battle

    def _tell_story(self, *, posts: int) -> None:
        organiser = self.members[1]
        for first in range(1, self.campaign.round + 1, 2):
            draft: Json = {"name": f"From round {first}", "first_round": first, "weight": 1, "briefing": PROSE}
            write_chapter(organiser=organiser, chapter=None, key=f"chapter {first}", **draft)
        for number in range(posts):
            write_post(actor=organiser, words=Words(f"Dispatch {number}", PROSE))

    def _pairings(self, number: int, *, after: int) -> list[Event]:
        drawn = self._dice.sample(sorted(self.members), len(self.members))
        pairings = [Paired(number, ((red,), (blue,))) for red, blue in zip(drawn[::2], drawn[1::2], strict=True)]
        self.unplayed = dict(enumerate(pairings, start=after + 1))
        return list(pairings)

    @transaction.atomic
    def _copy(self, originals: Sequence["_Original"], count: int) -> None:
        head, events = journal.lock(self.campaign), list[Event]()
        for original in originals:
            events += original.confirmations(original.engaged.fixture, original.members)
        while count:
            if not self.unplayed:
                self.campaign.round += 1
                events.append(RoundOpened(self.campaign.round))
                events += self._pairings(self.campaign.round, after=head + len(events))
            fixtures = [(fixture, self.unplayed.pop(fixture)) for fixture in list(self.unplayed)[:count]]
            events += self._copy_round(fixtures, [self._dice.choice(originals) for _ in fixtures])
            count -= len(fixtures)
        _append(self.campaign, events)
        self.campaign.save(update_fields=["round"])

    def _copy_round(self, fixtures: Sequence[tuple[int, Paired]], originals: Sequence["_Original"]) -> list[Event]:
        streams = log.Stream.objects.bulk_create(_like(each.battle.stream, id=None) for each in originals)
        with connection.cursor() as cursor:
            pairs = zip(streams, originals, strict=True)
            cursor.executemany(COPY_EVENTS, [(stream.pk, original.battle.stream_id) for stream, original in pairs])
        rows: dict[type[Model], list[Model]] = {}
        events: list[Event] = []
        for (fixture, paired), original, stream in zip(fixtures, originals, streams, strict=True):
            pair = [self.members[team[0]] for team in paired.teams]
            battle = _like(original.battle, id=uuid4(), stream_id=stream.pk, start_key=secrets.token_hex(32))
            for row in (battle, *original.rows_for(battle, pair)):
                rows.setdefault(type(row), []).append(row)
            events += original.events_for(battle, fixture, [member.number for member in pair])
        for table, batch in rows.items():
            table._default_manager.bulk_create(batch)
        return events


class _Original:
    def __init__(self, battle: Battle, campaign: Campaign) -> None:
        self.battle = Battle.objects.select_related("stream", "result").get(pk=battle.pk)
        self.seats = list(battle.seats.all())
        fixture = journal.read_season(campaign).schedule.by_battle[str(battle.pk)]
        assert fixture.engaged
        self.engaged, self.members = fixture.engaged, fixture.members

    def rows_for(self, battle: Battle, pair: Sequence[Member]) -> Iterator[Model]:
        yield _like(self.battle.result, battle_id=battle.pk)
        for seat, member in zip(self.seats, pair, strict=True):
            yield _like(seat, id=None, battle_id=battle.pk, player_id=member.user_id, label=member.name)
            yield Combatant(battle_id=battle.pk, member_id=member.pk, side=seat.side)

    def events_for(self, battle: Battle, fixture: int, members: Sequence[int]) -> list[Event]:
        seated = dict(zip(self.members, members, strict=True))
        owners = {unit: (seated[member], own) for unit, (member, own) in self.engaged.owners.items()}
        return [
            Engaged(fixture, str(battle.pk), self.engaged.sides, owners),
            Counted(str(battle.pk), self.battle.result.upto, members[0]),
            *self.confirmations(fixture, members[1:]),
        ]

    def confirmations(self, fixture: int, members: Iterable[int]) -> list[Event]:
        return [Confirmed(member, fixture, self.battle.result.upto) for member in members]


def _entries(dice: Random) -> list[Json]:
    """A battle given as its result, as most are: two losses, some damage and the points for objectives."""
    red, blue = dice.sample(sorted(CLASSES), 3), [f"{unit}~2" for unit in dice.sample(sorted(CLASSES), 3)]
    return [
        *({"type": "adjust", "unit": unit, "set": {"body": {"damage": dice.randint(1, 4)}}} for unit in red + blue),
        {"type": "destroyed", "unit": blue[0], "by": red[1], "fate": "fell"},
        {"type": "destroyed", "unit": red[0], "by": blue[1], "fate": "crew-killed"},
        *(
            {"type": "points", "side": side, "amount": dice.randint(1, 15), "for": "Objectives"}
            for side in ("red", "blue")
        ),
        {"type": "end"},
    ]


def _like(row: Row, **changes: Any) -> Row:
    columns = (field.attname for field in row._meta.concrete_fields)
    return type(row)(*(changes[column] if column in changes else getattr(row, column) for column in columns))


def _append(campaign: Campaign, events: Sequence[Event]) -> None:
    """Each in the envelope of the last real event, and chained as `eventlog.store` does."""
    stream = log.Stream.objects.get(pk=campaign.stream_id)
    envelope, chain, rows = json.loads(stream.events.get(number=stream.head).text), stream.hash, []
    for number, event in enumerate(events, start=stream.head + 1):
        key = f"counted {event.battle} {event.upto}" if isinstance(event, Counted) else f"bulk {number}"
        fields = {"number": number, "name": event.tag(), "version": event.VERSION, "key": key, "body": event}
        text = msgspec.json.encode(envelope | fields).decode()
        chain = _sha256(chain + _sha256(text))
        rows.append(log.Event(stream_id=stream.pk, number=number, key=_sha256(key), text=text, hash=chain))
    log.Event.objects.bulk_create(rows, batch_size=1000)
    added = len(rows)
    log.Stream.objects.filter(pk=stream.pk).update(head=F("head") + added, marks=F("marks") + added, hash=chain)


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()

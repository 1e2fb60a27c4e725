"""Battles in progress in a private campaign, each with two signed-in players and five Titans a side."""

from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from battles.models import Battle
from battles.starting.services import start_battle
from campaign.actions import write_as
from campaign.founding.services import create_campaign
from campaign.members.services import join
from eventlog.dispatch import catch_up
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Accepted
from rules_core.campaign.season import Season
from rules_core.documents import Json
from samples.forces import RULESET, venator

SIDES = {"red": "loyalist", "blue": "traitor"}
TABLES_A_CAMPAIGN = 10


@dataclass(frozen=True)
class Table:
    battle: Battle
    players: list[User]


def set_tables(count: int) -> list[Table]:
    tables = []
    for number in range(count):
        players = [User.objects.create_user(f"{side} {number}") for side in SIDES]
        if number % TABLES_A_CAMPAIGN == 0:
            organiser = User.objects.create_user(f"organiser {number}")
            campaign = create_campaign(organiser=organiser, name=f"Club {number}", ruleset=RULESET)
        for player in players:
            join(campaign=campaign, user=player, invite=campaign.invite)
        sides = [
            {"id": side, "player": player.username, "force": {"allegiance": allegiance, "maniples": [venator(side)]}}
            for (side, allegiance), player in zip(SIDES.items(), players, strict=True)
        ]
        start = {"type": "start", "ruleset": RULESET, "campaign": str(campaign.pk), "sides": sides}
        tables.append(Table(start_battle(creator=players[0], entry=start), players))
        challenged = campaign.members.get(user=players[1])
        write_as(challenged, partial(_acceptance, challenged.number, tables[-1].battle), key=None)
    catch_up()
    return tables


def _acceptance(member: int, battle: Battle, season: Season) -> list[Event]:
    return [Accepted(member, season.schedule.by_battle[str(battle.pk)].id)]


def session_cookie(player: User) -> str:
    client = Client()
    client.force_login(player)
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def tap(number: int) -> Json:
    """A point of heat, gained and then vented, so that the taps can go on for ever."""
    return {"type": "adjust", "unit": "red0", "change": {"reactor": -1 if number % 2 else 1}}


def seats_and_taps(battles: int) -> tuple[list[tuple[str, str]], list[Json]]:
    """For a process without Django: each player's page and cookie, and the taps to send by turns."""
    tables = set_tables(battles)
    seats = [(table.battle.get_absolute_url(), session_cookie(player)) for table in tables for player in table.players]
    return seats, [tap(0), tap(1)]

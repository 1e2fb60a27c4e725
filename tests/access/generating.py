"""Requests made up by Schemathesis, aimed at what the club holds so that they get past 404 and "no such unit"."""

import random
from contextlib import contextmanager

from django.core.cache import cache
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction

from tests.access.club import force_of, marked
from tests.access.samples import BALANCES, RESULTS
from tests.access.table import AUDIENCES, RULES
from tests.access.walking import values_for
from tests.legions.support import RULESET

UNITS = ("player-1", "player-2", "opponent-1", "opponent-2")
MEMBERS = (1, 2, 3, 4)
DICE = ("answers", "modifiers", "rolled")  # Made-up ones name no roll, and get the entry refused at once.
OFTEN = 0.9


def route_of(operation):
    return operation.path.replace("{", "<").replace("}", ">")


def path_for(club, operation):
    route = route_of(operation)
    fitting = {"name": {"number": 5}}  # An unclaimed place.
    fitting["agreement"] = {"battle_id": club.values["battle"]}  # A one-off that counts.
    values = values_for(club, route) | fitting.get(route.split("/")[-2], {})
    return {name: each if isinstance(each, int) else str(each) for name, each in values.items() if f"<{name}>" in route}


def role_for(operation):
    route = route_of(operation)
    allowed, _ = AUDIENCES[RULES[route][operation.method.upper()]]
    own_list = route.endswith("<fixture_id>/force/")  # The organiser is not in the pairing.
    return "organiser" if "organiser" in allowed and "<campaign_id>" in route and not own_list else "player"


def real_values(club):
    """What a body's field of each name may really hold."""
    fixtures = (club.fought, club.unfought)
    return {
        **dict.fromkeys(("unit", "target", "by"), UNITS),
        **dict.fromkeys(("member", "holder", "entry", "version", "round"), MEMBERS),
        "fixture": fixtures,
        "side": ("red", "blue", marked("Us")),
        "weapon": ("left", "right"),
        "ruleset": (RULESET, "titan-legions", "titanicus-ii"),
        "kind": ("Warhound",),
        "mission": ("open",),
        "phase": ("movement", "damage-control", "combat", "end"),
        "override": ("Agreed",),
        "force": (force_of("player"), force_of("opponent")),
        "invite": (club.campaign.invite,),
        "text": (RESULTS, BALANCES, club.force.game.forces.as_text(force_of("player"))),
        "legion": (str(club.values["legion_id"]),),
        "catalogue": (str(club.values["catalogue_id"]),),
    }


def make_real(node, real, dice: random.Random):
    """Swaps most made-up names for real ones of the same type, so that a valid body stays valid."""
    if isinstance(node, list):
        return [make_real(item, real, dice) for item in node]
    if not isinstance(node, dict):
        return node
    made = {}
    for name, value in node.items():
        if name in DICE and dice.random() < OFTEN:
            continue
        swappable = name in real and type(value) is type(real[name][0])
        made[name] = dice.choice(real[name]) if swappable and dice.random() < OFTEN else make_real(value, real, dice)
    return made


@contextmanager
def undone():
    """Rolls back what a request writes. As Django's own test client does, it keeps the connection open meanwhile."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)
        cache.clear()

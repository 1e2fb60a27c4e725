"""Lists the site's routes, and makes requests that leave the club as they found it."""

import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

from django.core.cache import cache
from django.db import connection, transaction
from django.http import SimpleCookie
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.access.club import marked

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
FORM = "application/x-www-form-urlencoded"
CAMPAIGN = "/campaigns/<campaign_id>/"
CHANGE_OF_SIDE = {"events": [{"type": "side-taken", "member": 2, "side": marked("Them")}]}

# Where the answer depends on what is asked, a request that gets as far as the question of who may.
BODIES = {
    f"{CAMPAIGN}map/": {"territory": "Forge", "holder": 2},
    f"/api/v1{CAMPAIGN}events/": CHANGE_OF_SIDE,
    f"/api/v1{CAMPAIGN}events/preview/": CHANGE_OF_SIDE,
    f"/api/v1{CAMPAIGN}armoury/<number>/damage/": {"fixture": 1, "damage": {}},
    f"/api/v1{CAMPAIGN}armoury/<number>/refit/": {"entered": 1},
}
ABOUT_THE_PLAYER = {f"{CAMPAIGN}{page}" for page in ("armoury/", "crews/paperwork/", "fixtures/<fixture_id>/after/")}


def routes_of(patterns=None, start="/"):
    """Such as `/forces/<force_id>/`."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = start + re.sub(r"<\w+:", "<", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes_of(each.url_patterns, route)
        else:
            yield route


def values_for(club, route):
    if route.startswith("/play/"):
        return club.values | {"invite": club.invitations["player"]}
    if "invitations/" in route:
        return club.values | {"invite": club.invitations["opponent"]}
    if route.endswith(("<fixture_id>/battle/", "<fixture_id>/result/", "<fixture_id>/force/", "<fixture_id>/teams/")):
        return club.values | {"fixture_id": club.unfought}
    if route.endswith("history/<number>/undo/"):
        return club.values | {"number": club.unfought}
    return club.values


def address_of(club, route, **values):
    values = values_for(club, route) | values
    address = re.sub(r"<(\w+)>", lambda found: quote(str(values[found[1]])), route.replace("^", ""))
    return address + ("?member=2" if route in ABOUT_THE_PLAYER else "")


@dataclass
class Visit:
    label: str
    response: Any
    wrote: bool

    @property
    def turned_away(self):
        return self.response.status_code in (401, 403, 404) or self.response.get("Location", "").startswith("/login/?")


class Walker:
    def __init__(self, club, **options):
        self.club, self.client = club, Client(raise_request_exception=False, **options)

    def visit(self, role, method, route, body=None, **values):
        """Pages are asked with a session and the API with a token."""
        address, body = address_of(self.club, route, **values), BODIES.get(route, {}) if body is None else body
        if route.startswith("/api/"):
            cookies, headers, sent = {}, self.club.tokens[role], (json.dumps(body), "application/json")
            if "/picture" in route or route.endswith("/photographs/"):
                sent = "--x--", "multipart/form-data; boundary=x"
        else:
            cookies, headers, sent = self.club.sessions[role], {}, (urlencode(body), FORM)
        self.client.cookies, verbs = SimpleCookie(cookies), set()

        def noted(execute, sql, *arguments):
            verbs.add(sql.split(maxsplit=1)[0].upper())
            return execute(sql, *arguments)

        with transaction.atomic():
            with connection.execute_wrapper(noted):
                response = self.client.generic(method, address, *(() if method == "GET" else sent), headers=headers)
            transaction.set_rollback(True)
        if wrote := bool(verbs & {"INSERT", "UPDATE", "DELETE"}):
            cache.clear()  # It may hold what has just been rolled back.
        return Visit(f"{role} {method} {route} {values or ''}: {response.status_code}", response, wrote)

"""Proposing and publishing a late round of 128 players, each with a force, through the API."""

import json
import subprocess
import time
from statistics import median
from typing import Any

from harness.timing import require
from samples.forces import RULESET, venator
from sites.meters import Meter

from hall.releases import Hall
from tests.support.http import fetch

PLAYERS = 128
TIMED_ROUNDS = range(3, 8)
_COOKIES = """
import django, json, secrets; django.setup()
from django.contrib.auth.models import User
from {sample} import session_cookie
print(json.dumps([session_cookie(User.objects.create_user(secrets.token_hex(8))) for _ in range({players})]))
"""


class Tournament:
    def __init__(self, hall: Hall, settings: dict[str, Any]) -> None:
        self.hall, self.has_tables = hall, "tables" in settings
        script = _COOKIES.format(sample=hall.release.sample, players=PLAYERS)
        self.cookies = json.loads(
            subprocess.check_output(
                [hall.release.python, "-c", script],
                cwd=hall.release.folder / "benchmarks",
                env=hall.site.environment | {"DJANGO_SETTINGS_MODULE": "titanledger.settings"},
            )
        )
        self.address = "/api/v1/campaigns/"
        campaign = self._ask("", {"name": "Grand Tournament", "ruleset": RULESET, "settings": settings})
        self.address += f"{campaign['id']}/"
        for player in range(PLAYERS):
            force = {"ruleset": RULESET, "allegiance": "loyalist", "maniples": [venator(f"titan-{player}-")]}
            self._ask("join/", {"invite": campaign["invite"]}, player)
            self._ask("force/", {"force": force}, player, "PUT")

    def play(self, number: int) -> float:
        """Pairs the round and reports every game. Gives the milliseconds for which the organiser waited to pair it."""
        self._let_workers_finish()
        began = time.perf_counter()
        proposal = self._ask(f"rounds/{number}/pairings/")["pairings"]
        overview = self._ask(f"rounds/{number}/pairings/", {"teams": [game["teams"] for game in proposal]})
        waited = time.perf_counter() - began
        games = [game for game in overview["pairings"] if game["round"] == number]
        require(len(games) == PLAYERS // 2, f"Round {number} has {len(games)} games.")
        require(not self.has_tables or len({game["table"] for game in games}) == len(games), "A table is shared.")
        reports = [
            {"type": "reported", "member": paired["teams"][0][0], "fixture": game["fixture"], "scores": [at % 7, 3]}
            for at, (paired, game) in enumerate(zip(proposal, games, strict=True))
        ]
        self._ask("events/", {"events": reports})
        self._let_workers_finish()
        return 1000 * waited

    def _let_workers_finish(self) -> None:
        busy = True
        while busy:
            meter = Meter(self.hall.pid)
            time.sleep(0.3)
            meter.read()
            busy = meter.cpu_seconds > 0.03

    def _ask(self, path: str, body: object = None, player: int = 0, method: str = "POST") -> Any:
        csrf = "a" * 32
        headers = {"Cookie": f"{self.cookies[player]}; csrftoken={csrf}", "X-CSRFToken": csrf}
        status, reply = fetch(self.hall.site, self.address + path, body=body, method=method, **headers)
        require(status < 300, f"{path} came back with status {status}: {reply}")
        return reply


def round_milliseconds(old: Hall, new: Hall) -> list[float]:
    """The median in 1.0.0, today, and today with a table for each game. The three take turns."""
    tournaments = [Tournament(old, {}), Tournament(new, {}), Tournament(new, {"tables": PLAYERS // 2})]
    rounds = {number: [each.play(number) for each in tournaments] for number in range(1, TIMED_ROUNDS.stop)}
    return [median(times) for times in zip(*(rounds[number] for number in TIMED_ROUNDS), strict=True)]

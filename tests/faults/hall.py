"""A club night on real processes: a site that can be killed and started again, and phones that resend."""

import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple

import psutil

from tests.campaign.club import END, points, warhounds
from tests.support.site import PATIENCE_SECONDS, wait_until
from tests.support.streams import Listener

PLAYERS = ("Ada", "Bo")
# One process for both accounts, where `adduser` would take one each.
SIGN_UP = f"""
from django.contrib.auth.models import User
from titanledger.accounts.tokens import issue_token
print(*(issue_token(user=User.objects.create_user(name), label="") for name in {PLAYERS}))
"""


class Reply(NamedTuple):
    status: int | None  # None if there was no answer.
    body: Any = None
    headers: Any = None


class Service:
    """One of the site's commands, with its child processes."""

    def __init__(self, running):
        self._running, self._stack, self.process = running, ExitStack(), None

    def start(self):
        if self.process is None:
            self.process = psutil.Process(self._stack.enter_context(self._running()).pid)

    def children(self):
        return [child for child in self.process.children() if "resource_tracker" not in " ".join(child.cmdline())]

    def kill(self):
        if self.process is not None:
            family = [self.process, *self.process.children(recursive=True)]
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            wait_until(lambda: all(map(_has_ended, family)), "the processes to die")
            self._stack.close()
            self.process = None


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


class Hall:
    """Ada's campaign, which Bo has joined."""

    def __init__(self, site, database, redis=None):
        self.site, self.database, self.redis = site, database, redis
        self.web, self.worker = Service(site.serving), Service(site.working)

    def open(self):
        self.web.start()
        self.token, self.guest = self.site.run("shell", "--no-imports", "--command", SIGN_UP).stdout.split()
        created = self.call("/api/v1/campaigns/", {"name": "Ash Wastes", "ruleset": "titanicus-2018"}).body
        self.id, self.api = created["id"], f"/api/v1/campaigns/{created['id']}/"
        self.invite = created["invite"]
        assert self.call(self.api + "join/", {"invite": self.invite}, token=self.guest).status == 200

    def mend(self):
        """Start whatever is not running."""
        self.database.start()
        self.web.start()
        if self.redis:
            self.redis.start()
            self.redis.thaw()
            self.worker.start()

    def close(self):
        self.web.kill()
        self.worker.kill()

    def call(self, path, body=None, *, key=None, token=None):
        headers = {"Authorization": f"Token {token or self.token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": key} if key else {}
        connection = HTTPConnection("127.0.0.1", self.site.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(*(("POST", path, json.dumps(body)) if body else ("GET", path)), headers=headers)
            reply = connection.getresponse()
            text = reply.read().decode()
        except (ConnectionError, HTTPException):
            return Reply(None)
        finally:
            connection.close()
        is_json = reply.getheader("Content-Type") == "application/json"
        return Reply(reply.status, json.loads(text) if is_json else text, reply.headers)

    def health(self):
        return self.call("/healthz").body

    def wait_for_projections(self):
        wait_until(lambda: self.health()["lag"] == {"streams": 0, "seconds": 0, "failed": 0}, "the projections")

    def victory_points(self):
        """Ada's, in the standings."""
        standings = self.call(self.api + "standings/").body["standings"]
        return sum(row["vp_for"] for row in standings if row["player"] == "Ada")


def _note_for(key):
    """An entry with a note writes to a second table, and so takes another path through the store."""
    return {"for": key} if "note" in key else {}


class Table:
    """One battle, in which every entry gives Ada a point. It remembers all that was sent and acknowledged."""

    def __init__(self, hall):
        sides = [
            {"id": side, "player": name, "force": warhounds(name)}
            for side, name in zip(("red", "blue"), PLAYERS, strict=True)
        ]
        start = {"type": "start", "ruleset": "titanicus-2018", "mission": "open", "campaign": hall.id, "sides": sides}
        self.hall, self.api = hall, f"/api/v1/battles/{hall.call('/api/v1/battles/', start).body['id']}/"
        self.acknowledged = {}  # Each key's entry number.
        hall.wait_for_projections()
        self._points_before = hall.victory_points()

    @contextmanager
    def watched(self):
        """With streams open on the battle and its campaign, which must end at each log's head and never go back."""
        apis = (self.api, self.hall.api)
        listeners = [Listener(self.hall.site, api + "live/", self.hall.guest) for api in apis]
        try:
            wait_until(lambda: all(listener.heads for listener in listeners), "the streams to open")
            yield self
            heads = [self.hall.call(self.api).body["entries"], self.hall.call(self.hall.api + "events/").body["count"]]
            wait_until(lambda: [listener.heads[-1] for listener in listeners] == heads, "the streams to catch up")
            assert all(listener.heads == sorted(listener.heads) for listener in listeners)
        finally:
            for listener in listeners:
                listener.stop()

    def send(self, key):
        reply = self.hall.call(self.api + "entries/", points("red", 1) | _note_for(key), key=key)
        if reply.status == 201:
            assert self.acknowledged.setdefault(key, reply.body["number"]) == reply.body["number"]
        else:
            assert reply.status in (None, 503), reply
        return reply

    def send_until_taken(self, key):
        wait_until(lambda: self.send(key).status == 201, f"“{key}” to be taken")

    @contextmanager
    def phones_tapping(self, count=3):
        """Each phone sends one entry after another, some before the block and some after it."""
        stopping = threading.Event()

        def tap(phone):
            for number in itertools.takewhile(lambda _: not stopping.is_set(), itertools.count()):
                self.send_until_taken(f"phone {phone} {('tap', 'note')[number % 2]} {number}")
                time.sleep(0.02)

        with ThreadPoolExecutor(count) as pool:
            phones = [pool.submit(tap, phone) for phone in range(count)]
            try:
                self.wait_for_taps()
                yield
                self.wait_for_taps()
            finally:
                stopping.set()
                for phone in phones:
                    phone.result()

    def wait_for_taps(self):
        enough = len(self.acknowledged) + 5
        wait_until(lambda: len(self.acknowledged) >= enough, "more taps to be taken")

    def end(self):
        wait_until(lambda: self.hall.call(self.api + "entries/", END, key="end").status == 201, "the end to be taken")

    def assert_all_counted_once(self):
        """Ends the battle. Its log holds exactly what was acknowledged, and its result and the standings follow."""
        self.end()
        lines = [json.loads(line) for line in self.hall.call(self.api + "export/").body.splitlines()]
        logged = [(number, line.get("for")) for number, line in enumerate(lines, start=1) if line["type"] == "points"]
        assert logged == sorted((number, _note_for(key).get("for")) for key, number in self.acknowledged.items())
        self.hall.wait_for_projections()
        result = self.hall.call(self.api + "result/").body
        assert (result["upto"], result["score"]["red"]) == (len(logged) + 2, len(logged))
        assert self.hall.victory_points() == self._points_before + len(logged)

"""Requests past each limit, sent to a real server whose memory is capped."""

import json
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory

from tests.campaign.club import Club, points
from tests.limits.capped import cap_memory
from tests.limits.files import MEGABYTE, jpeg_claiming, picture, rosz, understated_archive, warhounds, xlsx
from tests.support.http import fetch
from tests.support.site import PATIENCE_SECONDS, Site

CAMPAIGN = b'{"format":"titan-ledger-campaign","version":1,"campaign":{"battles":[],"cards":'
UPLOADS = {
    "large roster": ("force", lambda: bytes(5 * MEGABYTE + 1), "up to 5 MB"),
    "zip bomb": ("force", lambda: rosz(bytes(25 * MEGABYTE + 1)), "more than 25 MB"),
    "large sheet": ("sheet", lambda: bytes(5 * MEGABYTE + 1), "over 5 MB"),
    "understated workbook": ("sheet", understated_archive, "damaged"),
    "deep workbook": ("sheet", lambda: xlsx("<a>" * 1_000_000), "64 levels"),
    "large campaign": ("campaign", lambda: bytes(100 * MEGABYTE + 1), "up to 100 MB"),
    "crowded campaign": ("campaign", lambda: CAMPAIGN + b"[" + b"{}," * 5_000_000 + b"0]}}", "3,000,000 values"),
    "deep campaign": ("campaign", lambda: CAMPAIGN + b"[" * 1_000_000, "damaged"),
    "video as campaign": ("campaign", lambda: b"\xff\x81" * 49 * MEGABYTE, "not a campaign file"),
    "spaced campaign": ("campaign", lambda: b" " + CAMPAIGN + f'"😀{"a" * 60 * MEGABYTE}"}}}}'.encode(), "damaged"),
    "large picture": ("picture", lambda: bytes(15 * MEGABYTE + 1), "under 15 MB"),
    "many pixels": ("picture", lambda: picture((5001, 5000), "PNG", "1"), "25 megapixels"),
    "thin picture": ("picture", lambda: picture((1, 30_001), "PNG", "1"), "too large"),
    "progressive picture": ("picture", lambda: jpeg_claiming(13_000, progressive=True), "25 megapixels"),
    "endless picture": ("picture", lambda: jpeg_claiming(65_000), "at most 30,000"),
}
BODIES = {
    "large": (b" " * (5 * MEGABYTE // 2 + 1), 413, "2,621,440 bytes"),
    "deep": (b"[" * 41 + b"]" * 41, 400, "40 levels"),
    "bottomless": (b"[" * MEGABYTE, 400, "not readable JSON"),
    "long key over a long list": (json.dumps({"k" * MEGABYTE: [0] * 300_000 + [10**10]}).encode(), 400, "too large"),
}


class Host:
    def __init__(self, site, token):
        self.site, self.token = site, token
        campaign = self.create("/api/v1/campaigns/", {"name": "Ash", "ruleset": "titanicus-2018"})
        self.routes = {
            "force": ("/api/v1/forces/preview/", "file"),
            "campaign": ("/api/v1/campaigns/import/", "file"),
            "sheet": (f"/api/v1/campaigns/{campaign}/sheets/", "file"),
            "picture": (f"/api/v1/campaigns/{campaign}/pictures/1/red-0/", "picture"),
        }
        force = json.dumps({"force": warhounds("red")}).encode()
        assert self.send(f"/api/v1/campaigns/{campaign}/force/", force, method="PUT")[0] == 200

    def create(self, path, body):
        status, reply = fetch(self.site, path, body=body, token=self.token)
        assert status in (200, 201), reply
        return reply["id"]

    def send(self, path, body, kind="application/json", length=None, method="POST"):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": kind, "Content-Length": length or len(body)}
        connection = HTTPConnection("127.0.0.1", self.site.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode(errors="replace")
        finally:
            connection.close()

    def upload(self, route, content, length=None):
        path, field = self.routes[route]
        heading = f'--edge\r\nContent-Disposition: form-data; name="{field}"; filename="a"\r\n\r\n'
        body = heading.encode() + content + b"\r\n--edge--\r\n"
        return self.send(path, body, "multipart/form-data; boundary=edge", length)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    # Or each thread's first allocation would reserve 64 MB of addresses that it never uses.
    site = Site(tmp_path_factory.mktemp("capped"), MALLOC_ARENA_MAX="1").migrated()
    token = site.run("adduser", "Ada", "--token").stdout.split()[-1]
    with site.serving() as server:
        host = Host(site, token)
        for task in Path(f"/proc/{server.pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                cap_memory(int(child))
                host.capped = True
        assert host.capped
        yield host


def test_uploads_and_bodies_past_a_limit_are_refused_and_the_largest_picture_is_taken(host):
    """One test, so that parallel runs start one server."""
    for name, (route, make, cause) in UPLOADS.items():
        status, reply = host.upload(route, make())
        assert (name, status) == (name, 400)
        assert cause in json.loads(reply)["message"], name

    for name, (body, expected, cause) in BODIES.items():
        status, reply = host.send("/api/v1/battles/", body)
        assert (name, status) == (name, expected)
        assert cause in json.loads(reply)["message"], name

    # Answered without waiting for a body that never comes.
    status, reply = host.upload("campaign", b"", length=1024 * MEGABYTE)
    assert (status, json.loads(reply)["code"]) == (413, "too_large")

    assert host.upload("picture", picture((5000, 5000), "PNG", "RGBA", compress_level=1))[0] == 204


def test_a_page_keeps_one_file():
    files = {name: SimpleUploadedFile(name, bytes(3 * MEGABYTE)) for name in ("file", "other")}

    request = RequestFactory().post("/campaigns/import/", {**files, "player": "Ada"})

    assert (list(request.FILES), request.POST["player"]) == (["file"], "Ada")
    request.close()


@pytest.mark.django_db
def test_a_full_battle_takes_no_more_entries(monkeypatch):
    monkeypatch.setattr("rules_core.engine.log.MAX_ENTRIES", 3)
    club = Club("Ada", "Bo")
    battle = club.fight("Ada", "Bo", points("red", 1), points("red", 1))

    reply = club.organiser.post(battle + "entries/", points("red", 1))

    assert (reply.status_code, reply.json()["code"]) == (400, "log_full")
    assert club.organiser.get(battle).json()["entries"] == 3

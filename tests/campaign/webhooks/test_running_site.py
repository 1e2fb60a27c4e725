"""Webhooks on a real site, with its workers if there are any."""

import sqlite3
from contextlib import closing

from tests.support.http import fetch
from tests.support.site import SQLITE_FILE, Site, started_site, wait_until

SET_UP = """
from django.contrib.auth.models import User
from titanledger.accounts.tokens import issue_token
print(issue_token(user=User.objects.create_user("Ada"), label="test"))
"""


def test_a_site_delivers_past_a_slow_receiver_and_its_restored_copy_is_silent(tmp_path_factory, receiver):
    backup = tmp_path_factory.mktemp("backup") / "club.backup"
    with started_site(tmp_path_factory.mktemp("site"), TITANLEDGER_WEBHOOK_HOSTS="127.0.0.1") as site:
        token = site.run("shell", "-v0", "-c", SET_UP).stdout.strip()

        def post(route, **body):
            status, reply = fetch(site, f"/api/v1/campaigns/{route}", body=body, token=token)
            assert status == 201, reply
            return reply

        campaign = post("", name="Ash Wastes", ruleset="titanicus-2018")["id"]
        post(f"{campaign}/members/", name="Bo")
        for url in (f"{receiver.root}/slow", receiver.url):
            post(f"{campaign}/webhooks/", url=url)
        pairing = {"type": "paired", "round": 1, "teams": [[1], [2]]}
        [fixture] = post(f"{campaign}/events/", events=[pairing])["numbers"]
        wait_until(lambda: receiver.payloads() and receiver.payloads("/slow"), "the pairing")
        post(f"{campaign}/events/", events=[{"type": "ruled", "fixture": fixture, "verdict": "forfeit", "winner": 0}])
        wait_until(lambda: len(receiver.payloads()) > 1, "the result")

        link = f"{site.url}/campaigns/{campaign}/fixtures/{fixture}/"
        assert [payload["text"].splitlines()[1:] for payload in receiver.payloads()] == [
            ["Ada v Bo", link],
            ["Ada v Bo: Ada wins by forfeit", link],
        ]
        assert site.run("backup", backup).returncode == 0

    copy = Site(tmp_path_factory.mktemp("copy")).migrated()
    assert copy.run("restore", backup).returncode == 0
    with closing(sqlite3.connect(copy.home / SQLITE_FILE)) as restored:
        assert restored.execute("SELECT active, outcome FROM campaign_webhook").fetchall() == [(0, "restored")] * 2

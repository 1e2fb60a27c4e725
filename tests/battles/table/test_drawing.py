"""Terminals and lines of the log are drawn once and reused, which must never show."""

import gzip
import re

from django.core.cache import caches

from battles.entries.services import record_entries
from battles.templatetags.drawings import log_line
from tests.battles.support import END, kill, tap


def page_for(client, user, battle, **query):
    client.force_login(user)
    return client.get(battle.get_absolute_url(), query).text


def without_tokens(page):
    return re.sub(r'"([0-9a-zA-Z]{64}|[0-9a-f]{32})"', "", page)


def test_a_page_of_kept_drawings_is_the_page_drawn_afresh(client, battle, ada, bo):
    entries = [tap("jackal", shields=-1), kill("vixen", by="anvil"), {"type": "correct", "entry": 2, "with": None}, END]
    for number, entry in enumerate(entries, start=1):
        for user, query in ((ada, {}), (bo, {"unit": "vixen"}), (bo, {"upto": number})):
            page_for(client, user, battle, **query)
        record_entries(battle=battle, actor=ada, entries=[entry], key=str(number))

        reused = page_for(client, bo, battle)
        caches["terminals"].clear()
        log_line.cache_clear()
        assert without_tokens(reused) == without_tokens(page_for(client, bo, battle))


def test_a_reused_terminal_carries_this_requests_own_key(client, battle, ada):
    first, second = (re.findall(r'name="key" value="(\w+)"', page_for(client, ada, battle)) for _ in range(2))
    assert len(second) == 4  # The page's own form, and one for each Titan.
    assert len(set(second)) == 1
    assert set(first).isdisjoint(second)


def test_the_page_is_compressed_for_a_browser_that_asks(client, battle, ada):
    client.force_login(ada)
    sent = client.get(battle.get_absolute_url(), headers={"Accept-Encoding": "gzip"}).content
    assert len(gzip.decompress(sent)) > 5 * len(sent)

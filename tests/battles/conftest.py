from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User

from battles.starting.services import start_battle
from tests.battles.support import start
from tests.battles.table.test_browser import signed_up
from tests.support.table import SMALL_PHONE, Table

POST = """async ([url, body]) => {
  const headers = { "Content-Type": "application/json", ...JSON.parse(document.body.getAttribute("hx-headers")) };
  const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}"""
NO_SIGNAL = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "fetching the script")


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada")


@pytest.fixture
def bo(db):
    return User.objects.create_user("Bo")


@pytest.fixture
def stranger(db):
    return User.objects.create_user("Cy")


@pytest.fixture
def battle(ada, bo):
    return start_battle(creator=ada, entry=start("Bo"))


@pytest.fixture
def seated(phone, common_site, console_errors):
    """Call it for two small phones on one battle, as `Table`s, once these entries are logged."""

    def two_phones(*entries, host="127.0.0.1", battle=start, script=None):
        red, blue = phone(viewport=SMALL_PHONE), phone(viewport=SMALL_PHONE, color_scheme="dark")
        site = SimpleNamespace(url=common_site.url.replace("127.0.0.1", host))
        signed_up(red, site)
        started = red.evaluate(POST, ["/api/v1/battles/", battle(signed_up(blue, site))])
        for entry in entries:
            red.evaluate(POST, [f"/api/v1/battles/{started['id']}/entries/", entry])
        for page in (red, blue):
            if script:
                page.add_init_script(script)
            page.goto(site.url + started["url"])
        return Table(red), Table(blue)

    yield two_phones
    console_errors[:] = [error for error in console_errors if not any(sign in error for sign in NO_SIGNAL)]

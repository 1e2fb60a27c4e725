"""Each button that copies a link copies the one that its words promise."""

import html
import re

import pytest

from battles.models import PublicLink
from campaign.models import Campaign
from tests.campaign.club import points
from tests.campaign.rounds.test_running import browser

SITE = "http://testserver"


@pytest.fixture
def ada(club):
    return browser(club.users["Ada"])


def copied(page, label):
    """What the page's one button of this label would copy: its own value, or that of the element that it names."""
    (value,) = re.findall(rf'data-copy="([^"]*)"[^>]*>{label}<', page.text)
    if value.startswith("#"):
        tag, text = re.search(rf'(<[^>]* id="{value[1:]}"[^>]*>)([^<]*)', page.text).groups()
        value = held[1] if (held := re.search(' value="([^"]*)"', tag)) else text
    return html.unescape(value)


def test_a_campaigns_links(club, ada):
    Campaign.objects.update(public=True)
    claim = club.organiser.post(club.api + "members/", {"name": "Cy"}).json()["claim"]
    club.standings()

    assert copied(ada.get(club.page + "settings/"), "Copy the public link") == SITE + club.page
    assert copied(ada.get(club.page + "share/"), "Copy the link") == SITE + club.page
    assert copied(ada.get(club.page + "players/"), "Copy the link") == f"{SITE}/join/{club.invite}/"
    assert copied(ada.get(club.page + "players/"), "Copy link") == f"{SITE}/join/{claim}/"
    assert copied(ada.get(club.page + "players/3/"), "Copy the link") == f"{SITE}/join/{claim}/"


def test_a_battles_links(club, ada):
    battle = club.fight("Ada", "Bo", points("red", 1), points("blue", 2)).removeprefix("/api/v1")
    report = ada.post(battle + "report/link/", follow=True)
    moment = report.context["steps_url"] + "?upto=2"

    assert copied(ada.get(moment), "Copy a link to this moment") == SITE + moment
    assert copied(report, "Copy the link") == SITE + PublicLink.objects.get().get_absolute_url()


def test_a_catalogues_link(club, ada):
    made = club.organiser.post("/api/v1/catalogues/", {"name": "Ours", "ruleset": "titanicus-ii"}).json()
    page = f"/catalogues/{made['id']}/"

    assert copied(ada.get(page), "Copy the link") == SITE + page

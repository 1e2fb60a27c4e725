import pytest

from eventlog.dispatch import catch_up
from tests.campaign.league import League


class War(League):
    """Ada organises and has no side. Bo is a Loyalist, and Cy a Traitor."""

    def __init__(self):
        super().__init__()
        self.configure()
        self.decree("side-taken", member=2, side="Loyalists")
        self.decree("side-taken", member=3, side="Traitors")

    def configure(self, **settings):
        self.decree("configured", settings={"sides": ["Loyalists", "Traitors"], "war": True} | settings)

    def recruit(self, *sides):
        for side in sides:
            self.join(f"P{len(self.users) + 1}")
            self.decree("side-taken", member=len(self.users), side=side)

    def result(self, first, second, scores, in_round=1):
        fixture = self.decree("paired", round=in_round, teams=[first, second], extra=True)
        self.decree("ruled", fixture=fixture, verdict="scores", scores=scores)

    def next_round(self, number):
        assert self.organiser.post(self.api + "rounds/", {"round": number}).status_code in (200, 201)

    def chapter(self, name, first_round, **more):
        written = self.organiser.post(self.api + "chapters/", {"name": name, "first_round": first_round} | more)
        assert written.status_code == 201, written.content
        return next(each["id"] for each in written.json()["results"] if each["name"] == name)

    def get(self, name, address):
        catch_up()
        return self.clients[name].get(self.api + address)

    def scores(self):
        return [side["score"] for side in self.get("Bo", "dashboard/").json()["summary"]["tide"]["sides"]]

    def shown(self, name, page=""):
        return self.browser(name).get(self.page + page).text


@pytest.fixture
def war(db):
    return War()

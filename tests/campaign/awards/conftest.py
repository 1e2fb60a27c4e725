import pytest

from eventlog.dispatch import catch_up
from tests.campaign.league import League


class Event(League):
    """Ada, Bo and Cy are members 1 to 3."""

    def play(self, first, second, *scores):
        fixture = self.decree("paired", round=1, teams=[[first], [second]], extra=True)
        self.decree("ruled", fixture=fixture, verdict="scores", scores=scores)
        return fixture

    def open_voting(self, **body):
        assert self.organiser.put(self.api + "voting/", body).status_code == 200

    def vote(self, name, choice, category="Best painted", **more):
        return self.clients[name].put(self.api + "voting/ballot/", {"category": category, "choice": choice, **more})

    def close_voting(self):
        assert self.organiser.delete(self.api + "voting/").status_code == 200

    def won(self, group, reader="Bo"):
        catch_up()
        prizes = self.clients[reader].get(self.api + "prizes/").json()[group]
        return {
            each["name"]: [(one["titan"] or one["player"], one["figure"]) for one in each["winners"]] for each in prizes
        }


@pytest.fixture
def event(db):
    return Event()

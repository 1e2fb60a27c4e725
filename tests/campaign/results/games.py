"""A game between two players who do not organise, with every way of changing its result."""

from django.test import Client

from eventlog.dispatch import catch_up
from tests.campaign.club import warhounds

BO, CY = 2, 3
RESULT = {"scores": [18, 12], "losses": {"cy-1": "bo-1"}}


class Game:
    """Bo, as red, against Cy. Ada organises."""

    def __init__(self, club, teams=((BO,), (CY,))):
        self.club = club
        self.id = self.say("Ada", type="paired", round=1, teams=teams, extra=True).json()["numbers"][0]
        self.api, self.page = f"{club.api}fixtures/{self.id}/", f"{club.page}fixtures/{self.id}/"

    @property
    def shown(self):
        return self.club.organiser.get(self.api).json()

    @property
    def battle(self):
        return f"/api/v1/battles/{self.shown['battle']}/"

    def number(self, name):
        return list(self.club.users).index(name) + 1

    def say(self, name, reason="", **event):
        return self.club.clients[name].post(self.club.api + "events/", {"events": [event], "reason": reason})

    def word(self, name, kind, **fields):
        return self.say(name, type=kind, member=self.number(name), fixture=self.id, **fields)

    def report(self, name, report=RESULT, **more):
        reply = self.club.clients[name].post(self.api + "result/", report | more)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def confirm(self, name):
        assert self.word(name, "confirmed", version=self.shown["version"]).status_code == 201

    def correct(self, name, number, replacement=None):
        self.club.log(self.battle, {"type": "correct", "entry": number, "with": replacement}, by=name)

    def answer(self, name, answer):
        return self.word(name, f"proposal-{answer}", proposal=self.shown["proposals"][-1]["id"])

    def browser(self, name):
        client = Client()
        client.force_login(self.club.users[name])
        return client

    def history(self):
        lines = self.browser("Ada").get(self.club.page + "history/", {"fixture": self.id}).context["lines"]
        return [line["words"] for line in lines]

    def to_do(self, name):
        catch_up()
        return self.browser(name).get(self.club.page).text


def enter_forces(club):
    for name in club.users:
        assert club.clients[name].put(club.api + "force/", {"force": warhounds(name)}).status_code == 200


def counted(club):
    """All that results decide in the campaign."""
    catch_up()
    armouries = [club.organiser.get(f"{club.api}armoury/{number}/").json() for number in (BO, CY)]
    territories = club.organiser.get(club.api + "map/").json()
    return club.standings(), club.crews(), [each["balance"] for each in armouries], territories

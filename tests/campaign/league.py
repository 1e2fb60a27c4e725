"""Ada organises. Bo and Cy, members 2 and 3, play with two Warhounds each."""

import re

from django.test import Client

from eventlog.dispatch import catch_up
from tests.campaign.club import Club, warhounds


class League(Club):
    def __init__(self):
        super().__init__("Ada", "Bo", "Cy")
        for name in ("Bo", "Cy"):
            self.enter(name, warhounds(name))

    def enter(self, name, force):
        assert self.clients[name].put(self.api + "force/", {"force": force}).status_code == 200

    def say(self, name, kind, **fields):
        return self.clients[name].post(self.api + "events/", {"events": [{"type": kind, **fields}]})

    def decree(self, kind, **fields):
        said = self.say("Ada", kind, **fields)
        assert said.status_code == 201, said.content
        return said.json()["numbers"][0]

    def pair(self):
        return self.decree("paired", round=1, teams=[[2], [3]], extra=True)

    def report(self, name, fixture, **report):
        sent = self.clients[name].post(f"{self.api}fixtures/{fixture}/result/", report)
        assert sent.status_code == 200, sent.content
        return sent.json()

    def latest(self):
        return self.organiser.get(self.api + "fixtures/").json()["results"][-1]

    def fielded(self):
        return sorted(self.organiser.get(f"/api/v1/battles/{self.latest()['battle']}/").json()["units"])

    def armoury(self, number):
        return self.organiser.get(f"{self.api}armoury/{number}/").json()

    def browser(self, name):
        catch_up()
        browser = Client()
        browser.force_login(self.users[name])
        return browser


def ticked(page):
    return re.findall(r'name="march-\d+" value="([^"]+)"[^>]* checked', page.text)

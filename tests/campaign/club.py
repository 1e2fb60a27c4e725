"""A campaign driven through the API, as an outside program would drive it."""

from django.contrib.auth.models import User

from campaign import journal
from campaign.actions import act
from campaign.models import Member
from eventlog.dispatch import catch_up
from rules_core.campaign.fixtures.events import Accepted
from tests.support.api import api_client_for

END = {"type": "end"}


def warhounds(player, **crew):
    """Two Warhounds, with ids such as `ada-1`."""
    weapons = {"left": "Vulcan Megabolter", "right": "Plasma Blastgun"}
    units = [
        {"id": f"{player.lower()}-{number}", "name": f"{player} {number}", "class": "Warhound", "weapons": weapons}
        for number in (1, 2)
    ]
    units[0] |= {"crew": crew} if crew else {}
    return {"ruleset": "titanicus-2018", "name": f"{player}’s pack", "reinforcements": units}


def kill(victim, by, **fields):
    return {"type": "destroyed", "unit": victim, "by": by, **fields}


def points(side, amount):
    return {"type": "points", "side": side, "amount": amount}


class Club:
    def __init__(self, organiser, *players, ruleset="titanicus-2018"):
        self.users, self.clients = {}, {}
        self.organiser = self.sign_up(organiser)
        created = self.organiser.post("/api/v1/campaigns/", {"name": "Ash Wastes", "ruleset": ruleset})
        assert created.status_code == 201, created.content
        self.id, self.invite = created.json()["id"], created.json()["invite"]
        self.api = f"/api/v1/campaigns/{self.id}/"
        self.page = f"/campaigns/{self.id}/"
        for player in players:
            self.join(player)

    def sign_up(self, name):
        self.users[name] = User.objects.create_user(name)
        self.clients[name] = api_client_for(self.users[name])
        return self.clients[name]

    def join(self, name):
        assert self.sign_up(name).post(self.api + "join/", {"invite": self.invite}).status_code == 200

    def start_entry(self, red, blue, **crew):
        sides = [
            {"id": "red", "player": red, "force": warhounds(red, **crew)},
            {"id": "blue", "player": blue, "force": warhounds(blue)},
        ]
        return {"type": "start", "ruleset": "titanicus-2018", "mission": "open", "campaign": self.id, "sides": sides}

    def fight(self, red, blue, *entries, **crew):
        """Starts a battle that both have agreed to, logs these entries and gives its address."""
        battle = self.challenge(red, blue, **crew)
        if not Member.objects.get(campaign=self.id, user=self.users[red]).organiser:
            self._accept(battle, blue)
        self.log(battle, *entries, by=red)
        return battle

    def challenge(self, red, blue, **crew):
        started = self.clients[red].post("/api/v1/battles/", self.start_entry(red, blue, **crew))
        assert started.status_code == 201, started.content
        return f"/api/v1/battles/{started.json()['id']}/"

    def _accept(self, battle, name):
        member = Member.objects.get(campaign=self.id, user=self.users[name])
        fixture = journal.read_season(member.campaign).schedule.by_battle[battle.split("/")[-2]]
        if fixture.offer:
            act(actor=member, events=[Accepted(member.number, fixture.id)])

    def log(self, battle, *entries, by):
        for entry in entries:
            logged = self.clients[by].post(battle + "entries/", entry)
            assert logged.status_code == 201, logged.content
        catch_up()

    def standings(self):
        catch_up()
        return self.organiser.get(self.api + "standings/").json()["standings"]

    def points(self):
        return {row["player"]: row["points"] for row in self.standings()}

    def crews(self):
        catch_up()
        return {row["unit"]: row for row in self.organiser.get(self.api + "crews/?limit=200").json()["results"]}

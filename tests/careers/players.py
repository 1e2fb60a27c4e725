"""Players with legions of their own, and their games, driven through the API."""

from django.contrib.auth.models import User
from django.test import Client

from eventlog.dispatch import catch_up
from tests.campaign.club import END, warhounds
from tests.support.api import api_client_for

WORTH = 6  # The experience for destroying a Warhound.


def ok(response, status=(200, 201, 204)):
    assert response.status_code in status, response.content
    return response.json() if response.content else None


class Player:
    """One whose force has two Titans, `first` and `second`."""

    def __init__(self, name, force=None, **crew):
        self.name, self.user = name, User.objects.create_user(name)
        self.api, self.pages = api_client_for(self.user), Client()
        self.pages.force_login(self.user)
        self.upload(force or warhounds(name, **crew))

    def upload(self, force, **more):
        saved = ok(self.api.post("/api/v1/forces/", {"force": force, **more}))
        self.force_id, self.legion = saved["id"], saved["legion"]
        self.first, self.second = (unit["id"] for unit in saved["report"]["units"][:2])

    @property
    def force(self):
        catch_up()
        return ok(self.api.get(f"/api/v1/forces/{self.force_id}/"))["force"]

    def address(self, tag=None):
        return f"/legions/{self.legion}/titans/{tag or self.first}/"

    def titan(self, tag=None):
        catch_up()
        return ok(self.api.get(f"/api/v1{self.address(tag)}"))

    def career(self, tag=None):
        return self.titan(tag)["career"]

    def experience(self, tag=None):
        return self.career(tag)["experience"]

    def replacement(self, tag=None):
        catch_up()
        titans = ok(self.api.get(f"/api/v1/legions/{self.legion}/titans/"))["results"]
        return next((titan for titan in titans if titan["replaces"] == (tag or self.first)), None)

    def start(self, opponent, **fields):
        sides = [
            {"id": side, "player": each.name, "force": each.force} for side, each in (("red", self), ("blue", opponent))
        ]
        entry = {"type": "start", "ruleset": self.force["ruleset"], "sides": sides, **fields}
        return f"/api/v1/battles/{ok(self.api.post('/api/v1/battles/', entry))['id']}/"

    def log(self, battle, *entries):
        for entry in entries:
            ok(self.api.post(battle + "entries/", entry))
        catch_up()
        return battle

    def one_off(self, opponent, *entries, counts=True):
        return self.log(self.start(opponent, counts=counts), *entries, END)


class Campaign:
    """Its first player organises, so what they log counts."""

    def __init__(self, organiser, *others, name="Ash Wastes", existing=None, **settings):
        self.organiser, body = organiser, {"name": name, "ruleset": organiser.force["ruleset"], "settings": settings}
        created = existing or ok(organiser.api.post("/api/v1/campaigns/", body))
        self.id, self.page = created["id"], f"/campaigns/{created['id']}/"
        self.api = f"/api/v1{self.page}"
        for player in () if existing else (organiser, *others):
            ok(player.api.post(self.api + "join/", {"invite": created["invite"]}))
            self.enter(player)

    def enter(self, player, **more):
        return ok(player.api.put(self.api + "force/", {"force": player.force, **more}))

    def say(self, *events):
        ok(self.organiser.api.post(self.api + "events/", {"events": list(events)}))
        catch_up()

    def fight(self, opponent, *entries):
        return self.organiser.log(self.organiser.start(opponent, campaign=self.id), *entries, END)

    def fixtures(self):
        return [each["id"] for each in ok(self.organiser.api.get(self.api + "fixtures/"))["results"]]

    def crews(self):
        catch_up()
        return {row["unit"]: row for row in ok(self.organiser.api.get(self.api + "crews/"))["results"]}

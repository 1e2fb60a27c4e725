"""Ada, her legion's two Warhounds, and a private campaign against Bo."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from eventlog.dispatch import catch_up
from legions.models import Titan
from tests.campaign.club import END, Club, points, warhounds


def png(width):
    saved = BytesIO()
    Image.new("RGB", (width, 8)).save(saved, "PNG")
    return SimpleUploadedFile("titan.png", saved.getvalue())


def width_of(response):
    """None where there is no picture."""
    return Image.open(BytesIO(response.content)).width if response.status_code != 404 else None


def browser_of(user):
    browser = Client()
    browser.force_login(user)
    return browser


class Owner:
    def __init__(self):
        self.club = Club("Olga", "Ada", "Bartholomew")
        self.user, self.api = self.club.users["Ada"], self.club.clients["Ada"]
        self.browser = browser_of(self.user)
        force = warhounds("Ada") | {"name": "Secret Plans"}
        force["reinforcements"][0]["name"] = "Ember"
        force["maniples"] = [{"type": "Lupercal", "units": force.pop("reinforcements")}]
        self.force = self.api.post("/api/v1/forces/", {"force": force}).json()["force"]
        self.titan = Titan.objects.get(name="Ember")
        self.tag, self.legion = self.titan.tag, self.titan.legion
        self.page, self.legion_page = self.titan.get_absolute_url(), self.legion.get_absolute_url()

    def fight(self, *entries, one_off=False):
        """Ada wins 14-6. Gives the battle's id."""
        theirs = warhounds("Bo") | {"name": "Night Pack"}
        theirs["reinforcements"][0]["name"] = "Jackal"
        sides = [
            {"id": "red", "player": "Ada", "force": self.force},
            {"id": "blue", "player": "Bartholomew", "force": theirs},
        ]
        start = {"type": "start", "ruleset": "titanicus-2018", "mission": "open", "sides": sides}
        started = self.api.post(
            "/api/v1/battles/", start | ({"counts": True} if one_off else {"campaign": self.club.id})
        )
        assert started.status_code == 201, started.content
        battle = started.json()["id"]
        if not one_off:
            self.club._accept(f"/{battle}/", "Bartholomew")
        self.club.log(f"/api/v1/battles/{battle}/", *entries, points("red", 14), points("blue", 6), END, by="Ada")
        catch_up()
        return battle

    def share(self, page):
        return self.api.put(f"/api/v1{page}link/").json()["url"].removeprefix("http://testserver")

    def edit(self, page=None, **typed):
        return self.browser.post(f"{page or self.page}edit/", {"name": "Ember"} | typed)

"""Fills an empty site with a small club that has used every kind of stored data."""

import hashlib
from io import BytesIO

from django.contrib.auth.models import User
from msgspec.structs import replace
from PIL import Image

from campaign.founding.services import create_campaign
from campaign.models import Campaign
from eventlog.dispatch import catch_up
from rules_core.documents import Json
from rules_core.registry import rulesets
from scripts.release.visiting import PASSWORD, TOKEN, Visitor
from titanledger.accounts.deletion import delete_account
from titanledger.accounts.names import create_player
from titanledger.demo.campaigns import play_campaign, sample_of

SECRET = "Seize the relic"
SPREADSHEET = "Round,Player 1,Score 1,Player 2,Score 2\n1,Zoë,12,Émile,7\n2,Émile,9,Zoë,9\n"
# For each kind of thing, the replies that must stay as they are.
_OF_A_CAMPAIGN = ("standings/full/", "crews/", "crews/fallen/", "fixtures/", "events/", "settings/", "economy/", "map/")
_OF_A_BATTLE = ("", "result/", "entries/?limit=200")


class Club:
    """One player has a place in everything, so that one visitor can see it all."""

    def __init__(self) -> None:
        self.user = create_player(name="Ada", password=PASSWORD)
        self.user.api_tokens.create(label="Scoreboard", digest=hashlib.sha256(TOKEN.encode()).hexdigest())
        self.visitor = Visitor(self.user)
        self.replies: list[str] = []  # Addresses under /api/v1/.
        self.pages: dict[str, list[str]] = {}  # The words that each must show.
        self.downloads: dict[str, str] = {}  # The address of each file, by its name.
        self._catalogue = self._add_catalogue()
        for game in rulesets():
            self._add_campaign(game.id)
        self._add_spreadsheet_campaign()
        catch_up()

    def _add_catalogue(self) -> str:
        made = self.visitor.send("catalogues/", {"name": "House prices", "ruleset": "titanicus-2018"})
        address = f"catalogues/{made['id']}/"
        weapon = self.visitor.get(f"{address}cards/")["cards"]["weapons"][0]
        self.visitor.send(f"{address}cards/", {"cards": {"weapons": [weapon | {"name": "Club Cannon"}]}})
        self.replies += [f"{address}export/", f"{address}versions/"]
        self.pages[f"/{address}history/"] = ["House prices", "Club Cannon"]
        self.downloads["catalogue.json"] = f"/{address}download/"
        return str(made["id"])

    def _add_campaign(self, ruleset: str) -> None:
        """The sample campaign, cut to two players and two rounds. Ada then takes over the first place."""
        whole = sample_of(ruleset)
        first, *_, last = whole.forces
        forces = {name: whole.forces[name] for name in (first, last)}
        play_campaign(replace(whole, rounds=2, forces=forces, legions={}, story=None))
        campaign = Campaign.objects.get(ruleset=ruleset)
        address = f"campaigns/{campaign.pk}/"
        founder, opponent = (User.objects.get(username=name) for name in (first, last))
        self._take_over(address, Visitor(founder), Visitor(opponent))
        self._add_force(ruleset, whole.forces[first])
        crew = self.visitor.get(f"{address}crews/")["results"]
        unit = next(row for row in crew if row["player"] != last)
        self.visitor.upload(f"{address}pictures/1/{unit['unit']}/", picture=_picture())
        *fought, unfought = self.visitor.get(f"{address}fixtures/")["results"]
        self._correct(fought[0]["battle"])
        self._settle(address, Visitor(opponent), unit["unit"])
        paused = self._pause(f"{address}fixtures/{unfought['id']}/", opponent)
        for battle in (*(fixture["battle"] for fixture in fought), paused):
            self.replies += [f"battles/{battle}/{part}" for part in _OF_A_BATTLE]
        self.replies += [address + part for part in _OF_A_CAMPAIGN]
        self.replies += [f"{address}pictures/1/{unit['unit']}/"]
        self.pages |= {
            f"/{address}": [whole.name, last],
            f"/{address}standings/": [last],
            f"/{address}crews/": [unit["name"]],
            f"/{address}titans/1/{unit['unit']}/": [unit["name"]],
            f"/{address}armoury/": [],
            f"/{address}history/": [last],
            f"/{address}fixtures/{unfought['id']}/": [last],
            f"/battles/{paused}/": [unit["name"]],
            self._publish(fought[0]["battle"]): [whole.forces[last]["name"]],
        }
        self.downloads[f"{ruleset}.battle.jsonl"] = f"/battles/{fought[0]['battle']}/file/"
        self.downloads[f"{ruleset}.campaign.json.xz"] = f"/{address}export/"

    def _take_over(self, campaign: str, founder: Visitor, opponent: Visitor) -> None:
        founder.send(f"{campaign}members/2/role/", {"organiser": True}, method="PUT")
        offer = founder.send(f"{campaign}members/1/claim/")
        self.visitor.send(f"{campaign}join/", {"invite": offer["claim"]})
        opponent.send(f"{campaign}members/1/role/", {"organiser": True}, method="PUT")

    def _add_force(self, ruleset: str, document: Json) -> None:
        cards = {"catalogue": self._catalogue} if ruleset == "titanicus-2018" else {}
        force = self.visitor.send("forces/", {"force": {"ruleset": ruleset, **document}} | cards)
        address = f"forces/{force['id']}/"
        self.visitor.send(f"{address}edits/", {"at": "force", "set": "name", "value": "Ada’s Vanguard"})
        self.replies += [address, f"{address}versions/", f"legions/{force['legion']}/titans/"]
        self.pages |= {f"/{address}{part}": ["Ada’s Vanguard"] for part in ("", "sheet/", "print/")}
        self.downloads[f"{ruleset}.force.json"] = f"/{address}download/"

    def _correct(self, battle: str) -> None:
        """Turns its first phase into points."""
        side = next(iter(self.visitor.get(f"battles/{battle}/")["score"]))
        points = {"type": "points", "side": side, "amount": 2, "for": "Holding the bridge"}
        self.visitor.send(f"battles/{battle}/entries/", {"type": "correct", "entry": 2, "with": points})

    def _settle(self, campaign: str, opponent: Visitor, unit: str) -> None:
        """One result is disputed and ruled on, and one confirmed. The organiser adjusts, and thinks better of it."""

        def say(visitor: Visitor, kind: str, **fields: object) -> list[int]:
            said = visitor.send(f"{campaign}events/", {"events": [{"type": kind, **fields}], "reason": "As agreed"})
            return list(said["numbers"])

        catch_up()
        first, second, _ = self.visitor.get(f"{campaign}fixtures/")["results"]
        say(opponent, "disputed", member=2, fixture=first["id"], version=first["version"], scores=[9, 9])
        say(self.visitor, "ruled", fixture=first["id"], version=first["version"], verdict="stands")
        say(opponent, "confirmed", member=2, fixture=second["id"], version=second["version"])
        say(self.visitor, "granted", member=2, amount=50)
        say(self.visitor, "experience-awarded", member=1, unit=unit, experience=1)
        say(self.visitor, "points-adjusted", member=2, points=1, round=1)
        say(self.visitor, "retracted", events=say(self.visitor, "points-adjusted", member=1, points=-5, round=1))

    def _pause(self, fixture: str, opponent: User) -> str:
        """Leaves a battle open, with a secret on each side."""
        battle = self.visitor.send(f"{fixture}battle/", {})
        for user in (self.user, opponent):
            side = user.seats.get(battle=battle["id"]).side
            secret = {"type": "secret", "side": side, "name": f"{SECRET} ({side})", "note": "By the third round"}
            Visitor(user).send(f"battles/{battle['id']}/entries/", secret)
        return str(battle["id"])

    def _publish(self, battle: str) -> str:
        url = self.visitor.send(f"battles/{battle}/report/link/", method="PUT")["url"]
        return "/" + str(url).split("/", 3)[3]

    def _add_spreadsheet_campaign(self) -> None:
        """It is finished. Most results came from a spreadsheet, and one from a player who has since been erased."""
        campaign = create_campaign(organiser=self.user, name="The old league", ruleset="titanicus-2018")
        address = f"campaigns/{campaign.pk}/"
        self.visitor.send(f"{address}sheets/", {"text": SPREADSHEET})
        leaver = create_player(name="Leaver", password=PASSWORD)
        joined = Visitor(leaver).send(f"{address}join/", {"invite": campaign.invite})
        pairing = {"type": "paired", "round": joined["round"], "teams": [[1], [len(joined["members"])]], "extra": True}
        [fixture] = self.visitor.send(f"{address}events/", {"events": [pairing]})["numbers"]
        Visitor(leaver).send(f"{address}fixtures/{fixture}/result/", {"scores": [8, 3], "unfinished": True})
        Visitor(leaver).send(f"{address}members/{len(joined['members'])}/withdrawal/", {"reason": "Moving away"})
        delete_account(user=leaver)
        self.visitor.send(f"{address}finish/")
        self.replies += [f"{address}{part}" for part in ("standings/", "fixtures/", "events/", "sheets/")]
        self.pages[f"/{address}standings/"] = ["Zoë", "Émile"]


def _picture() -> BytesIO:
    Image.linear_gradient("L").resize((32, 32)).save(file := BytesIO(), "PNG")
    file.seek(0)
    return file

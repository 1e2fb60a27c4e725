"""The API keeps what each release promised, and the check that says so can tell a break from an addition."""

import json

import pytest

from scripts.release.contract import breaks, snapshot_of
from tests.release.releases import RELEASES
from titanledger.apidocs.document import openapi_document

BATTLES, ENTRIES = "/api/v1/battles/", "/api/v1/battles/{battle_id}/entries/"
# It opened a player's account to their organiser. The changelog has the upgrade step.
WITHDRAWN = "/api/v1/campaigns/{campaign_id}/members/{number}/reset/"
TEXT = {"type": "string"}
NEW_KIND = {"type": "object", "properties": {"type": {"enum": ["parley"]}}, "required": ["type"]}


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_nothing_breaks_a_program_written_for_a_release(release):
    promised = json.loads((release / "openapi.json").read_text())

    assert [each for each in breaks(promised, openapi_document()) if WITHDRAWN not in each] == []


class Api:
    """A copy of the first release's document, to tamper with."""

    def __init__(self):
        self.document = json.loads((RELEASES[0] / "openapi.json").read_text())
        self.paths, self.shapes = self.document["paths"], self.document["components"]["schemas"]
        self.logging = self.paths[ENTRIES]["post"]
        self.entries = self.logging["requestBody"]["content"]["application/json"]["schema"]["anyOf"][0]["anyOf"]

    def fields(self, shape):
        return self.shapes[shape]["properties"]

    def parameter(self, name):
        return next(each for each in self.logging["parameters"] if each["name"] == name)


def breaks_after(change):
    change(changed := Api())
    return breaks(Api().document, changed.document)


BREAKING = {
    "entries/: is gone": lambda api: api.paths.pop(ENTRIES),
    "reply 201 is gone": lambda api: api.logging["responses"].pop("201"),
    "another operationId": lambda api: api.logging.update(operationId="log"),
    "no longer takes anonymous": lambda api: api.paths["/api/v1/games/"]["get"]["security"].remove({}),
    "query:seen is gone": lambda api: api.logging["parameters"].remove(api.parameter("seen")),
    "query:seen is now required": lambda api: api.parameter("seen").update(required=True),
    "query:seen has a stricter maximum": lambda api: api.parameter("seen")["schema"].update(maximum=9),
    "request is no longer application/json": lambda api: api.logging["requestBody"]["content"].clear(),
    "no longer takes “phase”": lambda api: api.entries.remove({"$ref": "#/components/schemas/Phase"}),
    "request(points).unit is now required": lambda api: api.shapes["Points"]["required"].append("unit"),
    "request(points).amount no longer takes integer": lambda api: api.fields("Points").update(amount=TEXT),
    "request.name takes fewer values": lambda api: api.fields("NewCampaign")["name"].update(enum=["Ours"]),
    "request.public has another default": lambda api: api.fields("NewCampaign")["public"].update(default=True),
    "reply 200.standings[].vp_for is gone": lambda api: api.fields("StandingRow").pop("vp_for"),
    ".standings[].rank may now be string": lambda api: api.fields("StandingRow").update(rank=TEXT),
    ".player may now be null": lambda api: api.fields("StandingRow").update(player={"anyOf": [TEXT, {"type": "null"}]}),
    ".won may now be absent": lambda api: api.shapes["StandingRow"]["required"].remove("won"),
    "reply 200.score.* may now be string": lambda api: api.fields("BattleSummary")["score"].update(
        additionalProperties=TEXT
    ),
    "reply 4XX.code is gone": lambda api: api.fields("Error").pop("code"),
}


@pytest.mark.parametrize("fault", BREAKING)
def test_a_breaking_change_is_named(fault):
    found = breaks_after(BREAKING[fault])

    assert found
    assert [line for line in found if fault in line], found


def test_additions_break_nothing():
    def add(api):
        api.paths["/api/v1/clubs/"] = api.paths[BATTLES]
        api.logging["parameters"].append({"in": "query", "name": "quiet", "schema": TEXT})
        api.parameter("seen")["schema"].pop("maximum")
        api.entries.append(NEW_KIND)
        api.fields("Points")["witness"] = TEXT
        api.shapes["Points"]["required"].remove("amount")
        api.fields("StandingRow")["form"] = TEXT
        api.shapes["StandingRow"]["required"].append("form")
        api.fields("Outcome")["effects"]["items"]["anyOf"].append({"type": "array", "prefixItems": [{"enum": ["met"]}]})

    assert breaks_after(add) == []


def test_a_component_may_be_renamed():
    renamed = json.loads(json.dumps(Api().document).replace("StandingRow", "Rank"))

    assert breaks(Api().document, renamed) == []


def test_a_snapshot_drops_prose_but_not_a_field_of_the_same_name():
    shape = {"title": "Battle", "properties": {"title": {"type": "string", "description": "Its name"}}}

    snapshot = json.loads(snapshot_of({"paths": {}, "components": {"schemas": {"Battle": shape}}}))

    assert snapshot["components"]["schemas"] == {"Battle": {"properties": {"title": TEXT}}}

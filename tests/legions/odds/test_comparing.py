"""Two weapons compared from the builder."""

import pytest
from django.urls import reverse

from legions.forces import selectors, services
from tests.legions.printouts.forces import HOUSEHOLD
from tests.legions.support import a_force, a_player
from tests.support.api import api_client_for


def compare(force, **chosen):
    return api_client_for(force.owner).get(f"/api/v1/forces/{force.pk}/compare/", chosen)


def used(reply):
    return {field["name"]: field["value"] for field in reply["fields"]}


def figures(reply):
    return {measure["name"]: measure["values"] for measure in reply["comparison"]["measures"]}


def a_reaver(ruleset):
    document = {"ruleset": ruleset, "name": "Host", "cards": [{"id": "r", "card": "Reaver"}]}
    return services.create_force(owner=a_player(), document=document)


def test_with_no_choices_its_own_weapon_meets_the_next_at_a_like_target(db):
    force = a_force(a_player())
    before = selectors.owners_document(force), force.stream.head

    reply = compare(force).json()

    chosen = used(reply)
    assert (chosen["first"], chosen["against"]) == ("Vulcan Megabolter", "Warhound")
    assert chosen["second"] != chosen["first"]
    assert reply["comparison"]["verdict"]
    force = selectors.own_force(force.owner, force.pk)
    assert (selectors.owners_document(force), force.stream.head) == before


def test_the_figures_are_those_of_the_odds_tab(db):
    force = a_force(a_player())
    target = {"against": "Reaver", "shields": "down", "range": "long"}
    rows = api_client_for(force.owner).get(f"/api/v1/forces/{force.pk}/odds/", target).json()["rows"]
    tab = next(row["odds"] for row in rows if row["entry"]["weapon"] == "left")

    reply = compare(force, field="left", second="Plasma Blast Gun", **target).json()

    assert figures(reply)["mean_damage"][0] == tab["mean_damage"]
    assert reply["comparison"]["verdict"].startswith("Plasma Blast Gun is better here, but costs")


def test_a_weapon_that_cannot_fire_at_that_range_says_so(db, client):
    force = a_force(a_player())
    client.force_login(force.owner)
    url, chosen = reverse("legions:compare", args=[force.pk]), {"second": "Inferno Gun", "range": "long"}

    part = client.get(url, chosen, headers={"HX-Request": "true"}).text

    assert "Cannot fire at this range." in part
    assert "Only Vulcan Megabolter can fire here." in part
    assert ("<h1>" in part, "<h1>" in client.get(url, chosen).text) == (False, True)


def test_a_banners_arms_are_compared_by_the_guns_that_differ(db):
    force = services.create_force(owner=a_player(), document=HOUSEHOLD)
    banner = next(panel for panel in selectors.layout_of(force).walk() if panel.unit)

    reply = compare(force, at=banner.key, field="arms", shields="down").json()

    first, second = reply["comparison"]["weapons"]
    assert first["way"] != second["way"]
    assert all(figures(reply)["mean_damage"])


def test_an_empty_slot_starts_with_two_guns_and_not_with_claws(db):
    comparison = compare(a_reaver("titan-legions")).json()["comparison"]

    assert [weapon["why_not"] for weapon in comparison["weapons"]] == ["", ""]
    assert comparison["measures"]


def test_titan_legions_counts_the_hits_that_get_through_armour(db):
    force = a_reaver("titan-legions")

    reply = compare(force, first="Gatling Blaster", second="Laser Blaster", shields="down").json()

    # Four dice hit on 5+, and a 2+ save at -1 fails on 1 or 2.
    assert figures(reply)["mean_damage"][0] == pytest.approx(4 * (2 / 6) * (2 / 6))


def test_titanicus_ii_gives_the_chance_of_a_kill(db):
    force = a_reaver("titanicus-ii")

    reply = compare(force, first="Volcano Cannon", second="Gatling Blaster", shields="down", range="long").json()

    assert figures(reply)["destroyed"][0] > 0
    assert reply["comparison"]["weapons"][1]["why_not"] == "Cannot fire at this range: it reaches 45cm."


@pytest.mark.parametrize(
    "chosen", [{"first": "Spoon"}, {"against": "Spoon"}, {"range": "far"}, {"at": "gone"}, {"field": "name"}, {"x": 1}]
)
def test_what_is_not_on_offer_is_refused(db, chosen):
    assert compare(a_force(a_player()), **chosen).status_code == 400

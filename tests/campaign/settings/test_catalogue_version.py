import pytest

from campaign.models import Campaign, Member
from catalogues.editions import freeze
from catalogues.selectors import cards_of
from catalogues.services import create_catalogue
from legions.forces import services as legions
from legions.forces.selectors import report_of
from rules_core.catalogue.card_changes import with_changes
from tests.campaign.club import END, warhounds
from tests.catalogues.support import save


@pytest.fixture
def catalogue(club):
    return create_catalogue(owner=club.users["Ada"], name="Ash Club", ruleset="titanicus-2018")


def adopt(club, catalogue):
    assert club.organiser.put(club.api + "catalogue/", {"catalogue": str(catalogue.pk)}).status_code == 200


def exported(club, battle):
    return club.organiser.get(battle + "export/").getvalue()


def test_a_new_price_is_previewed_and_reaches_only_later_battles(club, catalogue):
    adopt(club, catalogue)
    club.clients["Bo"].put(club.api + "force/", {"force": warhounds("Bo")})
    first = club.fight("Ada", "Bo", END)
    played = exported(club, first)

    save(catalogue, "chassis", "Warhound", points=191, clades=7)
    preview = club.organiser.post(club.api + "catalogue/preview/", {"catalogue": str(catalogue.pk)}).json()

    (moved,) = preview["forces"]
    assert (moved["player"], moved["change"]["points_before"], moved["change"]["points_after"]) == ("Bo", 440, 462)
    assert {"Bo 1: 220 → 231 points", "Bo 1: clades 2 → 7"} <= set(moved["change"]["lines"])
    assert club.organiser.get(club.api + "catalogue/").json()["newer"]
    assert b"(462 points)" not in exported(club, club.fight("Ada", "Bo"))

    adopt(club, catalogue)
    assert b"(462 points)" in exported(club, club.fight("Ada", "Bo"))
    assert exported(club, first) == played


def test_a_force_that_was_over_its_limit_already_has_no_new_fault(club, catalogue):
    for name, limit in (("Ada", 450), ("Bo", 400)):
        club.clients[name].put(club.api + "force/", {"force": warhounds(name) | {"limit": limit}})
    save(catalogue, "chassis", "Warhound", points=191)
    preview = club.organiser.post(club.api + "catalogue/preview/", {"catalogue": str(catalogue.pk)}).json()

    told = {moved["player"]: moved["change"]["lines"][-1].split(":")[0] for moved in preview["forces"]}
    assert told == {"Ada": "New fault", "Bo": "Still a fault"}


def test_a_campaign_keeps_the_cards_of_the_release_that_founded_it(club):
    now = cards_of(Campaign.objects.get().edition_id)
    older = with_changes(now, {"chassis": [{"name": "Warhound", "points": 170}]}, shipped=now)
    Campaign.objects.update(edition=freeze("titanicus-2018", older))

    assert b"(420 points)" in exported(club, club.fight("Ada", "Bo"))
    assert club.organiser.get(club.api + "catalogue/").json()["newer"]
    assert not club.organiser.put(club.api + "catalogue/", {"catalogue": None}).json()["newer"]


def test_only_an_organiser_adopts(club):
    assert club.clients["Bo"].put(club.api + "catalogue/", {"catalogue": None}).status_code == 403


def test_a_copy_matches_its_original_line_for_line_and_ignores_later_edits(club, catalogue, client):
    save(catalogue, "wargear", "Griffon Bell", legio="Gryphonicus", points=15, points_by_class={"Warhound": 7})
    adopt(club, catalogue)
    document = warhounds("Bo")
    document["reinforcements"][0] |= {"legio": "Gryphonicus", "wargear": ["Griffon Bell"]}
    force = legions.create_force(owner=club.users["Bo"], document=document, catalogue=catalogue)
    original = report_of(force)
    client.force_login(club.users["Bo"])

    client.post(club.page + "force/", {"force": force.pk})
    legions.replace_force(force=force, document=warhounds("Bo"))

    assert original.points == 447
    assert Campaign.objects.get().game.forces.check(Member.objects.get(name="Bo").force) == original


def test_a_player_is_told_when_the_campaign_prices_their_force_otherwise(club, catalogue, client):
    save(catalogue, "chassis", "Warhound", points=191)
    force = legions.create_force(owner=club.users["Bo"], document=warhounds("Bo"), catalogue=catalogue)
    client.force_login(club.users["Bo"])

    assert "440 points, not 462" in client.post(club.page + "force/", {"force": force.pk}, follow=True).text


def test_a_one_off_battle_takes_the_catalogue_that_both_forces_use(club, catalogue, client):
    save(catalogue, "chassis", "Warhound", points=191)
    ada = club.users["Ada"]
    own = legions.create_force(owner=ada, document=warhounds("Ada"), catalogue=catalogue)
    other = legions.create_force(owner=ada, document=warhounds("Bo"))
    client.force_login(ada)
    typed = {"way": "both", "own": own.pk, "other": other.pk, "key": "k", "rules": "basic", "mission": "open"}

    assert "uses the shipped cards" in client.post("/battles/new/", typed).text
    legions.choose_catalogue(force=other, catalogue=catalogue)
    assert b"(462 points)" in exported(club, "/api/v1" + client.post("/battles/new/", typed).url)


def test_a_campaigns_sheets_name_the_version_that_it_has_pinned(club, client, catalogue):
    save(catalogue, "chassis", "Warhound", clades=7)
    adopt(club, catalogue)
    save(catalogue, "chassis", "Warhound", clades=8)
    club.clients["Bo"].put(club.api + "force/", {"force": warhounds("Bo")})
    client.force_login(club.users["Ada"])

    paper = client.get(club.page + "forces/print/").text

    assert ("Club’s cards: Ash Club, version 2" in paper, "<dd>7†</dd>" in paper) == (True, True)


def test_the_next_season_keeps_the_cards_that_were_pinned(club, catalogue):
    save(catalogue, "chassis", "Warhound", points=191)
    adopt(club, catalogue)
    save(catalogue, "chassis", "Warhound", points=200)
    made = club.organiser.post(club.api + "next-season/", {"name": "Ash Wastes 2"}).json()
    pinned = club.organiser.get(f"/api/v1/campaigns/{made['id']}/catalogue/").json()
    assert (pinned, pinned["newer"]) == (club.organiser.get(club.api + "catalogue/").json(), True)

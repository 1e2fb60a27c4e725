"""A list is checked as it is entered, and saved whatever is found."""

from tests.campaign.club import warhounds


def test_a_player_is_told_at_once_of_a_list_under_the_floor_with_a_way_to_the_builder(league):
    league.decree("configured", settings={"limits": [1750], "floor": 1650})
    force = league.clients["Bo"].post("/api/v1/forces/", {"force": warhounds("Bo") | {"name": "Too few"}}).json()["id"]
    page = league.browser("Bo").post(league.page + "force/", {"force": force}, follow=True).text
    assert "Too few is entered, but has" in page
    assert "under the floor of 1,650." in page
    assert f'href="/forces/{force}/?next={league.page}force/">Mend it in the builder' in page


def test_the_limit_binds_the_whole_force_only_where_lists_are_taken(league):
    def over():
        faults = league.clients["Bo"].put(league.api + "force/", {"force": warhounds("Bo")}).json()["faults"]
        return any("over the limit of 300" in fault for fault in faults)

    league.decree("configured", settings={"limits": [300]})
    assert not over()
    league.decree("configured", settings={"limits": [300], "floor": 200})
    assert over()


def test_the_organiser_sees_whose_list_is_missing_faulty_or_good(league):
    three = warhounds("Cy")["reinforcements"] + warhounds("Cyan")["reinforcements"][:1]
    pack = {"ruleset": "titanicus-2018", "maniples": [{"type": "Lupercal", "units": three}]}
    three[0]["seniores"] = True
    league.enter("Cy", pack)
    league.decree("configured", settings={"floor": 600})
    lists = league.organiser.get(league.api + "lists/").json()["lists"]
    assert [each["status"] for each in lists] == ["missing", "faulty", "good"], lists[2]["faults"]


def test_a_floor_above_the_limit_is_refused(league):
    league.decree("configured", settings={"limits": [1500]})
    page = league.browser("Ada").post(league.page + "settings/", {"section": "lists", "floor": 1600})
    assert "above the limit of 1,500" in page.text

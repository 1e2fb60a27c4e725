import pytest

from rules_core.campaign.territories.map import renames

ECONOMY = {"armoury": True, "territories": True, "map": ["Star Prot", "Salt Mines", "Sump Lakes"]}


@pytest.fixture
def game(league):
    league.decree("economy-set", economy=ECONOMY)
    game = league.pair()
    assert league.say("Bo", "staked", member=2, fixture=game, territory="Star Prot").status_code == 201
    return game


def tiles(league):
    return {each.name: each for each in league.browser("Bo").get(league.page + "map/").context["map"].regions}


@pytest.mark.parametrize("territory", ["Salt Mines", None])
def test_a_stake_is_fixed_once_the_battle_begins(league, game, territory):
    league.fight("Bo", "Cy")
    assert league.say("Cy", "staked", member=3, fixture=game, territory=territory).json()["code"] == "already_begun"
    assert "Nothing at stake" not in league.browser("Cy").get(f"{league.page}fixtures/{game}/").text


def test_a_stake_can_be_cleared(league, game):
    bo = league.browser("Bo")
    assert "Nothing at stake" in bo.get(f"{league.page}fixtures/{game}/").text
    bo.post(league.page + "map/", {"fixture": game, "territory": ""})
    assert not tiles(league)["Star Prot"].staked


def test_nothing_is_staked_on_a_challenge_until_it_is_accepted(league):
    league.decree("economy-set", economy=ECONOMY)
    game = league.clients["Bo"].post(league.api + "challenges/", {"opponent": 3}).json()["id"]
    assert league.say("Bo", "staked", member=2, fixture=game, territory="Salt Mines").json()["code"] == "not_accepted"


@pytest.mark.parametrize("won_first", [True, False])
def test_a_renamed_territory_stays_with_its_holder_or_at_stake_and_still_pays(league, game, won_first):
    if won_first:
        league.report("Bo", game, scores=[5, 0])
    league.decree("economy-set", economy=ECONOMY | {"map": ["Ridge", "Salt Mines", "Star Port", "Sump Lakes"]})
    if not won_first:
        league.report("Bo", game, scores=[5, 0])
    league.organiser.post(league.api + "rounds/", {"round": 2})
    assert tiles(league)["Star Port"].flag.name == "Bo"
    assert league.armoury(2)["ledger"][-1]["text"] == "Income from Star Port"


def test_the_organiser_is_told_when_a_held_territory_leaves_the_map(league, game):
    league.report("Bo", game, scores=[5, 0])
    form = league.organiser.get(league.api + "economy/").json() | {"map": "Salt Mines"}
    saved = league.browser("Ada").post(league.page + "economy/", form, follow=True)
    assert "Star Prot, which Bo held, is no longer on the map." in saved.text


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (["Sump", "Ridge", "Hive 1"], {}),
        (["Moon Base", "Hive 1", "Sump"], {"Ridge": "Moon Base"}),
        (["Ridge", "Delta", "Hyve 1", "SUMP"], {"Hive 1": "Hyve 1", "Sump": "SUMP"}),
        (["Alpha", "Beta", "Gamma"], {}),
    ],
)
def test_a_rename_is_a_like_spelling_or_a_new_name_on_the_same_line(new, expected):
    assert renames(["Ridge", "Hive 1", "Sump"], new) == expected


def test_a_territory_is_awarded_and_another_staked_from_the_map(league):
    league.decree("economy-set", economy={"territories": True})
    game, address = league.pair(), league.page + "map/"
    award = {"territory": "Star Port", "holder": 2, "key": "k"}

    assert league.browser("Bo").post(address, award).status_code == 403
    assert league.browser("Ada").post(address, award).status_code == 302
    assert "Star Port · Bo" in league.browser("Cy").get(f"{league.page}fixtures/{game}/").text
    assert league.browser("Cy").post(address, {"fixture": game, "territory": "Salt Mines"}).status_code == 302

    held = {each.pop("name"): each for each in league.organiser.get(league.api + "map/").json()["territories"]}
    assert (held["Star Port"]["holder"], held["Salt Mines"]["staked_on"]) == (2, game)

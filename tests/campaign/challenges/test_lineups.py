import pytest

from tests.campaign.club import END, points, warhounds
from tests.campaign.league import ticked

REAVER = {
    "id": "bo-r",
    "name": "Bo R",
    "class": "Reaver",
    "weapons": {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"},
}


def wreck(league, *units):
    league.decree("economy-set", economy={"armoury": True})
    league.report("Bo", league.pair(), scores=[5, 0], losses=dict.fromkeys(units, "bo-1"))
    return league.armoury(3)["balance"]


def gap(league):
    return league.organiser.get(league.api + "overview/").json()["pairings"][-1]["gap"]


@pytest.mark.parametrize("way", ["result", "start entry"])
def test_a_wreck_stays_behind_on_every_way_in(league, way):
    before, game = wreck(league, "cy-2"), league.pair()
    if way == "result":
        league.report("Bo", game, scores=[5, 0])
    else:
        league.fight("Bo", "Cy", points("red", 5), END)
    assert (league.fielded(), league.armoury(3)["balance"]) == (["bo-1", "bo-2", "cy-1"], before + 100)


@pytest.mark.parametrize(("wrecks", "marching"), [(["cy-1", "cy-2"], {}), (["cy-2"], {"3": ["cy-1", "cy-2"]})])
def test_nobody_pays_for_a_wreck_that_the_opponent_fields(league, wrecks, marching):
    before = wreck(league, *wrecks)
    league.report("Bo", league.pair(), scores=[5, 0], marching=marching)
    assert (league.armoury(3)["balance"], league.armoury(3)["wrecks"]) == (before + 100, wrecks)


def test_a_wreck_that_its_owner_ticks_is_replaced(league):
    before, game = wreck(league, "cy-2"), league.pair()
    league.say("Cy", "marched", member=3, fixture=game, units=["cy-1", "cy-2"])
    league.report("Bo", game, scores=[5, 0])
    assert league.armoury(3)["wrecks"] == []
    assert league.armoury(3)["balance"] < before + 100


def test_a_titan_wrecked_since_it_was_ticked_stays_behind(league):
    game = league.pair()
    league.say("Cy", "marched", member=3, fixture=game, units=["cy-1", "cy-2"])
    wreck(league, "cy-2")
    assert ticked(league.browser("Bo").get(f"{league.page}fixtures/{game}/")) == ["bo-1", "bo-2", "cy-1"]


def test_a_tick_for_the_opponent_is_saved_until_they_choose(league):
    game, bo = league.pair(), league.browser("Bo")
    page = f"{league.page}fixtures/{game}/"
    bo.post(page, {"do": "save", "chosen": [2, 3], "march-2": ["bo-1", "bo-2"], "march-3": "cy-2"})
    assert ticked(bo.get(page)) == ["bo-1", "bo-2", "cy-2"]
    league.say("Cy", "marched", member=3, fixture=game, units=["cy-1"])
    assert [muster.open for muster in bo.get(page).context["musters"]] == [True, False]
    started = league.clients["Bo"].post(f"{league.api}fixtures/{game}/battle/", {"marching": {"3": ["cy-2"]}})
    assert started.json()["code"] == "already_chosen"


def test_ticks_that_break_a_maniple_are_a_fault_before_the_battle(league):
    force = warhounds("Bo")
    league.enter(
        "Bo",
        force
        | {"maniples": [{"type": "Venator", "units": [REAVER, *force.pop("reinforcements")]}], "reinforcements": []},
    )
    page, bo = f"{league.page}fixtures/{league.pair()}/", league.browser("Bo")
    assert bo.get(page).context["musters"][0].faults == []
    form = {"do": "begin", "chosen": 2, "march-2": "bo-r"}
    warned = bo.post(page, form)
    assert (warned.status_code, league.latest()["battle"]) == (400, None)
    assert "Venator" in warned.context["musters"][0].faults[0]
    bo.post(page, form | {"anyway": "on"})
    assert any(fault.startswith("Bo:") and "Venator" in fault for fault in league.latest()["faults"])


def test_an_excess_is_told_to_the_opponent_and_the_organiser_and_logged(league):
    league.decree("configured", settings={"limits": [300]})
    game = league.report("Bo", league.pair(), scores=[5, 0], marching={"3": ["cy-1"]})
    (excess,) = (fault for fault in game["faults"] if "over the round’s limit of 300" in fault)
    assert excess.startswith("Bo:")
    assert excess in league.browser("Cy").get(f"{league.page}fixtures/{game['id']}/").text
    for page in ("organise/", "history/"):
        assert excess in league.browser("Ada").get(league.page + page).text
    assert "over its limit of 300" in league.organiser.get(f"/api/v1/battles/{game['battle']}/entries/").text


def test_the_organiser_reads_every_fault_and_not_only_the_first(league):
    league.decree("configured", settings={"limits": [300]})
    faults = league.report("Bo", league.pair(), scores=[5, 0])["faults"]
    page = league.browser("Ada").get(league.page + "organise/").text
    assert len(faults) > 1
    assert [fault for fault in faults if fault not in page] == []


def test_the_gap_in_strength_leaves_out_titans_at_home(league):
    game, each = league.pair(), league.armoury(3)["strength"] // 2
    assert gap(league) == "Level in strength."
    league.say("Cy", "marched", member=3, fixture=game, units=["cy-1"])
    assert gap(league) == f"Stronger by {each} points: Bo."


def test_a_veterans_honours_count_in_the_gap(league):
    league.decree("opening-balance", member=3, unit="cy-1", experience=10, honours=["Legend"])
    league.pair()
    assert gap(league) == "Stronger by 50 points: Cy."

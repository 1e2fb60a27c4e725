import pytest

from tests.campaign.club import END, kill, points, warhounds
from tests.campaign.league import ticked

WON = (kill("cy-2", "bo-1", fate="fell"), points("red", 30), END)


def counted(league):
    return league.points()["Bo"], league.crews().get("bo-1", {}).get("kills", 0), league.armoury(2)["balance"]


@pytest.fixture
def fought(league):
    """Bo's battle against Cy, which nobody paired."""
    league.decree("economy-set", economy={"armoury": True})
    league.log(league.challenge("Bo", "Cy"), *WON, by="Bo")
    return league.latest()


def test_a_battle_that_nobody_paired_counts_for_nothing_even_as_rounds_close(league, fought):
    league.organiser.post(league.api + "rounds/", {"round": 2})
    league.organiser.post(league.api + "finish/", {})
    assert (league.latest()["status"], counted(league)) == ("offered", (0, 0, 200))


@pytest.mark.parametrize("way", ["accepted", "confirmed", "reported"])
def test_the_opponents_word_makes_it_count(league, fought, way):
    if way == "reported":
        league.report("Cy", fought["id"], losses={"cy-2": "bo-1"})
    else:
        version = {"version": fought["version"]} if way == "confirmed" else {}
        assert league.say("Cy", way, member=3, fixture=fought["id"], **version).status_code == 201
    assert counted(league) == (3, 1, 375)


def test_a_report_that_differs_accepts_nothing(league, fought):
    assert league.report("Cy", fought["id"], scores=[0, 9])["status"] == "offered"


def test_the_challenger_cannot_accept_for_the_opponent(league, fought):
    assert league.say("Bo", "accepted", member=3, fixture=fought["id"]).status_code == 403


def test_a_battle_that_meets_a_pairing_counts_at_once(league):
    league.pair()
    league.log(league.challenge("Bo", "Cy"), *WON, by="Bo")
    assert league.points()["Bo"] == 3


@pytest.mark.parametrize("starter", ["Bo", "Cy", "Ada"])
def test_nobody_starts_a_battle_with_a_withdrawn_player(league, starter):
    league.say("Bo", "withdrew", member=2)
    assert (
        league.clients[starter].post("/api/v1/battles/", league.start_entry("Bo", "Cy")).json()["code"] == "withdrawn"
    )


def test_a_withdrawn_player_is_not_offered_as_an_opponent(league):
    league.say("Bo", "withdrew", member=2)
    offered = league.browser("Cy").get(league.page + "challenge/").context["rivals"]
    assert offered == {1: "Ada"}


def test_a_challenge_is_offered_and_accepted_with_each_players_own_ticks(league):
    form = {"opponent": 3, "key": "once", "chosen": 2, "march-2": "bo-2"}
    first, second = (league.browser("Bo").post(league.page + "challenge/", form) for _ in range(2))
    assert first.url == second.url
    cy = league.browser("Cy")
    assert "Accept or decline a challenge from Bo" in cy.get(league.page).text
    assert [(each.member.name, each.open) for each in cy.get(first.url).context["choices"]] == [
        ("Cy", True),
        ("Bo", False),
    ]
    for _ in range(2):
        cy.post(first.url + "answer/", {"do": "accept", "chosen": 3, "march-3": "cy-1"})
    assert ticked(cy.get(first.url)) == ["bo-2", "cy-1"]
    league.report("Bo", league.latest()["id"], scores=[5, 0])
    assert (league.fielded(), league.points()["Bo"]) == (["bo-2", "cy-1"], 3)
    history = cy.get(league.page + "history/").text
    assert "Bo challenged Cy" in history
    assert "Cy accepted the challenge" in history


@pytest.mark.parametrize(("name", "words"), [("Bo", "Bo withdrew the challenge"), ("Cy", "Cy declined the challenge")])
def test_a_challenge_that_is_called_off_cannot_be_fought(league, name, words):
    game = league.clients["Bo"].post(league.api + "challenges/", {"opponent": 3}).json()["id"]
    league.browser(name).post(f"{league.page}fixtures/{game}/answer/", {"do": "decline"})
    assert words in league.browser("Bo").get(league.page + "history/").text
    assert "Accept or decline" not in league.browser("Cy").get(league.page).text
    assert league.clients["Bo"].post(f"{league.api}fixtures/{game}/result/", {"scores": [5, 0]}).status_code == 400


def test_challenges_can_be_switched_off(league):
    league.decree("configured", settings={"challenges": False})
    assert league.clients["Bo"].post(league.api + "challenges/", {"opponent": 3}).json()["code"] == "no_challenges"


@pytest.mark.parametrize("accepted", [False, True])
def test_a_challenge_reveals_no_stratagem_of_a_player_who_has_not_accepted_it(league, accepted):
    league.enter("Cy", warhounds("Cy") | {"stratagems": ["A Score to Settle"]})
    game = league.clients["Bo"].post(league.api + "challenges/", {"opponent": 3}).json()["id"]
    if accepted:
        league.say("Cy", "accepted", member=3, fixture=game)
    battle = league.report("Bo", game, scores=[5, 0])["battle"]
    assert ("A Score to Settle" in league.clients["Bo"].get(f"/api/v1/battles/{battle}/entries/").text) == accepted


@pytest.mark.parametrize(("answer", "declined"), [("accepted", False), ("declined", True)])
def test_the_battles_page_says_while_its_challenge_counts_for_nothing(league, fought, client, answer, declined):
    def said():
        page = client.get(f"/battles/{fought['battle']}/").text
        return "is not yet accepted" in page, "was declined" in page

    client.force_login(league.users["Bo"])
    assert said() == (True, False)
    league.say("Cy", answer, member=3, fixture=fought["id"])
    assert said() == (False, declined)

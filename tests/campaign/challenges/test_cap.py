"""Only a player's first so many challenges of a round give points."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.campaign.club import END, kill, points
from tests.campaign.league import League

NUMBERS = {"Ada": 1, "Bo": 2, "Cy": 3}


@pytest.fixture
def league(db):
    league = League()
    league.decree("configured", settings={"challenges_a_round": 1, "sides": ["Red", "Blue"]})
    league.decree("economy-set", economy={"armoury": True, "opening": 0, "territories": True})
    return league


def offer(league, by, to, **terms):
    return league.clients[by].post(league.api + "challenges/", {"opponent": NUMBERS[to], **terms}).json()["id"]


def beat(league, winner, loser, game=None):
    game = game or offer(league, winner, loser)
    league.report(winner, game, scores=[9, 2])
    return league.report(loser, game, scores=[9, 2])


def test_one_game_may_count_for_only_one_of_its_players(league):
    beat(league, "Bo", "Cy")
    game = offer(league, "Ada", "Bo")
    assert "For Bo, it is for experience alone" in league.browser("Ada").get(f"{league.page}fixtures/{game}/").text

    assert beat(league, "Ada", "Bo", game)["experience_alone"] == [2]
    lines = {row["player"]: (row["points"], row["played"], row["vp_for"]) for row in league.standings()}
    assert lines == {"Ada": (3, 1, 9), "Bo": (3, 1, 9), "Cy": (0, 1, 2)}
    assert [league.armoury(each)["balance"] for each in (1, 2, 3)] == [175, 175, 100]


def test_pairings_and_declined_void_or_friendly_challenges_use_up_nothing(league):
    league.say("Cy", "declined", member=3, fixture=offer(league, "Bo", "Cy"))
    beat(league, "Bo", "Cy", offer(league, "Bo", "Cy", friendly=True))
    beat(league, "Bo", "Cy", league.pair())
    first, second = beat(league, "Bo", "Cy"), beat(league, "Bo", "Cy")
    assert (first["experience_alone"], second["experience_alone"]) == ([], [2, 3])

    league.decree("ruled", fixture=first["id"], verdict="void")
    assert (league.points()["Bo"], league.armoury(2)["balance"]) == (6, 350)


def test_each_round_has_its_own_allowance_and_a_new_cap_reaches_back(league):
    beat(league, "Bo", "Cy")
    league.browser("Ada").post(league.page + "rounds/2/open/")
    beat(league, "Bo", "Cy")
    assert league.points()["Bo"] == 6

    league.decree("configured", settings={"challenges_a_round": 0})
    assert (league.points()["Bo"], league.armoury(2)["balance"]) == (0, 0)


def test_a_challenge_accepted_late_takes_nothing_from_one_played_meanwhile(league):
    early = offer(league, "Bo", "Cy")
    league.report("Bo", early, scores=[9, 2])
    beat(league, "Bo", "Ada")

    assert league.report("Cy", early, scores=[9, 2])["experience_alone"] == [2]


def test_a_game_for_experience_alone_wins_nothing_for_a_side_or_on_the_map(league):
    league.decree("side-taken", member=2, side="Red")
    league.decree("side-taken", member=3, side="Blue")
    game = offer(league, "Bo", "Cy", friendly=True)
    league.decree("accepted", member=3, fixture=game)
    league.decree("staked", member=2, fixture=game, territory="Star Port")
    league.fight("Bo", "Cy", kill("cy-1", "bo-1"), END)

    assert league.crews()["bo-1"]["experience"] > 0
    assert league.organiser.get(league.api + "members/2/").json()["territories"] == []
    assert [side["points"] for side in league.organiser.get(league.api + "dashboard/").json()["summary"]["sides"]] == [
        0,
        0,
    ]


def test_an_organisers_own_unpaired_battles_are_capped_too(league):
    for _ in range(2):
        league.fight("Ada", "Bo", points("red", 5), END)

    assert league.points()["Ada"] == 3


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_sheet_carries_for_whom_a_game_was_for_experience_alone(league, kind):
    beat(league, "Bo", "Cy")
    beat(league, "Ada", "Bo")
    beat(league, "Cy", "Ada", offer(league, "Cy", "Ada", friendly=True))
    sheet = league.organiser.get(f"{league.api}sheets/export/{kind}/").content
    before = league.standings()

    made = league.organiser.post("/api/v1/campaigns/", {"name": "Copy", "ruleset": "titanicus-2018"})
    league.api = f"/api/v1/campaigns/{made.json()['id']}/"
    sent = league.organiser.post(league.api + "sheets/", {"file": SimpleUploadedFile("results", sheet)}, "multipart")
    assert sent.status_code == 200, sent.content
    assert league.standings() == before


def test_a_sheet_cannot_leave_a_game_out_for_a_stranger_to_it(league):
    text = "Player 1,Player 2,Score,Experience alone\nBo,Cy,9-2,yes\nAda,Cy,7-3,no\nAda,Bo,5-1,Cy"
    preview = league.organiser.post(league.api + "sheets/preview/", {"text": text}).json()
    assert [bad["row"] for bad in preview["bad_rows"]] == [4]
    assert {row["player"]: row["tally"]["played"] for row in preview["standings"]} == {"Ada": 1, "Bo": 0, "Cy": 1}

import pytest
from django.urls import reverse

from campaign import journal
from campaign.models import Campaign
from campaign.webhooks.notices import fixtures_in_brief, notices_after
from eventlog.dispatch import catch_up
from tests.campaign.league import League

pytestmark = pytest.mark.django_db


@pytest.fixture
def hall():
    league = League()
    league.join("Di")
    league.join("Ed")
    league.decree("configured", settings={"tables": 3})
    return league


def tables(hall):
    listed = hall.organiser.get(hall.api + "fixtures/").json()["results"]
    return {each["id"]: each["table"] for each in listed}


def pair(hall, *players, **fields):
    return hall.decree("paired", round=1, teams=[players[:1], players[1:]], **fields)


def test_a_round_is_published_on_the_tables_that_were_proposed(hall):
    proposed = hall.organiser.get(hall.api + "rounds/1/pairings/").json()["pairings"]
    published = hall.organiser.post(hall.api + "rounds/1/pairings/", {}).json()["pairings"]
    assert [each.get("table") for each in proposed] == [each["table"] for each in published] == [1, 2, None]
    hall.join("Flo")
    assert [each["table"] for each in hall.organiser.post(hall.api + "rounds/1/pairings/", {}).json()["pairings"]] == [
        1,
        2,
        3,
    ]
    browser, last = hall.browser("Flo"), max(tables(hall))
    for page in ("", f"fixtures/{last}/", f"fixtures/{last}/print/"):
        assert "Table 3" in browser.get(hall.page + page).text
    assert "table 3" in hall.organiser.get(hall.api + "chat/").json()["text"]


def test_a_table_stays_when_another_pairing_is_undone_and_brought_back(hall):
    first, second = pair(hall, 1, 2), pair(hall, 3, 4)
    undoing = hall.decree("retracted", events=[first])
    assert tables(hall) == {second: 2}
    third = pair(hall, 5, 1, extra=True)
    hall.decree("retracted", events=[undoing])
    assert tables(hall) == {first: 3, second: 2, third: 1}


def test_open_games_follow_the_number_of_tables(hall):
    pair(hall, 1, 2), pair(hall, 3, 4)
    for count, expected in [(None, [None, None]), (1, [1, 1]), (2, [1, 2]), (1, [1, 1])]:
        hall.decree("configured", settings={"tables": count})
        assert list(tables(hall).values()) == expected


def test_a_game_that_is_moved_changes_places_and_the_chat_hears_of_it(hall):
    first, second = pair(hall, 1, 2), pair(hall, 3, 4)
    campaign = Campaign.objects.get()
    before = journal.read_season(campaign)
    assert hall.browser("Ada").post(f"{hall.page}fixtures/{first}/table/", {"table": 2}).status_code == 302
    assert tables(hall) == {first: 2, second: 1}
    news = notices_after(len(before.events), fixtures_in_brief(before), campaign, journal.read_season(campaign))
    assert [(each.heading, each.text) for each in news] == [
        ("Tables", "Ada v Bo: table 2"),
        ("Tables", "Cy v Di: table 1"),
    ]


def test_a_table_that_is_taken_or_missing_is_refused(hall):
    game = pair(hall, 1, 2)
    assert "Table 1 has a game" in hall.say("Ada", "paired", round=1, teams=[[3], [4]], table=1).text
    assert "There is no table 4" in hall.say("Ada", "table-set", fixture=game, table=4).text
    assert "no member 9" in hall.say("Ada", "paired", round=1, teams=[[3], [9]]).text
    assert hall.say("Bo", "table-fixed", member=2, table=1).status_code == 403


def test_a_club_is_named_on_joining_and_a_table_is_fixed_on_the_players_page(hall):
    hall.decree("configured", settings={"clubs_apart": True})

    hall.sign_up("Flo")
    hall.browser("Flo").post(reverse("campaign:invitation", args=[hall.invite]), {"club": " Leeds  Wardens "})
    hall.browser("Ada").post(hall.page + "players/6/", {"action": "table", "table": 3})
    flo = journal.read_season(Campaign.objects.get()).members[6]
    assert (flo.club, flo.table) == ("Leeds Wardens", 3)


def test_victory_points_count_on_top_of_a_win_a_bye_and_a_forfeit(hall):
    hall.decree("configured", settings={"scoring": {"win": 100, "bye": 50, "per_vp": 2, "walkover_vp": 10}})
    hall.decree("reported", member=1, fixture=pair(hall, 1, 2), scores=[12, 7])
    forfeited = pair(hall, 3, 4)
    pair(hall, 5)
    hall.organiser.post(hall.api + "members/4/withdrawal/", {"open_games": "forfeit"})
    catch_up()
    assert hall.points() == {"Ada": 124, "Bo": 14, "Cy": 120, "Di": 0, "Ed": 70}
    assert tables(hall)[forfeited] == 2

import pytest

from campaign import journal
from campaign.models import Campaign
from tests.campaign.club import END, kill, points
from tests.campaign.rounds.test_running import browser


@pytest.fixture
def ada(club):
    return browser(club.users["Ada"])


def say(club, name, **event):
    return club.clients[name].post(club.api + "events/", {"events": [event]})


def dispute(club, fixture, scores):
    version = club.organiser.get(f"{club.api}fixtures/{fixture}/").json()["version"]
    assert (
        say(club, "Bo", type="disputed", member=2, fixture=fixture, version=version, scores=scores).status_code == 201
    )


@pytest.fixture
def disputed(club):
    club.fight("Ada", "Bo", kill("bo-1", "ada-1"), points("red", 12), END)
    [fixture] = journal.read_season(Campaign.objects.get()).schedule.fixtures
    dispute(club, fixture, [7, 12])
    return fixture


def test_the_organiser_is_led_to_both_claims_and_the_log(club, ada, disputed):
    [flag] = ada.get(club.page + "organise/").context["overview"].flags
    evidence = ada.get(flag.address).context["evidence"]
    assert [(claim.whose, claim.scores) for claim in evidence.claims] == [("As logged", (12, 0)), ("Bo says", (7, 12))]
    assert [number for number, _ in evidence.entries] == [2, 3]


def test_the_counterclaim_that_was_previewed_is_the_one_recorded(club, ada, disputed):
    page = f"{club.page}fixtures/{disputed}/ruling/"
    again = ada.post(page, {"verdict": "counterclaim", "reason": "A photo"}).context["again"]
    dispute(club, disputed, [0, 99])
    assert [ada.post(page, again | {"confirm": 1, "key": "k"}).status_code for _ in range(2)] == [302, 302]
    assert [(row["player"], row["vp_for"]) for row in club.standings()] == [("Bo", 12), ("Ada", 7)]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [({"verdict": "scores", "ruled_0": 3}, "Give both scores"), ({"verdict": "stands", "version": 1}, "has changed")],
)
def test_a_refused_ruling_says_why_and_keeps_its_reason(club, ada, disputed, typed, fault):
    page = ada.post(f"{club.page}fixtures/{disputed}/ruling/", typed | {"reason": "A photo", "confirm": 1})
    assert (page.status_code, fault in page.text, 'value="A photo"' in page.text) == (400, True, True)


def test_the_history_filters_decisions_and_says_what_an_undo_undid(club, ada, disputed):
    [ruling] = say(club, "Ada", type="ruled", fixture=disputed, verdict="void").json()["numbers"]
    ada.post(f"{club.page}history/{ruling}/undo/")
    lines = ada.get(club.page + "history/", {"about": "decisions"}).context["lines"]
    void = "Ada v Bo was ruled void."
    assert [line["words"] for line in lines] == [f"Event {ruling} was undone: “{void}”", void]


def open_round(club, ada, number):
    ada.post(f"{club.page}rounds/{number}/open/", {"draft": "1-2"})
    return max(journal.read_season(Campaign.objects.get()).openings())


def test_a_round_published_by_mistake_is_taken_back_with_its_pairings(club, ada):
    opening = open_round(club, ada, 2)
    ada.post(f"{club.page}history/{opening}/undo/")
    campaign = Campaign.objects.get()
    assert (campaign.round, journal.read_season(campaign).schedule.fixtures) == (1, {})

    # Restoring it would open round 2 twice, once it has been opened afresh
    taken_back = len(journal.history_of(campaign))
    open_round(club, ada, 2)
    assert say(club, "Ada", type="retracted", events=[taken_back]).json()["code"] == "round_in_use"


def test_a_round_stays_open_once_it_has_a_result_or_a_successor(club, ada):
    second, third = open_round(club, ada, 2), open_round(club, ada, 3)
    say(club, "Ada", type="reported", member=1, fixture=third + 1, scores=[5, 2])
    assert [ada.post(f"{club.page}history/{each}/undo/").status_code for each in (second, third)] == [400, 400]
    assert Campaign.objects.get().round == 3

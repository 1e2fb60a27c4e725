from campaign.models import Campaign, CrewRecord, Standing
from eventlog.dispatch import touch
from tests.campaign.club import END, kill, points


def test_an_ended_battle_counts_and_one_in_play_does_not(club):
    battle = club.fight("Ada", "Bo", points("red", 3), points("blue", 7))
    assert club.points() == {"Ada": 0, "Bo": 0}

    club.log(battle, END, by="Bo")
    assert club.standings() == [
        dict(rank=1, player="Bo", played=1, won=1, drawn=0, lost=0, points=3, vp_for=7, vp_against=3),  # noqa: C408
        dict(rank=2, player="Ada", played=1, won=0, drawn=0, lost=1, points=0, vp_for=3, vp_against=7),  # noqa: C408
    ]


def test_a_correction_reaches_standings_and_crews(club):
    battle = club.fight("Ada", "Bo", points("red", 3), kill("bo-1", "ada-1"), END)
    assert (club.points(), club.crews()["ada-1"]["experience"]) == ({"Ada": 3, "Bo": 0}, 6)

    club.log(battle, {"type": "correct", "entry": 2, "with": points("blue", 3)}, by="Ada")
    club.log(battle, {"type": "correct", "entry": 3, "with": None}, by="Ada")
    assert (club.points(), club.crews()["ada-1"]["experience"]) == ({"Ada": 0, "Bo": 3}, 0)


def test_undoing_the_end_takes_a_battle_out_of_the_standings(club):
    battle = club.fight("Ada", "Bo", points("red", 3), END)
    club.log(battle, {"type": "correct", "entry": 3, "with": None}, by="Ada")
    assert [row["played"] for row in club.standings()] == [0, 0]


def test_a_crew_takes_its_campaign_record_into_its_next_battle(club):
    club.fight("Ada", "Bo", kill("bo-1", "ada-1"), END, experience=3)
    second = club.fight("Ada", "Bo", kill("bo-2", "ada-1"), END, experience=200)

    crew = club.organiser.get(second).json()["units"]["ada-1"]["crew"]
    record = club.crews()["ada-1"]
    assert (crew["experience"], record["experience"], record["level"], record["kills"]) == (15, 15, "Experienced", 2)


def test_projections_can_be_dropped_and_rebuilt(club):
    club.fight("Ada", "Bo", kill("bo-1", "ada-1", fate="fell"), points("red", 2), END)
    before = club.standings(), club.crews()

    Standing.objects.all().delete()
    CrewRecord.objects.all().delete()
    touch(Campaign.objects.get().stream_id)
    assert (club.standings(), club.crews()) == before

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from eventlog.models import FreeText


def chapters(war, name="Bo"):
    return war.get(name, "chapters/").json()["results"]


def test_a_chapter_lasts_until_the_next_and_has_its_own_winner(war):
    war.chapter("Landfall", 1)
    war.chapter("The Siege", 2)
    war.result([2], [3], [9, 0])
    war.next_round(2)
    war.result([2], [3], [0, 9], in_round=2)

    assert [(each["last_round"], each["score"]["verdict"]) for each in chapters(war)] == [
        (1, "won by the Loyalists"),
        (None, "the Traitors ahead by 3 points"),
    ]
    war.decree("configured", settings={})
    assert [each["score"]["verdict"] for each in chapters(war)] == ["won by Bo", "led by Cy"]


def test_a_briefing_is_for_organisers_until_its_chapter_begins(war):
    chapter = war.chapter("The Siege", 2, briefing="The **gate** is <b>mined</b>.")
    for address in ("chapters/", f"chapters/{chapter}/", "events/", "dashboard/"):
        assert "mined" not in war.get("Bo", address).text
    for page in ("", "chapters/", f"chapters/{chapter}/", "history/"):
        assert "mined" not in war.shown("Bo", page)
    assert "mined" in war.shown("Ada", f"chapters/{chapter}/")

    war.next_round(2)
    assert "The <strong>gate</strong> is &lt;b&gt;mined" in war.shown("Bo", f"chapters/{chapter}/")
    assert "The gate is &lt;b&gt;mined" in war.shown("Bo")


def test_a_rewrite_can_be_undone_until_every_version_is_erased(war):
    chapter = war.chapter("Landfall", 1, briefing="First words")
    war.browser("Ada").post(
        f"{war.page}chapters/{chapter}/edit/", {"name": "Landing", "first_round": 1, "weight": 1, "briefing": "Second"}
    )
    assert [(each["name"], each["briefing"]) for each in chapters(war)] == [("Landing", "Second")]
    war.decree("retracted", events=[chapter + 1])
    assert [(each["name"], each["briefing"]) for each in chapters(war)] == [("Landfall", "First words")]

    assert war.organiser.delete(f"{war.api}chapters/{chapter}/briefing/").status_code == 204
    assert not FreeText.objects.exists()
    assert [(each["name"], each["briefing"]) for each in chapters(war)] == [("Landfall", "")]


def test_removing_a_chapter_erases_its_briefing(war):
    chapter = war.chapter("Landfall", 1, briefing="First words")
    assert [war.organiser.delete(f"{war.api}chapters/{chapter}/").status_code for _ in range(2)] == [204, 404]
    assert (chapters(war), FreeText.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("settings", "draft", "cause"),
    [
        ({}, {"first_round": 1}, "Landfall begins with round 1"),
        ({"rounds": 3}, {"first_round": 4}, "ends with round 3"),
        ({"war": False}, {"first_round": 2, "weight": 2}, "Only a war’s chapters"),
        ({}, {"first_round": 2, "briefing": "x" * 20_001}, "20,000"),
    ],
)
def test_a_chapter_that_cannot_be_is_refused_with_its_cause(war, settings, draft, cause):
    war.chapter("Landfall", 1)
    war.configure(**settings)
    refused = war.organiser.post(war.api + "chapters/", {"name": "The Siege"} | draft)
    assert (refused.status_code, cause in refused.text) == (400, True)


def test_a_briefing_may_be_as_long_as_a_post(war):
    war.chapter("Landfall", 1, briefing="x" * 20_000)
    assert len(chapters(war)[0]["briefing"]) == 20_000


def test_chapters_travel_in_the_campaigns_file(war):
    war.chapter("Landfall", 1, briefing="Hold the gate.", weight=2)
    war.result([2], [3], [9, 0])
    file = SimpleUploadedFile("war.campaign.json", war.organiser.get(war.api + "export/").content)
    copy = war.organiser.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()["id"]
    assert war.organiser.get(f"/api/v1/campaigns/{copy}/chapters/").json()["results"] == chapters(war, "Ada")


def test_the_briefing_of_an_undone_chapter_can_still_be_erased(war):
    first, second = war.chapter("Landfall", 1, briefing="Words"), war.chapter("The Siege", 2, briefing="More")
    war.decree("retracted", events=[first, second])
    assert ["Landfall was undone" in war.shown(name, "chapters/") for name in ("Ada", "Bo")] == [True, False]

    war.browser("Ada").post(f"{war.page}chapters/{first}/remove/", {"briefing": ""})
    assert war.organiser.delete(f"{war.api}chapters/{second}/briefing/").status_code == 204
    assert not FreeText.objects.exists()


def test_a_chapter_leads_to_its_neighbours_and_its_players(war):
    first, middle, last = (war.chapter(f"Part {number}", number) for number in (1, 2, 3))
    war.next_round(2)
    war.result([2], [3], [9, 0], in_round=2)
    page = war.shown("Cy", f"chapters/{middle}/")
    for address in (f"chapters/{first}/", f"chapters/{last}/", "players/2/"):
        assert f'href="{war.page}{address}"' in page


def test_a_chapters_page_has_its_own_pairings_and_a_team_battle_says_what_it_is_worth(war):
    first, second = war.chapter("Landfall", 1, weight=3), war.chapter("The Siege", 2)
    war.result([2], [3], [5, 1])
    assert ["Bo v Cy" in war.shown("Bo", f"chapters/{each}/") for each in (first, second)] == [True, False]
    assert "counts as one battle, ×3" in war.shown("Ada", "rounds/1/teams/")

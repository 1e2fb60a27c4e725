from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaign import erasable
from campaign.members.handovers import change_holder
from campaign.models import Campaign, Member
from campaign.posts.selectors import latest_posts
from eventlog.dispatch import catch_up
from sitekit.rates import Rate
from tests.campaign.club import END, points
from tests.campaign.posts.support import browser_of, from_a_phone, upload, write


def titles(client, club, query=""):
    return [post["title"] for post in client.get(f"{club.api}posts/{query}").json()["results"]]


def set_public(club, public):
    Campaign.objects.filter(pk=club.id).update(public=public)


def test_the_newest_posts_show_on_the_dashboard_and_the_rest_in_the_story(club):
    for day in range(1, 15):
        write(club, title=f"Day {day}.")
    ada = browser_of(club, "Ada")

    dashboard, last_page = ada.get(club.page).text, ada.get(club.page + "posts/?page=2").text

    assert [day for day in range(1, 15) if f"Day {day}." in dashboard] == [12, 13, 14]
    assert [day for day in range(1, 15) if f"Day {day}." in last_page] == [1, 2]
    assert titles(ada, club, "?limit=2") == ["Day 14.", "Day 13."]


def test_the_latest_posts_take_no_more_queries_as_the_story_grows(club):
    reader, counts = Member.objects.select_related("campaign").get(name="Ada"), []
    for _ in range(5):
        upload(club, write(club))
        with CaptureQueriesContext(connection) as queries:
            assert latest_posts(reader.campaign, reader)
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_a_report_shows_on_its_pairing_and_beside_the_computed_report(club):
    battle = club.fight("Ada", "Bo", points("red", 5), END).removeprefix("/api/v1")
    [fixture] = [each["id"] for each in club.organiser.get(club.api + "fixtures/").json()["results"]]
    bo, pages = browser_of(club, "Bo"), (f"{club.page}fixtures/{fixture}/", f"{battle}report/")
    assert all("Write your battle report" in bo.get(page).text for page in pages)

    post = write(club, fixture=fixture)
    write(club, title="Other news")

    for page in (bo.get(page).text for page in pages):
        assert "Ashfall" in page
        assert "Other news" not in page
        assert "Write your battle report" not in page
    assert "We <strong>held</strong> the ford." in bo.get(club.page + post).text
    assert titles(bo, club, f"?fixture={fixture}") == ["Ashfall"]
    set_public(club, True)
    assert not any("Ashfall" in browser_of(club).get(page).text for page in pages)


def test_a_post_or_a_photograph_sent_twice_is_there_once(club):
    key = {"headers": {"Idempotency-Key": "k"}}
    first, second = (club.clients["Bo"].post(club.api + "posts/", {"title": "A", "text": ""}, **key) for _ in "12")
    post = f"posts/{first.json()['id']}/"

    assert first.json() == second.json()
    assert upload(club, post, **key).json() == upload(club, post, **key).json()
    assert len(club.organiser.get(club.api + post).json()["photographs"]) == 1
    club.organiser.delete(club.api + post)
    assert club.clients["Bo"].post(club.api + "posts/", {"title": "A", "text": ""}, **key).status_code == 400
    assert titles(club.organiser, club) == []


def test_a_draft_sent_again_with_other_words_is_one_post(club):
    bo = browser_of(club, "Bo")
    for title in ("Frist", "First"):
        bo.post(club.page + "posts/new/", {"title": title, "draft": "d"})
    assert titles(bo, club) == ["First"]


def test_what_was_written_in_private_stays_with_the_members_until_its_author_opens_it(club):
    post, visitor = write(club), browser_of(club)
    photograph = upload(club, post).json()["url"]
    set_public(club, True)
    write(club, title="Open day")
    catch_up()

    assert titles(visitor, club) == ["Open day"]
    assert not any("Ashfall" in visitor.get(club.page + page).text for page in ("", "posts/", post, "history/"))
    assert visitor.get(photograph).status_code == 404
    assert club.organiser.patch(club.api + post, {"public": True}).status_code == 403

    club.clients["Bo"].patch(club.api + post, {"public": True})
    assert titles(visitor, club) == ["Open day", "Ashfall"]
    assert visitor.get(photograph).status_code == 200


def test_what_is_added_to_an_open_post_in_private_closes_it(club):
    set_public(club, True)
    edited, illustrated, _ = write(club), write(club), write(club, title="Untouched")
    set_public(club, False)
    club.clients["Bo"].patch(club.api + edited, {"text": "Between us"})
    upload(club, illustrated)
    set_public(club, True)

    assert titles(browser_of(club), club) == ["Untouched"]


def test_a_stand_in_is_not_the_author_of_earlier_posts(club):
    post, cy, place = write(club), club.sign_up("Cy"), Member.objects.get(name="Bo")
    change_holder(place, club.users["Cy"], secrets=False)
    Member.objects.filter(pk=place.pk).update(name="Cy")

    assert cy.get(club.api + post).json()["author"] == "Bo"
    assert cy.patch(club.api + post, {"text": "Mine"}).status_code == 403
    assert cy.delete(club.api + post).status_code == 403


def test_a_photograph_is_turned_upright_and_loses_its_location(club):
    address = upload(club, write(club), from_a_phone((4032, 3024))).json()["url"]

    whole, small = (club.organiser.get(address + query).content for query in ("", "?small"))

    assert b"Nottingham" not in whole + small
    assert [Image.open(BytesIO(each)).size for each in (whole, small)] == [(1200, 1600), (225, 300)]
    assert not Image.open(BytesIO(whole)).getexif()


@pytest.mark.parametrize(("data", "word"), [(b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"), (b"<svg/>", "JPEG")])
def test_a_file_that_cannot_be_read_is_refused_by_name(club, data, word):
    assert word in upload(club, write(club), data).json()["message"]


@pytest.mark.parametrize(
    "fault", [{"title": " "}, {"title": "x" * 201}, {"text": "x" * 20_001}, {"text": "\0"}, {"fixture": 1}]
)
def test_a_faulty_post_is_refused(club, fault):
    assert club.organiser.post(club.api + "posts/", {"title": "A", "text": "B"} | fault).status_code == 400


def test_a_post_may_be_as_long_as_the_limit(club):
    assert club.organiser.get(club.api + write(club, text="é" * 20_000)).json()["text"] == "é" * 20_000


def test_photographs_are_limited_in_a_post_and_in_a_campaign_but_words_still_fit(club, monkeypatch):
    post = write(club)
    assert [upload(club, post).status_code for _ in range(13)] == [201] * 12 + [400]

    monkeypatch.setattr(erasable, "ROOM_FOR_PHOTOGRAPHS", 12 * len(erasable.photograph(from_a_phone())))
    other = write(club)
    assert upload(club, other).json()["code"] == "campaign_full"
    club.organiser.delete(club.api + post)
    assert upload(club, other).status_code == 201


def test_posting_too_fast_is_refused_and_loses_no_words(club, settings):
    settings.POST_RATE = Rate(1, 60)
    post = write(club)

    assert club.clients["Bo"].patch(club.api + post, {"title": "Later"}).status_code == 429
    assert titles(club.organiser, club) == ["Ashfall"]


def test_the_dashboards_api_has_the_newest_posts(club):
    for title in "ABCD":
        club.clients["Bo"].post(club.api + "posts/", {"title": title, "text": "Ash fell."})
    assert [post["title"] for post in club.organiser.get(club.api + "dashboard/").json()["posts"]] == ["D", "C", "B"]

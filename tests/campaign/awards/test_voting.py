import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.members.handovers import change_holder
from campaign.models import Member, Vote
from eventlog.dispatch import catch_up


def test_a_player_is_prompted_votes_on_the_page_and_can_change_it_until_the_close(event):
    event.browser("Ada").post(event.page + "awards/", {"action": "open", "kept": "Best painted"})
    bo = event.browser("Bo")
    assert "Cast your votes" in bo.get(event.page).text
    for choice in (1, 3):
        bo.post(event.page + "vote/", {"category": "Best painted", "choice": choice})
    assert 'aria-current="true">Cy<' in bo.get(event.page + "vote/").text
    assert "Cast your votes" not in bo.get(event.page).text
    event.browser("Ada").post(event.page + "awards/", {"action": "close"})
    assert event.won("awards") == {"Best painted": [("Cy", "1 of 1 vote")]}
    assert event.vote("Bo", 1).json()["code"] == "voting_closed"
    assert "Best painted" in bo.get(event.page + "players/3/").text
    assert "Best painted: Cy (1 of 1 vote)" in bo.get(event.page + "share/").text


def test_nobody_votes_for_themselves_and_sporting_play_is_among_opponents(event):
    game = event.play(2, 3, 5, 1)
    event.open_voting()
    assert event.vote("Bo", 2).json()["code"] == "own_vote"
    assert event.vote("Bo", 1, "Most sporting").json()["code"] == "not_a_candidate"
    assert event.vote("Bo", 1, "Tallest").json()["code"] == "unknown_category"
    assert event.vote("Bo", 3, "Most sporting").status_code == 200
    event.decree("ruled", fixture=game, verdict="void")
    event.close_voting()
    assert event.won("awards") == {}


def test_all_that_an_organiser_can_read_is_the_same_however_a_player_voted(event):
    event.open_voting()
    catch_up()

    def read_after(choice):
        event.vote("Bo", choice)
        replies = [event.organiser.get(event.api + path).json() for path in ("voting/", "prizes/", "events/")]
        return [*replies, event.organiser.get(event.api + "export/").content]

    first = read_after(1)
    assert first == read_after(3)
    assert first[0]["turnout"] == {"voted": 1, "players": 3}
    assert event.clients["Cy"].get(event.api + "voting/").json()["turnout"] is None


def test_a_paper_vote_is_only_for_a_player_with_no_account_and_is_not_shown_again(event):
    event.organiser.post(event.api + "members/", {"name": "Di"})
    event.open_voting()
    assert event.vote("Ada", 3, member=2).status_code == event.vote("Bo", 3, member=4).status_code == 403
    line = event.vote("Ada", 3, member=4).json()["ballot"][0]
    assert (line["cast"], line["choice"]) == (True, None)


def test_a_vote_does_not_go_with_a_place_that_changes_hands(event):
    event.open_voting()
    event.vote("Bo", 3)
    change_holder(Member.objects.get(number=2), None, secrets=True)
    assert not Vote.objects.exists()


@pytest.mark.parametrize("by_page", [True, False])
def test_finishing_counts_the_votes_and_a_tie_is_shared(event, by_page):
    event.open_voting()
    ada = event.browser("Ada")
    assert "Nobody has voted yet" in ada.get(event.page + "organise/").text
    event.vote("Bo", 3)
    event.vote("Cy", 2)
    ada.post(event.page + "finish/") if by_page else event.decree("finished")
    assert event.won("awards") == {"Best painted": [("Bo", "1 of 2 votes"), ("Cy", "1 of 2 votes")]}
    assert not Vote.objects.exists()


def test_a_refused_finish_loses_no_vote(event):
    event.open_voting()
    event.vote("Bo", 3)
    events = [{"type": "finished"}, {"type": "award-given", "name": "Spoon", "members": [99]}]
    assert event.organiser.post(event.api + "events/", {"events": events}).json()["code"] == "unknown_member"
    assert Vote.objects.count() == 1


def test_an_award_by_hand_replaces_the_voted_one_until_it_is_taken_back_and_both_travel(event):
    event.open_voting()
    event.vote("Bo", 3)
    event.close_voting()
    ada = event.browser("Ada")
    ada.post(event.page + "awards/", {"action": "give", "name": "best painted", "members": [2]})
    assert event.won("awards") == {"best painted": [("Bo", "")]}
    file = SimpleUploadedFile("campaign", event.organiser.get(event.api + "export/").content)
    copy = event.organiser.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()["id"]
    event.api = f"/api/v1/campaigns/{copy}/"
    ada.post(f"/campaigns/{copy}/awards/", {"action": "take-back", "name": "best painted"})
    assert event.won("awards", "Ada") == {"Best painted": [("Cy", "1 of 1 vote")]}

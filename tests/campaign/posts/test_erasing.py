from base64 import b64decode, b64encode

import pytest

from campaign.models import Campaign
from campaign.posts.selectors import jpeg_or_404, posts_for, with_words
from campaign.transfer.campaign_file import write_campaign_file
from campaign.transfer.export import pack
from campaign.transfer.services import import_campaign
from eventlog.chain import check_chain
from eventlog.dispatch import catch_up
from eventlog.models import Event, FreeText
from tests.campaign.posts.support import browser_of, from_a_phone, upload, write
from titanledger.accounts.deletion import delete_account


@pytest.fixture
def told(club):
    """Bo's post, edited once, and the address of its photograph, whose caption has been changed."""
    post = write(club)
    photograph = upload(club, post).json()["url"]
    assert club.clients["Bo"].patch(club.api + post, {"text": "We fled."}).status_code == 200
    assert club.clients["Bo"].patch(photograph, {"caption": "At dawn"}).status_code == 204
    return post, photograph


def stored():
    return dict(FreeText.objects.values_list("name", "text"))


def exported(club):
    return club.organiser.get(club.api + "export/").content


def test_an_edit_erases_the_old_words(club, told):
    assert FreeText.objects.count() == 5
    assert (stored()["text"], stored()["caption"]) == ("We fled.", "At dawn")
    assert b"the ford" not in exported(club).lower()


@pytest.mark.parametrize("by", ["Ada", "Bo", "Bo's account"])
def test_removal_is_for_good(club, told, by):
    post, photograph = told
    ada = browser_of(club, "Ada")
    if by in club.clients:
        assert club.clients[by].delete(club.api + post).status_code == 204
    else:
        delete_account(user=club.users["Bo"])
    catch_up()
    campaign = Campaign.objects.get()
    undo = {"events": [{"type": "retracted", "events": [campaign.stream.head]}]}

    assert club.organiser.post(club.api + "events/", undo).status_code == 400
    assert stored() == {}
    assert not Event.objects.filter(text__contains="Ashfall")
    assert {ada.get(each).status_code for each in (club.api + post, club.page + post, photograph)} == {404}
    assert not any("Ashfall" in ada.get(club.page + page).text for page in ("", "posts/", "history/"))
    assert b"Ashfall" not in exported(club)
    assert check_chain(campaign.stream_id) == []


def test_an_organiser_can_remove_one_photograph(club, told):
    post, photograph = told
    ada, page = browser_of(club, "Ada"), photograph.removeprefix("/api/v1") + "delete/"

    assert [ada.post(page).url for _ in "12"] == [club.page + post] * 2
    assert stored().keys() == {"byline", "title", "text"}


def test_posts_move_with_their_campaign_and_go_with_whoever_holds_their_place(club, told):
    copy = import_campaign(organiser=club.users["Ada"], data=exported(club), player="Bo")
    holder = copy.members.get(name="Bo")

    [post] = with_words(copy, posts_for(copy, holder))
    [photograph] = post.photographs
    assert (post.title, post.text, post.author, photograph.caption) == ("Ashfall", "We fled.", "Bo", "At dawn")
    assert jpeg_or_404(copy, holder, post.id, photograph.id).startswith(b"\xff\xd8")
    assert posts_for(copy, None) == []
    assert check_chain(copy.stream_id) == []

    delete_account(user=club.users["Ada"])
    assert not FreeText.objects.filter(stream=copy.stream_id)


def test_a_photograph_in_a_file_loses_its_location_too(club, told):
    packed = pack(Campaign.objects.get())
    [event] = [each for each in packed.events if "photograph" in each.texts]
    event.texts["photograph"] = b64encode(from_a_phone()).decode()

    copy = import_campaign(organiser=club.users["Ada"], data=write_campaign_file(packed))

    assert b"Nottingham" not in b64decode(FreeText.objects.get(stream=copy.stream_id, name="photograph").text)

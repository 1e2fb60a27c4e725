import pytest
from django.test import Client

from campaign.transfer.services import import_campaign
from eventlog.dispatch import catch_up
from eventlog.models import FreeText

WRITING = {"text": "At **the hall** <script>", "for_members": "Ring 555 0100"}


def information(league, client=None):
    return (client or league.organiser).get(league.api + "information/").json()


def test_contacts_are_for_members_and_the_rest_is_on_the_invitation(league):
    league.organiser.put(league.api + "information/", WRITING)
    league.organiser.put(league.api + "settings/", {"name": "Ash", "public": True, "settings": {}})
    page = league.page + "information/"
    for reader, address, is_member in (
        (league.browser("Bo"), page, True),
        (Client(), page, False),
        (Client(), f"/join/{league.invite}/", False),
    ):
        text = reader.get(address).text
        assert "<strong>the hall</strong> &lt;script&gt;" in text
        assert ("555 0100" in text) == is_member
    assert information(league, Client())["for_members"] == ""


def test_what_is_taken_off_the_page_is_erased(league):
    league.organiser.put(league.api + "information/", WRITING)
    league.browser("Ada").post(league.page + "settings/", {"section": "information", "text": "Upstairs"})
    assert list(FreeText.objects.values_list("text", flat=True)) == ["Upstairs"]


def test_information_and_dates_move_with_a_campaign(league):
    league.organiser.put(league.api + "information/", WRITING)
    league.decree("dates-set", dates={"start": "2027-01-07"})
    moved = import_campaign(organiser=league.users["Ada"], data=league.organiser.get(league.api + "export/").content)
    assert league.organiser.get(f"/api/v1/campaigns/{moved.pk}/information/").json() == information(league)


def test_the_rounds_after_a_moved_one_follow_on_from_it(league):
    league.decree("configured", settings={"rounds": 4})
    typed = {"section": "dates", "start": "2026-12-10", "every": 7, "round_3": "2027-01-07"}
    league.browser("Ada").post(league.page + "settings/", typed)
    days = [each["date"] for each in information(league)["rounds"]]
    assert days == ["2026-12-10", "2026-12-17", "2027-01-07", "2027-01-14"]
    fixture = league.pair()
    catch_up()
    assert league.organiser.get(league.api + "dashboard/").json()["summary"]["date"] == "2026-12-10"
    assert league.browser("Bo").get(f"{league.page}fixtures/{fixture}/").text.count("Thu 10 Dec") == 2


@pytest.mark.parametrize(
    "dates",
    [
        {"start": "9999-12-31"},
        {"start": "2027-02-30"},
        {"start": "2027-01-07", "moved": {"3": "2027-01-10"}},
        {"start": "2027-01-07", "every": None, "moved": {"4": "2027-01-06"}},
    ],
)
def test_dates_out_of_order_or_of_no_likely_year_are_refused(league, dates):
    assert league.say("Ada", "dates-set", dates=dates).json()["code"] == "bad_date"


def test_the_rules_in_brief_follow_the_settings_and_leave_out_what_is_off(league):
    league.decree("configured", settings={"limits": [1000, 1000, 1500]})
    rules = {rule["topic"]: rule["text"] for rule in information(league)["rules"]}
    assert list(rules) == ["Rounds", "Points limit", "Scoring", "Crews"]
    assert rules["Points limit"] == "1,000 points, then 1,500 from round 3."
    league.decree("economy-set", economy={"damage": True})
    assert information(league)["rules"][-1]["text"].endswith("Repairs are free.")

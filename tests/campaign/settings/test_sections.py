import pytest

from campaign.settings.views import SECTIONS
from rules_core.campaign.settings import Scoring, Settings

UNUSUAL = {
    "rounds": 4,
    "limits": [900, 1000],
    "pairing": "round-robin",
    "challenges": False,
    "challenges_a_round": 0,
    "sides": ["Us", "Them"],
    "war": True,
    "hide_ladder": True,
    "veterans": "fresh",
    "scoring": {"win": 5, "draw": 2, "loss": 1, "bye": 4, "walkover_vp": 6, "per_vp": 2, "tie_breaks": ["schedule"]},
}


def settings_of(league):
    return league.organiser.get(league.api + "settings/").json()["settings"]


def test_saving_each_section_as_it_is_shown_changes_nothing(league):
    league.decree("configured", settings=UNUSUAL)
    league.decree("dates-set", dates={"start": "2027-01-07", "moved": {"3": "2027-02-01", "9": "2027-09-01"}})
    league.organiser.put(league.api + "information/", {"text": "The hall"})
    ada, logged = league.browser("Ada"), league.organiser.get(league.api + "events/").json()["count"]
    for form in ada.get(league.page + "settings/").context["sections"]:
        shown = {field.name: field.value() for field in form if field.value() is not None}
        assert ada.post(league.page + "settings/", shown | {"section": form.key}).status_code == 302
    assert league.organiser.get(league.api + "events/").json()["count"] == logged


def test_every_setting_is_in_a_section(league):
    sections = league.browser("Ada").get(league.page + "settings/").context["sections"]
    asked = {name for form in sections for name in form.fields} | {"scoring", "tie_breaks"}
    assert len(sections) == len(SECTIONS)
    assert asked >= {*Settings.__struct_fields__, *Scoring.__struct_fields__}


def test_a_section_leaves_the_others_as_they_are(league):
    league.decree("configured", settings=UNUSUAL)
    league.browser("Ada").post(league.page + "settings/", {"section": "sides", "sides": "Red, Blue, Gold"})
    changed = {"sides": ["Red", "Blue", "Gold"], "war": False, "hide_ladder": False}
    assert {name: settings_of(league)[name] for name in UNUSUAL} == UNUSUAL | changed


@pytest.mark.parametrize("by_event", [False, True])
def test_a_program_replaces_the_first_releases_settings_and_keeps_newer_ones_unless_it_sends_them(league, by_event):
    league.decree("configured", settings=UNUSUAL)
    sent = {"rounds": 9, "sides": ["Us", "Them"], "hide_ladder": False}
    if by_event:
        league.decree("configured", settings=sent)
    else:
        league.organiser.put(league.api + "settings/", {"name": "Ash", "public": False, "settings": sent})
    now = settings_of(league)
    assert (now["rounds"], now["limits"], now["pairing"], now["scoring"]["win"]) == (9, [], "swiss", 3)
    assert (now["war"], now["veterans"], now["challenges_a_round"], now["hide_ladder"]) == (True, "fresh", 0, False)

import msgspec
import pytest

from campaign import journal
from campaign.models import Campaign
from rules_core.campaign.founding.presets import PRESETS
from rules_core.campaign.settings import Settings
from rules_core.crews.rules import BY_THE_BOOK


def found(client, **body):
    return client.post("/api/v1/campaigns/", {"name": "Salt", "ruleset": "titanicus-2018"} | body)


def season_of(name="Salt"):
    return journal.read_season(Campaign.objects.get(name=name))


def menu(league, name, page):
    text = league.browser(name).get(page).text
    return text[text.index("<details data-menu") :].partition("</details>")[0]


def test_with_no_preset_a_campaign_has_the_defaults_and_the_books_crews(club):
    found(club.organiser)
    assert (season_of().settings, season_of().barracks.rules, len(season_of().events)) == (Settings(), BY_THE_BOOK, 3)


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_holds_for_whatever_the_request_does_not_change(club, key):
    assert found(club.organiser, preset=key, settings={"rounds": 2, "scoring": {"win": 5}}).status_code == 201
    settings = season_of().settings
    assert (settings.rounds, settings.scoring.win) == (2, 5)
    assert settings.scoring.draw == PRESETS[key].settings.scoring.draw
    assert settings.sides == PRESETS[key].settings.sides


def test_a_narrative_campaign_is_a_war_in_chapters_over_a_map(league):
    typed = {"name": "Salt", "ruleset": "titanicus-2018", "sides": "Us, Them", "rounds": 6, "first_day": "2027-01-07"}
    ada = league.browser("Ada")
    assert "needs two sides" in ada.post("/campaigns/new/?preset=narrative", typed | {"sides": "Us"}).text
    assert "QR code" in ada.post("/campaigns/new/?preset=narrative", typed, follow=True).text
    season = season_of()
    assert (season.settings.at_war, season.settings.sides) == (True, ("Us", "Them"))
    assert [(each.first_round, each.weight) for each in season.story_chapters()] == [(1, 1), (3, 1), (5, 2)]
    assert all((season.armoury.settings.damage, season.armoury.settings.armoury, season.territories.names))
    assert (season.dates.start, season.dates.every) == ("2027-01-07", 7)


def test_the_menu_offers_only_what_is_switched_on(league):
    war = found(league.organiser, preset="narrative", playing=False).json()["id"]
    for label, in_league in {"Map": False, "Armoury": False, "Your force": True}.items():
        assert (f">{label}<" in menu(league, "Ada", league.page)) == in_league
        assert (f">{label}<" in menu(league, "Ada", f"/campaigns/{war}/")) != in_league


def test_a_copy_has_the_settings_and_none_of_the_players_results_or_dates(league):
    league.decree("configured", settings={"limits": [900], "veterans": "fresh", "scoring": {"win": 4}})
    league.decree("economy-set", economy={"armoury": True, "territories": True, "opening": 7, "map": ["Ford", "Hill"]})
    league.decree("crew-rules-set", rules={"for_marching": 3})
    league.decree("objectives-set", objectives=[{"name": "Relay", "points": 2}])
    league.decree("dates-set", dates={"start": "2027-01-07"})
    league.decree("territory-placed", territory="Gate", x=10, y=20)
    league.decree("effects-set", territory="Gate", effects={"points": 2})
    league.decree("ceded", territory="Ford", member=2)
    league.organiser.put(league.api + "information/", {"text": "The hall", "for_members": "Ring Ada"})
    league.report("Bo", league.pair(), scores=[3, 1])
    made = league.organiser.post("/api/v1/campaigns/", {"name": "Salt", "copy_of": league.id}).json()
    old, new = season_of("Ash Wastes"), season_of()
    for part in ("settings", "objectives"):
        assert getattr(new, part) == getattr(old, part)
    assert (new.armoury.settings, new.barracks.rules) == (old.armoury.settings, old.barracks.rules)
    assert (new.territories.names, new.territories.holders) == (("Ford", "Hill", "Gate"), {})
    assert (new.territories.chart, new.territories.effects) == (old.territories.chart, old.territories.effects)
    assert ([each["name"] for each in made["members"]], new.schedule.fixtures) == (["Ada"], {})
    information = league.organiser.get(f"/api/v1/campaigns/{made['id']}/information/").json()
    assert (information["text"], information["for_members"], information["rounds"]) == ("The hall", "Ring Ada", [])


def test_only_its_organiser_copies_a_campaign_and_only_for_the_same_game(league):
    refusals = {
        "unknown_campaign": found(league.clients["Bo"], copy_of=league.id),
        "wrong_ruleset": found(league.organiser, copy_of=league.id, ruleset="titan-legions"),
        "two_starts": found(league.organiser, copy_of=league.id, preset="league"),
        "unknown_preset": found(league.organiser, preset="ladder"),
        "no_ruleset": found(league.organiser, ruleset=None),
    }
    assert [refused.json()["code"] for refused in refusals.values()] == list(refusals)
    assert league.browser("Bo").get(f"/campaigns/new/?copy_of={league.id}").status_code == 404
    assert Campaign.objects.count() == 1


def test_the_form_for_a_copy_keeps_what_it_does_not_ask(league):
    league.decree("configured", settings={"pairing": "round-robin", "limits": [900, 1000], "rounds": 4})
    ada, address = league.browser("Ada"), f"/campaigns/new/?copy_of={league.id}"
    assert 'value="900, 1000"' in ada.get(address).text
    ada.post(address, {"name": "Salt", "rounds": 8, "limits": "900, 1000"})
    assert season_of().settings == msgspec.structs.replace(season_of("Ash Wastes").settings, rounds=8)

from campaign import journal
from campaign.forces.services import enter_force
from campaign.members.services import add_name
from campaign.models import Campaign
from eventlog.dispatch import catch_up
from tests.campaign.club import warhounds


def next_season(league, name="Ada"):
    return league.clients[name].post(league.api + "next-season/", {"name": "Ash Wastes 2"})


def carried(campaign_id):
    campaign = Campaign.objects.get(pk=campaign_id)
    season = journal.read_season(campaign)
    places = [(each.number, each.name, each.user_id, each.organiser) for each in campaign.members.all()]
    players = [(each.side, each.active, each.force and each.force["name"]) for each in season.members.values()]
    rules = season.settings, season.barracks.rules, season.armoury.settings, season.objectives
    return places, players, rules, campaign.edition_id


def test_the_next_season_has_the_same_players_forces_and_settings_and_no_results(league):
    old = Campaign.objects.get()
    enter_force(member=add_name(old, league.users["Ada"], "Di"), actor=league.users["Ada"], force=warhounds("Di"))
    old.members.filter(name="Cy").update(organiser=True)
    league.decree("configured", settings={"sides": ["Us", "Them"], "limits": [900], "scoring": {"win": 5}})
    league.decree("economy-set", economy={"armoury": True, "opening": 50})
    league.decree("crew-rules-set", rules={"story_only": True})
    league.decree("objectives-set", objectives=[{"name": "Bridge", "points": 2}])
    league.decree("side-taken", member=2, side="Them")
    league.decree("withdrew", member=1)
    league.report("Bo", league.pair(), scores=[5, 0])

    made = next_season(league)
    assert made.status_code == 201
    assert carried(made.json()["id"]) == carried(league.id)
    season = journal.read_season(Campaign.objects.get(pk=made.json()["id"]))
    assert (season.schedule.fixtures, season.armoury.balance(2)) == ({}, 50)


def test_crews_keep_their_experience_into_the_next_season(league):
    league.report("Bo", league.pair(), scores=[5, 0], losses={"cy-1": "bo-1"})
    league.organiser.post(league.api + "finish/", {})
    earned = league.crews()["bo-1"]["experience"]
    catch_up()
    season = journal.read_season(Campaign.objects.get(pk=next_season(league).json()["id"]))
    assert season.barracks.find(2, "bo-1").career.crew.experience == earned > 0


def test_a_double_tap_starts_one_season(league):
    ada = league.browser("Ada")
    name = ada.get(league.page + "next-season/").context["form"]["name"].value()
    first, second = (ada.post(league.page + "next-season/", {"name": name}) for _ in range(2))
    assert first.url == second.url == f"/campaigns/{next_season(league).json()['id']}/"
    assert Campaign.objects.count() == 2

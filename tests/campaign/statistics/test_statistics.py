import pytest

from campaign.models import Campaign
from rules_core.forces import Machine
from rules_core.registry import ruleset_named
from tests.campaign.club import END, Club, warhounds
from tests.campaign.forces.test_battle_lists import choose
from tests.campaign.league import League

RAID = {"name": "Raid", "objectives": [{"name": "Break through", "points": 5, "side": "red"}]}


def force(player, legio, *maniples):
    """One Warhound in each of one or two maniples."""
    units = warhounds(player)["reinforcements"]
    listed = [{"type": kind, "legio": legio, "units": [unit]} for kind, unit in zip(maniples, units, strict=False)]
    return {"ruleset": "titanicus-2018", "name": player, "maniples": listed}


@pytest.fixture
def league(db):
    league = League()
    league.enter("Bo", force("Bo", "Mortis", "Axiom"))
    league.enter("Cy", force("Cy", "legio astorum", "Venator", "Axiom"))
    return league


def figures(league, reader="Bo"):
    return league.clients[reader].get(league.api + "statistics/").json()


def groups(league, key, reader="Bo"):
    (grouping,) = (each for each in figures(league, reader)["groupings"] if each["key"] == key)
    return {group["name"]: group for group in grouping["groups"]}


def records(league, key="legio"):
    found = {name: group["record"] for name, group in groups(league, key).items()}
    return {name: each and (each["won"], each["drawn"], each["lost"]) for name, each in found.items()}


def configure(league, **settings):
    league.decree("configured", settings=settings)


def test_a_game_counts_for_the_force_as_it_stood_and_a_mirror_is_not_rated(league):
    league.report("Bo", league.pair(), scores=[10, 4])
    league.report("Bo", league.pair(), scores=[3, 3])
    league.enter("Bo", force("Bo", "Fureans", "Axiom"))
    assert records(league) == {"Astorum": (0, 1, 1), "Mortis": (1, 1, 0)}
    record = groups(league, "legio")["Mortis"]["record"]
    assert [record[key] for key in ("win_rate", "mean_vp_for", "mean_vp_against", "thin")] == [0.5, 6.5, 3.5, True]
    axiom = groups(league, "maniple")["Axiom"]
    assert [axiom[key] for key in ("players", "games", "mirrors", "record")] == [2, 2, 2, None]
    assert records(league, "maniple")["Venator"] == (0, 1, 1)
    page = league.browser("Bo").get(league.page + "statistics/").text
    assert all(words in page for words in ("<b>50%</b> of only 2", "2 mirror matches"))


def test_only_the_battles_own_list_and_the_units_that_marched_count(league):
    game = league.pair()
    choose(league, "Bo", game, force("Bo", "Fureans", "Axiom"))
    league.say("Cy", "marched", member=3, fixture=game, units=["cy-1"])
    league.report("Bo", game, scores=[1, 0])
    assert records(league) == {"Astorum": (0, 0, 1), "Fureans": (1, 0, 0)}
    assert records(league, "maniple") == {"Axiom": (1, 0, 0), "Venator": (0, 0, 1)}


def test_rulings_are_followed_and_byes_forfeits_and_void_games_do_not_count(league):
    league.decree("paired", round=1, teams=[[1], []])
    league.report("Bo", game := league.pair(), scores=[10, 4])
    assert records(league)["Mortis"] == (1, 0, 0)
    league.decree("ruled", fixture=game, verdict="scores", scores=[4, 10])
    assert records(league)["Mortis"] == (0, 0, 1)
    for ruling in ({"verdict": "forfeit", "winner": 0}, {"verdict": "void"}):
        league.decree("ruled", fixture=game, **ruling)
        assert (figures(league)["games"], records(league)) == (0, {})


def test_a_missing_list_is_left_out_until_it_is_added(league):
    game = league.decree("paired", round=1, teams=[[1], [2]])
    league.report("Bo", game, scores=[7, 2])
    assert (figures(league)["lacking_a_list"], records(league)) == (1, {"Mortis": (0, 0, 1)})
    assert choose(league, "Ada", game, force("Ada", "Fureans", "Axiom"), after={}).status_code == 200
    assert (figures(league)["lacking_a_list"], records(league)["Fureans"]) == (0, (1, 0, 0))


def test_a_team_counts_once_for_each_group_on_it(league):
    league.enter("Ada", force("Ada", "Mortis", "Corsair"))
    league.report("Bo", league.decree("paired", round=1, teams=[[1, 2], [3]]), scores=[7, 2])
    mortis = groups(league, "legio")["Mortis"]
    assert (mortis["players"], mortis["games"], groups(league, "maniple")["Corsair"]["players"]) == (2, 1, 1)


def test_a_mission_is_the_one_in_force_at_the_end_with_whoever_played_red(league):
    league.fight("Bo", "Cy", END)
    changes = {"type": "set-mission", "mission": RAID}, {"type": "set-mission", "red": "blue"}
    league.fight("Ada", "Cy", *changes, END | {"scores": {"red": 2, "blue": 9}})
    (raid,) = (found := figures(league))["missions"]
    assert (found["games"], found["lacking_a_mission"], found["groupings"][0]["sides_in_none"]) == (2, 1, 4)
    assert (raid["name"], raid["mean_margin"], raid["red"]["won"], raid["blue"]["mean_vp_for"]) == ("Raid", 7, 1, 2)


def test_scores_alone_take_the_forces_and_mission_of_their_day(league):
    league.decree("mission-chosen", round=1, mission=RAID)
    for extra in (False, True):
        game = league.decree("paired", round=1, teams=[[2], [3]], extra=extra)
        league.decree("ruled", fixture=game, verdict="scores", scores=[4, 1])
    league.enter("Bo", force("Bo", "Fureans", "Axiom"))
    league.decree("mission-chosen", round=1, mission=None)
    assert records(league) == {"Astorum": (0, 0, 1), "Mortis": (1, 0, 0)}
    assert (figures(league)["lacking_every_list"], figures(league)["missions"][0]["red"]["won"]) == (1, 1)


def test_sealed_lists_give_figures_only_to_organisers_until_they_are_shown(league):
    league.report("Bo", league.pair(), scores=[10, 4])
    configure(league, sealed_lists=True)
    assert (figures(league)["groupings"], len(groups(league, "legio", "Ada"))) == ([], 2)
    assert "Astorum" not in league.browser("Bo").get(league.page + "statistics/").text
    league.decree("lists-shown")
    assert len(records(league)) == 2


def test_a_hidden_ladder_withholds_one_players_record_from_all_but_organisers(league):
    league.report("Bo", league.pair(), scores=[10, 4])
    configure(league, hide_ladder=True)
    assert records(league) == {"Astorum": None, "Mortis": None}
    assert groups(league, "legio", "Ada")["Mortis"]["record"]["won"] == 1


def test_a_household_stands_in_place_of_a_legio():
    banner = {"id": "b", "class": "Questoris Knight Banner"}
    listed = {"household": {"allegiance": "Questoris Mechanicus"}, "lances": [{"banners": [banner]}]}
    found = ruleset_named("titanicus-2018").forces.unit_groups(listed | {"banners": [banner | {"id": "support"}]})
    assert found == {"b": (("legio", "Questoris Mechanicus"),), "support": ()}


@pytest.mark.parametrize(("ruleset", "key"), [("titan-legions", "army"), ("titanicus-ii", "titan")])
def test_an_older_game_says_what_its_forces_are_grouped_by(db, ruleset, key):
    league = League.__new__(League)
    Club.__init__(league, "Ada", "Bo", "Cy", ruleset=ruleset)
    for name in ("Bo", "Cy"):
        league.enter(name, Campaign.objects.get().game.forces.stand_ins(name, [Machine(name, name, "Warhound")]))
    league.report("Bo", league.pair(), scores=[10, 4])
    assert [(each["players"], each["mirrors"]) for each in groups(league, key).values()] == [(2, 1)]

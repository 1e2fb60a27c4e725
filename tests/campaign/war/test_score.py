from legions.careers.lives import life_of
from legions.forces.services import create_force
from legions.models import Titan
from legions.titans.services import create_legion
from tests.campaign.club import warhounds


def test_a_larger_side_gains_nothing_by_byes_or_games_within_it_and_a_team_battle_counts_once(war):
    war.recruit("Loyalists", "Loyalists", "Traitors")
    war.decree("paired", round=1, teams=[[4], []])
    war.result([2], [5], [9, 0])
    assert war.scores() == [0, 0]

    war.result([2, 4, 5], [3, 6], [4, 8])
    assert war.scores() == [0, 3]


def test_of_three_sides_the_one_that_fights_most_does_not_win_by_that(war):
    war.configure(sides=["Loyalists", "Traitors", "Orks"])
    war.recruit("Loyalists", "Orks")
    war.result([2], [3], [9, 0])
    war.result([4], [5], [0, 9])
    assert war.scores() == [3, 0, 6]  # The Loyalists won half of their battles, and the Orks all of theirs.


def test_a_challenge_that_only_one_team_plays_for_points_counts_for_neither_side(war):
    war.configure(challenges_a_round=1)
    war.recruit("Traitors")
    for opponent, name in ((3, "Cy"), (4, "P4")):
        fixture = war.clients["Bo"].post(war.api + "challenges/", {"opponent": opponent}).json()["id"]
        assert war.say(name, "accepted", member=opponent, fixture=fixture).status_code == 201
        war.decree("ruled", fixture=fixture, verdict="scores", scores=[0, 9])
    assert war.scores() == [0, 3]


def test_a_finale_can_be_worth_more_and_territories_add_their_points(war):
    war.decree("economy-set", economy={"territories": True})
    war.decree("effects-set", territory="Star Port", effects={"points": 2})
    war.decree("ceded", territory="Star Port", member=2)
    war.chapter("The Last Gate", 2, weight=2)
    war.result([2], [3], [9, 0])
    war.next_round(2)
    war.result([2], [3], [0, 9], in_round=2)

    tide = war.get("Bo", "dashboard/").json()["summary"]["tide"]
    assert tide["rounds"] == [{"round": 1, "scores": [5, 0]}, {"round": 2, "scores": [5, 6]}]
    assert "The Traitors ahead by 1 point" in war.shown("Bo")


def test_a_finished_war_names_its_winner_on_the_dashboard_and_in_careers_and_a_tie_is_one(war):
    legion = create_legion(owner=war.users["Bo"], name="Astorum", ruleset="titanicus-2018")
    force = create_force(owner=war.users["Bo"], document=warhounds("Vigil"), legion=legion).document
    war.enter("Bo", force)
    fixture = war.pair()
    battle = war.clients["Bo"].post(f"{war.api}fixtures/{fixture}/battle/", {}).json()["id"]
    war.log(f"/api/v1/battles/{battle}/", {"type": "end"}, by="Bo")
    war.decree("ruled", fixture=fixture, verdict="scores", scores=[9, 0])
    war.decree("finished")
    assert "Won by the Loyalists" in war.shown("Cy")
    assert life_of(Titan.objects.get(legion=legion, name="Vigil 1")).chapters[-1].remark == "won by the Loyalists"

    war.decree("ruled", fixture=fixture, verdict="scores", scores=[4, 4])
    assert "A tie between the Loyalists and the Traitors" in war.shown("Cy")


def test_a_newcomer_is_told_which_side_is_short_and_takes_it_from_the_dashboard(war, client):
    war.recruit("Loyalists")
    assert "Join the Traitors to even the sides." in client.get(f"/join/{war.invite}/", follow=True).text

    war.join("Di")
    di = war.browser("Di")
    assert "Join the Traitors to even the sides." in di.get(war.page).text
    di.post(war.page + "side/", {"side": "Traitors"})
    assert war.get("Di", "dashboard/").json()["side"] == "Traitors"
    assert "Choose your side" not in war.shown("Di")


def test_a_renamed_side_keeps_its_score_its_players_and_their_land(war):
    war.decree("economy-set", economy={"territories": True})
    war.decree("effects-set", territory="Star Port", effects={"points": 2})
    war.decree("ceded", territory="Star Port", member=2)
    war.result([2], [3], [9, 0])
    war.configure(sides=["The Faithful", "Traitors"])
    war.result([2], [3], [9, 0])
    war.next_round(2)
    assert war.scores() == [8, 0]
    assert war.get("Bo", "dashboard/").json()["side"] == "The Faithful"


def test_battles_fought_with_no_side_count_for_the_first_that_is_taken_and_stay_there(war):
    war.join("Di")
    war.result([4], [3], [9, 0])
    assert war.scores() == [0, 0]
    for side in ("Loyalists", "", "Traitors"):
        war.decree("side-taken", member=4, side=side)
        assert war.scores() == [3, 0]

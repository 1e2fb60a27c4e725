"""A settled result moves only with the other team's word, or an organiser's."""

import json

import pytest
from django.test import Client

from campaign import journal, season_cache
from campaign.models import Campaign
from campaign.transfer.campaign_file import write_campaign_file
from campaign.transfer.export import pack
from campaign.transfer.services import import_campaign
from eventlog.dispatch import catch_up
from rules_core.campaign.fixtures.result_events import Remarked
from tests.campaign.club import kill, points
from tests.campaign.results.games import BO, CY, RESULT, Game, counted, enter_forces

CY_WINS = {"type": "end", "scores": {"red": 12, "blue": 18}}


def send_late(game):
    """From a phone that had no signal while the battle ended."""
    post = {"sends": json.dumps(kill("bo-1", "cy-2")), "seen": 2, "late": "on", "key": "unsent"}
    assert game.browser("Cy").post(game.battle.removeprefix("/api/v1"), post).status_code == 302
    catch_up()


CHANGES = {
    "a tap sent after the end": send_late,
    "undoing the end": lambda game: game.correct("Cy", 3),
    "striking out a kill": lambda game: game.correct("Cy", 2),
    "correcting the score": lambda game: game.correct("Cy", 3, CY_WINS),
    "reporting other scores": lambda game: game.report("Cy", scores=[12, 18]),
    "reporting a concession": lambda game: game.report("Cy", conceded=0),
    "reporting another kill": lambda game: game.report("Cy", losses={"bo-1": "cy-2"}),
    "a bare remark": lambda game: game.word("Cy", "remarked", conceded=0),
    "a fate that spares": lambda game: game.say("Cy", type="fate-given", member=CY, unit="cy-1", fate="silenced"),
}
every_change = pytest.mark.parametrize("change", CHANGES.values(), ids=list(CHANGES))


@every_change
@pytest.mark.parametrize("accepter", ["Bo", "Ada"])
def test_a_change_to_a_settled_result_counts_only_once_accepted(club, settled, change, accepter):
    before = counted(club)
    change(settled)
    assert (counted(club), settled.shown["status"]) == (before, "confirmed")
    season_cache.forget_all()
    assert settled.shown["outcome"] == "Bo wins, 18 to 12"

    assert settled.answer("Cy", "accepted").json()["code"] == "not_yours_to_answer"
    assert settled.answer(accepter, "accepted").status_code == 201
    assert counted(club) != before
    assert f"{accepter} accepted the change that Cy proposed to Bo v Cy." in settled.history()


@every_change
@pytest.mark.parametrize(("name", "answer"), [("Bo", "refused"), ("Cy", "withdrawn")])
def test_a_change_that_is_not_accepted_leaves_the_battle_as_it_was(club, settled, change, name, answer):
    def told():
        result = club.organiser.get(settled.battle + "result/").json()
        state, report = (club.organiser.get(settled.battle + part).json() for part in ("", "report/"))
        return counted(club), result | {"upto": 0}, state["score"], state["units"], report["text"]

    before = told()
    change(settled)
    assert settled.answer(name, answer).status_code == 201
    assert told() == before
    assert (settled.shown["status"], settled.shown["proposals"]) == ("confirmed", [])


def test_neither_silence_nor_a_confirmation_accepts_a_proposal(club, settled):
    settled.correct("Cy", 3, CY_WINS)
    settled.confirm("Bo")
    settled.browser("Ada").post(club.page + "rounds/2/open/")
    assert (Campaign.objects.get().round, settled.shown["winner"], len(settled.shown["proposals"])) == (2, 0, 1)


def test_the_other_team_sees_what_it_would_do_and_answers_on_the_pairing(club, settled):
    settled.report("Cy", scores=[12, 18], losses={"bo-1": "cy-2"})
    assert "Accept or refuse Cy’s change to round 1" in settled.to_do("Bo")
    assert "is only proposed" in settled.browser("Bo").get(settled.battle.removeprefix("/api/v1")).text
    [proposal] = settled.browser("Bo").get(settled.page).context["proposals"]
    assert "Bo 1: Destroyed by Cy 2 (was: Standing)." in proposal.lines
    assert {change.part for change in proposal.consequences.changes} >= {"standings", "crews", "armoury", "territories"}

    answer = {"do": "accept-proposal", "proposal": proposal.number, "key": "once"}
    assert [settled.browser("Bo").post(settled.page, answer).status_code for _ in range(2)] == [302, 302]
    assert (settled.shown["outcome"], club.crews()["cy-2"]["kills"]) == ("Cy wins, 18 to 12", 1)


def test_a_proposal_that_has_changed_since_it_was_read_cannot_be_accepted(settled):
    settled.correct("Cy", 2)
    read = settled.shown["proposals"][0]["id"]
    settled.correct("Cy", 3, CY_WINS)
    assert settled.word("Bo", "proposal-accepted", proposal=read).json()["code"] == "proposal_closed"


def test_a_later_proposal_does_not_bring_a_refused_one_with_it(club, settled):
    settled.correct("Cy", 3, CY_WINS)
    settled.answer("Bo", "refused")
    settled.correct("Cy", 2, kill("cy-1", "bo-2"))
    settled.answer("Bo", "accepted")
    assert (settled.shown["winner"], club.crews()["bo-2"]["kills"]) == (0, 1)


@pytest.mark.parametrize("corrector", ["Ada", "Bo"])
def test_another_persons_correction_does_not_bring_a_waiting_one_with_it(club, settled, corrector):
    settled.correct("Cy", 3, CY_WINS)
    settled.correct(corrector, 2, kill("cy-1", "bo-2"))
    if corrector == "Bo":
        settled.answer("Cy", "accepted")
    assert (settled.shown["winner"], settled.shown["status"], club.crews()["bo-2"]["kills"]) == (0, "confirmed", 1)


def test_a_change_that_both_teams_had_a_hand_in_needs_both(club, settled):
    settled.correct("Cy", 3)
    club.log(settled.battle, points("blue", 50), by="Cy")
    club.log(settled.battle, {"type": "end"}, by="Bo")
    settled.answer("Cy", "accepted")
    assert settled.shown["winner"] == 0
    settled.answer("Bo", "accepted")
    assert settled.shown["winner"] == 1


def test_two_teams_that_make_the_same_change_have_agreed_it(settled):
    for name in ("Cy", "Bo"):
        settled.report(name, scores=[12, 18])
    assert (settled.shown["winner"], settled.shown["status"], settled.shown["proposals"]) == (1, "confirmed", [])


def test_an_undone_correction_leaves_the_result_confirmed(settled):
    settled.correct("Cy", 2)
    settled.correct("Cy", 4)
    assert (settled.shown["status"], settled.shown["proposals"]) == ("confirmed", [])


def test_the_report_that_stands_is_the_one_that_was_confirmed(club, settled):
    before = counted(club)
    settled.report("Cy", conceded=0)
    settled.say("Ada", type="ruled", fixture=settled.id, verdict="stands", version=settled.shown["version"])
    assert (counted(club), settled.shown["proposals"]) == (before, [])


def test_a_dispute_does_not_unsettle_a_result(club, settled):
    before = counted(club)
    settled.word("Bo", "disputed", version=settled.shown["version"])
    settled.correct("Bo", 2, kill("cy-2", "bo-2"))
    assert counted(club) == before


def test_a_ruled_game_keeps_its_kills(club, provisional):
    provisional.say("Ada", type="ruled", fixture=provisional.id, verdict="scores", scores=[3, 4])
    before = counted(club)
    provisional.correct("Bo", 2)
    assert counted(club) == before


def test_both_teams_can_agree_to_other_scores_than_were_ruled(bare):
    bare.say("Ada", type="ruled", fixture=bare.id, verdict="forfeit", winner=0)
    assert bare.report("Cy", {"scores": [1, 5]})["status"] == "forfeit"
    bare.answer("Bo", "accepted")
    assert (bare.shown["outcome"], bare.shown["status"]) == ("Cy wins, 5 to 1", "confirmed")


@pytest.mark.parametrize("forces", [False, True])
def test_a_first_result_in_a_finished_campaign_is_a_proposal(club, bare, forces):
    if forces:
        enter_forces(club)
    bare.say("Ada", type="finished")
    assert bare.report("Cy", {"scores": [1, 5]})["scores"] is None
    bare.answer("Bo", "accepted")
    assert club.points()["Cy"] == 3


def test_a_fate_that_kills_needs_nobodys_word(club, settled):
    version = settled.shown["version"]
    settled.say("Cy", type="fate-given", member=CY, unit="cy-1", fate="blown-up")
    assert (club.crews()["cy-1"]["alive"], settled.shown["status"]) == (False, "confirmed")
    assert settled.shown["version"] != version


def test_the_after_battle_page_says_that_a_players_answer_is_waiting_until_it_is_accepted(club, settled):
    def told(name):
        pages = (settled.page + "after/", club.page + "crews/paperwork/")
        return ["is waiting to be accepted" in settled.browser(name).get(page).text for page in pages]

    CHANGES["a fate that spares"](settled)
    assert (told("Cy"), told("Bo")) == ([True, True], [False, False])
    settled.answer("Bo", "accepted")
    assert told("Cy") == [False, False]


def test_noted_damage_is_taken_back_only_by_agreement(club, settled):
    def note(damage):
        body = {"fixture": settled.id, "damage": {"cy-2": {"body.damage": damage}}}
        assert club.clients["Cy"].post(f"{club.api}armoury/{CY}/damage/", body).status_code < 300

    def carried():
        return journal.season_now(Campaign.objects.get()).armoury.damage(CY)["cy-2"]["body.damage"]

    note(3)
    note(1)
    assert carried() == 3
    settled.answer("Bo", "accepted")
    assert carried() == 1


def test_a_campaign_file_carries_what_counts_and_what_is_proposed(club, settled):
    settled.correct("Cy", 3)
    copy = import_campaign(organiser=club.users["Ada"], data=write_campaign_file(pack(Campaign.objects.get())))
    fixture = journal.season_now(copy).schedule.fixtures[settled.id]
    assert (fixture.scores, fixture.status, len(fixture.proposals)) == ((18, 12), "confirmed", 1)


def test_what_an_earlier_release_counted_stays_counted(settled):
    journal.record(Campaign.objects.get(), Remarked(CY, settled.id, conceded=0), actor=None)
    assert (settled.shown["winner"], settled.shown["status"]) == (1, "provisional")


def test_reasons_stay_with_the_audience_that_their_form_named(club, provisional):
    club.join("Di")
    provisional.word("Cy", "disputed", version=provisional.shown["version"], reason="Loaded dice")
    provisional.say("Ada", type="ruled", fixture=provisional.id, verdict="void", reason="Wrong table")
    Campaign.objects.update(public=True)

    def read_by(client):
        text = client.get(club.page + "history/").text + client.get(provisional.page).text
        return [words in text for words in ("Loaded dice", "Wrong table")]

    readers = [Client(), *map(provisional.browser, ("Di", "Bo", "Ada"))]
    assert list(map(read_by, readers)) == [[False, False], [False, True], [True, True], [True, True]]
    stranger = club.sign_up("Ed").get(club.api + "events/?limit=200").json()["results"]
    assert {event["reason"] for event in stranger} == {""}


def test_an_organiser_who_plays_reports_as_a_player_and_their_opponent_is_told_of_a_correction(club, unplayed):
    game = Game(club, ((1,), (BO,)))
    assert game.report("Ada", RESULT, losses={"bo-1": "ada-1"})["status"] == "provisional"
    game.confirm("Bo")
    game.correct("Ada", 2)
    assert (club.crews()["ada-1"]["kills"], game.shown["status"]) == (0, "confirmed")
    assert "See what Ada, as organiser, decided" in game.to_do("Bo")
    game.confirm("Bo")
    assert "See what Ada" not in game.to_do("Bo")


def previewed(game):
    [proposal] = game.browser("Bo").get(game.page).context["proposals"]
    return {each.what: (each.was, each.now) for each in proposal.consequences.changes}


def test_the_preview_of_a_fate_shows_the_crew_and_the_machine_that_it_spares(settled):
    CHANGES["a fate that spares"](settled)
    shown = previewed(settled)
    assert (shown["Cy 1 (Cy): crew"], shown["Cy: wrecks to replace"]) == (("Fate unknown", "Alive"), ("Cy 1", "None"))


def test_a_preview_leaves_out_crews_that_would_be_as_they_began(settled):
    CHANGES["undoing the end"](settled)
    shown = previewed(settled)
    assert shown["Bo 1 (Bo): experience"] == (6, 0)
    assert not [what for what in shown if "Bo 2" in what]


def test_history_gives_the_scores_that_a_refused_change_asked_for(settled):
    CHANGES["reporting other scores"](settled)
    settled.answer("Bo", "refused")
    assert [line for line in settled.history() if line.startswith("Cy proposed") and "12 to 18" in line]


def test_the_pairing_says_that_a_change_was_refused_until_there_is_another(settled):
    def said():
        return "Bo refused the change that Cy proposed." in settled.browser("Cy").get(settled.page).text

    CHANGES["a bare remark"](settled)
    settled.answer("Bo", "refused")
    assert said()
    CHANGES["reporting other scores"](settled)
    assert not said()


@pytest.mark.parametrize(("score", "nothing"), [(12, True), (20, False)])
def test_a_form_that_changes_nothing_says_so(settled, score, nothing):
    form = {"score:red": 18, "score:blue": score, "key": "once"}
    page = settled.browser("Cy").post(settled.page + "result/", form, follow=True).text
    assert ("there is nothing to propose" in page) == nothing

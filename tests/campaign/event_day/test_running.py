"""A one-day event, run from the organiser's Round page."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from campaign import journal, selectors
from campaign.models import Campaign
from eventlog.dispatch import catch_up
from rules_core.campaign.event_day import suggested_lines
from rules_core.campaign.prizes.voting import Electorate
from rules_core.campaign.settings import Settings
from tests.campaign.club import Club, kill
from tests.support.api import api_client_for

pytestmark = pytest.mark.django_db


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


class Day:
    def __init__(self, *names):
        user = User.objects.create_user("Olga")
        self.organiser = signed_in(user)
        body = {"name": "Ash Open", "ruleset": "titanicus-2018", "preset": "event"}
        self.campaign = Campaign.objects.get(pk=api_client_for(user).post("/api/v1/campaigns/", body).json()["id"])
        self.page = self.campaign.get_absolute_url()
        self.tap("add-here", names="\n".join(names))

    @property
    def season(self):
        return journal.read_season(self.campaign)

    def tap(self, action, **fields):
        return self.organiser.post(self.page + "day/", {"action": action, **fields}, follow=True)

    def join(self, name):
        user = User.objects.create_user(name)
        api_client_for(user).post(f"/api/v1{self.page}join/", {"invite": self.campaign.invite})
        catch_up()
        return signed_in(user)

    def games(self, number=1):
        return self.season.schedule.games_in(number)

    def seating(self, number=1):
        return {(game.id, game.teams, game.table) for game in self.games(number) if game.teams[1]}

    def score(self, *results):
        fields = {"fixture": [game.id for game, _, _ in results]}
        for game, first, second in results:
            fields |= {f"{game.id}-version": game.version, f"{game.id}-first": first, f"{game.id}-second": second}
        return self.tap("scores", **fields)

    def points(self):
        return {place.player: place.tally.points for place in self.season.standings(selectors.names_in(self.campaign))}


def test_only_those_who_have_checked_in_are_paired_and_the_organiser_is_not():
    day = Day("Ada")
    bo, _ = day.join("Bo"), day.join("Cy")
    assert "needs two players" in day.tap("pair", round=1).text
    assert "I am here" in bo.get(day.page).text
    bo.post(day.page + "check-in/")
    day.tap("pair", round=1)
    catch_up()
    assert [sorted(game.members) for game in day.games()] == [[2, 3]]
    assert "Table 1 against Ada" in bo.get(day.page).text


def test_a_player_cannot_check_in_before_the_day():
    day = Day("Ada")
    bo = day.join("Bo")
    day.organiser.post(day.page + "settings/", {"section": "schedule", "day": "2199-05-01", "lines": "1.30pm Lunch"})
    assert "Check-in opens on the day" in bo.post(day.page + "check-in/", follow=True).text
    assert day.season.members.yet_to_check_in() == [3]
    assert "13:30" in Client().get(f"/join/{day.campaign.invite}/").text


def test_late_arrivals_take_the_bye_and_then_its_player_and_move_nobody():
    day = Day("Ada", "Bo", "Cy", "Di")
    day.tap("pair", round=1)
    before = day.seating()
    assert "Ed has a bye" in day.tap("add-late", names="Ed").text
    assert "Table 3: Ed v Flo" in day.tap("add-late", names="Flo").text
    assert before < day.seating()
    assert len(day.games()) == 3


def test_arriving_after_a_rounds_last_result_earns_no_bye():
    day = Day("Ada", "Bo", "Cy", "Di")
    day.tap("pair", round=1)
    day.score(*((game, 12, 5) for game in day.games()))
    assert "Pair round 2: 5 players" in day.tap("add-late", names="Ed").text
    assert day.points()[6] == 0


def test_typed_scores_overrule_a_battle_that_was_never_finished():
    club = Club("Ada", "Bo", "Cy")
    organiser = signed_in(club.users["Ada"])
    club.fight("Bo", "Cy", kill("cy-1", "bo-1"))
    (game,) = journal.read_season(Campaign.objects.get()).schedule.fixtures.values()
    typed = {f"{game.id}-version": game.version, f"{game.id}-first": 4, f"{game.id}-second": 9}
    organiser.post(club.page + "day/", {"action": "scores", "fixture": game.id, **typed})
    assert club.points() == {"Cy": 3, "Ada": 0, "Bo": 0}


def test_a_drop_outs_opponent_plays_whoever_has_the_bye():
    day = Day("Ada", "Bo", "Cy", "Di", "Ed")
    day.tap("pair", round=1)
    left, kept, bye = sorted(day.games(), key=lambda game: not game.teams[1])
    day.tap("game", member=left.members[0])
    assert {frozenset(game.members) for game in day.games()} == {
        frozenset(kept.members),
        frozenset((left.members[1], *bye.members)),
    }
    assert (kept.id, kept.teams, kept.table) in day.seating()


def test_a_wrong_result_is_mended_in_place_and_later_pairings_stand():
    day = Day("Ada", "Bo", "Cy", "Di")
    day.tap("pair", round=1)
    day.score(*((game, 12, 5) for game in day.games()))
    day.tap("pair", round=2)
    wrong, later = day.games()[0], day.seating(2)
    day.score((wrong, 5, 12))
    assert [day.points()[member] for member in wrong.members] == [5, 32]
    assert day.seating(2) == later
    assert "has changed since you saw it" in day.score((wrong, 1, 0)).text


def test_a_slip_at_one_table_is_shown_there_and_the_other_scores_are_saved():
    day = Day("Ada", "Bo", "Cy", "Di")
    day.tap("pair", round=1)
    sound, slip = day.games()
    page = day.score((sound, 0, 3), (slip, 17, ""))
    assert (page.status_code, [game.scores for game in day.games()]) == (400, [(0, 3), None])
    assert "Give both scores" in page.text
    assert 'value="17"' in page.text


def test_crews_that_do_not_progress_owe_nothing_after_a_kill():
    club = Club("Ada", "Bo")
    signed_in(club.users["Ada"]).post(club.page + "settings/", {"section": "day"})
    club.fight("Ada", "Bo", kill("bo-1", "ada-1"), {"type": "end"})
    season = journal.read_season(Campaign.objects.get())
    assert (season.owed(1), season.owed(2), club.crews()) == ([], [], {})


def test_the_suggested_schedule_has_lunch_after_the_morning():
    lines = suggested_lines(9 * 60, Settings(rounds=3, round_minutes=150))
    assert [f"{line.time} {line.what}" for line in lines] == [
        "09:00 Check-in", "09:30 Round 1", "12:00 Lunch", "12:45 Round 2", "15:30 Round 3", "18:15 Prizes",
    ]  # fmt: skip


def test_a_no_show_is_neither_ranked_nor_on_the_ballot_until_they_check_in():
    day = Day("Ada", "Bo")
    cy = day.join("Cy")
    day.tap("pair", round=1)
    day.tap("vote")
    catch_up()
    assert set(day.points()) == {row.member.number for row in selectors.standings_of(day.campaign)} == {2, 3}
    assert Electorate(day.season).players == {2, 3}
    assert "Cy" not in day.organiser.get(day.page + "screen/").text
    assert "I am here" in cy.get(day.page).text
    cy.post(day.page + "check-in/")
    assert set(day.points()) == Electorate(day.season).players == {2, 3, 4}


def test_a_pasted_list_gives_clubs_and_a_refused_one_adds_nobody():
    day = Day("Ada @ Leeds", "Smith, Bo", "cy@home")
    assert "A club" in day.tap("add", names="Di\nEd @ " + "x" * 200).text
    names = selectors.names_in(day.campaign)
    clubs = {names[number]: player.club for number, player in day.season.members.items()}
    assert clubs == {"Olga": "", "Ada": "Leeds", "Smith, Bo": "", "cy@home": ""}

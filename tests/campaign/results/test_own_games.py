"""An organiser may change a game in which they play, but never unseen."""

import pytest

from campaign import journal, season_cache
from campaign.models import Campaign
from tests.campaign.results.games import BO, Game, enter_forces

ADA = 1
TOLD = "See what Ada, as organiser, decided"


def number_of(tag):
    events = journal.read_season(Campaign.objects.get()).events
    return max(number for number, event in enumerate(events, start=1) if event.__struct_config__.tag == tag)


def undo(game, tag):
    return game.browser("Ada").post(f"{game.club.page}history/{number_of(tag)}/undo/", {"key": tag})


def for_bo(game, kind, **fields):
    return game.say("Ada", type=kind, member=BO, fixture=game.id, **fields)


@pytest.fixture
def lost(club):
    """Ada has lost to Bo, and both have said so."""
    game = Game(club, ((ADA,), (BO,)))
    game.report("Bo", {"scores": [3, 9]})
    game.confirm("Ada")
    assert TOLD not in game.to_do("Bo")
    return game


CHANGES = {
    "undoing the report": lambda game: undo(game, "reported"),
    "undoing a confirmation": lambda game: undo(game, "confirmed"),
    "a bare retraction": lambda game: game.say("Ada", type="retracted", events=[number_of("reported")]),
    "bare scores": lambda game: game.word("Ada", "reported", scores=[9, 3]),
    "a concession in the opponent's name": lambda game: for_bo(game, "remarked", conceded=1),
    "a dispute in the opponent's name": lambda game: for_bo(game, "disputed", version=game.shown["version"]),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=list(CHANGES))
def test_the_opponent_is_told_until_they_have_seen_it_which_agrees_to_nothing(lost, change):
    assert change(lost).status_code < 400
    season_cache.forget_all()
    assert TOLD in lost.to_do("Bo")
    changed = lost.shown
    assert lost.browser("Bo").post(lost.page, {"do": "seen", "key": "seen"}).status_code == 302
    assert (TOLD in lost.to_do("Bo"), lost.shown) == (False, changed)


@pytest.mark.parametrize("kind", ["confirmed", "decision-seen"])
def test_an_organiser_cannot_clear_the_notice_in_the_opponents_name(lost, kind):
    lost.word("Ada", "reported", scores=[9, 3])
    version = {"version": lost.shown["version"]} if kind == "confirmed" else {}
    assert for_bo(lost, kind, **version).status_code == 201
    assert TOLD in lost.to_do("Bo")
    assert "Ada plays in Ada v Bo, and changed its result as an organiser." in lost.history()


def test_undoing_the_pairing_is_refused_as_it_would_leave_nothing_to_be_told_of(lost):
    assert lost.say("Ada", type="retracted", events=[lost.id]).json()["code"] == "own_game"


def test_the_opponent_is_told_when_an_organiser_accepts_their_own_proposal(club):
    enter_forces(club)
    game = Game(club, ((ADA,), (BO,)))
    game.report("Bo", {"scores": [3, 9], "losses": {"ada-1": "bo-1"}})
    game.confirm("Ada")
    game.say("Ada", type="fate-given", member=ADA, unit="ada-1", fate="silenced")
    assert TOLD not in game.to_do("Bo")
    game.answer("Ada", "accepted")
    assert TOLD in game.to_do("Bo")


def test_nobody_is_told_of_an_undo_in_a_game_between_others(settled):
    undo(settled, "confirmed")
    assert (settled.shown["status"], TOLD in settled.to_do("Bo")) == ("provisional", False)

import pytest

from rules_core.campaign.dashboard.agenda import duties
from rules_core.campaign.events import Finished, Founded, RoundOpened
from rules_core.campaign.fixtures.events import Accepted, Declined, Marched, Paired, Postponed
from rules_core.campaign.fixtures.result_events import Confirmed, Reported, Ruled
from rules_core.campaign.members.events import Joined, Withdrew
from rules_core.campaign.rounds.pairings import propose
from rules_core.campaign.season import season_of
from rules_core.refusal import Refusal

ADA, BO, GAME = 1, 2, 4
NAMES = {ADA: "Ada", BO: "Bo"}
OFFER = Paired(1, ((ADA,), (BO,)), extra=True, challenger=ADA)
ADA_WON = Reported(ADA, GAME, (5, 0))


def season(*events):
    built = season_of([Founded("titanicus-2018"), Joined(ADA), Joined(BO)], {})
    for event in events:
        built.check(event)
        built = built.after(event)
    return built


def league_points(played):
    return {place.player: place.tally.points for place in played.standings(NAMES)}


@pytest.mark.parametrize(
    ("answer", "status", "points"),
    [
        ([], "offered", 0),
        ([Confirmed(ADA, GAME, 5)], "offered", 0),
        ([Reported(BO, GAME, (0, 5))], "offered", 0),
        ([Declined(BO, GAME)], "declined", 0),
        ([Accepted(BO, GAME)], "provisional", 3),
        ([Confirmed(BO, GAME, 5)], "confirmed", 3),
        ([Reported(BO, GAME, (5, 0))], "confirmed", 3),
        ([Ruled(GAME, "stands", 5)], "confirmed", 3),
    ],
)
def test_a_challenge_counts_only_by_the_opponents_word_or_a_ruling(answer, status, points):
    played = season(OFFER, ADA_WON, *answer)
    assert (played.schedule.fixtures[GAME].status, league_points(played)) == (status, {ADA: points, BO: 0})


def test_a_closing_round_accepts_no_challenge():
    played = season(OFFER, ADA_WON)
    assert league_points(played.after(*played.schedule.unopposed(), RoundOpened(2))) == {ADA: 0, BO: 0}


def test_an_offer_keeps_nobody_from_being_paired():
    assert propose(season(OFFER), 1) == [((ADA,), (BO,))]


def test_only_the_challenged_player_has_a_challenge_to_answer():
    owed = duties(season(OFFER), NAMES)
    assert [member for member in owed for duty in owed[member] if duty.kind == "challenge"] == [BO]


@pytest.mark.parametrize(
    ("events", "code"),
    [
        ([Withdrew(ADA), OFFER], "withdrawn"),
        ([Withdrew(BO), OFFER], "withdrawn"),
        ([OFFER, Withdrew(ADA), Accepted(BO, GAME)], "withdrawn"),
        ([Paired(1, ((ADA,), ()), extra=True, challenger=ADA)], "bad_challenge"),
        ([OFFER, Accepted(ADA, GAME)], "own_challenge"),
        ([OFFER, Postponed(ADA, GAME)], "not_accepted"),
        ([OFFER, ADA_WON, Declined(ADA, GAME)], "already_begun"),
        ([OFFER, Accepted(BO, GAME), Declined(BO, GAME)], "not_offered"),
        ([OFFER, Declined(ADA, GAME), Accepted(BO, GAME)], "declined"),
        ([OFFER, ADA_WON, Finished(), Confirmed(BO, GAME, 5)], "finished"),
        ([OFFER, Marched(BO, GAME, ("b",)), Marched(ADA, GAME, ("c",), player=BO)], "already_chosen"),
    ],
)
def test_what_cannot_be_said_of_a_challenge_is_refused(events, code):
    with pytest.raises(Refusal) as refused:
        season(*events)
    assert refused.value.code == code

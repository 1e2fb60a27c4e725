import pytest

from rules_core.campaign.events import Founded, Retracted, RoundOpened
from rules_core.campaign.fixtures.events import Engaged, Paired, Postponed
from rules_core.campaign.fixtures.result_events import Confirmed, Disputed, Remarked, Reported, Ruled
from rules_core.campaign.members.events import Joined
from rules_core.campaign.results.consequences import consequences
from rules_core.campaign.season import season_of
from rules_core.consequences import ChangedFigure
from rules_core.refusal import Refusal

ADA, BO, CY, GAME, FIRST = 1, 2, 3, 5, 6
REPORT = Reported(ADA, GAME, (12, 7))


def season(*events):
    built = season_of([Founded("titanicus-2018"), Joined(ADA), Joined(BO), Joined(CY), Paired(1, ((ADA,), (BO,)))], {})
    for event in events:
        built.add(event)
    return built.after()


@pytest.mark.parametrize(
    ("events", "status", "winner"),
    [
        ([], "unplayed", None),
        ([Postponed(ADA, GAME)], "postponed", None),
        ([Engaged(GAME, "battle", ("red", "blue"))], "unreported", None),
        ([REPORT], "provisional", 0),
        ([REPORT, Confirmed(BO, GAME, FIRST)], "confirmed", 0),
        ([REPORT, Reported(BO, GAME, (12, 7))], "confirmed", 0),
        ([REPORT, Reported(BO, GAME, (7, 12))], "disputed", 0),
        ([REPORT, Reported(ADA, GAME, (7, 12))], "provisional", 1),
        ([REPORT, Disputed(BO, GAME, FIRST, (7, 12)), Reported(ADA, GAME, (7, 12))], "confirmed", 1),
        ([REPORT, Disputed(BO, GAME, FIRST), Confirmed(ADA, GAME, FIRST)], "disputed", 0),
        ([REPORT, Confirmed(BO, GAME, FIRST), Reported(ADA, GAME, (20, 0))], "disputed", 0),
        ([REPORT, Confirmed(BO, GAME, FIRST), Remarked(BO, GAME, conceded=0)], "provisional", 1),
        ([REPORT, Ruled(GAME, "scores", scores=(7, 7))], "confirmed", None),
        ([Ruled(GAME, "forfeit", winner=1)], "forfeit", 1),
        ([REPORT, Ruled(GAME, "void")], "void", None),
        ([REPORT, Ruled(GAME, "void"), Retracted((7,))], "provisional", 0),
    ],
)
def test_what_is_said_of_a_pairing_decides_how_it_stands(events, status, winner):
    fixture = season(*events).schedule.fixtures[GAME]
    assert (fixture.status, fixture.winner) == (status, winner)


@pytest.mark.parametrize(
    ("events", "code"),
    [
        ([Reported(CY, GAME, (1, 0))], "not_your_fixture"),
        ([Confirmed(BO, GAME, 0)], "no_result"),
        ([REPORT, Reported(ADA, GAME, (9, 0)), Confirmed(BO, GAME, FIRST)], "result_changed"),
        ([REPORT, Disputed(BO, GAME, FIRST), Disputed(ADA, GAME, FIRST)], "already_disputed"),
        ([REPORT, Ruled(GAME, "stands", FIRST), Disputed(BO, GAME, FIRST)], "settled"),
        ([REPORT, Engaged(GAME, "battle", ("red", "blue"))], "already_begun"),
        ([Paired(1, ((ADA,), (CY,)))], "already_paired"),
        ([Ruled(GAME, "forfeit")], "bad_ruling"),
    ],
)
def test_what_cannot_be_said_is_refused(events, code):
    with pytest.raises(Refusal) as refused:
        season(*events)
    assert refused.value.code == code


def test_silence_confirms_but_a_dispute_waits():
    reported = season(REPORT)
    assert reported.after(*reported.schedule.unopposed()).schedule.fixtures[GAME].status == "confirmed"
    assert season(REPORT, Disputed(BO, GAME, FIRST)).schedule.unopposed() == []


def test_a_challenge_does_not_use_up_a_players_pairing():
    paired = season(RoundOpened(2), Paired(2, ((ADA,), (BO,)), extra=True), Paired(2, ((ADA,), (CY,))))
    assert len(paired.schedule.in_round(2)) == 2


def test_a_preview_lists_only_what_changes():
    before, names = season(REPORT), {ADA: "Ada", BO: "Bo", CY: "Cy"}
    changes = consequences(before, before.after(Ruled(GAME, "scores", scores=(7, 12))), names).changes
    assert ChangedFigure("standings", "Bo: points", 0, 3) in changes
    assert not [change for change in changes if change.what.startswith("Cy")]

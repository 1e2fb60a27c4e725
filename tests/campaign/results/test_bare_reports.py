"""A `reported` event still works where the first result opened a battle for one player's list."""

import pytest

from tests.campaign.forces.test_missing_lists import A_WARHOUND, HalfListed


@pytest.fixture
def league(db):
    league = HalfListed()
    league.report("Bo", league.game, scores=[9, 2], enemies=A_WARHOUND)
    return league


def reported(league, member, scores):
    return {"type": "reported", "member": member, "fixture": league.game, "scores": scores}


@pytest.mark.parametrize(
    ("sender", "member", "scores", "answer", "status", "counted"),
    [
        ("Bo", 2, [8, 3], 201, "provisional", [8, 3]),
        ("Cy", 3, [9, 2], 201, "confirmed", [9, 2]),
        ("Cy", 3, [1, 5], 201, "disputed", [9, 2]),
        ("Ada", 3, [9, 2], 201, "confirmed", [9, 2]),
        ("Bo", 3, [9, 2], 403, "provisional", [9, 2]),
    ],
)
def test_it_corrects_confirms_or_disputes_and_keeps_the_kills(league, sender, member, scores, answer, status, counted):
    sent = league.clients[sender].post(league.api + "events/", {"events": [reported(league, member, scores)]})
    assert (sent.status_code, league.latest()["status"], league.latest()["scores"]) == (answer, status, counted)
    assert league.crews()["bo-1"]["kills"] == 1


def test_a_preview_or_a_refused_batch_saves_nothing_and_a_repeat_adds_nothing(league):
    bo, report = league.clients["Bo"], reported(league, 2, [1, 5])
    assert "Cy" in bo.post(league.api + "events/preview/", {"events": [report]}).text
    assert bo.post(league.api + "events/", {"events": [report, {"type": "finished"}]}).status_code == 403
    assert league.latest()["scores"] == [9, 2]

    sent = [bo.post(league.api + "events/", {"events": [report]}, headers={"Idempotency-Key": "k"}) for _ in range(2)]
    assert [bool(each.json()["numbers"]) for each in sent] == [True, False]
    assert league.latest()["scores"] == [1, 5]

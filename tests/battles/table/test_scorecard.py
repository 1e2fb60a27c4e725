"""The scorecard on the battle page."""

import json

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict
from playwright.sync_api import expect

from battles import selectors
from battles.entries.services import record_entries
from battles.starting.services import start_battle
from battles.table import scorecard
from battles.table.board import board
from rules_core.engine.summary import summarise
from tests.battles.support import COMBAT, start, tap
from tests.rules_core.missions import support as missions
from tests.rules_core.missions.support import ATTRITION, MARKERS, claim, in_every_game, in_round, secret
from tests.support.accessibility import assert_accessible

GAME = "titanicus-2018"
RAID = {"name": "Raid", "secret": True, "points": 6, "most": 1}
HEAD = {"name": "Headhunt", "secret": True, "points": 6, "per": "own-surviving"}
SPINE = {
    "name": "Hold the Spine",
    "rounds": 3,
    "secrets_each": 1,
    "deployment": {"layout": "battle-lines", "pattern": "spine"},
    "objectives": [MARKERS, ATTRITION, RAID, HEAD],
}


def on(mission):
    return lambda opponent: start(opponent) | {"mission": mission}


@pytest.fixture
def battle(ada, bo):
    return start_battle(creator=ada, entry=on(SPINE)("Bo"))


def log(battle, actor, *entries):
    record_entries(battle=battle, actor=actor, entries=entries, key=json.dumps(entries))


def shown(battle, user, query="", role="player"):
    return board(battle, role, user=user, query=QueryDict(query))


def key(table, row, count):
    group = table.page.get_by_role("region", name="Scorecard").get_by_role("group", name=row)
    return group.get_by_role("button", name=str(count), exact=True)


def has_score(table, red, blue):
    expect(table.page.locator(".score b")).to_have_text([f"{red} victory points:", f"{blue} victory points:"])


def test_the_end_phase_is_the_scorecard_on_both_phones(seated):
    leak = tap("anvil", body={"critical": 1})
    red, blue = seated(secret("Headhunt"), leak, COMBAT | {"round": 2}, battle=on(SPINE))
    red.more("Next: End")
    for table in (red, blue):
        expect(table.page.get_by_role("heading", name="This End phase")).to_be_visible()
    assert ("Headhunt" in red.page.inner_text(".scorecard"), "Your secret" in blue.page.content()) == (True, False)
    assert_accessible(blue.page)

    red.page.context.set_offline(True)
    for count in (3, 2, 3):
        key(red, "Markers", count).first.tap()
        expect(key(red, "Markers", count).first).to_have_attribute("aria-pressed", "true")
    key(blue, "Markers", 1).last.tap()
    has_score(blue, 0, 2)
    blue.press("Begin round 3")
    expect(blue.terminal).to_be_visible()
    red.page.context.set_offline(False)
    has_score(blue, 6, 2)

    blue.press("Scorecard", "Round 2")
    expect(blue.page.locator(".scorecard")).to_contain_text("round 2 of 3")
    key(blue, "Markers", 2).last.tap()
    has_score(red, 6, 4)
    blue.pick("Jackal")


def test_a_tracker_meets_the_scorecard_at_a_new_round_and_before_the_end(seated):
    mission = {"name": "Forage", "objectives": [{"name": "Crates", "points": 1}]}
    red, _ = seated(tap("anvil", reactor=1, body={"critical": 1}), battle=on(mission))
    red.press("New round")
    expect(red.page.locator(".scorecard")).to_contain_text("Reactor Leak")
    red.press("…")
    key(red, "Crates", 7).first.tap()
    has_score(red, 7, 0)
    red.press("Begin round 2")
    expect(red.terminal).to_be_visible()

    red.more("End the battle")
    key(red, "Crates", 2).last.tap()
    red.press("End the battle")
    expect(red.verdict).to_be_visible()
    has_score(red, 7, 2)


@in_every_game
def test_every_game_scores_in_its_last_phase_once_no_unit_is_due(ada, game):
    entry = missions.battle(game, SPINE).records[0].entry
    battle = start_battle(creator=ada, entry=entry)
    log(battle, ada, in_round(game, 2))
    drawn = shown(battle, ada)

    assert (drawn.context["view"] == "score") == (drawn.news["unit"] is None)
    assert drawn.regions["scorecard"].drawing.count('class="counts"') == 2


def test_a_spectator_sees_the_counts_but_no_keys_and_no_secrets(battle, ada):
    log(battle, ada, secret("Raid"), in_round(GAME, 2), claim(count=3))
    drawing = shown(battle, AnonymousUser(), role="viewer").regions["scorecard"].drawing

    assert ("× 3" in drawing, "<button" in drawing, "Raid" in drawing) == (True, False, False)


def test_a_pip_does_not_work_the_scorecard_out_again(battle, ada, monkeypatch):
    log(battle, ada, COMBAT)
    before = shown(battle, ada).regions["scorecard"]
    monkeypatch.setattr(scorecard, "scorecard", None)
    log(battle, ada, tap("anvil", reactor=1))

    assert shown(battle, ada).regions["scorecard"] is before


def test_with_nothing_to_claim_no_tap_goes_by_the_scorecard(battle, ada):
    clash = start_battle(creator=ada, entry=start())
    log(clash, ada, tap("anvil", reactor=1))

    assert shown(clash, ada).news["scoreFirst"] == {}


@pytest.mark.parametrize(("count", "status", "entries"), [(3, 302, 3), (2, 409, 3)])
def test_a_count_that_crosses_another_is_dropped_if_alike_and_asks_if_not(
    client, battle, ada, bo, count, status, entries
):
    log(battle, bo, in_round(GAME, 2), claim(round=2, total=3))
    client.force_login(ada)
    sends = json.dumps(claim(round=2, total=count, during="any"))
    reply = client.post(battle.get_absolute_url(), {"sends": sends, "seen": 2})

    assert (reply.status_code, len(selectors.current_log(battle).records)) == (status, entries)


def test_a_count_does_not_hold_up_the_other_phones_next_round(client, battle, ada, bo):
    log(battle, bo, in_round(GAME, 2), claim(round=2, total=3))
    client.force_login(ada)
    sends = json.dumps({"type": "phase", "round": 3, "phase": "strategy"})
    client.post(battle.get_absolute_url(), {"sends": sends, "seen": 2})

    assert summarise(selectors.current_log(battle)).round == 3

"""The set-up page, through the forms that it gives a browser without scripts."""

import pytest

from battles.entries.services import record_entries
from battles.log_cache import history_of
from battles.selectors import current_log, log_seen_by
from battles.starting.services import for_the_set_up, start_battle
from legions.forces.services import create_force
from rules_core.registry import ruleset_named
from rules_core.titanicus.battle.units.assets import standing_assets
from tests.battles.support import END, PACK, WARDENS
from tests.journeys.visitor import Visitor
from titanledger.audit.decisions import check_decisions

RIDGE = "Hold the Ridge"


def visit(user, address):
    visitor = Visitor()
    visitor.client.force_login(user)
    return visitor.open(address)


def choose(visitor, mission):
    return visitor.press(next(each.text for each in visitor.page.all("button") if each.text.startswith(mission)))


def secrets_of(battle, user, side):
    return sorted((each.name, *each.targets) for each in log_seen_by(battle, user).state.hidden(side))


def summaries(battle):
    return [outcome.summary for outcome in current_log(battle).outcomes[1:]]


def send(visitor, **data):
    return visitor.client.post(visitor.url, data)


@pytest.fixture
def battle(ada, bo):
    red = WARDENS | {"level": "Confrontation", "stratagems": ["Ablative Armour"]}
    sides = [{"id": "red", "force": red, "player": "Ada"}, {"id": "blue", "force": PACK, "player": "Bo"}]
    start = {"ruleset": "titanicus-2018", "rules": "advanced", "sides": sides}
    return start_battle(creator=ada, entry=for_the_set_up(ruleset_named("titanicus-2018")) | start)


@pytest.fixture
def phones(battle, ada, bo):
    return visit(ada, battle.get_absolute_url()), visit(bo, battle.get_absolute_url())


@pytest.mark.parametrize("way", ["One phone", "Only my side"])
def test_one_more_tap_reaches_round_1_with_the_usual_mission_and_automatic_stratagems(ada, way):
    create_force(owner=ada, document=WARDENS)
    page = visit(ada, "/battles/new/").follow(way)
    page.press("Start the battle", {"enemy:Reaver": "1"} if way == "Only my side" else {})
    assert page.url.endswith("/set-up/")
    assert "Round 1 · Strategy" in page.press("Begin round 1").page.text
    state = current_log(ada.seats.first().battle).state
    assert (state.mission.name, state.setup.options["stratagems"]) == ("Titanic Clash", "automatic")


def test_a_tracker_goes_to_the_terminals_and_logs_no_phase(battle, phones):
    red, blue = phones
    assert "Tap a pip" in red.press("Only track damage").page.text
    assert (current_log(battle).state.phase, blue.open(battle.get_absolute_url()).url) == (None, red.url)


def test_a_roll_stands_whoever_taps_again(battle, phones):
    red, blue = phones
    red.press("Roll for it")
    blue.press("Roll for it")
    [rolled] = summaries(battle)
    assert rolled == f"The mission is rolled: {current_log(battle).state.mission.name}."
    assert current_log(battle).state.mission.objectives
    assert "Record anyway" in send(red, step="mission", mission=_ref(red, "Open")).text


def _ref(visitor, mission):
    return next(each.attrs["value"] for each in visitor.page.all("button") if each.text.startswith(mission))


def test_the_other_side_sees_only_that_a_choice_was_made(battle, phones, ada):
    red, blue = phones
    choose(red, RIDGE).press("Keep it", {"card": "Clean Sweep"}).press("Keep it", {"card": "Over the Top"})
    red.press("Keep these", {"card": ["Last Ditch Effort"]})
    assert secrets_of(battle, ada, "red") == [("Last Ditch Effort",), ("Over the Top",)]
    first = blue.open(blue.url).page.text
    assert "Ada has chosen" in first
    red.press("Keep it", {"card": "Clean Sweep"}).press("Keep these", {"card": ["Dusk Attack", "Iron Resolve"]})
    assert blue.open(blue.url).page.text == first
    assert not [box for box in blue.open("?side=red").page.all("input") if "checked" in box.attrs]
    assert send(blue, of="stratagems", side="red").status_code == 400


def test_the_forces_hand_is_ticked_and_the_budget_gives_its_reasons(phones):
    red, _ = phones
    assert [box.attrs["value"] for box in red.page.all("input") if "checked" in box.attrs] == ["Ablative Armour"]
    assert "3 points: 3 for Confrontation level." in red.page.text
    assert "Dark Pledge" not in red.page.text


def test_a_hand_over_budget_is_refused_with_its_ticks_kept(battle, phones):
    refused = send(
        phones[0], step="stratagems", of="stratagems", side="red", card="Outflank", **{"marks:outflank": "anvil"}
    )
    assert "That costs 4 points, which is 1 more than you have." in refused.text
    assert 'value="Outflank" checked' in refused.text
    assert summaries(battle) == []


def test_a_card_names_its_targets_in_secret_and_saving_it_twice_logs_it_once(battle, phones, bo):
    for _ in range(2):
        phones[1].press("Keep these", {"card": ["Dark Pledge"], "marks:darkpledge": ["anvil"]})
    assert (secrets_of(battle, bo, "blue"), len(summaries(battle))) == ([("Dark Pledge", "anvil")], 1)


def test_a_stale_page_does_not_save_over_a_newer_hand(battle, phones, ada):
    visit(ada, phones[0].url).press("Keep these", {"card": ["Last Ditch Effort"]})
    assert "Another phone" in send(phones[0], of="stratagems", side="red", version="", card="Dusk Attack").text
    assert secrets_of(battle, ada, "red") == [("Last Ditch Effort",)]


def test_deploying_plays_a_card_forms_a_squadron_and_names_the_first_player(battle, phones):
    red, blue = phones
    assert "Ablative Armour:" not in blue.page.text
    blue.press("Record", {"units": ["jackal", "vixen"]})
    red.open(red.url).press("Record", {"targets": "anvil"})
    assert [card.name for card in current_log(battle).state.in_play()] == ["Ablative Armour"]
    assert "Jackal and Vixen form a squadron." in red.page.text
    assert "Night Pack is First Player in round 1." in red.press("Bo (Night Pack)").page.text
    assert "Who is First Player?" not in red.press("Begin round 1").page.text


def test_an_asset_that_was_bought_is_placed_at_deployment(battle, phones):
    phones[0].press("Keep these", {"card": ["Command Bastion"]}).press("Command Bastion: Ada")
    assert [asset.name for asset in standing_assets(current_log(battle).state)] == ["Command Bastion"]
    assert "Already played or logged: Command Bastion." in phones[0].page.text


def test_either_may_begin_and_the_late_player_can_still_take_an_objective(battle, phones, bo):
    red, blue = phones
    assert "Waiting for Bo to be ready." in choose(red, RIDGE).press("Ready").page.text
    blue.open(blue.url)
    red.press("Begin round 1")
    assert blue.press("Begin round 1").url == battle.get_absolute_url()
    assert summaries(battle).count("Round 1: Strategy phase.") == 1
    blue.open("set-up/").press("Keep it", {"card": "Clean Sweep"})
    assert secrets_of(battle, bo, "blue") == [("Clean Sweep",)]


def test_the_players_may_choose_to_only_log_stratagems(phones):
    assert "Cards are only logged" in phones[0].press("Only log stratagems").page.text


def test_a_fixed_mission_is_shown_and_not_offered(ada):
    sides = [{"id": "red", "force": WARDENS}, {"id": "blue", "force": PACK}]
    start = {"type": "start", "ruleset": "titanicus-2018", "mission": RIDGE, "mission_fixed": True, "setting_up": True}
    text = visit(ada, start_battle(creator=ada, entry=start | {"sides": sides}).get_absolute_url()).page.text
    assert (RIDGE in text, "Roll for it" in text, "Reaping Ground" in text, "Stratagems" in text) == (
        True,
        *[False] * 3,
    )


def test_an_older_game_may_take_a_mission_and_go_back_to_none(ada):
    sides = [{"id": side, "force": {"cards": [{"id": side + "1", "card": "Reaver"}]}} for side in ("red", "blue")]
    battle = start_battle(
        creator=ada, entry={"type": "start", "ruleset": "titanicus-ii", "setting_up": True, "sides": sides}
    )
    page = (
        choose(visit(ada, battle.get_absolute_url()), RIDGE)
        .open("?side=blue")
        .press("Keep it", {"card": "Clean Sweep"})
    )
    assert secrets_of(battle, ada, "blue") == [("Clean Sweep",)]
    choose(page, "No mission").press("Begin turn 1")
    assert (current_log(battle).state.mission, secrets_of(battle, ada, "blue")) == (None, [])


def test_a_mission_that_is_written_from_here_comes_back_to_be_chosen(battle, phones):
    red, blue = phones
    save = next(each.text for each in red.follow("Write a new mission").page.all("button") if "Save" in each.text)
    red.press(save, {"name": "Ash Road", "text": "Hold the <b>road</b>."})
    assert "/set-up/" in red.url
    assert "Ash Road" not in blue.open(blue.url).page.text
    choose(red, "Ash Road")
    assert "Hold the <b>road</b>." in blue.open(blue.url).page.text


def test_a_hand_can_be_opened_in_the_log_and_the_battle_verifies(battle, phones):
    red, blue = phones
    red.press("Keep these", {"card": ["Dusk Attack"]}).press("Keep these", {"card": ["Iron Resolve"]})
    for page in ("entries/2/", "report/", "steps/", "?log=all"):
        assert "Dusk Attack" not in blue.open(battle.get_absolute_url() + page).page.text
    files = [each.client.get(battle.get_absolute_url() + "file/").text for each in phones]
    assert ['"name":"Iron Resolve"' in file for file in files] == [True, False]
    record_entries(battle=battle, actor=battle.creator, entries=[END], key="end")
    assert list(check_decisions(history_of(battle))) == []

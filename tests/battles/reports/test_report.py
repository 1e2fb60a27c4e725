"""What a report and a moment say of a log, and who may read them."""

import random

import pytest

from battles.entries.services import record_entries
from battles.reports.chart import BOTTOM, TOP, chart_of
from rules_core.engine.log import Log
from rules_core.registry import ruleset_named, rulesets
from rules_core.report.luck import Tally, Throw, luck_of
from rules_core.report.moments import moment_of
from rules_core.report.report import report_of
from rules_core.report.words import chat_text
from tests.battles.support import COMBAT, END, MISSILES, kill, start, tap
from tests.rules_core.titanicus.battle.random_play import a_battle
from tests.support.api import api_client_for

# Five dice at 2+, then saves at 3+.
SALVO = MISSILES | {"answers": {"hit": [1, 1, 2, 4, 6], "save": [1, 3, 5]}}
ROUND_TWO = COMBAT | {"round": 2}
LASER = {"type": "attack", "unit": "anvil", "weapon": "right", "target": "jackal", "range": "short"}


def played(*entries):
    return Log.start(ruleset_named("titanicus-2018"), start()).play(*entries)


def dice_of(log):
    return [side.luck.rolls for side in report_of(log).sides]


def damage_of(log):
    return [(dealt.unit, dealt.weapon, dealt.uses, dealt.harm) for dealt in report_of(log).sides[0].damage]


def test_a_lens_is_on_questions_that_its_game_asks():
    for ruleset in rulesets():
        assert ruleset.lens is None or set(ruleset.lens.trials) <= ruleset.battles.questions


def test_dice_go_to_the_side_that_rolled_them():
    assert dice_of(played(SALVO)) == [(Tally("To hit", 5, 3, 4.17),), (Tally("Saves", 3, 2, 2.0),)]


def test_counts_and_answers_given_one_by_one_tell_the_same_story():
    hit, save = {"hit": {"miss": 2, "hit": 3}}, {"save": {"failed": 1, "saved": 2}}
    log = played(MISSILES, *({"type": "answer", "entry": 2, "answers": answers} for answers in (hit, save)))
    assert dice_of(log) == dice_of(played(SALVO))
    assert damage_of(log) == [("Patient Anvil", "Apocalypse Missile Launcher", 1, {"Shields": 1})]


def test_an_unfinished_attack_counts_for_nothing():
    log = played(MISSILES | {"answers": {"hit": [6] * 5}})
    assert (dice_of(log), damage_of(log)) == ([(), ()], [])


def test_a_superficial_armour_die_fails():
    shot = LASER | {"answers": {"hit": [6, 6, 6], "location": "body", "armour": [1, 2, 3]}}
    log = played(tap("jackal", shields=-9), shot)
    assert dice_of(log)[0][1] == Tally("Armour", 3, 2, 2.5)
    assert ("Patient Anvil", "Laser Blaster", 1, {"Structure": 2}) in damage_of(log)


def test_a_manual_modifier_changes_what_is_expected():
    harder = MISSILES | {"answers": {"hit": [2] * 5}, "modifiers": {"hit": {"amount": -1, "for": "smoke"}}}
    assert dice_of(played(harder))[0] == (Tally("To hit", 5, 0, 3.33),)


def test_a_correction_replaces_the_dice_and_the_damage():
    log = played(SALVO, {"type": "correct", "entry": 2, "with": MISSILES | {"answers": {"hit": [1] * 5}}})
    assert dice_of(log) == [(Tally("To hit", 5, 0, 4.17),), ()]
    assert damage_of(log) == [("Patient Anvil", "Apocalypse Missile Launcher", 1, {})]
    assert damage_of(log.play({"type": "correct", "entry": 2, "with": None})) == []


def test_dice_that_no_longer_fit_are_named_and_left_out():
    log = played(tap("jackal", reactor=1), SALVO, {"type": "correct", "entry": 2, "with": tap("jackal", shields=-9)})
    assert (report_of(log).uncounted, dice_of(log)) == ((3,), [(), ()])


def test_a_tap_is_damage_by_no_known_weapon_and_heat_is_none():
    log = played(tap("jackal", shields=-2), tap("jackal", shields=1), tap("vixen", reactor=1))
    assert damage_of(log) == [(None, "Weapon not logged", 1, {"Shields": 2})]


@pytest.mark.parametrize(
    ("dice", "successes", "verdict"),
    [(19, 19, "too few dice"), (20, 15, "lucky"), (20, 14, "ordinary"), (20, 6, "ordinary"), (20, 5, "unlucky")],
)
def test_luck_is_judged_only_on_enough_dice(dice, successes, verdict):
    assert luck_of([Throw("red", "To hit", dice, successes, 0.5)]).verdict == verdict


def test_fair_dice_are_seldom_called_remarkable():
    die = random.Random(5)
    rolls = [sum(die.random() < 2 / 3 for _ in range(60)) for _ in range(2000)]
    verdicts = [luck_of([Throw("red", "To hit", 60, made, 2 / 3)]).verdict for made in rolls]
    assert 0.02 < verdicts.count("lucky") / 2000 < 0.06
    assert 0.02 < verdicts.count("unlucky") / 2000 < 0.06


@pytest.mark.parametrize("seed", range(6))
def test_a_report_accounts_for_a_whole_battle_under_the_advanced_rules(seed):
    log = a_battle(random.Random(seed)).play(END)
    report = report_of(log)
    assert report.uncounted == ()
    assert report.rounds[-1].score == {side.id: side.score for side in report.sides}
    assert len(report.kills) == sum(unit.destroyed for unit in moment_of(log, report.upto).units)


def test_the_chat_text_tells_the_battle():
    log = played(COMBAT, SALVO, kill("jackal", "anvil"), ROUND_TWO, kill("vixen", None), END)
    lines = chat_text(report_of(log)).splitlines()
    assert lines[0] == "Gate Wardens beat Night Pack, 28 to 0"
    assert lines[3:5] == ["1: 16 to 0", "2: 28 to 0"]
    assert lines[7].startswith("Round 1: Jackal destroyed by Patient Anvil")
    assert "Dice: 3 successes from 5 dice, against 4.2 expected. Too few to judge." in lines


@pytest.mark.parametrize("amount", [-9999, -4, 0, 7, 9999])
def test_any_score_stays_on_the_chart(amount):
    chart = chart_of(report_of(played(COMBAT | {"round": 999}, {"type": "points", "side": "red", "amount": amount})))
    assert all(TOP <= y <= BOTTOM for line in chart.lines for _, y in line)
    assert len(chart.levels) <= 7
    assert len(chart.rounds) <= 9


def test_a_moment_shows_what_its_entry_changed_until_the_correction():
    log = played(SALVO, {"type": "correct", "entry": 2, "with": None})
    hit, undone = moment_of(log, 2), moment_of(log, 3)
    assert (hit.corrected, [unit.id for unit in hit.units if unit.changed]) == (True, ["jackal"])
    [lost], [regained] = ([row for row in moment.units[1].readings if row.was] for moment in (hit, undone))
    assert (lost.was, lost.reading) == (regained.reading, regained.was)


def test_a_stranger_reads_nothing_and_makes_no_link(battle, stranger, client):
    api = api_client_for(stranger)
    client.force_login(stranger)
    replies = [api.get(f"/api/v1/battles/{battle.pk}/{route}/") for route in ("report", "report/link", "moments/1")]
    replies += [client.get(f"/battles/{battle.pk}/{route}/") for route in ("report", "steps")]
    replies += [api.put(f"/api/v1/battles/{battle.pk}/report/link/"), client.post(f"/battles/{battle.pk}/report/link/")]
    assert {reply.status_code for reply in replies} == {404}


def test_a_public_link_needs_no_account_shows_no_people_and_can_be_revoked(battle, ada, bo, client):
    record_entries(battle=battle, actor=ada, entries=[SALVO | {"note": "a private word"}], key="1")
    api, link = api_client_for(bo), f"/api/v1/battles/{battle.pk}/report/link/"
    assert api.get(link).json() == {"url": None}
    url = api.put(link).json()["url"]
    assert api.put(link).json()["url"] == url
    path = url.removeprefix("http://testserver")
    routes = [path, f"{path}steps/?upto=2", f"/api/v1{path}", f"/api/v1{path}moments/2/"]
    for route in routes:
        text = client.get(route).content.decode()
        assert "Apocalypse Missile Launcher" in text
        assert not [word for word in ("a private word", ">Ada", '"Ada', str(battle.pk)) if word in text]

    assert api.delete(link).status_code == 204
    assert api.put(link).json()["url"] != url
    assert {client.get(route).status_code for route in routes} == {404}


def test_a_moment_beyond_the_log_is_refused_by_the_api_and_clamped_on_the_page(battle, ada, client):
    reply = api_client_for(ada).get(f"/api/v1/battles/{battle.pk}/moments/9/")
    assert (reply.status_code, reply.json()["message"]) == (400, "This battle has no moment 9. Give 1 to 1.")
    client.force_login(ada)
    for upto in ("9", "0", "x"):
        assert b"1 of 1." in client.get(f"/battles/{battle.pk}/steps/?upto={upto}").content


def test_a_report_keeps_even_its_readers_secret_until_the_end(battle, ada, client):
    secret = {"type": "secret", "side": "red", "name": "Moonless Gambit"}
    record_entries(battle=battle, actor=ada, entries=[secret], key="1")
    client.force_login(ada)
    page, api = f"/battles/{battle.pk}", f"/api/v1/battles/{battle.pk}"
    for route in (f"{page}/report/", f"{page}/steps/?upto=2", f"{api}/report/", f"{api}/moments/2/"):
        reply = client.get(route)
        assert (reply.status_code, b"Moonless" in reply.content) == (200, False)
    record_entries(battle=battle, actor=ada, entries=[END], key="2")
    assert b"Moonless" in client.get(f"{page}/steps/?upto=3").content

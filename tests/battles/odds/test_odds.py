"""Odds by the command, the API and the attack sheet, which must all agree."""

import json
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.urls import resolve, reverse

from battles import selectors
from battles.forms.offers import all_offers
from rules_core.odds import budget
from rules_core.odds.words import percent
from sitekit.lanes import ODDS, lane_of
from tests.battles.support import END, MISSILES, start
from tests.support.api import api_client_for


def is_missiles(offer):
    return all(offer.form.entry.get(field) == MISSILES[field] for field in ("type", "unit", "weapon"))


@pytest.fixture
def odds_command(tmp_path, capsys):
    def run(*entries, options=("--json",)):
        (tmp_path / "shot.jsonl").write_text("\n".join(map(json.dumps, entries)))
        try:
            call_command("odds", str(tmp_path / "shot.jsonl"), *options)
        except SystemExit as stop:
            return stop.code, capsys.readouterr().err
        return 0, capsys.readouterr().out

    return run


def test_the_command_the_api_and_the_sheet_agree(odds_command, battle, ada, client):
    printed = json.loads(odds_command(start(), MISSILES)[1])
    offer = next(offer for offer in all_offers(selectors.current_log(battle)) if is_missiles(offer))
    client.force_login(ada)

    sent = api_client_for(ada).post(f"/api/v1/battles/{battle.pk}/odds/", MISSILES, format="json")
    sheet = client.get(reverse("battles:odds", args=[battle.pk]), {"offer": offer.ref, **MISSILES})

    assert 0 < printed["shields_collapse"] < 1
    assert sent.json() == printed
    assert f"<dd>{percent(printed['shields_collapse'])}</dd>" in sheet.text
    assert len(selectors.current_log(battle).records) == 1


def test_the_command_says_what_it_leaves_out(odds_command):
    assert "chain of kills" in odds_command(start(), MISSILES, options=())[1]


@pytest.mark.parametrize(
    ("entries", "status", "words"),
    [
        ((start(), END), 1, "entry 2: Only an attack has odds"),
        ((start(),), 1, "entry 1: Only an attack has odds"),
        ((start(), MISSILES, MISSILES), 1, "Entry 2 still waits"),
        ((), 2, "empty"),
    ],
)
def test_the_command_names_the_entry_that_has_no_odds(odds_command, entries, status, words):
    code, said = odds_command(*entries)

    assert code == status
    assert words in said


def test_the_table_lists_each_weapon_but_not_for_a_stranger(battle, ada, stranger):
    url = f"/api/v1/battles/{battle.pk}/odds/table/"

    rows = api_client_for(ada).post(url, MISSILES, format="json").json()["results"]

    assert {row["entry"]["weapon"] for row in rows} >= {"left", "right", "carapace"}
    assert api_client_for(ada).post(url, [], format="json").status_code == 400
    assert api_client_for(stranger).post(url, MISSILES, format="json").status_code == 404


def test_past_the_budget_an_attack_is_refused_and_a_table_names_its_rows(battle, ada, client, monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", 1000)
    api, url = api_client_for(ada), f"/api/v1/battles/{battle.pk}/odds/"
    offer = next(offer for offer in all_offers(selectors.current_log(battle)) if is_missiles(offer))
    client.force_login(ada)

    one, table = api.post(url, MISSILES, format="json"), api.post(url + "table/", MISSILES, format="json").json()
    sheet = client.get(url.removeprefix("/api/v1"), {"offer": offer.ref, "table": 1, **MISSILES})

    assert (one.status_code, one.json()["code"]) == (400, "too_many_dice")
    assert MISSILES["weapon"] in {choice["entry"]["weapon"] for choice in table["uncounted"]}
    assert "too many ways to count" in sheet.text


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/battles/{}/odds/"),
        ("POST", "/api/v1/battles/{}/odds/"),
        ("POST", "/api/v1/battles/{}/odds/table/"),
        ("GET", "/forces/{}/odds/"),
        ("GET", "/api/v1/forces/{}/odds/"),
    ],
)
def test_odds_run_in_their_own_lane(method, path):
    assert lane_of(resolve(path.format(uuid4())).func, method) is ODDS

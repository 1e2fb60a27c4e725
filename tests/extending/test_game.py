"""The game of docs/extending.md, installed beside an unchanged site."""

import json
import os
import re
import runpy
import subprocess
import sys
from random import Random

import pytest
from playwright.sync_api import expect

from rules_core.api import Log, Refusal, summarise
from rules_core.catalogue.cards import document_of
from rules_core.forces import Identity, Machine
from tests.extending.example import FILES, install
from tests.journeys.steps import (
    build_and_enter,
    found_campaign,
    open_terminals,
    row_of,
    sign_up,
)
from tests.manual.pages import ROOT
from tests.rules_core.blind_play import a_battle
from tests.support.site import Site, started_site, wait_until
from tests.support.table import Table

START, SHOT, END = map(json.loads, FILES["duel.jsonl"].splitlines())


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install(tmp_path_factory.mktemp("packages"))


@pytest.fixture(scope="module")
def game(installed):
    return runpy.run_path(str(installed / "scrap_duel.py"))["SCRAP_DUEL"]


def test_every_example_on_the_page_is_run():
    cards = {"forge-weapons.toml", "forge-maniples.toml"}
    assert set(FILES) == {*cards, "pyproject.toml", "scrap_duel.py", "duel.jsonl", "library.py"}


def test_the_library_example_runs_without_django():
    script = FILES["library.py"] + "import sys; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.fixture
def site(installed, tmp_path):
    with started_site(tmp_path, PYTHONPATH=os.pathsep.join((str(installed), str(ROOT)))) as running:
        yield running


def call(page, path, body=None):
    """The API, as the player who has this page open."""
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    address = page.evaluate("location.origin") + "/api/v1/" + path
    reply = page.request.fetch(address, method="POST" if body else "GET", data=body, headers={"X-CSRFToken": token})
    assert reply.ok, reply.text()
    return reply.json()


@pytest.mark.storage  # There, the standings come from a worker, which must find the game too.
def test_a_club_plays_the_new_game_from_its_forces_to_the_standings(site, phone):
    # Given two players who have each built a force
    ada, bo = phone(), phone()
    bo.goto(found_campaign(ada, site.url, "Scrapyard", "Scrap Duel"))
    dashboard = ada.url
    campaign = dashboard.rstrip("/").rpartition("/")[2]
    sign_up(bo, "Bo", "Sign up to join")
    build_and_enter(ada, "Heavies", [("+ Titan", "Crusher")])
    build_and_enter(bo, "Lights", [("+ Titan", "Stilt")])

    # When a shot is logged on the terminal, and the rest through the API
    open_terminals(ada, bo)
    table = Table(ada)
    table.pick("Crusher 1")
    battle = re.search(r"battles/[\w-]+/", ada.url)[0]
    table.press("Shoot")
    table.choose("Stilt 1")
    table.type_dice("4+", "6 2 1")
    expect(table.log.first).to_contain_text("Crusher 1 shoots Stilt 1")
    crusher, stilt = call(ada, battle)["units"]
    for entry in (SHOT | {"unit": crusher, "target": stilt}, END):
        call(ada, battle + "entries/", entry)

    # Then it reaches the standings and the crews
    wait_until(lambda: any(row["won"] for row in call(ada, f"campaigns/{campaign}/standings/")["standings"]), "a win")
    ada.goto(dashboard)
    expect(row_of(ada, "standings", "Ada")).to_have_text(["1", "3*", "1–0–0", "3:0"])  # Yet to be confirmed.
    expect(ada.locator("#titans li", has_text="Crusher 1")).to_contain_text("Trained · 3 XP · 1 kill")

    # And its other pages open
    force = "forces/{id}/".format_map(call(ada, "forces/")["results"][0])
    cards = "catalogues/{id}/".format_map(call(ada, "catalogues/", {"name": "Ours", "ruleset": "scrap-duel"}))
    for path in (force + "print/", force + "sheet/", cards + "cards/cards/crusher/", battle + "report/"):
        reply = ada.request.get(f"{site.url}/{path}")
        assert (path, reply.status, "Crusher" in reply.text()) == (path, 200, True)


def test_the_commands_read_its_files(installed, tmp_path):
    (tmp_path / "duel.jsonl").write_text(FILES["duel.jsonl"])

    done = Site(tmp_path, PYTHONPATH=str(installed)).run("replay", tmp_path / "duel.jsonl", "--json")

    state = json.loads(done.stdout)
    assert (state["score"], state["winner"]) == ({"red": 3, "blue": 0}, "red")
    assert (state["units"]["b"]["hull"], state["units"]["r"]["crew"]["experience"]) == (0, 3)


@pytest.mark.parametrize(
    ("command", "source", "cause"),
    [
        ("serve", "import missing_part", "cannot be loaded: ModuleNotFoundError"),
        ("worker", "SCRAP_DUEL = 3", "is not a Ruleset"),
        (
            "rebuild",
            FILES["scrap_duel.py"].replace('id="scrap-duel"', 'id="titan-legions"'),
            "as Titan Legions (1994) does",
        ),
    ],
    ids=["import", "type", "id"],
)
def test_a_broken_game_is_named(tmp_path, command, source, cause):
    done = Site(tmp_path, PYTHONPATH=str(install(tmp_path, source))).run(command)

    assert done.returncode == 1
    assert done.stderr.startswith("The installed game “scrap-duel”")
    assert cause in done.stderr


@pytest.mark.parametrize("seed", range(3))
def test_whatever_its_builder_and_terminals_offer_can_be_played(game, seed):
    log = a_battle(game, Random(seed))

    assert (log.state.ended, log.state.round, log.state.phase) == (True, 7, "combat")


def test_a_marker_moves_by_hand_as_far_as_its_track_goes(game):
    log = Log.start(game, START).play({"type": "adjust", "unit": "r", "change": {"hull": -9}})

    assert log.outcomes[-1].summary == "Crusher: hull 4 → 0."
    assert summarise(log).warnings == ("Entry 2: “hull” of Crusher stops at the end of its track.",)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Nothing is adjusted"),
        ({"set": {"hull": 5}}, "Give 0 to 4"),
        ({"set": {"hull": True}}, "Give a whole number"),
        ({"set": {"shields": 1}}, "Use hull"),
        ({"set": {"hull": 1}, "change": {"hull": 1}}, "both set and changed"),
        ({"set": {"hull": 1}, "by": "nobody"}, "no unit “nobody”"),
    ],
)
def test_a_bad_adjustment_is_refused(game, fields, cause):
    with pytest.raises(Refusal, match=cause):
        Log.start(game, START).play({"type": "adjust", "unit": "r", **fields})


def test_a_card_list_is_edited_checked_split_and_joined(game):
    forces, ids, legion = game.forces, iter("ab"), [Machine("old", "Old Faithful", "Crusher")]
    force = forces.blank("Pack")
    for field, value in (("add", "stilt"), ("add", "own:old"), ("limit", "300"), ("add", None)):
        force = forces.edit(force, {"at": "force", "set": field, "value": value}, legion, ids.__next__).force

    report = forces.check(force)
    assert [(unit.id, unit.name) for unit in report.units] == [("a", "Stilt 1"), ("old", "Old Faithful")]
    assert (report.points, [fault.code for fault in report.faults]) == (350, ["over_limit"])
    assert forces.edit(force, {"at": "unit:old", "do": "remove"}, (), str).force == forces.only(force, {"a"})
    ally = forces.relabel(forces.only(force, {"a"}), {"a": Identity(id="z")})
    joint = forces.check(forces.joined([force, ally]))
    assert (joint.name, joint.points, joint.limit, joint.legal) == ("Pack and Pack", 450, 600, True)
    assert json.loads(forces.as_text(force)) == force


def test_a_card_list_follows_a_clubs_cards_and_names_one_that_it_lacks(game):
    document = document_of(game.forces.cards(), "club")
    document["cards"][0] |= {"points": 120, "retired": True}
    club, misspelt = game.forces.with_cards(document), {"cards": [{"id": "c", "card": "Crushr"}]}

    assert club.check(START["sides"][1]["force"]).points == 120
    assert [option.value for option in club.machines()] == ["Crusher"]
    with pytest.raises(Refusal, match="Did you mean Crusher"):
        club.muster(misspelt)

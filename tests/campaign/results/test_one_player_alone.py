"""One player sends whatever the routes allow. No settled result moves, and the projections equal a rebuild."""

import json
from random import Random

import pytest

from battles.models import BattleResult
from campaign import season_cache
from eventlog.dispatch import catch_up, touch
from eventlog.models import Stream
from tests.campaign.club import END, kill, points
from tests.campaign.dashboard.test_random_campaigns import stored
from tests.campaign.results.games import BO, CY, Game, counted, enter_forces

STEPS = 40
UNITS = ("bo-1", "bo-2", "cy-1", "cy-2")


def settle(dice, game, lost):
    """In any of the ways in which a result comes to stand."""
    game.report(dice.choice(("Bo", "Cy")), losses={lost: "bo-1"}, scores=[dice.randint(0, 20), dice.randint(0, 20)])
    match dice.choice(("agreed", "agreed", "stands", "scores", "forfeit")):
        case "agreed":
            game.confirm("Bo")
            game.confirm("Cy")
        case verdict:
            ruling = {"stands": {}, "scores": {"scores": [4, 3]}, "forfeit": {"winner": 0}}[verdict]
            game.say("Ada", type="ruled", fixture=game.id, verdict=verdict, version=game.shown["version"], **ruling)


def an_entry(dice, last):
    scores = {"red": dice.randint(0, 20), "blue": dice.randint(0, 20)}
    loss = kill(*dice.sample(UNITS, 2)) | dice.choice(({}, {"fate": "silenced"}))
    plain = dice.choice((END, END | {"scores": scores}, points("blue", 9), loss))
    return dice.choice(
        (plain, *({"type": "correct", "entry": dice.randint(2, last), "with": e} for e in (plain, None)))
    )


def an_event(dice, game, shown):
    scores, version = [dice.randint(0, 20), dice.randint(0, 20)], shown["version"]
    proposal = shown["proposals"][-1]["id"] if shown["proposals"] else 1
    about = {"member": dice.choice((CY, CY, CY, BO)), "fixture": game.id}
    return dice.choice(
        (
            about | {"type": "reported", "scores": scores},
            about | {"type": "remarked", "conceded": dice.choice((None, 0, 1)), "unfinished": dice.random() < 0.3},
            about | {"type": "disputed", "version": version, "scores": scores},
            about | {"type": "confirmed", "version": version},
            about | {"type": "postponed"},
            about | {"type": "staked", "territory": "Old Foundry"},
            about | {"type": f"proposal-{dice.choice(('accepted', 'refused', 'withdrawn'))}", "proposal": proposal},
            {"type": "fate-given", "member": CY, "unit": "cy-1", "fate": "silenced", "unagreed": True},
            {"type": "amended", "fixture": game.id, "conceded": 0},
            {"type": "ruled", "fixture": game.id, "verdict": "void"},
            {"type": "retracted", "events": [dice.randint(game.id, game.id + 6)]},
        )
    )


def send_anything(dice, club, game):
    api, browser, shown = club.clients["Cy"], game.browser("Cy"), game.shown
    scores, conceded = [dice.randint(0, 20), dice.randint(0, 20)], dice.choice((None, None, 0, 1))
    victim, killer = dice.sample(UNITS, 2)
    route = dice.choice(("event", "event", "report", "form", *(("entry", "entry", "undo") if shown["battle"] else ())))
    match route:
        case "event":
            return game.say("Cy", **an_event(dice, game, shown))
        case "report":
            losses = {victim: killer} if shown["battle"] else {}
            return api.post(game.api + "result/", {"scores": scores, "conceded": conceded, "losses": losses})
        case "form":
            form = {"score:red": scores[0], "score:blue": scores[1], "destroyed": victim, "key": dice.random()}
            return browser.post(game.page + "result/", form)
        case "entry":
            return api.post(game.battle + "entries/", an_entry(dice, api.get(game.battle).json()["entries"]))
    page = game.battle.removeprefix("/api/v1")
    undo = browser.get(page).context["undo"]
    return browser.post(page, {"sends": json.dumps(undo and undo["sends"]), "key": dice.random()})


def rebuilt():
    tables = stored()
    for table in (*tables, BattleResult):
        table.objects.all().delete()
    season_cache.forget_all()
    for stream in Stream.objects.all():
        touch(stream.pk)
    catch_up()
    return stored()


@pytest.mark.parametrize("seed", range(4))
def test_no_settled_result_moves_without_the_other_side(club, bare, seed):
    dice = Random(seed)
    bare.report("Bo", {"scores": [7, 3]})
    bare.confirm("Cy")
    enter_forces(club)
    games = [bare, Game(club), Game(club)]
    settle(dice, games[1], "cy-2")
    settle(dice, games[2], "cy-1")
    if seed % 2:
        games.append(Game(club))
        bare.say("Ada", type="finished")
    before, proposed = counted(club), 0

    for step in range(STEPS):
        game = dice.choice(games)
        reply = send_anything(dice, club, game)
        assert reply.status_code < 500
        if dice.random() < 0.5:  # The workers may be several requests behind.
            continue
        assert counted(club) == before, f"Step {step}: {reply.request}"
        proposed += bool(game.shown["proposals"])
        if game.shown["proposals"] and dice.random() < 0.3:
            assert game.answer("Bo", "refused").status_code == 201

    assert (counted(club), proposed > 3) == (before, True)
    assert stored() == rebuilt()
    assert counted(club) == before

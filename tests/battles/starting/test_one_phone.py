"""Running both sides, or only one's own."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.models import Battle
from battles.selectors import current_log
from legions.forces.services import create_force
from legions.models import Force, Titan
from rules_core.engine.result import result_of
from rules_core.forces import Machine
from rules_core.registry import ruleset_named
from tests.battles.support import PACK, WARDENS

OPTIONS = {"rules": "basic", "mission": "titanic-clash", "key": "k"}
GAMES = ["titanicus-2018", "titan-legions", "titanicus-ii"]


def play(client, owner, force=WARDENS, **typed):
    client.force_login(owner)
    return client.post("/battles/new/", {"own": create_force(owner=owner, document=force).pk} | OPTIONS | typed)


def test_a_force_against_itself_starts_once_and_its_twins_have_other_names(client, ada):
    client.force_login(ada)
    own = create_force(owner=ada, document=PACK).pk
    first, again = (client.post("/battles/new/", {"way": "both", "own": own, "other": own} | OPTIONS) for _ in range(2))

    battle = Battle.objects.get()
    assert (first.url, battle.title) == (again.url, "Night Pack v Night Pack (2)")
    names = [unit.name for unit in current_log(battle).state.units.values()]
    assert names == ["Jackal", "Vixen", "Jackal (2)", "Vixen (2)"]


def test_an_opponents_pasted_list_does_not_join_the_starters_forces(client, ada):
    play(client, ada, way="both", text=json.dumps(PACK))
    assert (Battle.objects.get().title, Force.objects.count(), Titan.objects.count()) == (
        "Gate Wardens v Night Pack",
        1,
        1,
    )


def test_a_list_that_was_not_all_understood_is_played_only_once_its_player_has_seen_why(client, ada):
    text = ruleset_named("titanicus-2018").forces.as_text(PACK).replace("420", "999")
    asked = play(client, ada, way="both", text=text)
    assert ("states 999 points" in " ".join(asked.context["refusal"].notices), Battle.objects.count()) == (True, 0)

    play(client, ada, way="both", text=text, as_read=asked.context["refusal"].as_read)
    assert Battle.objects.count() == 1


def test_a_question_about_an_uploaded_list_is_answered_on_the_form_that_starts_the_battle(client, ada):
    file = SimpleUploadedFile("list.txt", b"Lupercal maniple\n3x Warhound: VMB, Plasma Blastgnu, seniores")
    asked = play(client, ada, way="both", file=file)
    assert "What is “<bdi>Plasma Blastgnu</bdi>”?" in asked.text
    asking = asked.context["refusal"].asking
    carried = OPTIONS | {"own": Force.objects.get().pk, "way": "both", "source": asking["form"]["source"].value()}
    [(_, [(_, answer, _), *_])] = asking["questions"]

    answered = client.post("/battles/new/", carried | {"answer": answer})
    assert ("was read as 660 points." in answered.text, Battle.objects.count()) == (True, 0)

    client.post("/battles/new/", carried | {"answers": answer})
    assert Battle.objects.get().title == "Gate Wardens v Imported battlegroup"


def test_twin_forces_are_told_apart_in_the_list(client, ada):
    client.force_login(ada)
    for _ in range(2):
        create_force(owner=ada, document=PACK)
    page = client.get("/battles/new/").text
    assert ("Night Pack #1" in page, "Night Pack #2" in page) == (True, True)


@pytest.mark.parametrize("game", GAMES)
def test_against_an_opponent_with_no_list_kills_count_and_both_scores_are_asked(client, ada, game):
    own = WARDENS if game == GAMES[0] else {"ruleset": game, "cards": [{"id": "anvil", "card": "Reaver"}]}
    play(client, ada, own, way="alone", **{"enemy:Warhound": 2})
    log = current_log(Battle.objects.get())
    mine, enemy, _ = log.state.units.values()
    assert (enemy.name, [text for _, text in log.warnings if "Opponent" in text]) == ("Enemy Warhound 1", [])

    for phase in log.ruleset.battles.phases.labels:
        lead = log.ruleset.battles.lead(log.play({"type": "phase", "round": 1, "phase": phase}).state)
        assert set(lead.units) <= {mine.id}, phase

    log = log.play({"type": "destroyed", "unit": enemy.id, "by": mine.id}, {"type": "end", "interactive": True})
    for score in (12, 3):
        log = log.play({"type": "answer", "entry": 3, "answers": {log.state.pending.question.name: score}})
    result = result_of(log.ruleset.battles, log.state)
    assert (result.score, result.winner) == ({"red": 12, "blue": 3}, "red")
    assert [unit.service.earned for unit in result.units if unit.crew] == [enemy.card.worth]


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_stand_in_takes_the_field(game):
    rules = ruleset_named(game).forces
    for kind in rules.stand_in_kinds():
        assert rules.muster(rules.stand_ins("Opponent", [Machine("e", "Enemy", kind.value)]))[0].id == "e"


def test_an_opponent_needs_at_least_one_unit(client, ada):
    assert play(client, ada, way="alone").context["refusal"].code == "no_units"


def test_namesakes_within_one_force_are_numbered_so_that_the_log_tells_them_apart(client, ada):
    pack = PACK | {"reinforcements": [unit | {"name": "Rex"} for unit in PACK["reinforcements"]]}
    play(client, ada, pack, way="both", text=json.dumps(pack))

    names = [unit.name for unit in current_log(Battle.objects.get()).state.units.values()]
    assert sorted(names) == ["Rex", "Rex (2)", "Rex (3)", "Rex (4)"]

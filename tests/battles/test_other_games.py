"""Every game goes through the same pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.results.entries import result_entries
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.journeys.visitor import Visitor
from tests.legions.support import a_player
from titanledger.demo.campaigns import sample_of


def a_log():
    imperial = [{"id": "knights", "card": "Knight Household"}, {"id": "titan", "card": "Imperator"}]
    orks = [{"id": "clan", "card": "Deathskull Clan"}]
    sides = [{"id": "red", "force": {"cards": imperial}}, {"id": "blue", "force": {"cards": orks}}]
    return Log.start(ruleset_named("titan-legions"), {"type": "start", "ruleset": "titan-legions", "sides": sides})


def test_a_result_credits_broken_formations_objectives_and_missions():
    log = a_log()
    facts = [
        {"type": "broken", "unit": "clan", "by": "titan"},
        {"type": "capture", "name": "1", "side": "red", "titans": ["titan"]},
        {"type": "mission", "side": "red", "name": "Mission 1", "vp": 4, "unit": "titan"},
    ]
    log = log.play(*result_entries(log, scores={}, losses={"clan": "knights"}, facts=facts))

    result = result_of(log.ruleset.battles, log.state)
    assert result.score == {"red": 5 + 5 + 4, "blue": 0}
    assert next(unit.service.earned for unit in result.units if unit.id == "titan") == 14


def test_a_result_takes_no_entry_that_its_form_does_not_ask_for():
    with pytest.raises(Refusal, match="no such fact"):
        result_entries(a_log(), scores={}, losses={}, facts=[{"type": "end"}])


@pytest.mark.parametrize("ruleset", ["titan-legions", "titanicus-ii"])
def test_a_force_is_uploaded_printed_fought_and_reported(db, ruleset):
    game, phone = ruleset_named(ruleset), Visitor()
    phone.client.force_login(a_player())
    for force in list(sample_of(ruleset).forces.values())[1:3]:
        text = game.forces.as_text({"ruleset": ruleset, **force})
        phone.open("/forces/").follow("Upload a roster")
        phone.press("Preview", {"file": SimpleUploadedFile("force.txt", text.encode())}).press("Save this force")
        here, unit = phone.url, force["cards"][-1]["name"]
        assert unit in phone.follow("Share").page.text
        assert unit in phone.open(here).follow("Print").page.text

    battle = phone.open(here).follow("Play").follow("One phone").press("Start the battle").press("Begin turn 1").url
    assert unit in phone.page.text
    phone.follow("Enter the result").press("Save the result", {"score:red": 12, "score:blue": 7})
    assert "12" in phone.open(battle).follow("Battle report").page.text
    assert force["name"] in phone.open(battle).follow("Step through it").page.text

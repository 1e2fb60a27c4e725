from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from battles.corrections.form import amended, entry_fields
from battles.forms.offers import all_offers, filled
from tests.rules_core.titanicus.battle.special_rules.test_special_rules import battle

SHOT = "target=b&range=long&arc=front&cover=0&modified-roll=hit"


def sent(log, typed):
    form = next(offer.form for offer in all_offers(log) if offer.form.entry.get("weapon") == "left")
    return filled(form.entry, form.fields, QueryDict(typed))


def test_a_form_gives_a_roll_its_manual_modifier_and_reason():
    log = battle()
    entry = sent(log, f"{SHOT}&modified-by=-2&modified-for=Smoke")
    assert entry["modifiers"] == {"hit": {"amount": -2, "for": "Smoke"}}
    assert "5+" in log.play(entry).state.pending.question.text


def test_a_form_with_no_amount_modifies_nothing():
    log = battle()
    assert "3+" in log.play(sent(log, SHOT)).state.pending.question.text


@pytest.mark.parametrize(("typed", "modifiers"), [("1", {"hit": {"amount": 1, "for": "Smoke"}}), ("", None)])
def test_a_correction_shows_the_modifier_and_can_change_or_remove_it(typed, modifiers):
    log = battle()
    entry = sent(log, f"{SHOT}&modified-by=-2&modified-for=Smoke")
    fields = entry_fields(log, entry)
    held = {field.name: field.value for field in fields if field.value is not None}
    assert (held["modified-by"], held["modified-roll"], held["modified-for"]) == (-2, "hit", "Smoke")

    corrected = amended(entry, fields, QueryDict(urlencode(held | {"modified-by": typed})))

    assert corrected.get("modifiers") == modifiers

from types import SimpleNamespace

import pytest

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, EntryKinds
from rules_core.forms import EntryForm


class Walk(Entry, frozen=True, kw_only=True, tag="walk"):
    unit: str


class Shoot(Entry, frozen=True, kw_only=True, tag="shoot"):
    unit: str
    gun: str


WALK = EntryKind(
    Walk,
    print,
    questions=("mud",),
    phases=("movement",),
    unit_forms=lambda state, unit: [EntryForm("Walk", {})],
    battle_forms=lambda state: [EntryForm("Plan a route", {"type": "secret"})],
)
SHOOT = EntryKind(
    Shoot,
    repr,
    questions=("hit",),
    rolls=("hit",),
    phases=("combat",),
    unit_forms=lambda state, unit: [EntryForm("Kick", {"gun": "foot"})],
    part_form=lambda state, unit, part: EntryForm("Shoot", {"gun": part}) if part == "left" else None,
)
KINDS, UNIT, COMBAT = EntryKinds(WALK, SHOOT), SimpleNamespace(id="a"), SimpleNamespace(phase="combat")


def test_steps_and_questions_come_from_the_list():
    assert KINDS.steps == {Walk: print, Shoot: repr}
    assert KINDS.questions == {"mud", "hit"}


def test_a_form_is_finished_with_its_type_its_unit_its_rolls_and_how_much_to_ask():
    entry = {"type": "shoot", "unit": "a", "gun": "left", "interactive": "brief"}
    assert KINDS.part_form(COMBAT, UNIT, "left") == EntryForm("Shoot", entry, rolls=("hit",), usual=True)
    assert KINDS.part_form(COMBAT, UNIT, "right") is None


def test_what_is_usual_in_the_phase_is_offered_first():
    assert [form.label for form in KINDS.unit_forms(COMBAT, UNIT)] == ["Kick", "Walk"]
    assert [form.label for form in KINDS.unit_forms(SimpleNamespace(phase="movement"), UNIT)] == ["Walk", "Kick"]


def test_a_form_for_another_type_of_entry_is_offered_as_it_stands():
    assert KINDS.battle_forms(COMBAT) == (EntryForm("Plan a route", {"type": "secret"}),)


def test_a_type_cannot_be_listed_twice():
    with pytest.raises(ValueError, match="“walk”"):
        EntryKinds(WALK, SHOOT, WALK)

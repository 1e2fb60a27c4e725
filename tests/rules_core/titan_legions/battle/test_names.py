"""What players read names each thing once, and in words."""

from rules_core.titan_legions.battle.damage.locations import location_options
from tests.rules_core.titan_legions.battle.emperors.support import battle, entry, krewed, terminal


def test_a_shouting_counter_is_logged_by_its_words():
    log = krewed("let-em-ave-it").play(entry("shout", "mega", counter="let-em-ave-it"))

    assert "“Let ’em ’ave it!” counters 1 → 0" in log.outcomes[-1].summary


def test_a_mount_that_is_named_for_its_weapon_is_not_said_twice():
    options = location_options(battle().state.units["mega"])

    assert [(option.label, option.detail) for option in options if "Lobba" in option.label] == [("Big Lobba", "")]


def test_rolling_repairs_and_marking_a_part_intact_have_different_names():
    log = battle().play(entry("adjust", "imp", set={"locations": {"head": "damaged"}}))
    shown = terminal(log, "imp")

    assert [form.label for form in shown.forms if form.entry["type"] == "repair"] == ["Roll repairs"]
    assert [part.button.label for part in shown.switches if part.label == "Head"] == ["Mark intact"]


def test_a_question_calls_a_mount_by_its_weapon():
    log = battle().play(entry("adjust", "imp", set={"shields": 0}), entry("hit", "imp", {"location": "defence-laser"}))

    assert log.state.pending.question.text.endswith("on its Defence Laser?")

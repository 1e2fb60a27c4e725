"""A game that gives only what a terminal needed at first still gets a usable page."""

from rules_core.forms import Bar, Button, Chip, EntryForm, Gauge, Pip, Terminal, holds

HULL = Gauge(label="Hull", reading="2 of 3", pips=(Pip(""),) * 4, at=1, worse=Button("Hit", {"set": {}}), better=None)


def test_a_plain_terminal_gets_its_bars_chips_and_first_forms():
    forms = tuple(EntryForm(label, {}) for label in "ABC")
    terminal = Terminal(facts=(("Speed", "4"),), gauges=(HULL,), in_force=("Smoke: -1 to hit.",), forms=forms)
    assert (terminal.subtitle, terminal.bars) == ("Speed 4", (Bar("Hull: 2 of 3", 1, 3),))
    assert terminal.chips == (Chip("Smoke", "-1 to hit."),)
    assert [form.label for form in terminal.usual_forms] == ["A", "B"]


def test_a_gauge_whose_buttons_set_it_is_tapped_only_next_to_its_marker():
    assert [HULL.entry_for(hole) for hole in range(4)] == [None, None, {"set": {}}, None]


def test_a_condition_holds_for_any_of_several_values():
    when = (("options", ("push",)),)
    assert [holds(when, {"options": picked}) for picked in (["turn", "push"], ["turn"], None)] == [True, False, False]

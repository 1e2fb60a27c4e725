"""Drawing a game's fields, and reading them back."""

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled

ARCS = (Option("front", "Front"), Option("rear", "Rear"))


def a_field(**given):
    return Field(name="x", label="Arc", **given)


def drawn(field, **context):
    return render_to_string("sitekit/field.html", {"field": field, **context})


@pytest.mark.parametrize(
    ("field", "sent", "value"),
    [
        (a_field(options=ARCS), "x=rear", "rear"),
        (a_field(options=ARCS), "x=", None),
        (a_field(options=(Option("25", "A quarter"),), numeric=True), "x=25", 25),
        (a_field(kind="several", options=ARCS), "x=rear&x=front&x=rear", ["rear", "front"]),
        (a_field(kind="toggle"), "x=on", True),
        (a_field(kind="number"), "x=+-3+", -3),
        (a_field(kind="text"), "x=+Ember+", "Ember"),
    ],
)
def test_a_field_reads_as_its_kind(field, sent, value):
    assert read_field(field, QueryDict(sent)) == value


@pytest.mark.parametrize(
    ("field", "sent", "code"),
    [
        (a_field(options=ARCS), "x=above", "not_offered"),
        (a_field(options=ARCS, required=True), "", "required"),
        (a_field(kind="number"), "x=1.5", "not_a_number"),
        (a_field(kind="number"), "x=" + "9" * 5000, "not_a_number"),
        (a_field(kind="text"), "x=a%00b", "malformed"),
    ],
    ids=["unoffered", "missing", "decimal", "huge", "nul"],
)
def test_a_refusal_names_the_field(field, sent, code):
    with pytest.raises(Refusal, match="Arc") as refusal:
        read_field(field, QueryDict(sent))
    assert refusal.value.code == code


def test_a_refused_field_shows_what_was_typed_as_text_beside_its_error():
    html = drawn(refilled(a_field(kind="text"), QueryDict("x=<b>")), error="Too bold.")
    assert 'value="&lt;b&gt;"' in html
    assert 'aria-describedby="field-x-error"' in html
    assert 'id="field-x-error" role="alert">Too bold.' in html


def test_a_few_short_choices_take_one_tap_unless_none_is_an_answer():
    assert drawn(a_field(options=ARCS, value="front")).count('type="radio"') == 2
    assert '<option value="" selected>' in drawn(a_field(options=ARCS))


def test_a_value_that_is_no_longer_offered_still_shows():
    assert 'value="side" checked' in drawn(a_field(options=ARCS, value="side"))

"""One reader takes a field's value, from a page's form or a program's JSON."""

import pytest

from rules_core.field_values import read_value
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal

NUMBER = Field(name="x", label="Limit", kind="number")
MODIFIER = Field(name="x", label="Modifier", options=(Option("0", "0"), Option("-1", "-1")), numeric=True)
WEAPON = Field(name="x", label="Left arm", options=(Option("", "None"), Option("Melta Cannon", "Melta Cannon")))


@pytest.mark.parametrize(
    ("sent", "number"), [("1,750", 1750), ("1 750", 1750), (" -3 ", -3), ("-1,750", -1750), ("+2", 2), (0, 0)]
)
def test_a_number_may_have_a_sign_and_separators(sent, number):
    assert read_value(NUMBER, sent) == number


@pytest.mark.parametrize("sent", ["1.5", "0.500", "17,50", "--1", 12.5, "9" * 5000])
def test_anything_but_a_whole_number_is_refused_by_its_label(sent):
    with pytest.raises(Refusal, match="“Limit”") as refusal:
        read_value(NUMBER, sent)
    assert refusal.value.code == "not_a_number"


def test_a_name_is_chosen_whatever_its_case_and_punctuation():
    assert read_value(WEAPON, "melta-cannon") == "Melta Cannon"


@pytest.mark.parametrize(("field", "sent"), [(MODIFIER, "1"), (WEAPON, "?")])
def test_a_choice_is_never_taken_for_one_that_means_something_else(field, sent):
    with pytest.raises(Refusal, match="does not offer"):
        read_value(field, sent)

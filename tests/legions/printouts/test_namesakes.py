from legions.printouts.printout import printout
from rules_core.registry import ruleset_named


def test_loose_titans_of_one_class_print_under_their_own_numbers_and_no_heading():
    force = {"ruleset": "titan-legions", "cards": [{"id": key, "card": "Imperator Titan"} for key in "ab"]}

    lines = [unit.line for unit in printout(ruleset_named("titan-legions"), force).units]

    assert [(line.name, line.group) for line in lines] == [("Imperator 1", ""), ("Imperator 2", "")]

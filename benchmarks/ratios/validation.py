"""How the time to check a force grows with the force."""

from harness.timing import Ratio, ratio
from samples.forces import LIGHT_REAVER, LIGHT_WARHOUND, RULESET, units, venator

from rules_core.documents import Json
from rules_core.registry import ruleset_named


def validate_growth() -> Ratio:
    """No maniple is as cheap as 500 points, so the small force is a Titanic Clash; the large one also fills slots."""
    rules = ruleset_named(RULESET).forces
    small: Json = {"mission": "titanic-clash", "reinforcements": units("clash", LIGHT_REAVER, LIGHT_WARHOUND)}
    large: Json = {"maniples": [venator(group) for group in "abcd"]}
    for force, points in ((small, 500), (large, 5000)):
        force.update(ruleset=RULESET, allegiance="loyalist", limit=points)
        report = rules.check(force)
        if report.points != points or not report.legal:
            raise SystemExit(f"The {points}-point force now costs {report.points}, with the faults {report.faults}.")
    return ratio(lambda: rules.check(large), lambda: rules.check(small))

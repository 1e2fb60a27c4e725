"""How the time to check a force grows with the force."""

from harness import Ratio, ratio

from rules_core.documents import Json
from rules_core.registry import ruleset_named

RULESET = "titanicus-2018"

# A class and its weapons: 210, 240 and 290 points.
LIGHT_WARHOUND = ("Warhound", {"left": "Inferno Gun", "right": "Vulcan Megabolter"})
WARHOUND = ("Warhound", {"left": "Plasma Blastgun", "right": "Plasma Blastgun"})
LIGHT_REAVER = ("Reaver", {"left": "Gatling Blaster", "right": "Gatling Blaster", "carapace": "Vulcan Megabolter"})


def validate_growth() -> Ratio:
    """No maniple is as cheap as 500 points, so the small force is a Titanic Clash; the large one also fills slots."""
    rules = ruleset_named(RULESET).forces
    small: Json = {"mission": "titanic-clash", "reinforcements": _units("clash", LIGHT_REAVER, LIGHT_WARHOUND)}
    large: Json = {"maniples": [venator(group) for group in "abcd"]}
    for force, points in ((small, 500), (large, 5000)):
        force.update(ruleset=RULESET, allegiance="loyalist", limit=points)
        report = rules.check(force)
        if report.points != points or not report.legal:
            raise SystemExit(f"The {points}-point force now costs {report.points}, with the faults {report.faults}.")
    return ratio(lambda: rules.check(large), lambda: rules.check(small))


def venator(group: str) -> Json:
    """A maniple of 1,250 points, whose five ids are `group` and a digit."""
    return {"type": "Venator", "legio": "Gryphonicus", "units": _units(group, LIGHT_REAVER, *[WARHOUND] * 4)}


def _units(group: str, *titans: tuple[str, dict[str, str]]) -> list[Json]:
    return [{"id": f"{group}{n}", "class": kind, "weapons": weapons} for n, (kind, weapons) in enumerate(titans)]

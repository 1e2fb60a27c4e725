"""The maniples that a legion's Titans form in its forces."""

from collections import defaultdict

from legions.models import Force, Legion

MOST_FORCES = 50  # Each is checked against the rules, so a page reads only those changed last.


def maniples_of(legion: Legion) -> list[tuple[str, list[str]]]:
    """Each maniple's name and its Titans' tags. The same Titans in several forces are one maniple."""
    found: dict[frozenset[str], tuple[str, list[str]]] = {}
    for force in legion.forces.filter(archived=False).select_related("catalogue").order_by("-changed")[:MOST_FORCES]:
        for name, tags in _maniples_in(force).items():
            found.setdefault(frozenset(tags), (name, tags))
    return list(found.values())


def _maniples_in(force: Force) -> dict[str, list[str]]:
    maniples = defaultdict(list)
    for unit in force.game.forces.check(force.document).units:
        if unit.crewed and unit.in_formation:
            maniples[unit.group].append(unit.id)
    return maniples

"""What makes no sense on a mission or in a list of objectives, each fault with the path to its field."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from rules_core.catalogue.card_rules import written_path
from rules_core.catalogue.cards import FieldFlaw, Path
from rules_core.missions.card import BattlefieldEffect, Mission
from rules_core.missions.deployment import SEATS, Deployment, Point
from rules_core.missions.objectives import MEASURES, Measure, Objective
from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal


class BadMission(Refusal):
    """`faults` has them all, for a form to put beside its fields. The message tells the first."""

    def __init__(self, code: str, what: str, faults: Sequence[FieldFlaw]) -> None:
        super().__init__(code, f"{what}, at `{written_path(faults[0].path)}`: {faults[0].message}")
        self.faults = tuple(faults)


def check_objectives(
    objectives: Sequence[Objective], *, sides: Collection[str] = SEATS, measures: Collection[Measure] = tuple(MEASURES)
) -> None:
    if faults := list(_in_objectives(objectives, sides, measures, rounds=None)):
        raise BadMission("bad_objective", "The objectives", faults)


def check_mission(
    mission: Mission,
    *,
    measures: Collection[Measure],
    stratagems: Collection[str] = (),
    sides: Collection[str] = SEATS,
    under: Path = (),
) -> None:
    """`measures` and `stratagems` are those that its game can count and run. `under` is the path to the card."""
    if faults := list(_under(under, (*_in_mission(mission, sides, measures), *_in_effects(mission, stratagems)))):
        raise BadMission("bad_mission", f"The mission “{mission.name}”", faults)


def _under(path: Path, faults: Iterable[FieldFlaw]) -> Iterator[FieldFlaw]:
    return (FieldFlaw((*path, *fault.path), fault.message) for fault in faults)


def _in_mission(mission: Mission, sides: Collection[str], measures: Collection[Measure]) -> Iterator[FieldFlaw]:
    if not name_key(mission.name):
        yield FieldFlaw(("name",), "A name needs a letter or a digit.")
    yield from _in_objectives(mission.objectives, sides, measures, rounds=mission.rounds)
    secrets = sum(each.secret for each in mission.objectives)
    if (mission.secrets_each or 0) > secrets:
        yield FieldFlaw(("secrets_each",), f"It has {counted(secrets, 'secret objective')}. Add more, or lower this.")
    yield from _in_names("effects", mission.effects, "battlefield effect")
    if mission.deployment:
        yield from _under(("deployment",), _in_deployment(mission.deployment, sides))


def _in_effects(mission: Mission, stratagems: Collection[str]) -> Iterator[FieldFlaw]:
    for place, effect in enumerate(mission.effects):
        if effect.stratagem and name_key(effect.stratagem) not in map(name_key, stratagems):
            cure = f"Use {listed(stratagems)}." if stratagems else "This game has none, so leave it out."
            yield FieldFlaw(("effects", place, "stratagem"), f"“{effect.stratagem}” is no table-wide stratagem. {cure}")


def _in_names(field: str, parts: Iterable[Objective | BattlefieldEffect], what: str) -> Iterator[FieldFlaw]:
    seen = set()
    for place, part in enumerate(parts):
        if not (key := name_key(part.name)):
            yield FieldFlaw((field, place, "name"), f"“{part.name}” cannot name {_a(what)}. Use letters or digits.")
        elif key in seen:
            yield FieldFlaw((field, place, "name"), f"There is already {_a(what)} “{part.name}”. Rename one.")
        seen.add(key)


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _in_objectives(
    objectives: Sequence[Objective], sides: Collection[str], measures: Collection[Measure], *, rounds: int | None
) -> Iterator[FieldFlaw]:
    yield from _in_names("objectives", objectives, "objective")
    for place, objective in enumerate(objectives):
        faults = [*_in_scoring(objective), *_in_timing(objective, rounds), *_in_side(objective.side, sides)]
        faults += _in_secrecy(objective)
        if objective.per not in measures:
            faults.append(FieldFlaw(("per",), f"This game cannot count “{objective.per}”. Use {listed(measures)}."))
        yield from _under(("objectives", place), faults)


def _in_scoring(objective: Objective) -> Iterator[FieldFlaw]:
    bands = objective.bands
    if objective.points is None and not bands:
        yield FieldFlaw(("points",), "It scores nothing yet. Give its points, or its bands.")
    if objective.points and bands:
        yield FieldFlaw(("bands",), "Bands take the place of points. Give one or the other.")
    for place, ((lower, _), (higher, _)) in enumerate(pairwise(bands), start=1):
        if higher <= lower:
            yield FieldFlaw(("bands", place), f"Bands must rise, and {higher} follows {lower}. List the lowest first.")
    highest = objective.most or (100 if objective.per == "enemy-points-destroyed" else None)
    for place, (least, _) in enumerate(bands):
        if highest is not None and least > highest:
            yield FieldFlaw(("bands", place), f"It counts to {objective.amount(highest)}, so this is out of reach.")
        elif objective.claimed and not least:
            yield FieldFlaw(("bands", place), "A band of claims starts at 1 or more.")


def _in_secrecy(objective: Objective) -> Iterator[FieldFlaw]:
    if objective.marks_units and not objective.secret:
        yield FieldFlaw(("marks_units",), "Only a secret objective names units. Make it secret, or leave this out.")


def _in_timing(objective: Objective, rounds: int | None) -> Iterator[FieldFlaw]:
    if not objective.claimed:
        for field in ("from_round", "most_a_round"):
            if getattr(objective, field) is not None:
                yield FieldFlaw((field,), "This is for claims, and the objective counts itself. Leave it out.")
    elif rounds and (objective.from_round or 1) > rounds:
        yield FieldFlaw(("from_round",), f"The mission ends after round {rounds}, so this could never be claimed.")


def _in_side(side: str | None, sides: Collection[str]) -> Iterator[FieldFlaw]:
    if side is not None and side not in sides:
        yield FieldFlaw(("side",), f"There is no side “{side}”. Use {listed(sides)}, or leave it out for both.")


def _in_deployment(table: Deployment, sides: Collection[str]) -> Iterator[FieldFlaw]:
    def off_the_table(point: Point, *path: str | int) -> Iterator[FieldFlaw]:
        if point[0] > table.width or point[1] > table.depth:
            size = f"{table.width} by {table.depth} {table.unit}"
            yield FieldFlaw(path, f"{point[0]} across and {point[1]} down is off the table, which is {size}.")

    for place, zone in enumerate(table.zones):
        yield from _under(("zones", place), _in_side(zone.side, sides))
        for number, corner in enumerate(zone.corners):
            yield from off_the_table(corner, "zones", place, "corners", number)
        if not sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise((*zone.corners, zone.corners[0]))):
            yield FieldFlaw(("zones", place, "corners"), "These corners enclose nothing. List them in order round it.")
    for place, marker in enumerate(table.markers):
        yield from off_the_table(marker.at, "markers", place, "at")

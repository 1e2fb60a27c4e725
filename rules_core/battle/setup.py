"""Opens a battle: copies both forces, figure by figure, so that no later change to the catalogue can reach it."""

from collections import Counter

from rules_core.battle.asking import EntryDice
from rules_core.battle.effects import Outcome
from rules_core.battle.entries import Start
from rules_core.battle.scene import Scene
from rules_core.battle.state import Fielded, Setup, Side, opening_state
from rules_core.crews.ladder import LADDER
from rules_core.forces import F
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

MAX_UNITS_A_SIDE = 200


def set_up(ruleset: Ruleset[F], start: Start) -> tuple[Setup[F], Outcome]:
    options = ruleset.battles.options(start)
    sides: list[Side] = []
    units: list[Fielded[F]] = []
    faults: list[str] = []
    for seat in start.sides:
        if seat.force.get("ruleset", ruleset.id) != ruleset.id:
            raise Refusal(
                "wrong_ruleset", f"The force of side “{seat.id}” is not for {ruleset.name}. Pick one that is."
            )
        force = {"ruleset": ruleset.id, **seat.force}
        try:
            report = ruleset.forces.check(force, mission=options.get("mission"))
            cards = ruleset.forces.muster(force)
        except Refusal as refusal:
            raise refusal.at(f"Side “{seat.id}”") from None
        if len(cards) > MAX_UNITS_A_SIDE:
            raise Refusal("too_large", f"Side “{seat.id}” has {len(cards)} units; the most is {MAX_UNITS_A_SIDE}.")
        sides.append(Side(seat.id, report.name or seat.id, report.points))
        units += [Fielded(seat.id, card, ruleset.battles.tracks(card.figures)) for card in cards]
        faults += [f"{sides[-1].name}: {fault.message}" for fault in report.faults]
    _check_unique("side", [side.id for side in sides])
    _check_unique("unit", [unit.card.id for unit in units])

    setup = Setup(ruleset=ruleset.id, options=options, sides=tuple(sides), units=tuple(units), ladder=LADDER)
    scene = Scene(opening_state(setup), EntryDice({}))
    scene.summary = " against ".join(f"{side.name} ({side.points:,} points)" for side in sides) + "."
    for fault in faults:
        scene.warn(fault)
    ruleset.battles.open(scene)
    return setup, scene.outcome()


def _check_unique(what: str, ids: list[str]) -> None:
    if repeated := [f"“{name}”" for name, count in Counter(ids).items() if count > 1]:
        raise Refusal("repeated_id", f"More than one {what} has the id {listed(repeated, 'and')}. Give each its own.")

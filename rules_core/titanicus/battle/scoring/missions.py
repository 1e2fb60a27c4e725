"""The missions, and the victory points that each gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules_core.battle.entries import Start
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scoring import ScoreLine, awarded_points
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.scoring import final_facts, tertiary
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, titans
from rules_core.titanicus.figures import TitanFigures


@dataclass(frozen=True)
class Mission:
    name: str
    summary: str
    objectives: tuple[Callable[[TitanState], Iterator[ScoreLine]], ...] = ()
    rounds: int | None = None
    most_titans: int | None = None


def _engines_harmed(state: TitanState) -> Iterator[ScoreLine]:
    """Whatever the cause, and by its final state alone. Banners score nothing."""
    for titan in titans(state):
        enemy, scale = state.opponent_of(titan.side), titan.figures.scale
        if titan.loss:
            yield ScoreLine(enemy, 2 * scale, f"{titan.name} destroyed", titan.loss.entry)
        elif tertiary.ends_shut_down(titan):
            yield ScoreLine(enemy, 2 * scale, f"{titan.name} shut down")
        elif tertiary.ends_compromised(titan):
            yield ScoreLine(enemy, scale, f"{titan.name} Structurally Compromised")


def _underdog(state: TitanState) -> Iterator[ScoreLine]:
    scale = {side.id: 0 for side in state.setup.sides}
    for titan in titans(state):
        scale[titan.side] += titan.figures.scale
    for side, own in scale.items():
        if own < (larger := max(scale.values())):
            yield ScoreLine(side, larger - own, f"The smaller force, Scale {own} against {larger}")


MISSIONS = {
    "titanic-clash": Mission(
        "Titanic Clash", "Four rounds, scored by the Scale of enemies harmed", (_engines_harmed, _underdog), 4, 3
    ),
    "open": Mission("Open", "Any other mission: you log the victory points"),
}
USUAL_MISSION = "titanic-clash"


def options(start: Start) -> dict[str, str]:
    rules = name_key(start.rules or "basic", ignoring=("rules",))
    if rules not in ("basic", "advanced"):
        raise Refusal("unknown_rules", f"There are no rules “{start.rules}”. Set “rules” to basic or advanced.")
    for mission in MISSIONS:
        if name_key(mission) == name_key(start.mission or USUAL_MISSION):
            return {"rules": rules, "mission": mission}
    raise Refusal("unknown_mission", f"There is no mission “{start.mission}”. Use {listed(MISSIONS)}.")


def mission_of(state: TitanState) -> Mission:
    return MISSIONS[state.setup.options["mission"]]


def check_forces(scene: TitanScene) -> None:
    mission = mission_of(scene.state)
    for side in scene.state.setup.sides:
        fielded = sum(titan.side == side.id for titan in titans(scene.state))
        if mission.most_titans and fielded > mission.most_titans:
            scene.warn(f"{side.name} has {fielded} Titans; {mission.name} is for up to {mission.most_titans} a side.")


def close(scene: TitanScene, missing: MissingFacts[TitanFigures]) -> None:
    if not mission_of(scene.state).objectives:
        missing.whole_scores()
    final_facts.ask_for_objectives(scene, missing)


def score(state: TitanState) -> tuple[ScoreLine, ...]:
    lines = (line for objective in mission_of(state).objectives for line in objective(state))
    return (*lines, *tertiary.score(state), *awarded_points(state))

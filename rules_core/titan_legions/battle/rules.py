"""The game's `BattleRules`: sends each entry to its step, and joins what the parts of the game add.

A part is a package that exports `ACTIONS`, `QUESTIONS` and `resolve(scene, entry)`. It may add `tracks(figures)`,
`on_phase(scene)`, and `forms`, `gauges`, `switches` and `in_force`, each of `(state, unit)`.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules_core.battle.entries import Adjust, Entry, Phase
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scoring import Earning, ScoreLine
from rules_core.battle.state import Track
from rules_core.boons import Boon
from rules_core.crews.records import Berth, Honour, Service
from rules_core.documents import Json
from rules_core.forms import EntryForm, Terminal
from rules_core.ruleset import BattleRules
from rules_core.titan_legions.battle import actions, attack, emperors, honours, melee, offers, terminal, units
from rules_core.titan_legions.battle.changes import changes
from rules_core.titan_legions.battle.damage import adjust, morale, repairs
from rules_core.titan_legions.battle.scoring import objectives, points, victory
from rules_core.titan_legions.battle.turn import deployment, due, movement, orders
from rules_core.titan_legions.battle.turn import phases as sequence
from rules_core.titan_legions.battle.units import Battle, Fighter, Table
from rules_core.titan_legions.figures import Figures

_PARTS = (emperors, attack, melee)
_QUESTIONS = frozenset(
    ("terrain", "edge", "fields", "initiative", "marsh", "save", "morale", "morale-value", "routed", "repair", "held")
)


def _exported(name: str) -> list[Any]:
    return [getattr(part, name) for part in _PARTS if hasattr(part, name)]


def _enter_phase(scene: Table, entry: Phase) -> None:
    if sequence.begin(scene, entry):
        for on_phase in _exported("on_phase"):
            on_phase(scene)


_STEPS: dict[type[Entry], Callable[[Table, Any], None]] = {
    Phase: _enter_phase,
    Adjust: adjust.adjust,
    actions.Terrain: deployment.lay_terrain,
    actions.TableEdge: deployment.pick_edge,
    actions.PowerFields: deployment.roll_fields,
    actions.Order: orders.give,
    actions.RevealOrders: orders.reveal,
    actions.Initiative: sequence.take_initiative,
    actions.Move: movement.move,
    actions.Embark: movement.embark,
    actions.Disembark: movement.disembark,
    actions.TroopsHit: movement.hit_troops,
    actions.Casualties: morale.take_casualties,
    actions.Broken: morale.declare_broken,
    actions.Morale: morale.check,
    actions.Rally: morale.rally,
    actions.Repair: repairs.repair,
    actions.Capture: objectives.capture,
    actions.Mission: objectives.log_mission,
    actions.VictoryCheck: victory.check,
    actions.AgreedResult: victory.agree,
    **{action: part.resolve for part in _PARTS for action in part.ACTIONS},
}
_CATCHING_UP = (Adjust, actions.Casualties, actions.Broken)  # These tell of losses that may be from any phase.


class TitanLegionsBattles(BattleRules[Figures]):
    version = 2
    phases = units.PHASES
    steps = _STEPS
    questions = _QUESTIONS.union(*(part.QUESTIONS for part in _PARTS))

    def boons(self, honour: Honour, berth: Berth) -> tuple[Boon, ...]:
        return honours.boons_of(honour, berth)

    def fitted(self, figures: Figures, boons: tuple[Boon, ...]) -> Figures:
        return honours.fitted(figures, boons)

    def tracks(self, figures: Figures) -> dict[str, Track]:
        return {
            name: track for tracks in (units.tracks, *_exported("tracks")) for name, track in tracks(figures).items()
        }

    def open(self, scene: Table) -> None:
        scene.say(f"The first side to {victory.level(scene.state)} VP in an end phase wins.")

    def resolve(self, scene: Table, entry: Entry) -> None:
        scene.circumstances = honours.circumstances
        before = scene.state
        for wreck in before.units.values():
            if wreck.loss:  # The shared `destroyed` entry knows nothing of passengers.
                units.lose_passengers(scene, wreck.id)
        _STEPS[type(entry)](scene, entry)
        if not isinstance(entry, _CATCHING_UP):
            victory.note_late_losses(scene, before)
        scene.summary = f"{scene.summary} {changes(before, scene.state)}".strip()

    def close(self, scene: Table, missing: MissingFacts[Figures]) -> None:
        if victory.VERDICT not in scene.state.marks:
            objectives.ask_who_holds(scene, missing)

    def score(self, state: Battle) -> tuple[ScoreLine, ...]:
        return points.score(state)

    def objectives(self, state: Battle) -> tuple[ScoreLine, ...]:
        return (*points.achievements(state), *super().objectives(state))

    def winner(self, state: Battle) -> str | None:
        return victory.winner(state)

    def earnings(self, state: Battle) -> tuple[Earning, ...]:
        return points.earnings(state)

    def service(self, unit: Fighter, service: Service) -> Service:
        """Adds what only this game's battles cost a crew."""
        mounts = [mount for mount in unit.figures.weapons if units.condition(unit, mount) == "blown-off"]
        named = (held.weapon for held in unit.card.crew.honours if held.names_weapon) if unit.card.crew else ()
        gone = tuple(dict.fromkeys((*mounts, *(name for name in named if unit.card.berth.mount_named(name) in mounts))))
        return replace(service, blown_off=gone, commander_lost=unit.marks.get(units.KAPTIN_LOST) == "dead")

    def describe(self, unit: Fighter) -> Json:
        return terminal.describe(unit)

    def terminal(self, state: Battle, unit: Fighter) -> Terminal:
        def added(name: str) -> tuple[Any, ...]:
            return tuple(item for offer in _exported(name) for item in offer(state, unit))

        shown = terminal.terminal(state, unit)
        return replace(
            shown,
            gauges=shown.gauges + added("gauges"),
            switches=shown.switches + added("switches"),
            in_force=added("in_force") + shown.in_force,
            forms=added("forms") + shown.forms,
        )

    def due(self, state: Battle) -> tuple[str, ...]:
        return tuple(due.lines(state))

    def forms(self, state: Battle) -> tuple[EntryForm, ...]:
        return tuple(offers.battle_forms(state))

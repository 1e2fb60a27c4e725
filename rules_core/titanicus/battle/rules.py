"""The game's `BattleRules`: sends each entry to its step."""

from collections.abc import Callable, Mapping
from typing import Any

from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.scoring import Earning, ScoreLine, kills_and_credits, leader, totals
from rules_core.battle.state import Track
from rules_core.crews.records import Fate
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option, Terminal
from rules_core.titanicus.battle import (
    actions,
    adjust,
    attack,
    command,
    direct,
    missions,
    movement,
    offers,
    phases,
    repairs,
    terminal,
    titan,
    turns,
)
from rules_core.titanicus.battle.catastrophe import settle
from rules_core.titanicus.battle.changes import changes
from rules_core.titanicus.battle.rolls import QUESTIONS
from rules_core.titanicus.battle.terms import Dooms
from rules_core.titanicus.battle.titan import Battle, Table, Titan
from rules_core.titanicus.figures import TitanFigures

STEPS: dict[type[Entry], Callable[[Table, Any], Dooms | None]] = {
    Phase: phases.enter,
    Adjust: adjust.adjust,
    actions.FirstPlayer: turns.choose_first_player,
    actions.Activate: direct.activate,
    actions.Pass: turns.stop_activating,
    actions.Command: command.check_command,
    actions.Restart: command.restart,
    actions.Push: direct.push,
    actions.Move: movement.move,
    actions.Collision: movement.collide,
    actions.Repair: repairs.damage_control,
    actions.Attack: attack.attack,
    actions.Hit: direct.hit,
    actions.Catastrophe: direct.catastrophe,
}


class TitanicusBattles:
    version = 1
    actions: tuple[type[Entry], ...] = tuple(kind for kind in STEPS if kind not in (Phase, Adjust))
    questions: frozenset[str] = QUESTIONS
    fates: Mapping[str, Fate] = titan.TITAN_FATES

    def start_fields(self) -> tuple[Field, ...]:
        offered = tuple(Option(key, mission.name, mission.summary) for key, mission in missions.MISSIONS.items())
        return (Field(name="mission", label="Mission", value=missions.USUAL_MISSION, options=offered, required=True),)

    def options(self, start: Start) -> dict[str, str]:
        return missions.options(start)

    def tracks(self, figures: TitanFigures) -> dict[str, Track]:
        return titan.tracks(figures)

    def open(self, scene: Table) -> None:
        missions.check_forces(scene)

    def resolve(self, scene: Table, entry: Entry) -> None:
        before = scene.state
        if dooms := STEPS[type(entry)](scene, entry):
            settle(scene, dooms)
        result = changes(before, scene.state) or ("No damage." if isinstance(entry, actions.Attack) else "")
        scene.summary = f"{scene.summary} {result}".strip()

    def score(self, state: Battle) -> tuple[ScoreLine, ...]:
        return missions.score(state)

    def winner(self, state: Battle) -> str | None:
        return leader(totals(state, self.score(state)))

    def earnings(self, state: Battle) -> tuple[Earning, ...]:
        return kills_and_credits(state)

    def describe(self, unit: Titan) -> Json:
        return titan.describe(unit)

    def terminal(self, state: Battle, unit: Titan) -> Terminal:
        return terminal.terminal(state, unit)

    def forms(self, state: Battle) -> tuple[EntryForm, ...]:
        return tuple(offers.battle_forms(state))

"""The game's `BattleRules`: sends each entry to its step."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scene import Scene
from rules_core.battle.scoring import ScoreLine
from rules_core.battle.state import State, Track, Unit
from rules_core.boons import Boon
from rules_core.crews.records import Berth, Honour
from rules_core.crews.rules import KINDER
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option, Terminal
from rules_core.ruleset import BattleRules
from rules_core.titanicus.battle import (
    actions,
    adjust,
    attack,
    banners,
    command,
    direct,
    honours,
    missions,
    movement,
    orders,
    phases,
    repairs,
    squadrons,
    terrain,
    tertiary,
    titan,
    turns,
)
from rules_core.titanicus.battle.banners import Banner
from rules_core.titanicus.battle.catastrophe import settle
from rules_core.titanicus.battle.changes import changes
from rules_core.titanicus.battle.damage import collapse_shields
from rules_core.titanicus.battle.rolls import QUESTIONS
from rules_core.titanicus.battle.sequence import PHASES
from rules_core.titanicus.battle.special_rules import facts, fitting
from rules_core.titanicus.battle.terminals import banner_terminal, due, manual, offers, terminal
from rules_core.titanicus.battle.terms import Dooms
from rules_core.titanicus.battle.titan import Battle, Table, Titan
from rules_core.titanicus.figures import TitanFigures
from rules_core.titanicus.knights.figures import BannerFigures

Figures: TypeAlias = TitanFigures | BannerFigures

RULES = (
    Option("advanced", "Advanced Rules", "Orders, the Reactor die, machine spirits and squadrons"),
    Option("basic", "Basic Rules", "For a first battle"),
)
STEPS: dict[type[Entry], Callable[[Table, Any], Dooms | None]] = {
    Phase: phases.enter,
    Adjust: adjust.adjust,
    actions.FirstPlayer: turns.choose_first_player,
    actions.Activate: direct.activate,
    actions.Pass: turns.stop_activating,
    actions.Command: command.check_command,
    actions.Order: orders.issue,
    actions.Squadron: squadrons.form_squadron,
    actions.Terrain: terrain.meet_terrain,
    actions.Restart: command.restart,
    actions.Rally: command.rally,
    actions.Push: direct.push,
    actions.Move: movement.move,
    actions.Collision: movement.collide,
    actions.Repair: repairs.damage_control,
    actions.Attack: attack.attack,
    actions.Hit: direct.hit,
    actions.Catastrophe: direct.catastrophe,
    **dict.fromkeys(missions.actions, missions.resolve),
}


class TitanicusBattles(BattleRules[Figures]):
    version = 4
    phases = PHASES
    steps = STEPS
    questions = QUESTIONS | missions.questions
    fates = titan.TITAN_FATES
    fate_names = titan.FATE_NAMES
    suggested_crews = KINDER  # By the book, nine results in ten on its Catastrophic Damage table would kill the crew.

    def start_fields(self) -> tuple[Field, ...]:
        offered = tuple(Option(key, mission.name, mission.summary) for key, mission in missions.MISSIONS.items())
        return (
            Field(name="rules", label="Rules", value="advanced", options=RULES, required=True),
            Field(name="mission", label="Mission", value=missions.USUAL_MISSION, options=offered, required=True),
        )

    def options(self, start: Start) -> dict[str, str]:
        return missions.options(start)

    def boons(self, honour: Honour, berth: Berth) -> tuple[Boon, ...]:
        return tuple(honours.boons_of(honour, berth))

    def fitted(self, figures: Figures, boons: tuple[Boon, ...]) -> Figures:
        return figures if isinstance(figures, BannerFigures) else fitting.fitted(figures, boons)

    def tracks(self, figures: Figures) -> dict[str, Track]:
        return banners.tracks(figures) if isinstance(figures, BannerFigures) else titan.tracks(figures)

    def open(self, scene: Scene[Figures]) -> None:
        table = cast(Table, scene)
        missions.check_forces(table)
        for unit in titan.titans(table.state):
            if titan.suffers(unit, "vsg-burnout"):  # Carried from an earlier battle.
                collapse_shields(table, unit.id)

    def resolve(self, scene: Scene[Figures], entry: Entry) -> None:
        scene.circumstances = facts.of_unit
        if not isinstance(entry, Adjust) or not _is_banner(scene.unit(entry.unit)):
            _play(cast(Table, scene), entry)
        else:
            banners.adjust(cast(Scene[BannerFigures], scene), entry)

    def close(self, scene: Scene[Figures], missing: MissingFacts[Figures]) -> None:
        missions.close(cast(Table, scene), cast(MissingFacts[TitanFigures], missing))

    def score(self, state: State[Figures]) -> tuple[ScoreLine, ...]:
        return missions.score(cast(Battle, state))

    def objectives(self, state: State[Figures]) -> tuple[ScoreLine, ...]:
        achieved = (line for line in tertiary.score(cast(Battle, state)) if line.points > 0)
        return (*achieved, *super().objectives(state))

    def describe(self, unit: Unit[Figures]) -> Json:
        return banners.describe(cast(Banner, unit)) if _is_banner(unit) else titan.describe(cast(Titan, unit))

    def terminal(self, state: State[Figures], unit: Unit[Figures]) -> Terminal:
        if _is_banner(unit):
            return manual.modifiable(banner_terminal.terminal(cast(Battle, state), cast(Banner, unit)))
        return manual.modifiable(terminal.terminal(cast(Battle, state), cast(Titan, unit)))

    def forms(self, state: State[Figures]) -> tuple[EntryForm, ...]:
        battle = cast(Battle, state)
        return (*offers.battle_forms(battle), *missions.forms(battle))

    def due(self, state: State[Figures]) -> tuple[str, ...]:
        return tuple(due.lines(cast(Battle, state)))


def _play(scene: Table, entry: Entry) -> None:
    before = scene.state
    if dooms := STEPS[type(entry)](scene, entry):
        settle(scene, dooms)
    result = changes(before, scene.state) or ("No damage." if isinstance(entry, actions.Attack) else "")
    scene.summary = f"{scene.summary} {result}".strip()


def _is_banner(unit: Unit[Figures]) -> bool:
    return isinstance(unit.figures, BannerFigures)

"""The game's `BattleRules`: sends each entry to its step."""

from collections.abc import Callable
from typing import Any

from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scoring import ScoreLine
from rules_core.battle.state import Track
from rules_core.boons import Boon
from rules_core.crews.records import Berth, Honour
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option, Terminal
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules
from rules_core.titanicus_ii.battle import actions, honours, offers, terminal, titan
from rules_core.titanicus_ii.battle.attack import close_combat, declarations, shots
from rules_core.titanicus_ii.battle.changes import changes
from rules_core.titanicus_ii.battle.damage import adjust, repairs
from rules_core.titanicus_ii.battle.rolls import QUESTIONS
from rules_core.titanicus_ii.battle.titan import Battle, Table, Titan
from rules_core.titanicus_ii.battle.turn import movement
from rules_core.titanicus_ii.battle.turn import phases as turns
from rules_core.titanicus_ii.figures import Figures

RULES = (
    Option("basic", "Standard rules"),
    Option("advanced", "With the optional rules", "Overcharging, pooled shields, firing into duels, repair re-rolls"),
)
STEPS: dict[type[Entry], Callable[[Table, Any], None]] = {
    Phase: turns.enter,
    Adjust: adjust.adjust,
    actions.FirstPlayer: turns.choose_first,
    actions.Move: movement.move,
    actions.Contact: movement.contact,
    actions.Declare: declarations.declare,
    actions.Attack: shots.attack,
    actions.Support: shots.support,
    actions.Fight: close_combat.fight,
    actions.Repair: repairs.repair,
}
_BLOWS = (actions.Attack, actions.Support, actions.Fight)


class Battles(BattleRules[Figures]):
    version = 2
    phases = turns.PHASES
    steps = STEPS
    questions = QUESTIONS

    def start_fields(self) -> tuple[Field, ...]:
        return (Field(name="rules", label="Rules", value="basic", options=RULES, required=True),)

    def options(self, start: Start) -> dict[str, str]:
        rules, known = start.rules or "basic", [option.value for option in RULES]
        if rules not in known:
            raise Refusal("unknown_rules", f"There are no rules “{rules}”. Use {listed(known)}.")
        return {"rules": rules}

    def boons(self, honour: Honour, berth: Berth) -> tuple[Boon, ...]:
        return tuple(honours.boons_of(honour, berth))

    def fitted(self, figures: Figures, boons: tuple[Boon, ...]) -> Figures:
        return honours.fitted(figures, boons)

    def tracks(self, figures: Figures) -> dict[str, Track]:
        return titan.tracks(figures)

    def open(self, scene: Table) -> None:
        scene.say("Each player keeps an objective card secret. Titans take no special orders or blast markers.")

    def resolve(self, scene: Table, entry: Entry) -> None:
        before = scene.state
        STEPS[type(entry)](scene, entry)
        result = " ".join(changes(before, scene.state)) or ("No damage." if isinstance(entry, _BLOWS) else "")
        scene.summary = f"{scene.summary} {result}".strip()

    def close(self, scene: Table, missing: MissingFacts[Figures]) -> None:
        if not any(unit.figures.profile.vp for unit in scene.state.units.values()):
            missing.whole_scores()

    def score(self, state: Battle) -> tuple[ScoreLine, ...]:
        kills = (
            ScoreLine(state.opponent_of(unit.side), unit.figures.profile.vp, f"{unit.name} destroyed", unit.loss.entry)
            for unit in state.units.values()
            if unit.loss and unit.figures.profile.vp
        )
        return (*kills, *super().score(state))

    def winner(self, state: Battle) -> str | None:
        return super().winner(state) or turns.last_standing(state)

    def describe(self, unit: Titan) -> Json:
        return titan.describe(unit)

    def terminal(self, state: Battle, unit: Titan) -> Terminal:
        return terminal.terminal(state, unit)

    def due(self, state: Battle) -> tuple[str, ...]:
        return tuple(turns.due(state))

    def forms(self, state: Battle) -> tuple[EntryForm, ...]:
        return tuple(offers.battle_forms(state))

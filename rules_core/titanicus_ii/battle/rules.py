"""The game's `BattleRules`."""

from rules_core.battle import goes, secrecy
from rules_core.battle.changes import changes
from rules_core.battle.entries import Entry, Start
from rules_core.battle.missing_facts import SCORE, MissingFacts
from rules_core.battle.scoring import ScoreLine
from rules_core.boons import Boon
from rules_core.crews.house_boons import house_boons
from rules_core.crews.records import Berth, Honour
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules
from rules_core.titanicus_ii.battle import terminal, units
from rules_core.titanicus_ii.battle.attack.close_combat import Fight
from rules_core.titanicus_ii.battle.attack.declarations import Attack
from rules_core.titanicus_ii.battle.attack.shots import Support
from rules_core.titanicus_ii.battle.kinds import KINDS
from rules_core.titanicus_ii.battle.lead import lead
from rules_core.titanicus_ii.battle.paper.reference import reference
from rules_core.titanicus_ii.battle.paper.sheet import glossary, sheet
from rules_core.titanicus_ii.battle.turn.phases import PHASES, last_standing
from rules_core.titanicus_ii.battle.units import Scene, State
from rules_core.titanicus_ii.figures import Figures
from rules_core.titanicus_ii.missions import shipped_missions

RULES = (
    Option("basic", "Standard rules"),
    Option("advanced", "With the optional rules", "Overcharging, pooled shields, firing into duels, repair re-rolls"),
)
_BLOWS = (Attack, Support, Fight)


class TitanicusIIBattles(BattleRules[Figures]):
    version = 4
    phases = PHASES
    sheet = staticmethod(sheet)
    glossary = staticmethod(glossary)
    reference = staticmethod(reference)
    steps = KINDS.steps
    questions = KINDS.questions

    missions = staticmethod(shipped_missions)
    fitted = staticmethod(units.fitted)
    tracks = staticmethod(units.tracks)
    describe = staticmethod(units.describe)
    terminal = staticmethod(terminal.terminal)
    lead = staticmethod(lead)

    def start_fields(self) -> tuple[Field, ...]:
        return (Field(name="rules", label="Rules", value="basic", options=RULES, required=True),)

    def options(self, start: Start) -> dict[str, str]:
        rules, known = start.rules or "basic", [option.value for option in RULES]
        if rules not in known:
            raise Refusal("unknown_rules", f"There are no rules “{rules}”. Use {listed(known)}.")
        return {"rules": rules}

    def boons(self, honour: Honour, berth: Berth) -> tuple[Boon, ...]:
        return tuple(house_boons(honour, berth, "rules_core.titanicus_ii.battle"))

    def open(self, scene: Scene) -> None:
        scene.say("Each player keeps an objective card secret. Titans take no special orders or blast markers.")

    def resolve(self, scene: Scene, entry: Entry) -> None:
        before = scene.state
        self.steps[type(entry)](scene, entry)
        _note_go(scene, entry)
        result = changes(before, scene.state, units.readings) or ("No damage." if isinstance(entry, _BLOWS) else "")
        scene.summary = f"{scene.summary} {result}".strip()

    def close(self, scene: Scene, missing: MissingFacts[Figures]) -> None:
        """A wipe-out gives the winner, so no points are asked for. An entry may still bring them."""
        decided = last_standing(scene.state) and not any(name.endswith(f"/{SCORE}") for name in scene.dice.answers)
        if not decided and not any(unit.figures.profile.vp for unit in scene.state.units.values()):
            missing.whole_scores()

    def score(self, state: State) -> tuple[ScoreLine, ...]:
        kills = (
            ScoreLine(state.opponent_of(unit.side), unit.figures.profile.vp, f"{unit.name} destroyed", unit.loss.entry)
            for unit in state.units.values()
            if unit.loss and unit.figures.profile.vp
        )
        return (*kills, *super().score(state))

    def winner(self, state: State) -> str | None:
        return super().winner(state) or last_standing(state)

    def forms(self, state: State) -> tuple[EntryForm, ...]:
        return (*KINDS.battle_forms(state), *secrecy.forms(state))


def _note_go(scene: Scene, entry: Entry) -> None:
    """Keeps what the page needs to lead on from this entry."""
    if isinstance(entry, Fight):
        for titan, foe in ((entry.unit, entry.target), (entry.target, entry.unit)):
            goes.note(scene, titan, f"fought {foe}")
    if isinstance(entry, Attack):
        goes.note(scene, entry.unit, "attack")
        if entry.target:
            facts = {"target": entry.target, "aim": entry.aim or "high", "arc": entry.arc, "sight": entry.sight}
            goes.remember_attack(scene, entry.unit, facts)

"""The game's `BattleRules`."""

from msgspec.structs import replace

from rules_core.battle import secrecy
from rules_core.battle.changes import changes
from rules_core.battle.entries import Adjust, Entry
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.scoring import ScoreLine
from rules_core.battle.state import Track
from rules_core.crews.records import Service
from rules_core.forms import EntryForm
from rules_core.ruleset import BattleRules
from rules_core.titan_legions.battle import honours, lead, terminal, units
from rules_core.titan_legions.battle.attack import upkeep
from rules_core.titan_legions.battle.damage.morale import Broken, Casualties
from rules_core.titan_legions.battle.emperors import datacards
from rules_core.titan_legions.battle.kinds import KINDS
from rules_core.titan_legions.battle.paper.glossary import glossary
from rules_core.titan_legions.battle.paper.reference import reference
from rules_core.titan_legions.battle.paper.sheet import sheet
from rules_core.titan_legions.battle.scoring import objectives, points, victory
from rules_core.titan_legions.battle.turn import due
from rules_core.titan_legions.battle.turn.phases import skip_form
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Figures
from rules_core.titan_legions.missions import shipped_missions

_CATCHING_UP = (Adjust, Casualties, Broken)  # These tell of losses that may be from any phase.


class TitanLegionsBattles(BattleRules[Figures]):
    version = 5
    phases = units.PHASES
    sheet = staticmethod(sheet)
    glossary = staticmethod(glossary)
    reference = staticmethod(reference)
    steps = KINDS.steps
    questions = KINDS.questions

    boons = staticmethod(honours.boons_of)
    fitted = staticmethod(honours.fitted)
    measures = points.MEASURES
    missions = staticmethod(shipped_missions)
    score = staticmethod(points.score)
    winner = staticmethod(victory.winner)
    earnings = staticmethod(points.earnings)
    describe = staticmethod(terminal.describe)
    terminal = staticmethod(terminal.terminal)
    lead = staticmethod(lead.lead)

    def tracks(self, figures: Figures) -> dict[str, Track]:
        return units.tracks(figures) | datacards.tracks(figures) | upkeep.tracks(figures)

    def open(self, scene: Scene) -> None:
        if scene.state.last_round is None:
            scene.say(f"The first side to {victory.level(scene.state)} VP in an end phase wins.")

    def resolve(self, scene: Scene, entry: Entry) -> None:
        scene.circumstances = honours.circumstances
        before = scene.state
        for wreck in before.units.values():
            if wreck.loss:  # The shared `destroyed` entry knows nothing of passengers.
                units.lose_passengers(scene, wreck.id)
        self.steps[type(entry)](scene, entry)
        due.note(scene, entry)
        if not isinstance(entry, _CATCHING_UP):
            victory.note_late_losses(scene, before)
        scene.summary = f"{scene.summary} {changes(before, scene.state, terminal.readings)}".strip()

    def close(self, scene: Scene, missing: MissingFacts[Figures]) -> None:
        if victory.VERDICT not in scene.state.marks and not (scene.state.mission and scene.state.mission.objectives):
            objectives.ask_who_holds(scene, missing)

    def objectives(self, state: State) -> tuple[ScoreLine, ...]:
        return (*points.achievements(state), *super().objectives(state))

    def service(self, unit: Unit, service: Service) -> Service:
        """Adds what only this game's battles cost a crew."""
        mounts = [mount for mount in unit.figures.weapons if units.condition(unit, mount) == "blown-off"]
        named = (held.weapon for held in unit.card.crew.honours if held.names_weapon) if unit.card.crew else ()
        gone = tuple(dict.fromkeys((*mounts, *(name for name in named if unit.card.berth.mount_named(name) in mounts))))
        return replace(service, blown_off=gone, commander_lost=unit.marks.get(units.KAPTIN_LOST) == "dead")

    def forms(self, state: State) -> tuple[EntryForm, ...]:
        return (
            *KINDS.battle_forms(state),
            skip_form(state),
            *(secrecy.forms(state) if state.objectives else ()),
        )

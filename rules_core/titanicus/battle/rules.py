"""The game's `BattleRules`: sends each entry to its step."""

from collections.abc import Mapping

from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.scoring import Earning, ScoreLine, kills_and_credits, leader, totals
from rules_core.battle.state import Track
from rules_core.crews.records import Fate
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option, Terminal
from rules_core.titanicus.battle import adjust, missions, sequence, terminal, titan
from rules_core.titanicus.battle.titan import Battle, Table, Titan
from rules_core.titanicus.figures import TitanFigures


class TitanicusBattles:
    version = 1
    actions: tuple[type[Entry], ...] = ()
    questions: frozenset[str] = frozenset()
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
        match entry:
            case Phase():
                sequence.begin(scene, entry)
            case Adjust():
                adjust.adjust(scene, entry)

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
        number, phase = sequence.phase_at(sequence.now(state) + 1)
        label = f"Round {number}: {sequence.PHASES[phase]} phase"
        return (EntryForm(label, {"type": "phase", "round": number, "phase": phase}),)

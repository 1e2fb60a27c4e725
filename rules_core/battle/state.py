"""A battle at one moment. Every game's units are tracks (numbers within bounds) and marks (words)."""

from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle.hands import OBJECTIVES, Secret, is_replaced
from rules_core.battle.pile import Pile
from rules_core.crews.ladder import Ladder
from rules_core.crews.rules import BY_THE_BOOK, CrewRules
from rules_core.documents import Json
from rules_core.forces import BudgetLine, Card, F, StratagemBudget
from rules_core.forms import Option
from rules_core.missions.card import Mission
from rules_core.missions.objectives import Objective
from rules_core.names import name_key
from rules_core.played_cards import PlayedCard
from rules_core.questions import Answered, Question

ROLLED = "rolled mission"  # A mark on the battle, while its mission is one that a die gave.
UNDATED = 0  # The round of points that were given for the battle as a whole.
ASSET_ID = "asset-"  # Begins the id of every asset.
SET_UP, SET_UP_OVER = "set-up", "over"  # A mark on the battle, and its value once play has begun with no phases.


class Track(Struct, frozen=True, kw_only=True, omit_defaults=True):
    high: int
    low: int = 0
    start: int = 0
    lasting: bool = False  # A campaign may carry it to the next battle.

    def clamp(self, value: int) -> int:
        return value if self.low <= value <= self.high else max(self.low, min(self.high, value))


def track_label(track: str) -> str:
    """As players read it: `body.damage` is “Body damage”."""
    return track.replace(".", " ").replace("-", " ").capitalize()


class Fielded(Struct, Generic[F], frozen=True):
    side: str
    card: Card[F]
    tracks: dict[str, Track]


class Side(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str  # Of the force, never of a person.
    points: int
    unlisted: bool = False  # Its player has no list here. Its units are only targets, and take no turns.
    budget: StratagemBudget | None = None  # None with no list, in a game with no stratagems, and in 1.0.0's battles.


class Setup(Struct, Generic[F], frozen=True, kw_only=True):
    """All that is fixed when the battle starts."""

    ruleset: str
    options: dict[str, str]
    sides: tuple[Side, ...]
    units: tuple[Fielded[F], ...]
    cards: tuple[Json, ...] = ()  # A club's own cards that can be played in a battle, whether or not anyone holds them.
    crews: CrewRules = BY_THE_BOOK
    cut_only_by_loss: bool = False  # See `Service`. Experience is worked out on reading, so a battle keeps its rule.
    objectives: tuple[Objective, ...] = ()  # Beside the mission's.
    mission: Mission | None = None  # The one that it opened with. The state has the one in force.
    mission_fixed: bool = False

    @property
    def ladder(self) -> Ladder:
        return self.crews.ladder


# A unit's mark, "escaped" or "dead", once its commander has gone and it fights on. Stored battles fix its spelling.
COMMANDER_LOST = "kaptin lost"


class Loss(Struct, frozen=True):
    entry: int
    by: str | None
    fate: str | None
    escaped: bool | None  # None where no escape was rolled.
    round: int = 1
    phase: str | None = None  # None if no phase had been logged, so that `round` is a guess.


class Unit(Struct, Generic[F], frozen=True):
    side: str
    card: Card[F]
    bounds: dict[str, Track]
    tracks: dict[str, int]
    marks: dict[str, str] = {}
    loss: Loss | None = None

    @property
    def id(self) -> str:
        return self.card.id

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def figures(self) -> F:
        return self.card.figures


class Award(Struct, frozen=True):
    entry: int
    side: str
    amount: int
    unit: str | None
    objective: str = ""
    round: int = UNDATED


class Pending(Struct, frozen=True):
    """An action that waits for an answer. None of its effects has landed."""

    entry: int
    action: Json  # With all its answers so far.
    answered: tuple[str, ...]  # Those that it has used.
    question: Question
    steps: tuple[Answered, ...] = ()  # What has been said so far, in order.
    summary: str = ""  # The action in a line.

    @property
    def wordless(self) -> "Pending":
        """Without its words, which any release may change."""
        return replace(self, question=self.question.wordless, steps=(), summary="")


class State(Struct, Generic[F], frozen=True, kw_only=True):
    setup: Setup[F]
    units: dict[str, Unit[F]]
    entries: int = 0
    round: int = 1
    phase: str | None = None
    marks: dict[str, str] = {}
    awards: Pile[Award] = Pile()
    pending: Pending | None = None
    ended: bool = False
    last_entry: int = 0  # The number of the entry that ended it.
    typed_scores: dict[str, int] = {}  # By side. Each takes the place of all that the rules count.
    secrets: tuple[Secret, ...] = ()  # Those known to whoever holds this state. No effect or score rests on them.
    revealed: tuple[Secret, ...] = ()
    played: tuple[PlayedCard, ...] = ()
    mission: Mission | None = None
    # What was put on the table in play. It may shoot and be shot, but nothing counts it as a unit.
    assets: dict[str, Unit[F]] = {}
    asset_figures: Any = dict  # The game's type for their figures.

    @property
    def pieces(self) -> dict[str, Unit[F]]:
        """The units, and then the assets."""
        return self.units | self.assets if self.assets else self.units

    @property
    def objectives(self) -> tuple[Objective, ...]:
        """The battle's own, and then its mission's."""
        return self.setup.objectives + (self.mission.objectives if self.mission else ())

    @property
    def needs_players_word(self) -> bool:
        """Whether any objective is claimed or secret, so that the losses alone do not give the score."""
        return any(each.claimed or each.secret for each in self.objectives)

    @property
    def last_round(self) -> int | None:
        return self.mission.rounds if self.mission else None

    @property
    def in_last_round(self) -> bool:
        return self.last_round is not None and self.round >= self.last_round

    def objective(self, name: str) -> Objective | None:
        return next((each for each in self.objectives if name_key(each.name) == name_key(name)), None)

    def budget_of(self, side_id: str) -> StratagemBudget | None:
        """With the mission's stratagem points, if it gives any, in place of the battle level's, which come first."""
        budget, mission = self.side(side_id).budget, self.mission
        if budget is None or mission is None or mission.stratagem_points is None:
            return budget
        return replace(budget, lines=(BudgetLine(mission.stratagem_points, mission.name), *budget.lines[1:]))

    def under(self, mission: Mission | None) -> "State[F]":
        """With this mission in force, and its battlefield effects on every unit in place of the last one's."""
        old, new = (each.boons if each else () for each in (self.mission, mission))
        units = dict(self.units)
        for unit in self.units.values() if old or new else ():
            boons = (*(boon for boon in unit.card.boons if boon not in old), *new)
            units[unit.id] = replace(unit, card=replace(unit.card, boons=boons))
        return replace(self, mission=mission, units=units)

    def in_play(self) -> list[PlayedCard]:
        return [card for card in self.played if card.status == "live"]

    def hidden(self, side_id: str) -> list[Secret]:
        """The known secrets that this side has logged by now, and has yet to reveal."""
        shown = {secret.id for secret in self.revealed}
        own = (secret for secret in self.secrets if secret.side == side_id and not is_replaced(secret, self.marks))
        held = (secret for secret in own if secret.entry <= self.entries and secret.id not in shown)
        # An objective goes with its mission, if the choice of that is undone.
        return [secret for secret in held if secret.hand != OBJECTIVES or self.objective(secret.name)]

    def survivors(self, side_id: str | None = None) -> list[Unit[F]]:
        """The units that are not destroyed, of one side or of both."""
        return [unit for unit in self.units.values() if not unit.loss and side_id in (None, unit.side)]

    def is_stand_in(self, unit: Unit[F]) -> bool:
        return self.side(unit.side).unlisted

    def enemies_of(self, unit: Unit[F]) -> list[Unit[F]]:
        return self.survivors(self.opponent_of(unit.side))

    def side_options(self) -> tuple[Option, ...]:
        return tuple(Option(side.id, side.name) for side in self.setup.sides)

    def side(self, side_id: str) -> Side:
        return next(side for side in self.setup.sides if side.id == side_id)

    def opponent_of(self, side_id: str) -> str:
        return next(side.id for side in self.setup.sides if side.id != side_id)


def opening_state(setup: Setup[F], secrets: tuple[Secret, ...] = ()) -> State[F]:
    """The state before the first entry."""
    units = {
        unit.card.id: Unit(
            unit.side, unit.card, unit.tracks, {name: track.start for name, track in unit.tracks.items()}
        )
        for unit in setup.units
    }
    return State(setup=setup, units=units, secrets=secrets).under(setup.mission)

"""What a battle comes to: the score, and each unit's earnings and fate. It is all that a campaign needs of it."""

from msgspec import UNSET, Struct, UnsetType

from rules_core.battle.scoring import Earning, ScoreLine, house_earnings, lines_in_force, summed, totals
from rules_core.battle.state import Setup, State, Unit
from rules_core.crews.records import Berth, Crew, Fate, Service
from rules_core.engine.mission_choice import plays_red
from rules_core.forces import F
from rules_core.ruleset import BattleRules


class UnitResult(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    kind: str
    side: str
    crew: Crew | None  # As it took the field.
    earnings: tuple[Earning, ...]
    service: Service
    berth: Berth = Berth()
    points: int = 0
    damage: dict[str, int] = {}  # Where its lasting tracks stand, if off their start.
    limits: dict[str, int] = {}  # The highest value of every lasting track.


class MissionFought(Struct, frozen=True):
    name: str | None  # None for the card that stands for having no mission.
    red: str | None  # The side that played red, if red and blue score differently.


class Result(Struct, frozen=True, kw_only=True):
    upto: int
    ended: bool
    score: dict[str, int]
    lines: tuple[ScoreLine, ...]
    winner: str | None  # None until the end, and in a draw.
    units: tuple[UnitResult, ...]
    mission: MissionFought | UnsetType = UNSET

    @property
    def lines_summed(self) -> tuple[ScoreLine, ...]:
        return summed(self.lines)


def result_of(rules: BattleRules[F], state: State[F]) -> Result:
    lines, earnings = lines_in_force(state, rules.score(state)), rules.earnings(state)
    if state.ended:
        earnings += tuple(house_earnings(state, rules.objectives(state)))
    fates = rules.fates_under(state.setup.crews)
    return Result(
        upto=state.entries,
        ended=state.ended,
        score=totals(state, lines),
        lines=lines,
        winner=rules.winner(state) if state.ended else None,
        units=tuple(
            _unit_result(
                rules, fates, state.setup, unit, tuple(earning for earning in earnings if earning.unit == unit.id)
            )
            for unit in state.units.values()
        ),
        mission=_mission_fought(state),
    )


def _mission_fought(state: State[F]) -> MissionFought | UnsetType:
    """Unset where the set-up has the mission only by name, as in release 1.0.0, whose stored results must hold."""
    mission, setup = state.mission, state.setup
    if mission is None or (setup.mission is None and setup.options.get("mission") == mission.key):
        return UNSET
    return MissionFought(
        None if mission.stands_for_none else mission.name, plays_red(state) if mission.has_parts else None
    )


def _unit_result(
    rules: BattleRules[F], fates: dict[str, Fate], setup: Setup[F], unit: Unit[F], earnings: tuple[Earning, ...]
) -> UnitResult:
    service = Service(
        earned=max(0, sum(earning.experience for earning in earnings)),
        destroyed=unit.loss is not None,
        fate=fates.get(unit.loss.fate or "") if unit.loss else None,
        escaped=bool(unit.loss and unit.loss.escaped),
        cut_only_by_loss=True if unit.loss and setup.cut_only_by_loss else UNSET,
    )
    card = unit.card
    lasting = {name: track for name, track in unit.bounds.items() if track.lasting}
    return UnitResult(
        id=card.id,
        name=card.name,
        kind=card.kind,
        side=unit.side,
        crew=card.crew,
        earnings=earnings,
        service=rules.service(unit, service),
        berth=card.berth,
        points=card.points,
        damage={name: unit.tracks[name] for name, track in lasting.items() if unit.tracks[name] != track.start},
        limits={name: track.high for name, track in lasting.items()},
    )

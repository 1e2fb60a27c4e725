"""The state as `replay --json` and the API print it."""

from msgspec import Struct

from rules_core.battle.hands import Secret
from rules_core.battle.scoring import by_round
from rules_core.battle.state import State
from rules_core.catalogue.cards import figures_from
from rules_core.crews.careers import Career
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.result import UnitResult, result_of
from rules_core.forces import F
from rules_core.forms import Option
from rules_core.questions import Question, Row


class OpenQuestion(Struct, frozen=True, kw_only=True):
    entry: int
    question: str
    text: str
    kind: str
    side: str
    count: int
    sides: int
    options: tuple[Option, ...]
    optional: bool
    rows: tuple[Row, ...] = ()
    hints: tuple[str, ...] = ()
    switches: tuple[Question, ...] = ()


class CardInPlay(Struct, frozen=True, kw_only=True):
    side: str
    name: str
    targets: tuple[str, ...]
    until: tuple[int, str] | None  # Its last round and phase.


class Summary(Struct, frozen=True, kw_only=True):
    ruleset: str
    entries: int
    round: int
    phase: str | None
    ended: bool
    score: dict[str, int]
    winner: str | None
    pending: OpenQuestion | None
    warnings: tuple[str, ...]
    flagged: tuple[int, ...]
    units: dict[str, Json]
    secrets: tuple[Secret, ...]  # The reader's own, until they are revealed.
    revealed: tuple[Secret, ...]
    in_play: tuple[CardInPlay, ...] = ()
    score_by_round: dict[str, dict[str, int]] = {}  # By round and then side, with the rest under `end`.
    mission: str | None = None  # The name of the one in force.
    assets: dict[str, Json] = {}  # What stratagems have put on the table, by id.


def summarise(log: Log[F]) -> Summary:
    state, rules = log.state, log.ruleset.battles
    result = result_of(rules, state)
    return Summary(
        ruleset=log.ruleset.id,
        entries=state.entries,
        round=state.round,
        phase=state.phase,
        ended=state.ended,
        score=result.score,
        score_by_round=by_round(state, result.score),
        mission=state.mission.name if state.mission else None,
        winner=result.winner,
        pending=_open_question(state),
        warnings=tuple(f"Entry {number}: {warning}" for number, warning in log.warnings),
        flagged=log.flagged,
        secrets=tuple(secret for side in state.setup.sides for secret in sorted(state.hidden(side.id), key=_as_listed)),
        revealed=state.revealed,
        in_play=tuple(figures_from(card, CardInPlay) for card in state.in_play()),
        assets={
            asset.id: {"name": asset.name, "side": asset.side, **rules.describe(asset), "destroyed": bool(asset.loss)}
            for asset in state.assets.values()
        },
        units={
            unit.id: {
                "name": unit.name,
                "side": unit.side,
                **rules.describe(state.units[unit.id]),
                "destroyed": unit.service.destroyed,
                "fate": unit.service.fate.id if unit.service.fate else None,
                "crew": _crew(state, unit),
            }
            for unit in result.units
        },
    )


def _open_question(state: State[F]) -> OpenQuestion | None:
    if state.pending is None:
        return None
    asked = state.pending.question
    return OpenQuestion(
        entry=state.pending.entry,
        question=asked.name,
        text=asked.text,
        kind=asked.kind,
        side=asked.side,
        count=asked.count,
        sides=asked.sides,
        options=asked.options,
        optional=asked.optional,
        rows=asked.rows,
        hints=asked.hints,
        switches=asked.switches,
    )


def _crew(state: State[F], unit: UnitResult) -> Json | None:
    if unit.crew is None:
        return None
    career = Career(crew=unit.crew, ladder=state.setup.ladder)
    if state.ended:
        career = career.after(unit.service)
    return {
        "earned": unit.service.earned,
        "experience": career.crew.experience,
        "level": career.level,
        "honours": [str(honour) for honour in career.crew.honours],
        "rolls_owed": career.rolls_owed,
        "alive": career.alive,
    }


def _as_listed(secret: Secret) -> tuple[int, int]:
    return secret.entry, secret.place

"""The victory level, and who wins."""

from collections.abc import Iterator
from math import ceil

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.scoring import leader, totals
from rules_core.forms import EntryForm, Field
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.scoring import points
from rules_core.titan_legions.battle.units import Scene, State

VERDICT = "verdict"  # On the battle, once it is decided: the winning side, or `_DRAW`.
_DRAW = ""  # No side's id is empty.


class VictoryCheck(Entry, frozen=True, kw_only=True, tag="victory-check"):
    pass


class AgreedResult(Entry, frozen=True, kw_only=True, tag="agreed-result"):
    winner: str | None = None  # Left out, a draw.


def level_for(limit: int) -> int:
    return 25 + 5 * max(1, ceil(limit / 1000))


def level(state: State) -> int:
    """By the larger of the two armies' agreed limits."""
    limits = [unit.figures.limit for unit in state.units.values()]
    return level_for(max(limits, default=0) or max(side.points for side in state.setup.sides))


def goal(state: State) -> str:
    return f"Most VP after turn {state.last_round} wins." if state.last_round else f"First to {level(state)} VP wins."


def winner(state: State) -> str | None:
    """A battle that is ended short of the level, with no agreed result, goes to the higher total."""
    for verdict in (state.marks.get(VERDICT), _verdict(state, before_fires=True), _verdict(state, before_fires=False)):
        if verdict is not None:
            return verdict or None
    return leader(totals(state, points.score(state)))


def told(state: State) -> str:
    """The verdict in a sentence."""
    if won := state.marks[VERDICT]:
        return f"{state.side(won).name} has won."
    ahead = leader(totals(state, points.score(state)))
    return "The battle is a draw" + (f", with {state.side(ahead).name} ahead on points." if ahead else ".")


def at_hand(state: State) -> bool:
    """Whether a check now would decide the battle."""
    return state.phase == "end" and _verdict(state, before_fires=True) is not None


def settle(scene: Scene) -> None:
    """The end phase's check. The first verdict stands."""
    if VERDICT not in scene.state.marks:
        scene.mark(None, VERDICT, _verdict(scene.state, before_fires=True))


def check(scene: Scene, entry: VictoryCheck) -> None:
    if scene.state.phase not in (None, "end"):
        scene.warn("Victory is checked in the end phase.")
    if scene.state.last_round:
        scene.summary = goal(scene.state)
        return
    settle(scene)
    scene.say("The victory level follows the larger agreed limit of one army.")
    short = f"Neither side has {level(scene.state)} VP: play on."
    scene.summary = told(scene.state) if VERDICT in scene.state.marks else short


def agree(scene: Scene, entry: AgreedResult) -> None:
    scene.mark(None, VERDICT, scene.side(entry.winner).id if entry.winner else _DRAW)
    scene.summary = f"Agreed: {told(scene.state)}"


def note_late_losses(scene: Scene, before: State) -> None:
    """Fires and routs come after the end phase's check, so their points wait for the next."""
    if scene.state.phase == "end":
        earlier = {each.card.id for each in points.defeats(before)}
        for each in list(points.defeats(scene.state)):
            if each.card.id not in earlier:
                scene.mark(each.card.id, units.LOST_LATE, "yes")


def _verdict(state: State, *, before_fires: bool) -> str | None:
    if state.last_round:  # A mission of a fixed length has no victory level.
        return None
    score = totals(state, points.score(state, before_fires=before_fires))
    there = [side for side, total in score.items() if total >= level(state)]
    return None if not there else there[0] if len(there) == 1 else _DRAW


def _check_forms(state: State) -> Iterator[EntryForm]:
    if state.phase == "end" and not state.last_round:
        yield EntryForm("Check for victory", {}, inline=True)
    if VERDICT in state.marks or units.PHASES.played_out(state):
        yield EntryForm("End the battle", {"type": "end", "interactive": True}, inline=True)


def _agreement_forms(state: State) -> Iterator[EntryForm]:
    won_by = Field(name="winner", label="Winner", options=state.side_options(), hint="Leave it empty for a draw.")
    yield EntryForm("Concede, or agree a result", {}, (won_by,))


VICTORY_CHECK = EntryKind(VictoryCheck, check, topic="score", battle_forms=_check_forms)
AGREED_RESULT = EntryKind(AgreedResult, agree, topic="score", battle_forms=_agreement_forms)

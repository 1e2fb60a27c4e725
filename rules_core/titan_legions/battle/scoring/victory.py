"""The victory level, and who wins."""

from math import ceil

from rules_core.battle.scoring import leader, totals
from rules_core.titan_legions.battle import actions, units
from rules_core.titan_legions.battle.scoring import points as scoring
from rules_core.titan_legions.battle.units import Battle, Table

VERDICT = "verdict"  # On the battle, once it is decided: the winning side, or `_DRAW`.
_DRAW = ""  # No side's id is empty.


def level_for(points: int) -> int:
    return 25 + 5 * max(1, ceil(points / 1000))


def level(state: Battle) -> int:
    """By the larger of the two armies' agreed limits."""
    limits = [unit.figures.limit for unit in state.units.values()]
    return level_for(max(limits, default=0) or max(side.points for side in state.setup.sides))


def winner(state: Battle) -> str | None:
    """A battle that is ended short of the level, with no agreed result, goes to the higher total."""
    for verdict in (state.marks.get(VERDICT), _verdict(state, before_fires=True), _verdict(state, before_fires=False)):
        if verdict is not None:
            return verdict or None
    return leader(totals(state, scoring.score(state)))


def told(state: Battle) -> str:
    """The verdict in a sentence."""
    if won := state.marks[VERDICT]:
        return f"{state.side(won).name} has won."
    ahead = leader(totals(state, scoring.score(state)))
    return "The battle is a draw" + (f", with {state.side(ahead).name} ahead on points." if ahead else ".")


def settle(scene: Table) -> None:
    """The end phase's check. The first verdict stands."""
    if VERDICT not in scene.state.marks:
        scene.mark(None, VERDICT, _verdict(scene.state, before_fires=True))


def check(scene: Table, entry: actions.VictoryCheck) -> None:
    if scene.state.phase not in (None, "end"):
        scene.warn("Victory is checked in the end phase.")
    settle(scene)
    scene.say("The victory level follows the larger agreed limit of one army.")
    short = f"Neither side has {level(scene.state)} VP: play on."
    scene.summary = told(scene.state) if VERDICT in scene.state.marks else short


def agree(scene: Table, entry: actions.AgreedResult) -> None:
    scene.mark(None, VERDICT, scene.side(entry.winner).id if entry.winner else _DRAW)
    scene.summary = f"Agreed: {told(scene.state)}"


def note_late_losses(scene: Table, before: Battle) -> None:
    """Fires and routs come after the end phase's check, so their points wait for the next."""
    if scene.state.phase == "end":
        earlier = {each.card.id for each in scoring.defeats(before)}
        for each in list(scoring.defeats(scene.state)):
            if each.card.id not in earlier:
                scene.mark(each.card.id, units.LOST_LATE, "yes")


def _verdict(state: Battle, *, before_fires: bool) -> str | None:
    score = totals(state, scoring.score(state, before_fires=before_fires))
    there = [side for side, points in score.items() if points >= level(state)]
    return None if not there else there[0] if len(there) == 1 else _DRAW

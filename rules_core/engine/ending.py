"""The end of a battle: secrets are laid open, missing facts are asked for, and typed scores are kept."""

from rules_core.battle import secrecy
from rules_core.battle.claims import claim, claims_left, times_claimed
from rules_core.battle.effects import Ended, ScoreTyped
from rules_core.battle.entries import ALL_ROUNDS, MOST_POINTS, Claim, End
from rules_core.battle.measures import secrets_taken
from rules_core.battle.missing_facts import SCORE, MissingFacts
from rules_core.battle.scene import Scene
from rules_core.battle.scoring import totals
from rules_core.battle.state import State
from rules_core.forces import F
from rules_core.names import listed
from rules_core.ruleset import BattleRules

CLAIMS = "claims"
QUESTIONS = (SCORE, CLAIMS)


def end(rules: BattleRules[F], scene: Scene[F], entry: End) -> None:
    for side in entry.scores:
        scene.side(side)
    if scene.state.pending and not is_ending(scene.state):
        scene.warn(f"An action was never finished, so it has no effect. It asked: {scene.state.pending.question.text}")
    scene.summary = "The battle ends."
    secrecy.reveal_all(scene)
    missing = MissingFacts(scene, entry.scores)
    if any(side.unlisted for side in scene.state.setup.sides):
        _ask_for_scores(rules, scene, missing)
    if scene.state.mission and scene.state.mission.typed:
        missing.whole_scores()
    _ask_for_claims(scene, missing)
    rules.close(scene, missing)
    typed = [f"{scene.side(side).name} scores {score}" for side, score in missing.scores.items()]
    scene.summary = f"The battle ends: {listed(typed, 'and')}." if typed else "The battle ends."
    for side, score in missing.scores.items():
        scene.do(ScoreTyped(side, score))
    scene.do(Ended())


def is_ending(state: State[F]) -> bool:
    """Whether an `end` entry waits for an answer."""
    return state.pending is not None and state.pending.action.get("type") == "end"


def _ask_for_scores(rules: BattleRules[F], scene: Scene[F], missing: MissingFacts[F]) -> None:
    """Stand-ins lack the points and objectives of the list that they stand for, so the count is only a guide."""
    counted = totals(scene.state, rules.score(scene.state))
    for side in missing.untyped_sides:
        text = f"{missing.score_question(side)} With one list unknown, the log counts {counted[side]}."
        if (score := missing.count(side, SCORE, text, most=MOST_POINTS)) is not None:
            missing.scores[side] = score


def _ask_for_claims(scene: Scene[F], missing: MissingFacts[F]) -> None:
    for side in missing.untyped_sides:
        for place, objective in enumerate(scene.state.objectives, start=1):
            held = not objective.secret or objective in secrets_taken(scene.state, side)
            most = claims_left(scene.state, side, objective) if objective.claimed and held else 0
            if not most or times_claimed(scene.state, side, objective):
                continue
            text = f"{'Did' if most == 1 else 'How many times did'} {scene.side(side).name} claim {objective.name}?"
            if times := missing.unlogged(side, f"{CLAIMS}-{place}", text, most=most, words=("No", "Yes") * (most == 1)):
                claim(scene, Claim(side=side, name=objective.name, count=times, round=ALL_ROUNDS))
                scene.say(scene.summary)
                scene.summary = "The battle ends."

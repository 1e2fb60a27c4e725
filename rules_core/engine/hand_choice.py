"""Choosing a hand of stratagems or secret objectives in one sealed step, which tells others only that it was chosen.

A hand's faults are put to its sender as a refusal, never as a warning, since everyone reads the warnings.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rules_core.battle.entries import Hand, Pick
from rules_core.battle.hands import OBJECTIVES, HandKind, hand_mark, kind_of
from rules_core.battle.measures import secrets_taken
from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.engine.readiness import has_begun
from rules_core.forces import StratagemBudget
from rules_core.missions.objectives import Objective
from rules_core.names import counted, name_key
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules

_WORDS: dict[HandKind, str] = {"stratagems": "stratagems", "objectives": "secret objectives"}


def choose_hand(rules: BattleRules[Any], scene: Scene[Any], entry: Hand) -> None:
    """An entry with no `cards` is one whose hand was withheld from this copy of the log."""
    state, side = scene.state, scene.side(entry.side)
    for pick in entry.cards or ():
        if not name_key(pick.name):
            raise Refusal("bad_secret", "A card of the hand has no name. Give it in “name”.")
        for target in pick.targets:
            scene.unit(target)
    if entry.of == OBJECTIVES:
        _check_objectives(state, side.id, entry.cards or ())
    elif (entry.override or "").strip():
        scene.warn(f"{side.name} keeps its stratagems although they may break a rule.")
    elif entry.cards and (faults := stratagem_faults(rules, state, side.id, entry.cards)):
        raise Refusal("bad_hand", " ".join(faults), overridable=True)
    scene.summary = f"{side.name} chooses its {_WORDS[entry.of]}."
    if has_begun(state):
        scene.warn(f"{side.name} chose its {_WORDS[entry.of]} after the battle had begun.")
    scene.mark(None, hand_mark(side.id, entry.of), str(state.entries + 1))


def has_chosen(state: State[Any], side: str, kind: HandKind) -> bool:
    return hand_mark(side, kind) in state.marks


def hand_of(state: State[Any], side: str, kind: HandKind) -> tuple[Pick, ...]:
    """What the side's next `hand` entry would replace, as far as this state knows it."""
    return tuple(Pick(secret.name, secret.targets) for secret in state.hidden(side) if kind_of(secret) == kind)


def objectives_on_offer(state: State[Any], side: str) -> list[Objective]:
    return [each for each in state.objectives if each.secret and each.open_to(side)]


def objectives_settled(state: State[Any], side: str) -> list[Objective]:
    """Those that a new hand leaves as they are: they have been revealed, or were taken by a `secret` entry."""
    held = {name_key(pick.name) for pick in hand_of(state, side, OBJECTIVES)}
    return [each for each in secrets_taken(state, side, hidden_too=True) if name_key(each.name) not in held]


def stratagems_settled(rules: BattleRules[Any], state: State[Any], side: str) -> list[Pick]:
    """Those that a new hand leaves as they are, and that still count against its points."""
    shown = [secret for secret in state.revealed if secret.side == side]
    marked = {name_key(secret.name): secret.targets for secret in shown if secret.targets}
    played = (Pick(each.name, each.targets or marked.get(name_key(each.name), ())) for each in shown if kind_of(each))
    kept = (Pick(secret.name, secret.targets) for secret in state.hidden(side) if kind_of(secret) is None)
    offered = {offer.name for offer in rules.stratagems(state, side)}
    return [pick for pick in as_on_cards(rules, state, side, (*played, *kept)) if pick.name in offered]


def as_on_cards(rules: BattleRules[Any], state: State[Any], side: str, picks: Sequence[Pick]) -> list[Pick]:
    """With each name spelt as its card spells it. A force's list may use another."""
    offers = rules.stratagems(state, side)
    names = {name_key(alias): offer.name for offer in offers for alias in offer.aliases}
    names |= {name_key(offer.name): offer.name for offer in offers}
    return [Pick(names.get(name_key(pick.name), pick.name), pick.targets) for pick in picks]


def points_spent(budget: StratagemBudget, picks: Sequence[Pick]) -> int:
    return budget.spent_on((pick.name, pick.targets[0] if pick.targets else None) for pick in picks)


def stratagem_faults(rules: BattleRules[Any], state: State[Any], side: str, picks: Sequence[Pick]) -> list[str]:
    if (budget := state.budget_of(side)) is None:
        return []
    return list(_faults(budget, [*stratagems_settled(rules, state, side), *as_on_cards(rules, state, side, picks)]))


def _faults(budget: StratagemBudget, picks: Sequence[Pick]) -> Iterator[str]:
    spent = points_spent(budget, picks)
    if budget.total is not None and spent > budget.total:
        yield f"That costs {counted(spent, 'point')}, which is {spent - budget.total} more than you have."
    if budget.hand is not None and len(picks) > budget.hand:
        yield f"That is {len(picks)} cards, and a hand holds {budget.hand}."
    for name, copies in Counter(pick.name for pick in picks).items():
        if budget.cost_of(name) is None:
            yield f"{name} is not a stratagem that this force may take."
        elif copies > 1 and budget.cost_again(name) is None:
            yield f"{name} may be taken only once."


def _check_objectives(state: State[Any], side: str, picks: Sequence[Pick]) -> None:
    offered = {name_key(each.name): each for each in objectives_on_offer(state, side)}
    for pick in picks:
        if name_key(pick.name) not in offered:
            cause = f"“{pick.name}” is not a secret objective that {state.side(side).name} may take in this mission"
            raise Refusal("unknown_objective", f"{cause}. Choose again.")
    if picks and state.mission and (most := state.mission.secrets_each):
        taken = {*objectives_settled(state, side), *(offered[name_key(pick.name)] for pick in picks)}
        if (surplus := len(taken.intersection(state.mission.objectives)) - most) > 0:
            cause = f"A side takes {counted(most, 'secret objective')} in {state.mission.name}"
            raise Refusal("secrets_taken", f"{cause}. Leave out {surplus}.")

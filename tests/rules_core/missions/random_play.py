"""Random battles on a mission in any game, scored through the scorecard's own taps."""

from msgspec.structs import replace

from rules_core.battle.claims import times_claimed
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.engine.scorecard import scorecard
from rules_core.engine.summary import summarise
from tests.rules_core.blind_play import a_force, an_entry, filled, played

SIDES = ("red", "blue")


def a_mission_battle(game, random, actions_a_phase=1):
    """It follows the lead to its end, and is checked as each round ends."""
    rules, sides = game.battles, [{"id": side, "force": a_force(game, side, random)} for side in SIDES]
    log = Log.start(game, {"type": "start", "ruleset": game.id, "sides": sides})
    among = [mission.name for mission in rules.missions().offered if mission.rounds]
    log = played(log, {"type": "set-mission", "among": among}, random)
    log = log.play({"type": "set-mission", "red": random.choice(SIDES)})
    for choice in scorecard(rules, log.state, SIDES).choices:
        log = log.play(random.choice(choice.offers)[1].sends)
    while not log.state.ended:
        if log.state.phase == list(rules.phases.labels)[-1]:
            log = _scored(log, random)
            check(log)
        onward = rules.lead(log.state).onward
        if onward.entry["type"] not in ("phase", "end"):
            onward = rules.phases.onward(log.state)
        log = played(log, filled(onward, random), random)
        for _ in range(0 if log.state.ended else actions_a_phase):
            if entry := an_entry(log, random):
                log = played(log, entry, random)
    check(log)
    assert summarise(read_battle(write_battle(log))) == summarise(log)
    return log


def _scored(log, random):
    """Some taps are doubled and some undone, and now and then a unit falls or points are given."""
    rows = scorecard(log.ruleset.battles, log.state, SIDES).rows
    for taps in (standing.taps for row in rows for standing in row.standings if standing.taps):
        tap = random.choice(taps)
        before, log = log, played(log, tap.sends, random)
        assert not log.outcomes[-1].warnings or log is before
        assert played(log, tap.sends, random) is log
        if log is not before and random.random() < 0.2:
            log = log.play({"type": "correct", "entry": len(log.records), "with": None})
            assert summarise(log).score_by_round == summarise(before).score_by_round
    if len(standing := log.state.survivors()) > 2 and random.random() < 0.4:
        log = played(log, {"type": "destroyed", "unit": random.choice(standing).id}, random)
    if random.random() < 0.3:
        log = log.play({"type": "points", "side": random.choice(SIDES), "amount": random.randint(-3, 5)})
    return log


def check(log):
    rules, state, summary = log.ruleset.battles, log.state, summarise(log)
    for side in SIDES:
        assert sum(points[side] for points in summary.score_by_round.values()) == summary.score[side]
        known = tuple(secret for secret in state.secrets if secret.side == side)
        assert scorecard(rules, state, [side]) == scorecard(rules, replace(state, secrets=known), [side])
        for objective in state.objectives:
            claims = [times_claimed(state, side, objective, number) for number in range(1, state.round + 1)]
            assert not any(claims[: (objective.from_round or 1) - 1])
            assert max(claims) <= (objective.most_a_round or 99)
            assert objective.open_to(side) or not any(claims)
    assert scorecard(rules, replace(state, secrets=())).score == summary.score

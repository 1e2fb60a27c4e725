"""A log goes back only as far as it must. These compare it with the plain way, from the first entry."""

from contextlib import suppress
from functools import reduce
from random import Random

import pytest
from msgspec.structs import replace

from rules_core.battle.effects import apply
from rules_core.battle.state import opening_state
from rules_core.engine import log as log_module
from rules_core.engine.corrections import entries_in_force, revise, secrets_in_force
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from rules_core.registry import rulesets
from tests.rules_core.blind_play import a_battle
from tests.rules_core.toy import TOY, answer, correct, shoot, toy_battle


def any_entry(log, random):
    last = len(log.records)
    near = random.randint(max(2, last - 4), max(2, last))
    plain = [
        shoot("ant", "bee", hit=[4, 1], save=[random.choice((1, 6))]),
        shoot("bee", "ape", hit=[1, 1]),
        shoot("bee", "ant", hit=[4, 4]),
        {"type": "points", "side": "red", "amount": last, "modifiers": {"hit": {"amount": 1}}},
        {"type": "reveal", "side": "red", "secret": "Ambush"},
    ]
    if pending := log.state.pending:
        plain.append(answer(pending.entry, save=[1, 6]))
    secret = {"type": "secret", "side": "red", "name": "Ambush"}
    mends = [correct(near), correct(near, random.choice(plain)), correct(near, correct(near - 2))]
    return random.choice([*plain, *plain, secret, secret, *mends, *mends, correct(random.randint(2, max(2, last)))])


@pytest.mark.parametrize("seed", range(6))
def test_every_moment_of_a_much_corrected_log_is_as_if_worked_out_from_the_start(seed, monkeypatch):
    monkeypatch.setattr(log_module, "STRIDE", 3)
    random, moments = Random(seed), [toy_battle()]
    while len(moments) < 60:
        with suppress(Refusal):
            moments.append(moments[-1].play(any_entry(moments[-1], random)))
    whole = moments[-1]
    assert sum(bool(record.revised) for record in whole.records) > 5

    for number, moment in enumerate(moments, start=1):
        for other in (whole.upto(number), Log.replay(TOY, whole.state.setup, whole.records[:number])):
            assert gist(other) == gist(moment)
        public = [replace(record, secrets=()) for record in moment.records]
        secrets = {number: record.secrets for number, record in enumerate(moment.records, start=1)}
        assert gist(Log.replay(TOY, whole.state.setup, public).knowing(secrets)) == gist(moment)
    for moment, record in zip(moments, whole.records[1:], strict=False):
        assert revised_from_the_start(moment, record) == record.revised


def revised_from_the_start(log, record):
    if record.entry["type"] != "correct":
        return {}
    standing = entries_in_force([each.entry for each in (*log.records, record)])
    known = [secret for each in log.records for secret in each.secrets]
    in_force = (secrets_in_force(known, dict(enumerate(each, 1)).get) for each in (log.standing, standing))
    was, now = (opening_state(log.state.setup, secrets) for secrets in in_force)
    return revise(TOY.battles, was, now, zip(log.outcomes, log.standing, standing[:-1], strict=True))


def gist(log):
    return log.state, log.records, log.outcomes, log.standing, log.warnings, log.flagged


@pytest.mark.parametrize("ruleset", rulesets()[1:], ids=lambda ruleset: ruleset.id)
def test_applying_entries_together_is_applying_them_one_by_one(ruleset):
    log = a_battle(ruleset, Random(1))
    opening = opening_state(log.state.setup, log.state.secrets)

    one_by_one = reduce(apply, (outcome.effects for outcome in log.outcomes), opening)

    assert Log.replay(ruleset, log.state.setup, log.records).state == one_by_one

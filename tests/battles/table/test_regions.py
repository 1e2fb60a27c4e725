"""What is kept between taps, and what is sent as a patch, must come to the page that a fresh process would draw."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.table.kept import kept_table
from battles.table.regions import Region
from battles.table.terminals import shown_terminals
from rules_core.registry import ruleset_named
from sitekit.patches import patch
from tests.battles.support import tap
from tests.battles.test_pages import logged
from tests.rules_core.blind_play import a_battle

LINES = st.lists(st.sampled_from(["", "a", "b", "<p>", "</p>"])).map("\n".join)


def patched(old, steps):
    lines = old.split("\n")
    runs = ([step] if isinstance(step, str) else lines[step[0] : sum(step)] for step in steps)
    return "\n".join(line for run in runs for line in run)


@settings(derandomize=True)
@given(LINES, LINES)
def test_a_patch_makes_the_new_text(old, new):
    assert patched(old, patch(old, new)) == new


def test_a_phone_that_keeps_its_regions_is_sent_only_the_lines_that_changed(client, battle, ada):
    client.force_login(ada)

    def ask(named):
        return client.get(battle.get_absolute_url(), headers={"X-Regions": " ".join(named)}).json()["regions"]

    held = ask(["none"])
    logged(battle, tap("vixen", reactor=1))

    patches, whole = ask(f"{region['hash']}+" for region in held.values()), ask(["none"])

    drawn = {name: patched(held[name]["html"], region["patch"]) for name, region in patches.items()}
    assert {name: region["html"] for name, region in held.items()} | drawn == {
        name: region["html"] for name, region in whole.items()
    }
    assert len(str(patches)) < sum(map(len, drawn.values())) / 3


def drawn(terminals):
    return [Region(shown.id, "units/terminal", {"shown": shown}, plain_data=True).digest for shown in terminals]


@pytest.mark.parametrize("game", ["titanicus-2018", "titan-legions", "titanicus-ii"])
def test_kept_terminals_are_those_that_would_be_made_afresh(game):
    log = a_battle(ruleset_named(game), Random(1))
    for number in range(1, min(len(log.records), 40)):
        then = log.upto(number)
        assert drawn(kept.shown for kept in kept_table(game, then).terminals) == drawn(shown_terminals(then))


@pytest.mark.parametrize("seed", range(3))
def test_a_tap_that_leaves_the_backdrop_alone_changes_no_other_terminal(seed):
    random = Random(seed)
    log, tried = a_battle(ruleset_named("titanicus-2018"), random), 0
    rules = log.ruleset.battles
    for number in random.sample(range(1, len(log.records)), 20):
        state = log.upto(number).state
        terminals = {unit.id: rules.terminal(state, unit) for unit in state.units.values()}
        for unit in state.units.values():
            track = random.choice([name for name in unit.tracks if re.search("shield|reactor|damage", name)])
            value = random.randint(unit.bounds[track].low, unit.bounds[track].high)
            after = replace(state, units=state.units | {unit.id: replace(unit, tracks=unit.tracks | {track: value})})
            if after != state and rules.backdrop(after) == rules.backdrop(state):
                tried += 1
                others = (other for other in state.units.values() if other is not unit)
                assert all(rules.terminal(after, other) == terminals[other.id] for other in others), track
    assert tried > 5

"""The battle files in which faults of Titan Legions and Titanicus II were reported, against their right results."""

import json

import pytest

from rules_core.battle_files.files import read_battle
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.units import weapon_state


def kaptin_lives(log):
    return log.state.units["g"].loss.escaped


def four_are_crushed(log):
    """The right result counts from 24 models, where the clan now has its sourced 23."""
    clan = log.state.units["clan"]
    return clan.figures.models - clan.tracks["models"] == 4


def only_the_first_tank_is_halved(log):
    halved = []
    for dice in ([1, 1], [1, 1, 1]):
        log = log.play({"type": "fight", "unit": "p", "target": "x", "answers": {"fight": [6, 6], "defence": dice}})
        halved.append("War Cry" in " ".join(log.outcomes[-1].lines))
    return halved == [True, False]


RIGHT = {
    "battle-titan-repair": lambda log: weapon_state(log.state.units["w"], "left") == "ready",
    "escape-plan-krew-killed": kaptin_lives,
    "kaptin-escapes-twice": kaptin_lives,
    "scatter-building": four_are_crushed,
    "turbo-building": four_are_crushed,
    "stop-fires-at-charger": lambda log: not (log.state.pending or log.outcomes[-1].warnings),
    "war-cry": only_the_first_tank_is_halved,
    "ii-legs-hidden": lambda log: (log.state.pending.question.name, log.state.pending.question.count) == ("shield", 4),
}
REFUSED = {"passengers-fire": "in a transport", "ii-cover-100": "can be seen"}


@pytest.mark.parametrize("name", [*RIGHT, *REFUSED])
def test_a_reported_battle_has_its_right_result(shared, name):
    folder = shared / "faults" / "files"
    right = json.loads((folder / "expected.json").read_text())[f"{name}.jsonl"]["right"]
    text = (folder / f"{name}.jsonl").read_text()
    if name in REFUSED:
        with pytest.raises(Refusal, match=REFUSED[name]):
            read_battle(text)
    else:
        assert RIGHT[name](read_battle(text)), right

"""`titanledger replay`, run as its users run it."""

import json

import pytest

from tests.battles.support import COMBAT, END, kill, start, tap
from tests.support.site import Site

WHOLE = "\n".join(map(json.dumps, [start(), COMBAT, kill("vixen", "anvil"), END]))


@pytest.fixture
def replay(tmp_path):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "battle.jsonl").write_text(text, encoding=encoding)
        return Site(tmp_path).run("replay", tmp_path / "battle.jsonl", *options)

    return run


def test_the_sample_gives_the_result_described_beside_it(replay, shared):
    state = json.loads(replay((shared / "data/samples/clash.jsonl").read_text(), "--json").stdout)
    assert (state["score"], state["winner"], state["entries"]) == ({"red": 22, "blue": 0}, "red", 10)
    vigil, cinder, ember = state["units"].values()
    assert (vigil["shields"], vigil["crew"]["earned"], cinder["compromised"], ember["destroyed"]) == (2, 6, True, True)


def test_it_tells_the_story_and_makes_no_database(replay, tmp_path):
    told = replay(WHOLE).stdout
    assert "Gate Wardens wins." in told
    assert "The crew of Patient Anvil earn 6 experience" in told
    assert not (tmp_path / "home").exists()


def test_upto_reads_only_the_first_entries_of_a_file_saved_on_windows(replay):
    state = json.loads(replay(WHOLE.replace("\n", "\r\n")[:-3], "--json", "--upto", 2, encoding="utf-16").stdout)
    assert (state["entries"], state["ended"]) == (2, False)


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        (WHOLE[:-3], 2, "entry 4"),
        ("", 2, "empty"),
        (json.dumps(start() | {"ruleset": "chess"}), 2, "chess"),
        (f"{json.dumps(start())}\n{json.dumps(tap('ghost', reactor=1))}", 1, "entry 2"),
    ],
    ids=["cut off", "empty", "another game", "refused"],
)
def test_an_error_names_the_file_and_the_cause(replay, text, status, cause):
    run = replay(text, "--json")
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (status, "", 1)
    assert "battle.jsonl" in run.stderr
    assert cause in run.stderr

"""Past each limit comes a refusal that names it, from the real command under a memory cap."""

import gzip
import json
import re
import zlib

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.refusal import Unreadable
from tests.limits.capped import capped, refusal_of, run_capped
from tests.limits.files import (
    ATTACK,
    HEADINGS,
    MEGABYTE,
    POINTS,
    battle,
    rosz,
    understated_archive,
    warhounds,
    xlsx,
    xlsx_row,
)
from titanledger.backups import archive

ACCENTS = "a" + "\u0315" * 200_000 + "\u0300" * 200_000
LAUGHS = '<!DOCTYPE a [<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10)) + "]>"
DEFAULTS = "<!DOCTYPE a [<!ATTLIST a " + " ".join(f'a{n} CDATA "x"' for n in range(2000)) + ">]>"
WIDE_TAG = "<a " + " ".join(f'a{n}=""' for n in range(2000)) + "/>"

XML = {
    "entities": (lambda: f"{LAUGHS}<roster>&a10;</roster>", "XML entities"),
    "default attributes": (lambda: f"{DEFAULTS}<roster><forces>{'<a/>' * 100_000}</forces></roster>", "default attr"),
    "namespace": (lambda: f'<roster xmlns="{"u" * 500_000}">{"<a/>" * 100_000}</roster>', "namespace"),
    "endless tag": (lambda: rosz("<roster" + ' a=""' * 1_000_000 + "/>"), "tag of over 1 MB"),
    "attributes": (lambda: rosz(f"<roster>{WIDE_TAG * 301}</roster>"), "600,000 XML attributes"),
    "elements": (lambda: f"<roster>{'<a/>' * 1_000_000}</roster>", "200,000 XML elements"),
    "depth": (lambda: "<a>" * 1_000_000, "64 levels"),
    "zip bomb": (lambda: rosz(bytes(25 * MEGABYTE + 1)), "more than 25 MB"),
    "understated zip bomb": (understated_archive, "damaged"),
}
FORCES = {
    "values": (lambda: rosz('{"cards": [' + '"ab",' * 2_000_000 + "0]}"), "600,000 JSON values"),
    "depth": (lambda: '{"a":' * 100_000, "64 levels"),
    "digits": (lambda: '{"ruleset": "titanicus-2018", "limit": ' + "9" * MEGABYTE + "}", "number too long"),
    "number": (lambda: json.dumps(warhounds("red", crew={"experience": 10**30})), "too large.*crew.experience"),
    "units": (lambda: json.dumps(warhounds("red", 501)), "500 items in one list"),
    "wargear": (lambda: json.dumps(warhounds("red", 50, wargear=["Plate"] * 500)), "20,000 values"),
    "copies": (lambda: "++ Battlegroup (Battlegroup) ++\n999999999x Warhound Titan: Inferno Gun", "200 units"),
    "accents": (lambda: ACCENTS, "not plain text"),
    "escaped accents": (lambda: json.dumps({"ruleset": "titanicus-2018", "name": ACCENTS}), "dozens of accents"),
}
BATTLES = {
    "entries": (lambda: battle(*[POINTS] * 20_000), "at most 20,000 entries"),
    "short lines": (lambda: "0\n" * 10_000_000, "at most 20,000 entries"),
    "values": (lambda: battle() + "\n[" + "{}," * 5_000_000 + "0]", "entry 2.*1,000,000 values"),
    "depth": (lambda: battle() + "\n" + "[" * 500_000, "entry 2.*nested"),
    "digits": (lambda: battle() + '\n{"amount": ' + "9" * MEGABYTE + "}", "entry 2.*too large"),
}
SHEETS = {
    "rows": (lambda: HEADINGS + "Ada,1,Bo,2\n" * 50_001, "50,000 rows"),
    "empty rows": (lambda: "\r" * 5 * MEGABYTE, "50,000 rows"),
    "accents": (lambda: ACCENTS, "dozens of accents"),
    "carried row": (lambda: b"\0cells\0" + zlib.compress(b'""\n[1,[' + b'"ab",' * 4_000_000 + b'""]]', 1), "lost"),
    "zip bomb": (lambda: xlsx(" " * 25 * MEGABYTE), "more than 25 MB"),
    "understated zip bomb": (understated_archive, "damaged"),
    "entities": (lambda: xlsx(xlsx_row("&a10;"), prologue=LAUGHS), "XML entities"),
    "depth": (lambda: xlsx("<a>" * 1_000_000), "64 levels"),
    "cells": (lambda: xlsx(f"<row>{'<c/>' * 2_000_000}</row>"), "200,000 XML elements"),
    "styles": (lambda: xlsx(styles=f"<cellXfs>{'<xf/>' * 100_001}</cellXfs>"), "100,000 styles"),
    "tabs": (lambda: xlsx(tabs=101), "100 tabs"),
    "tabs of one part": (lambda: xlsx(tabs=100), "damaged"),
    "far row": (lambda: xlsx('<row r="999999999"><c><v>1</v></c></row>'), "far below"),
    "one text in every cell": (
        lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 2000, strings=f"<si><t>{'a' * MEGABYTE}</t></si>"),
        "25 MB of text",
    ),
}
BOMBS = {
    "validate": {f"xml {name}": bomb for name, bomb in XML.items()} | FORCES,
    "catalogue compare": {name: XML[name] for name in ("default attributes", "namespace", "depth")},
    "replay": BATTLES,
    "odds": {"entries": BATTLES["entries"]},
    "standings": SHEETS,
}


@pytest.fixture
def run(tmp_path):
    def run(command, content, *options):
        file = tmp_path / "file"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            return run_capped(*command.split(), file, *options)
        finally:
            file.unlink()

    return run


@pytest.mark.parametrize(("command", "name"), [(command, name) for command in BOMBS for name in BOMBS[command]])
def test_a_file_past_a_limit_is_refused(run, command, name):
    make, cause = BOMBS[command][name]

    ran = run(command, make())

    assert (ran.status, ran.stdout) == (2, "")
    assert re.search(cause, ran.stderr), ran.stderr


@pytest.mark.parametrize("command", BOMBS)
def test_a_file_larger_than_the_memory_is_not_read_whole(tmp_path, command):
    with (tmp_path / "file").open("wb") as sparse:
        sparse.truncate(1024 * MEGABYTE)

    ran = run_capped(*command.split(), tmp_path / "file")

    assert ran.status == 2
    assert re.search(r"\b(5|50) MB", ran.stderr)


def test_an_endless_line_in_a_backup_is_refused(tmp_path):
    (tmp_path / "file").write_bytes(
        gzip.compress(b'{"type":"titanledger-backup"') + gzip.compress(b" " * MEGABYTE) * 999
    )

    assert "damaged" in capped(refusal_of, archive.check, tmp_path / "file")


def test_a_card_with_endless_dice_is_refused(run):
    export = re.sub(r'"dice":\d+', '"dice":1000000000', write_battle(read_battle(battle())))

    for command, answers in (("replay", {"hit": {"miss": 10**9}}), ("odds", {})):
        ran = run(command, export + json.dumps(ATTACK | {"answers": answers}))

        assert ran.status == 1
        assert "the most is 1,000" in ran.stderr


def test_corrections_and_secrets_may_not_go_back_over_the_log_without_end(monkeypatch):
    monkeypatch.setattr("rules_core.battle_files.precautions.MOST_REVISITS", 200)
    undone = [entry for at in range(30) for entry in (POINTS, {"type": "correct", "entry": 2 + 2 * at, "with": None})]
    far_back = [POINTS, *[{"type": "correct", "entry": 2, "with": POINTS}] * 30]

    assert len(read_battle(battle(*undone)).records) == 61
    with pytest.raises(Unreadable, match=r"entry 22.*go back over too many entries"):
        read_battle(battle(*far_back))
    with pytest.raises(Unreadable, match="go back over too many entries"):
        read_battle(battle(*[{"type": "secret", "side": "red", "name": "Hunt"}] * 110))


def test_a_battle_of_exactly_the_most_entries_is_played(run):
    ran = run("replay", battle(*[POINTS] * 19_999), "--json")

    state = json.loads(ran.stdout)
    assert (state["entries"], state["score"]["red"]) == (20_000, 19_999)


def test_a_sheet_of_exactly_the_most_rows_is_read(run):
    ran = run("standings", HEADINGS + "Ada,2,Bo,1\n" * 50_000, "--json", "--answer=repeats=all")

    assert [(row["player"], row["won"]) for row in json.loads(ran.stdout)["standings"]] == [("Ada", 50_000), ("Bo", 0)]


def test_standings_too_long_to_align_are_printed_with_tabs(run):
    ran = run("standings", HEADINGS + "".join(f"Home {game},2,Away {game},1\n" for game in range(1001)))

    lines = ran.stdout.splitlines()
    assert (len(lines), lines[1].split("\t")[:3]) == (2003, ["1", "Home 0", "1"])

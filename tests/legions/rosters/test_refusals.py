import struct
from contextlib import suppress
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legions.rosters.limits import MAX_BYTES
from legions.rosters.reader import read_force
from rules_core.refusal import Refusal
from tests.legions.rosters.samples import BATTLESCRIBE_TEXT, NEW_RECRUIT_JSON, ROS, zipped

ROSZ = zipped({"a.ros": ROS})


def with_directory_field(offset, layout, value):
    archive = bytearray(ROSZ)
    struct.pack_into(layout, archive, ROSZ.index(b"PK\1\2") + offset, value)
    return bytes(archive)


BAD_FILES = {
    "empty": (b" \n", "empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
    "prose": (b"Dear all, see you at seven.", "not a roster"),
    "web page": (b"<html><body/></html>", "web page"),
    "game data": (b'<catalogue name="Battlegroup"/>', "game data"),
    "battle": (b'{"type": "start", "ruleset": "titanicus-2018", "sides": []}', "titanledger replay"),
    "too large": (b" " * MAX_BYTES + ROS.encode(), "up to 5 MB"),
    "unpacks too large": (zipped({"a.ros": " " * (25 * 2**20 + 1)}), "more than 25 MB"),
    "understated size": (with_directory_field(24, "<I", 10), "damaged"),
    "password": (with_directory_field(8, "<H", 1), "password"),
    "unbounded compression": (zipped({"a.ros": ROS}, ZIP_BZIP2), "not compressed as"),
    "two rosters": (zipped({"a.ros": ROS, "b.ros": ROS}), "2 rosters"),
    "no roster": (zipped({}), "no .ros file"),
    "archive in an archive": (zipped({"a.rosz": ROSZ}), "another archive"),
    "cut archive": (ROSZ[:300], "cut off"),
    "cut xml": (ROS[:700].encode(), r"Line \d+: the XML is cut off"),
    "cut json": (NEW_RECRUIT_JSON[:700].encode(), r"Line \d+, column \d+: the JSON is cut off"),
    "xml in another encoding than it names": (ROS.encode("cp1252"), "not in the encoding that its first line names"),
    "xml in an unknown encoding": (ROS.replace("UTF-8", "Martian").encode(), "encoding that cannot be read"),
    "xml in an encoding of several bytes": (ROS.replace("UTF-8", "Shift_JIS").encode(), "encoding that cannot be read"),
    "piled accents in xml": (ROS.replace("Lurcher", "a" + "&#x301;" * 500).encode(), "dozens of accents"),
    "entities": (b'<!DOCTYPE r [<!ENTITY a "aa">]><roster name="&a;"/>', "XML entities"),
    "deep xml": (b"<roster>" + b"<a>" * 64, "64 levels"),
    "deep json": (b'{"roster":' + b"[" * 64 + b"]" * 64 + b"}", "64 levels"),
    "very deep json": (b"[" * 100_000, "64 levels"),
    "endless text": (b"a\n" * 10_001, "10,000 selections"),
    "endless words": (b"a " * 150_001, "300,000 characters of text"),
    "endless names": (
        ROS.replace("<selections>", "<selections>" + f'<s name="{"a" * 4000}"/>' * 20).encode(),
        "of names",
    ),
    "endless json": (b"[" + b"{}," * 200_000, "200,000 JSON objects"),
    "repeated field": (b'{"ruleset": "a", "ruleset": "b"}', "twice"),
    "last comma": (b'{"ruleset": "titanicus-2018",}', "no comma"),
    "comment": (b'// My list\n{"ruleset": "titanicus-2018"}', "no comments"),
    "curly quotes": ("{“ruleset”: 1}".encode(), "straight double quotes"),
    "no ruleset": (b'{"maniples": []}', "No ruleset"),
    "wrong shape": (b'{"ruleset": "titanicus-2018", "maniples": 3}', "expected a list"),
    "wrong roster shape": (b'{"roster": {"forces": [3]}}', "not an object"),
    "bad cost": (ROS.replace("250.0", "NaN").encode(), "not a usable number"),
    "bad count": (ROS.replace('number="2"', 'number="-2"').encode(), "chosen -2 times"),
    "other game's id": (ROS.replace("975a", "0000").replace("Adeptus Titanicus 2018", "Epic").encode(), "game, Epic"),
    "other game's text": (b"+++ Hunt (Warhammer 40,000 (9th)) [9 PL] +++\nReaver Titan: Gun", r"40,000 \(9th\)"),
    "other game's Titans": (b"++ Auxiliary (Imperium - Adeptus Titanicus) ++\nReaver Titan: Gun", "another game"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(case):
    data, cause = BAD_FILES[case]

    with pytest.raises(Refusal, match=cause):
        read_force(data)


@given(
    sample=st.sampled_from([ROS.encode(), ROSZ, NEW_RECRUIT_JSON.encode(), BATTLESCRIBE_TEXT.encode()]),
    place=st.floats(0, 1),
    lost=st.integers(0, 40),
    noise=st.binary(max_size=4),
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(sample, place, lost, noise):
    start = int(place * len(sample))

    with suppress(Refusal):
        assert read_force(sample[:start] + noise + sample[start + lost :]).force["ruleset"] == "titanicus-2018"


def test_a_force_may_state_its_format_but_not_a_newer_one():
    assert read_force(b'{"format": 1, "ruleset": "titan-legions"}').force == {"ruleset": "titan-legions"}
    for stated, words in ((b"2", "newer Titan Ledger"), (b'"one"', "not a version number")):
        with pytest.raises(Refusal, match=words):
            read_force(b'{"format": %s, "ruleset": "titan-legions"}' % stated)


def test_a_list_headed_with_the_games_name_is_read_though_nothing_else_tells_the_game():
    assert read_force(b"Adeptus Titanicus\nWarlord Battle Titan [385 pts]").force["ruleset"] == "titanicus-2018"

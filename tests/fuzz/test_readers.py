"""A short, seeded run of the fuzzer, and each kind of fault that longer runs have found."""

import json
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from campaign.spreadsheets.grids import condensed, read_short_grids
from campaign.spreadsheets.results.games import read_spreadsheet
from catalogues.files import read_card_set
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.odds.files import odds_in_file
from rules_core.refusal import Unreadable
from sitekit.pictures import reencoded
from tests.fuzz.targets import accepts, targets
from tests.limits.files import ATTACK, HEADINGS, battle, picture

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL")


def test_damaged_files_are_refused_or_read_soundly():
    """One test, so that parallel runs play the sample battles once."""
    for name, target in targets().items():
        outcomes = {accepts(target, target.make(Random(seed))) for seed in range(8 if name == "cards" else 20)}

        assert True in outcomes, f"No {name} file got past its reader."


DAMAGE = {
    "a track is missing": lambda recorded: recorded["setup"]["units"][1]["tracks"].pop("left.disabled"),
    "a track is endless": lambda recorded: recorded["setup"]["units"][1]["tracks"]["reactor"].update(high=10**9),
    "the mission is unknown": lambda recorded: recorded["setup"].update(mission=None, options={"mission": "picnic"}),
    "the phase is unknown": lambda recorded: recorded["outcome"].update(effects=[["phase", 1, "tea"]]),
    "a name is half a character": lambda recorded: recorded.update({"\ud800": 1}),
    "a number is huge": lambda recorded: recorded["outcome"].update(effects=[["scored", "red", 10**400, None]]),
}


@pytest.mark.parametrize("reader", [read_battle, odds_in_file])
@pytest.mark.parametrize("damage", DAMAGE)
def test_an_export_that_does_not_hang_together_is_called_damaged(damage, reader):
    start = json.loads(write_battle(read_battle(battle())))
    DAMAGE[damage](start["recorded"])

    with pytest.raises(Unreadable, match="damaged"):
        reader(f"{json.dumps(start)}\n{json.dumps(ATTACK)}")


def test_a_fault_in_the_rules_is_not_blamed_on_a_plain_file(monkeypatch):
    monkeypatch.setattr("rules_core.engine.log.decide", lambda *_: {}["bug"])

    with pytest.raises(KeyError):
        read_battle(battle(ATTACK))


def test_a_field_given_twice_is_not_read_as_its_last_value():
    with pytest.raises(Unreadable, match=r"entry 2 \(line 3\).*'amount' twice"):
        read_battle(battle() + '\r\n\r\n{"type": "points", "side": "red", "amount": 1, "amount": 9}')
    with pytest.raises(Unreadable, match="'weapons' twice"):
        read_card_set(BytesIO(b'{"cards": {"weapons": [{"name": "Lance"}], "weapons": []}}'))


def test_a_long_cell_is_never_read_as_its_beginning():
    sheet = f"{HEADINGS}Ada,={'+'.join('1' * 80)},Bo,7".encode()

    for data in (sheet, condensed(read_short_grids(sheet))):
        read = read_spreadsheet(data, {})
        assert (read.rows, [bad.row for bad in read.doubts.bad_rows]) == ([], [2])


def test_a_photograph_with_a_damaged_note_from_its_camera_is_still_turned_upright():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera"})
    photograph = picture((40, 20), "JPEG", "RGB", exif=exif)
    maker_as_resolution = photograph.replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    assert maker_as_resolution != photograph

    assert Image.open(BytesIO(reencoded(maker_as_resolution))).size == (20, 40)


def test_a_phones_photograph_may_have_more_pixels_than_other_pictures(monkeypatch):
    monkeypatch.setattr("sitekit.pictures.MOST_PIXELS", 2_000_000)

    assert Image.open(BytesIO(reencoded(picture((2400, 2400), "JPEG", "RGB")))).size == (1200, 1200)

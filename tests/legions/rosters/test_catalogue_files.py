from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from legions.rosters.catalogue_files import read_data_file
from rules_core.refusal import Unreadable
from tests.legions.rosters.samples import saved_as
from tests.support.game_data import GST

ACCENTED = GST.replace("Dawn Attack", "Aube Dorée")


def zipped(*contents):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"{number}.gst", content)
    return buffer.getvalue()


SAVED = {
    "utf-16": saved_as(ACCENTED, "utf-16"),
    "marked": ACCENTED.encode("utf-8-sig"),
    "windows": saved_as(ACCENTED.replace("\n", "\r\n"), "cp1252"),
    "blank-lines": f"\n\n{ACCENTED}\n".encode(),
    "capitals": ACCENTED.replace("selectionEntry", "SELECTIONENTRY").replace("typeId", "TYPEID").encode(),
    "archive": zipped(ACCENTED),
}
REFUSED = {
    "empty": lambda: b" \n",
    "not_game_data": lambda: b"<roster/>",
    "damaged": lambda: GST[:500].encode(),
    "xml_entities": lambda: b'<!DOCTYPE a [<!ENTITY b "c">]><gameSystem>&b;</gameSystem>',
    "too_deep": lambda: b"<a>" * 65,
    "too_large": lambda: zipped(b" " * 26 * 2**20),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read_data_file("a", SAVED[way]) == read_data_file("a", ACCENTED.encode())


@pytest.mark.parametrize("code", REFUSED)
def test_a_bad_file_is_refused(code):
    with pytest.raises(Unreadable) as refusal:
        read_data_file("a", REFUSED[code]())

    assert refusal.value.code == code


@pytest.mark.parametrize("value", ["lots", "nan", "1e999", "2,5"])
def test_a_cost_that_is_no_number_names_its_entry(value):
    with pytest.raises(Unreadable, match=f"“Reaver Titan” has the cost “{value}”"):
        read_data_file("a", GST.replace("250.0", value).encode())


def test_an_archive_of_several_files_must_be_unpacked():
    with pytest.raises(Unreadable, match="Unpack it"):
        read_data_file("a", zipped(GST, GST))

import json
import unicodedata

import pytest

from legions.rosters.reader import read_force
from rules_core.refusal import Unreadable
from rules_core.registry import ruleset_named
from tests.legions.rosters.samples import BATTLESCRIBE_TEXT, NEW_RECRUIT_JSON, ROS, saved_as, zipped

CLEAN = read_force(ROS.encode())
TEXTS = {
    "ros": ROS,
    "new-recruit": NEW_RECRUIT_JSON,
    "text": BATTLESCRIBE_TEXT,
    "ours": json.dumps(CLEAN.force, ensure_ascii=False, indent=1),
}
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: saved_as(text, "utf-16"),
    "windows": lambda text: saved_as(text.replace("\n", "\r\n"), "cp1252"),
    "carriage-returns": lambda text: text.replace("\n", "\r").encode(),
    "split-accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank-lines": lambda text: f"\n\n{text}\n\n".encode(),
    "from-a-chat": lambda text: f"```text\n{text}\n```".encode(),
    "zipped-on-a-mac": lambda text: zipped({"Liste.ROS": text, "__MACOSX/._Liste.ROS": b"\0\5"}),
}


def report_on(imported):
    return ruleset_named(imported.force["ruleset"]).forces.check(imported.force)


def test_a_roster_gives_its_titans_names_limit_and_total():
    report = report_on(CLEAN)

    assert (report.name, report.points, report.limit, report.legal) == ("Ember Hunt", 720, 1250, True)
    assert [unit.name for unit in report.units] == ["Cœur de Braise", "Grey Lurcher", "Nachtjäger"]
    assert (CLEAN.stated_points, CLEAN.notices) == (720, ())


@pytest.mark.parametrize("form", TEXTS)
def test_every_format_gives_the_same_maniple(form):
    imported = read_force(TEXTS[form].encode())

    assert (imported.force["maniples"], imported.notices) == (CLEAN.force["maniples"], ())


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", TEXTS)
def test_a_file_reads_the_same_however_it_was_saved(form, saving):
    assert read_force(SAVINGS[saving](TEXTS[form])) == read_force(TEXTS[form].encode())


@pytest.mark.parametrize("form", ["new-recruit", "text", "ours"])
def test_text_copied_from_a_terminal_loses_its_colours(form):
    coloured = TEXTS[form].replace("Venator", "\x1b[1;31mVenator\x1b[0m")

    assert read_force(coloured.encode()) == read_force(TEXTS[form].encode())


def test_xml_is_read_in_the_encoding_that_it_names():
    polish = saved_as(ROS.replace("Cœur de Braise", "Łódź"), "windows-1250")

    assert report_on(read_force(polish)).units[0].name == "Łódź"


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("form", ["ros", "new-recruit", "text"])
def test_letter_case_does_not_matter(form, case):
    imported = read_force(case(TEXTS[form].split("?>")[-1]).encode())

    assert (report_on(imported).points, imported.stated_points, imported.notices) == (720, 720, ())


@pytest.mark.parametrize(
    "total", ["[1,720 Points]", "[1.720pts]", "(1 720 pts)", "[2 Stratagem Points, 1720.0 Points]"]
)
def test_a_stated_total_that_differs_from_ours_is_reported(total):
    imported = read_force(BATTLESCRIBE_TEXT.replace("Total: [720 Points]", f"Total: {total}").encode())

    assert imported.stated_points == 1720
    assert [notice.code for notice in imported.notices] == ["lines_missing", "total_differs"]


def test_a_whole_number_may_be_written_with_a_point():
    assert read_force(TEXTS["ours"].replace("1250", "1250.0").encode()).force == CLEAN.force


def test_bullets_with_no_heading_are_read():
    text = "Warhound Titan [200 pts]:\n• 2x Vulcan Megabolter [WH]\n"

    assert report_on(read_force(text.encode())).points == 200


def test_chat_round_a_pasted_list_is_reported():
    imported = read_force(f"Here is my list\n{BATTLESCRIBE_TEXT}See you at seven".encode())

    assert report_on(imported).legal
    assert [notice.message.split("”")[0] for notice in imported.notices] == ["“Here is my list", "“See you at seven"]


def test_notes_are_kept_from_attributes_and_elements():
    noted = ROS.replace("<forces>", "<customNotes>Bring dice.</customNotes><forces>").replace(
        'customName="Grey Lurcher"', 'customName="Grey Lurcher" customNotes="Needs paint."'
    )

    assert read_force(noted.encode()).force["notes"] == "Bring dice.\nGrey Lurcher: Needs paint."


@pytest.mark.parametrize("suffix", ["rosz", "txt"])
def test_bluescribes_axiom_is_legal_at_1675_points(shared, suffix):
    imported = read_force((shared / f"data/rosters/titanicus-axiom-gryphonicus.{suffix}").read_bytes())
    report = report_on(imported)

    assert (report.legal, report.points, imported.stated_points, imported.notices) == (True, 1675, 1675, ())
    assert [unit.points for unit in report.units] == [300, 510, 220, 325, 320]
    if suffix == "rosz":
        names = ["Großherzog Ürban", "Fureur d’Été", "Lupa Cælestis", 'Señor "Hierro" & Fuego', "Reaver 3"]
        assert [unit.name for unit in report.units] == names


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("other-game-battlescribe-40k.rosz", "Warhammer 40,000 8th Edition"),
        ("other-game-battlescribe-killteam.ros", "Kill Team"),
        ("other-game-newrecruit-aos.json", "Age of Sigmar 4.0"),
        ("other-game-newrecruit-aos.rosz", "Age of Sigmar 4.0"),
        ("titanicus-household.txt", "lists no units"),
    ],
)
def test_real_files_that_hold_no_force_of_ours_say_why(shared, name, words):
    with pytest.raises(Unreadable, match=words):
        read_force((shared / "data/rosters" / name).read_bytes())

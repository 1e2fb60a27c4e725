import json
import subprocess
import sys
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import call_command
from openpyxl import Workbook

from campaign.spreadsheets.grids import condensed, read_short_grids
from campaign.spreadsheets.results.games import read_spreadsheet
from rules_core.refusal import Unreadable

HEAD = "Round,Date,Player 1,Score 1,Player 2,Score 2\n"
CLEAN = HEAD + "1,2026-03-04,Zoë,12,Bo,7\n2,2026-03-28,Bo,9,Zoë,9\n"


def read(text, **answers):
    return read_spreadsheet(text if isinstance(text, bytes) else text.encode(), answers)


def games(sheet):
    assert (sheet.doubts.open(), sheet.doubts.bad_rows) == ([], [])
    return [(row.round, row.date, row.game.teams, row.game.scores) for row in sheet.rows]


def workbook(**tabs):
    book, file = Workbook(), BytesIO()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=,\nAsh Wastes: results, 2026\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,,,21,,16\n",
        "Runde;Datum;Spieler 1;Punkte 1;Spieler 2;Punkte 2\n1;04.03.26;Zoë;12,0;Bo;7\n2;28.03.26;bo;9;ZOË;9",
        "Player,Opponent,Result,Rd,Played\nZoë,Bo,12-7,R1,3/4/2026\nBo,Zoë,9 – 9,R2,3/28/2026 19:30",
        "Date,Name,VP,Name,VP\nRound 1\n4th March 2026,Zoë,12,Bo,7\nRound 2\nMar 28 2026,Bo,9,Zoë,9",
        "Round,Date,Home,Away,Home score,Away score\n1,46085,Zoë,Bo,12,7\n2,20260328,Bo,Zoë,9,9",
        "P2 VP,P1 VP,Player B,Player A,Date (y-m-d),Round #\n7,12,Bo,Zoë,2026/3/4,1\n9,9,Zoë,Bo,2026/3/28,2",
        "Round,Date,Player,Score,Opponent,Opponent's score\n" + CLEAN.removeprefix(HEAD),
        "Round,Date,Player,VP,Opponent,VP.1\n" + CLEAN.removeprefix(HEAD),
        "Round,Date,Away,Score,Home,Score\n1,46085,Bo,7,Zoë,12\n2,20260328,Zoë,9,B o,9",
        "Round,Date,Home,Score,,Away\n1,46085,Zoë,12,7,Bo\n2,20260328,Bo,9,9,Zoë",
        "Rd,Date,Side 1,Player 1,PV 1,Side 2,Player 2,PV 2\n1,46085,L,Zoë,12,T,Bo,7\n2,20260328,T,Bo,9,L,Zoë,9",
        workbook(
            Notes=[["Bring dice"]],
            Games=[
                HEAD.strip().split(","),
                [1, date(2026, 3, 4), "Zoë", 12.0, "Bo", 7],
                [2, "28/3/26", "Bo", "=4+5", "Zoë", 9],
            ],
        ),
    ],
    ids=range(14),
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    assert (
        read(condensed(read_short_grids(saved if isinstance(saved, bytes) else saved.encode()))).rows
        == read(saved).rows
    )
    assert games(read(saved)) == [
        (1, "2026-03-04", (("Zoë",), ("Bo",)), (12, 7)),
        (2, "2026-03-28", (("Bo",), ("Zoë",)), (9, 9)),
    ]


def test_an_ambiguous_date_is_asked_about():
    text = HEAD + "1,03/04/2026,Ada,1,Bo,2"
    assert [(doubt.id, doubt.weighty) for doubt in read(text).doubts.open()] == [("dates", False)]
    assert read(text, dates="mdy").rows[0].date == "2026-03-04"


@pytest.mark.parametrize("mangled", ["12-Jul", "2026-12-07", "07/12/2026"])
def test_a_score_turned_into_a_date_is_asked_about(mangled):
    text = f"Player 1,Player 2,Score\nAda,Bo,{mangled}"
    assert set(read(text).doubts.open()[0].options) == {"12-7", "7-12"}
    assert read(text, **{"score-2": "7-12"}).rows[0].game.scores == (7, 12)


def test_near_names_are_offered_for_merging_unless_they_are_plainly_two_people():
    text = HEAD + "1,,Mortis,1,Chris B,2\n2,,Mortiss,1,Chris D,2\n3,,Christina,1,Christine,2"
    assert [doubt.id for doubt in read(text).doubts.open()] == ["name-Mortiss"]
    assert read(text, **{"name-Mortiss": "same"}).rows[1].game.teams[0] == ("Mortis",)


def test_bad_rows_are_given_by_number_and_an_unscored_game_is_no_draw():
    sheet = read(HEAD + "\n1,,Ada,x,Bo,2\n1,,Ada,1,ada,2\n1,,Ada,1,Bo,\n1,,,1,Bo,2\n1,,Cy,,Di,\n1,,Ed,,BYE,")
    assert [bad.row for bad in sheet.doubts.bad_rows] == [3, 4, 5, 6]
    assert [row.game.status for row in sheet.rows] == ["unplayed", "bye"]


def test_cells_without_headings_are_read_once_their_columns_are_chosen():
    chosen = {"column-player1": "1", "column-score1": "2", "column-player2": "3", "column-score2": "4"}
    assert not read("Ada\t3\tBo\t1").table.complete
    assert read("Ada\t3\tBo\t1", **chosen).rows[0].game.scores == (3, 1)


def test_oversized_damaged_and_double_sheets_are_refused():
    swollen = BytesIO()
    with ZipFile(swollen, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(26 * 2**20))
    refused = {
        swollen.getvalue(): "too_large",
        b" " * (5 * 2**20 + 1): "too_large",
        (HEAD + "1,,A,1,B,2\n" * 50_001).encode(): "too_large",
        workbook()[:900]: "damaged",
        b"": "empty",
        b"Home,Away,Score,,Home,Away,Score\nAda,Bo,12-7,,Cy,Di,4-9": "side_by_side",
    }
    for data, code in refused.items():
        with pytest.raises(Unreadable) as caught:
            read(data)
        assert caught.value.code == code


def standings(text):
    command = [sys.executable, "-m", "titanledger", "standings", "-", "--json"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=False)


def test_the_command_shares_ranks_and_ignores_a_doubt_that_cannot_change_them():
    rows = json.loads(standings(HEAD + "1,03/04/26,Cy,5,Bo,1\n1,03/04/26,Ada,5,Di,1").stdout)["standings"]
    assert [(row["rank"], row["player"], row["points"]) for row in rows] == [
        (1, "Ada", 3),
        (1, "Cy", 3),
        (3, "Bo", 0),
        (3, "Di", 0),
    ]


def test_the_command_stops_at_similar_names_and_one_answer_settles_them(tmp_path, capsys):
    rows = "1,,Anna,5,Zoë,1\n2,,Anne,5,Zoe,1\n3,,ANNA,4,Player 1,1\n4,,Player 2,5,player1,1"
    (sheet := tmp_path / "results.csv").write_text(HEAD + rows, encoding="utf-8")

    def played(*answers):
        call_command("standings", sheet, "--json", *(f"--answer={each}" for each in answers))
        return {row["player"]: row["played"] for row in json.loads(capsys.readouterr().out)["standings"]}

    with pytest.raises(SystemExit, match="2"):
        played()
    assert "Row 3: Is “Anne” the same player as “Anna”?" in capsys.readouterr().err
    assert played("names=different") == {"Anna": 2, "Anne": 1, "Zoë": 1, "Zoe": 1, "Player 1": 2, "Player 2": 1}
    assert played("names=same", "name-Anne=different") == {"Anna": 2, "Anne": 1, "Zoë": 2, "Player 1": 2, "Player 2": 1}


def test_an_answer_that_the_command_suggests_is_safe_to_paste_into_a_shell():
    done = standings(HEAD + "1,,$HOMER,5,Bo,1\n2,,$HOMES,4,Bo,1")
    assert b"--answer 'name-$HOMES=same'" in done.stderr


def test_a_formula_with_no_saved_value_is_no_empty_cell():
    sheet = read(workbook(Games=[HEAD.strip().split(","), [1, None, "Ada", "=H2+I2", "Bo", "=J2"]]))
    assert "formula with no saved value" in sheet.doubts.bad_rows[0].message


def test_the_command_names_a_bad_row():
    done = standings(HEAD + "1,,Ada,many,Bo,1")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"Row 2: Score 1" in done.stderr


def test_a_strict_open_xml_workbook_is_read():
    usual, strict = workbook(Games=[line.split(",") for line in CLEAN.splitlines()]), BytesIO()
    with ZipFile(BytesIO(usual)) as source, ZipFile(strict, "w") as archive:
        for name in source.namelist():
            part = source.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for kind in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(b"schemas.openxmlformats.org/%b/2006" % kind, b"purl.oclc.org/ooxml/%b" % kind)
            archive.writestr(name, part)
    assert games(read(strict.getvalue())) == games(read(CLEAN))


@pytest.mark.parametrize(("encoding", "code"), [("utf-8", "not_text"), ("rot13", "unknown_encoding")])
def test_a_wrong_encoding_is_refused(encoding, code):
    with pytest.raises(Unreadable) as caught:
        read_spreadsheet(CLEAN.encode("mac-roman"), {}, encoding=encoding)
    assert caught.value.code == code

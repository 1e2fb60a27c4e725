"""A sheet gives the right standings, or a question that names its rows."""

import json

import pytest
from django.core.management import call_command

from tests.campaign.spreadsheets.tables import read, settled

HEAD = "Round,Player 1,Score 1,Player 2,Score 2,Status\n"
GAME = HEAD + "1,Ada,12,Bo,7\n"
ONCE = {"Ada": [1, 3, 12], "Bo": [1, 0, 7]}
TWICE = {"Ada": [2, 6, 24], "Bo": [2, 0, 14]}
BYE = ONCE | {"Cy": [0, 3, 0]}
FORFEIT = BYE | {"Di": [0, 0, 0]}
NO_GAME = ONCE | {"Cy": [0, 0, 0], "Di": [0, 0, 0]}
BOTH = ONCE | {"Cy": [1, 0, 4], "Di": [1, 3, 9]}
FORM = "Timestamp,Your name,Opponent,Your VP,Opponent VP\n"
SHORT_TOTALS = {"Ada": [2, 6, 27], "Bo": [2, 0, 13], "Cy": [2, 0, 7], "Di": [2, 6, 20]}
TOTALS = (
    "Round,Player 1,Total 1,Player 2,Total 2\n1,Ada,12,Bo,7\n2,Ada,15,Bo,20\n3,Ada,25,Bo,30",
    {"Ada": [3, 4, 25], "Bo": [3, 4, 30]},
)


@pytest.mark.parametrize(
    ("rows", "table"),
    [
        *((f"1,Cy,{rest}", BYE) for rest in ("20,*BYE*,0", ",No opponent", "BYE,_,_", ",-,,bye", ",Freilos")),
        *((note, BYE) for note in ("Bye: Cy", "1,Cy has a bye", "1,Cy (bye)", "1,BYE,,Cy")),
        *((f"1,Cy,{rest}", FORFEIT) for rest in ("20,Di,forfeit", "W,Di,FF", "w/o,Di", ",Di,No-show", "20,Di,w/o")),
        *((f"1,Cy,{rest}", FORFEIT) for rest in ("20,Di,0,forfeit", ",Di (forfeit)", "20 (forfeit),Di,0")),
        *((f"1,Cy,0,Di,0,{status}", FORFEIT) for status in ("Di forfeits", "Cy wins by forfeit", "walkover to Cy")),
        *((f"1,Cy,{rest}", NO_GAME) for rest in ("0,Di,0,double forfeit", "FF,Di,FF", "0,Di,0,Pending", "?,Di,?")),
        *((f"2,{rest}", ONCE) for rest in ("TBD,,TBD", "Ada,,?", "Ada,0,TBC,0", "Winner of game 1,,Bo", "-,-,-,-")),
        *((f"1,Cy,4,Di,9,{status}", BOTH) for status in ("Completed", "✓", "Di", "Di won", "L")),
        ("2,Winner A,,2nd place", ONCE),
        (",Total,12,Total,7\n,Round 1 total,12,,7\ne.g.,Some One,10,Other,5", ONCE),
        ("\nRank,Player,Points,Played\n1,Ada,3,1\n2,Bo,0,1\n\n1,Cy,4,Di,9", BOTH),
        ("2,〃,12,Bo (dropped),7", TWICE),
        ("2,Ada,12,Bo,7", TWICE),
        ("2,Bo (0-1),7,Ada [1W-0L],12", TWICE),
        ("1,Cy,0,Di,0", ONCE | {"Cy": [1, 1, 0], "Di": [1, 1, 0]}),
        ("1,Bo,7,Ada,12\n1,Cy,4,Di,9\n1,Di,9,Cy,4", BOTH),
        ("1,Cy (A),4,Cy (B),9", ONCE | {"Cy (A)": [1, 0, 4], "Cy (B)": [1, 3, 9]}),
    ],
)
def test_an_ordinary_way_of_writing_a_row_needs_no_question(rows, table):
    assert settled(read(GAME + rows)) == table


@pytest.mark.parametrize(
    "text",
    [
        "p1_army,p1_username,p1_game_points,p2_army,p2_username,p2_game_points\nMortis,Ada,12.0,Vulpa,Bo,7.0",
        "Player 1 (army),Player 1 (name),Player 2 (army),Player 2 (name),FT\nMortis,Ada,Vulpa,Bo,12–7",
        "Player,Opponent,PF,PA\nAda,Bo,12,7",
        "Player,Opponent,For,Against,Result\nAda,Bo,12,7,Win",
        "HomeTeam,AwayTeam,FTHG,FTAG\nAda,Bo,12,7",
        "Home,Away,Outcome\nAda,Bo,12-7",
        "Home,,Away\nAda,12-7,Bo",
        "Player,Opponent,Result\nAda,Bo,W 12-7",
        *(f"A,B,Result\nAda,Bo,{told}" for told in ("Ada won 12-7", "Bo lost 12-7", "Bo 7 - 12 Ada")),
        *(f"H,A,Result\nAda,Bo,{told}" for told in ("7-12 to Ada", "Ada beat Bo 12:7", '"Ada 12, Bo 7"')),
        "Home,Away,H,A\nAda,Bo,12,7",
        "Match,Score\nAda v Bo,12-7",
        "Table,Player,VP\n1,Ada,12\n1,Bo,7",
        "What is your name?,Who did you play?,How many VP did you score?,Your opponent's VP\nAda,Bo,12,7",
        "Legio 1,VP 1,Points 1,Legio 2,VP 2,Points 2,Mission\nAda,12,1750,Bo,7,1745,Hold",
        "Player 1,Pts,Player 2,Pts,Result\nAda,3,Bo,0,12-7",
        "Round,Player,Opponent,Score\n1,Ada,Bo,12\n1,Bo,Ada,7\n2,Ada,Bo,\n2,Bo,Ada,",
    ],
)
def test_the_players_and_the_games_own_scores_are_found_among_other_columns(text):
    assert settled(read(text, {"mirrored": "once"})) == ONCE


@pytest.mark.parametrize(
    ("text", "question", "rows", "answer", "table"),
    [
        (GAME + "1,Ada,12,Bo,7\n1,ada,12,Bo,7", "repeats", [2, 3, 4], "once", ONCE),
        (GAME + "1,Ada,12,Bo,7", "repeats", [2, 3], "all", TWICE),
        ("Home,Away,Score\nAda,Bo,12-7\nAda,Bo,12-7", "repeats", [2, 3], "once", ONCE),
        (GAME + "1,Bo,7,Ada,12\n1,Cy,4,Di,9", "mirrored", [2, 3], "once", BOTH),
        (HEAD + "1,Bo,9,Ada,2\n1,Ada,12,Bo,7", "two-results", [2, 3], "last", ONCE),
        (GAME + "1,Cy\n1,,,Di", "no-opponent", [3, 4], "bye", BYE | {"Di": [0, 3, 0]}),
        (GAME + "2,Cy,,-,", "no-opponent", [3], "omit", ONCE),
        ("Home,Score,Away,Score\nAda,12,Bo,7\nBo", "no-opponent", [3], "bye", ONCE | {"Bo": [1, 3, 7]}),
        (GAME + "1,Cy,20,None,0", "stand-in-none", [3], "bye", BYE),
        (GAME + "1,Cy,4,Ghost,9", "stand-in-ghost", [3], "player", ONCE | {"Cy": [1, 0, 4], "Ghost": [1, 3, 9]}),
        (GAME + "1,Cy,0,Di,0,Snowed off\n2,Cy,0,Di,0,snowed off", "status-snowedoff", [3, 4], "void", NO_GAME),
        (GAME + "1,Cy,4,Di,9,pending", "status-pending", [3], "played", BOTH),
        (GAME.replace("Status", "Notes") + "1,Cy,4,Di,9,Just a friendly", "status-friendly", [3], "void", NO_GAME),
        (GAME + "2,Ada,0,Cy,0\n2,Bo,0,Di,0", "zeros", [3, 4], "unplayed", NO_GAME),
        (GAME + "1,Cy,,Di,,forfeit", "walkover-3", [3], "1", FORFEIT),
        (GAME.replace("Status", "Void?") + "1,Cy,4,Di,9,yes", "status-void", [3], "void", NO_GAME),
        ("Home,Pts,Away,Pts,Result\nAda,3,Bo,6,1-0", "scores", [2], "5", {"Ada": [1, 3, 1], "Bo": [1, 0, 0]}),
        (GAME + "1,Cy,W,Di,L", "unscored", [3], "forfeit", FORFEIT),
        (GAME + "1,Cy,9,Di,4,Loss", "winners", [3], "swap", BOTH),
        (HEAD + "1,Ada (0),12,Bo,7\n2,Ada (3),12,Bo,7", "remarks", [2, 3], "same", TWICE),
        ("Army 1,Coach 1,Army 2,Coach 2,Score\nMortis,Ada,Vulpa,Bo,12-7", "players", [2], "2,4", ONCE),
        ("Player 1,Pts,Player 2,Pts,Result\nAda,6,Bo,9,12-7", "scores", [2], "5", ONCE),
        ("Name,Total VP,VP,Name,Total VP,VP\nAda,30,12,Bo,41,7", "scores", [2], "3,6", ONCE),
        (GAME + "1,Cy,4,Di,9\n2,Ada,27,Cy,7\n2,Bo,13,Di,20", "running-totals", [2, 3, 4, 5], "totals", SHORT_TOTALS),
        ("Home,Away,Score\n" + "Ada,Bo,12-7\n" * 4, "repeats", [2, 3, 4, 5], "once", ONCE),
        (GAME + "1,Cy,20,Spare (TO),0", "stand-in-spareto", [3], "bye", BYE),
        (GAME + "1,Cy,20,Pauza,0\n2,Di,20,Pauza,0", "stand-in-pauza", [3, 4], "bye", BYE | {"Di": [0, 3, 0]}),
        (GAME + "2,Ada Oak,12,Bo,7", "name-Ada Oak", [3], "same", TWICE),
        (HEAD + "1,Ada 1-0,12,Bo 0-1,7", "remarks", [2], "same", ONCE),
        (GAME + "2,Ada & Cy,12,Bo & Di,7", "partners", [3], "two", TWICE | {"Cy": ONCE["Ada"], "Di": ONCE["Bo"]}),
        (GAME + "1,Cy,0,Di,0,Home win", "unscored", [3], "forfeit", FORFEIT),
        (GAME + "1,Cy,0,Di,0,,playing on Tuesday", "status-notedzeros", [3], "unplayed", NO_GAME),
        (GAME.replace("Status", "Type") + "1,Cy,20,Di,0,Forfeit", "status-forfeit", [3], "forfeit", FORFEIT),
        (GAME.replace("Status", "Winner") + "1,Cy,0,Di,0,Not played", "status-notplayed", [3], "unplayed", NO_GAME),
        (FORM + "2026-03-14,Bo,Ada,9,12\n2026-03-15,Ada,Bo,12,7", "two-results", [2, 3], "last", ONCE),
        (GAME + "1,Cy,15,The Ringer,5", "stand-in-theringer", [3], "bye", BYE),
        (GAME + "2,Ada S,12,Bo,7", "name-Ada S", [3], "same", TWICE),
        (HEAD + "1,Ada,12,Bo,7,Played\n1,Cy,0,Di,0", "zeros", [3], "unplayed", NO_GAME),
        (TOTALS[0], "running-totals", [2, 3, 4], "totals", TOTALS[1]),
    ],
)
def test_a_doubt_is_one_question_that_names_its_rows(text, question, rows, answer, table):
    [doubt] = read(text).doubts.open()

    assert (doubt.id, doubt.rows, doubt.weighty) == (question, rows, True)
    assert doubt.text.startswith(f"Row {rows[0]}:" if len(rows) == 1 else f"Rows {rows[0]}")
    assert settled(read(text, {question: answer})) == table


@pytest.mark.parametrize(
    "text",
    [
        "Date,Home,Away,Score\n2026-03-04,Ada,Bo,12-7\n2026-03-11,Ada,Bo,12-7",
        "Round,Date,Home,Away,Score\n1,2026-03-04,Ada,Bo,12-7\n1,2026-03-11,Ada,Bo,12-7",
        FORM + "2026-03-04,Ada,Bo,12,7\n2026-03-05,Bo,Ada,7,12\n2026-03-18,Bo,Ada,7,12",
        "Home,Away,Score\nWeek 1\nAda,Bo,12-7\nWeek 2\nBo,Ada,7-12",
    ],
)
def test_a_rematch_with_the_same_score_counts(text):
    assert settled(read(text)) == TWICE


@pytest.mark.parametrize("result", ["20-FF", "W/FF", "+/-", "20-0 (forfeit)", "Di no show"])
def test_a_forfeit_is_read_from_a_column_of_both_scores(result):
    assert settled(read(f"Home,Away,Result\nAda,Bo,12-7\nCy,Di,{result}")) == FORFEIT


def test_a_told_score_that_does_not_say_who_won_is_a_bad_row():
    assert [bad.row for bad in read("Home,Away,Result\nAda,Bo,12-7\nCy,Di,Di 4-9").doubts.bad_rows] == [3]


def test_first_and_last_names_in_their_own_columns_are_joined():
    text = "P1 first name,P1 last name,P2 first name,P2 last name,Score\nAda,Oak,Ada,Elm,12-7"
    assert settled(read(text)) == {"Ada Oak": ONCE["Ada"], "Ada Elm": ONCE["Bo"]}


def test_one_answer_settles_every_score_that_became_a_date():
    assert settled(read("Home,Away,Score\nAda,Bo,12-Jul\nCy,Di,2026-09-04", {"score-dates": "dm"})) == BOTH


def test_the_command_stops_at_a_question_and_gives_the_answers_to_add(tmp_path, capsys):
    (sheet := tmp_path / "results.csv").write_bytes((HEAD + "1,Łukasz,12,Bo,7\n" * 2).encode("cp1250"))

    with pytest.raises(SystemExit, match="2"):
        call_command("standings", sheet)
    stopped = capsys.readouterr()
    call_command("standings", sheet, "--json", "--answer=repeats=once", "--encoding=cp1250")

    assert not stopped.out
    assert "Rows 2 and 3" in stopped.err
    assert '--answer "repeats=once"' in stopped.err
    first = json.loads(capsys.readouterr().out)["standings"][0]
    assert (first["player"], first["played"]) == ("Łukasz", 1)


def test_each_faulty_sheet_gives_its_standings_or_a_question_that_leads_to_them(shared):
    folder = shared / "faults" / "files"
    cases = {
        name: case for name, case in json.loads((folder / "expected.json").read_text()).items() if "sheet-" in name
    }
    assert cases
    for name, case in cases.items():
        data = (folder / name).read_bytes()
        doubts = read(data).doubts.open()
        assert len(doubts) <= case.get("may_ask", False), name
        assert all(doubt.rows and doubt.weighty for doubt in doubts), name
        answers = [{doubt.id: option} for doubt in doubts for option in doubt.options] or [{}]
        assert case["standings"] in [settled(read(data, each)) for each in answers], name
    sample = settled(read((shared / "data" / "samples" / "results.csv").read_bytes()))
    assert [points for _, points, _ in sample.values()] == [7, 6, 3, 1]

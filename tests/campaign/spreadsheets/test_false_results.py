"""Rows that read as results, and may be none."""

import pytest

from campaign.spreadsheets.results.odd_names import escaped
from rules_core.refusal import Unreadable
from tests.campaign.spreadsheets.tables import read, settled

HEAD = "Round,Player 1,Score 1,Player 2,Score 2"
GAME = HEAD + "\n1,Ada,12,Bo,7\n"
ONCE = {"Ada": [1, 3, 12], "Bo": [1, 0, 7]}


@pytest.mark.parametrize(
    ("text", "question", "rows", "answer"),
    [
        (GAME + "2,Ada,-1,Bo,-1\n3,Ada,0,Bo,-1", "marked-scores", [3, 4], "unplayed"),
        (GAME + "2,Ada,999,Bo,0", "marked-scores", [3], "void"),
        (GAME + "Friendlies\n,Ada,1,Bo,9\n,Cy,1,Bo,9", "section-friendlies", [4, 5], "omit"),
        (HEAD + "\nLast season\n1,Ada,1,Bo,9\nRound 1\n1,Ada,12,Bo,7", "section-last", [3], "omit"),
        (GAME + "Practice,Ada,1,Bo,9", "section-practice", [3], "omit"),
        (HEAD + ",Type\n1,Ada,12,Bo,7,League\n2,Ada,1,Bo,9,Friendly", "status-friendly", [3], "void"),
        (HEAD + ",Counts?\n1,Ada,12,Bo,7,yes\n2,Ada,1,Bo,9,no", "status-counts", [3], "void"),
        (HEAD + ",Deleted\n1,Ada,12,Bo,7,0\n2,Ada,1,Bo,9,1", "status-deleted", [3], "void"),
        (HEAD + ",Season\n2,Ada,1,Bo,9,2025\n3,Ada,2,Bo,3,\n1,Ada,12,Bo,7,2026", "season", [2, 4], "2026"),
    ],
)
def test_a_row_that_may_not_count_is_asked_about(text, question, rows, answer):
    assert [(doubt.id, doubt.rows) for doubt in read(text).doubts.open()] == [(question, rows)]
    assert settled(read(text, {question: answer})) == ONCE


def test_the_sizes_of_forces_are_not_taken_for_scores():
    text = "Player 1,Points,Player 2,Points,Winner\nAda,1745,Bo,1750,Ada"

    assert read(text).doubts.open()[0].id == "force-sizes"
    assert settled(read(text, {"force-sizes": "sizes", "unscored": "played"})) == {"Ada": [1, 3, 0], "Bo": [1, 0, 0]}


@pytest.mark.parametrize(("first", "second"), [(1250, 600), (5, -2), (99, 60)])
def test_large_or_negative_scores_that_look_fought_for_stand(first, second):
    assert settled(read(f"{HEAD}\n1,Ada,{first},Bo,{second}")) == {"Ada": [1, 3, first], "Bo": [1, 0, second]}


@pytest.mark.parametrize(
    "rows", ["1,**Ada**,**12**,Bo,7", "1,[b]Ada[/b],10+2,Bo,7\n2,Player 5,,Player 6,\n2,Bo,,Name 7,"]
)
def test_bold_and_unfilled_places_make_no_players(rows):
    assert settled(read(f"{HEAD}\n{rows}")) == ONCE


def test_a_player_whose_name_has_stars_or_a_number_keeps_it():
    assert set(settled(read(f"{HEAD}\n1,{escaped('**Ada**')},12,Bo,7"))) == {"**Ada**", "Bo"}
    assert len(settled(read(f"{HEAD}\n1,Player 1,12,Player 2,7\n1,Player 3,,Player 4,"))) == 4


def test_a_name_may_stand_for_the_rows_below_it():
    text = "Player,Opponent,For,Against\nAda,Bo,12,7\n,Cy,3,9"

    assert [(doubt.id, doubt.rows) for doubt in read(text).doubts.open()] == [("blank-names", [3])]
    assert settled(read(text, {"blank-names": "above"}))["Ada"] == [2, 3, 15]


def test_a_cross_table_is_refused_as_one():
    with pytest.raises(Unreadable, match="cross table"):
        read(",Ada,Bo,Cy\nAda,X,12-7,\nBo,7-12,X,\nCy,,,X")


def test_minus_one_beside_a_real_score_may_mark_a_forfeit():
    text = GAME + "2,Ada,12,Bo,-1"

    assert [(doubt.id, doubt.rows) for doubt in read(text).doubts.open()] == [("marked-scores", [3])]
    assert settled(read(text, {"marked-scores": "forfeit"})) == {"Ada": [1, 6, 12], "Bo": [1, 0, 7]}

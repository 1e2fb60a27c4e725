"""A mission in the report."""

from rules_core.report.report import report_of
from rules_core.report.words import chat_text
from tests.rules_core.missions.support import ATTRITION, END, MARKERS, battle, claim, in_every_game, in_round, secret

RAID = {"name": "Raid", "secret": True, "points": 6, "most": 1}
MISSION = {"name": "Ridge", "rounds": 5, "objectives": [MARKERS, ATTRITION, RAID]}


@in_every_game
def test_the_plot_runs_through_the_score_by_round(game):
    rounds = (in_round(game, 2), claim(count=3), in_round(game, 3), claim(side="blue"), claim(round="all"))
    report = report_of(battle(game, MISSION, *rounds, END))

    assert [(mark.label, *mark.score.values()) for mark in report.marks()] == [
        ("Start", 0, 0),
        ("1", 0, 0),
        ("2", 6, 0),
        ("3", 6, 2),
        ("End", 8, 2),
    ]
    assert (report.objectives[0].name, report.objectives[0].points) == ("Markers", {"red": 8, "blue": 2})
    assert "End: 8 to 2" in chat_text(report)


def test_it_lists_the_stratagems_played_and_nothing_that_is_still_secret():
    played = {"type": "stratagem", "side": "blue", "name": "Blind Barrage"}
    report = report_of(battle("titanicus-2018", MISSION, secret("Raid"), secret("Outflank"), played))

    assert [(card.side, card.name, card.round) for card in report.stratagems] == [("blue", "Blind Barrage", 1)]
    assert [each.name for each in report.objectives] == ["Markers", "Attrition"]

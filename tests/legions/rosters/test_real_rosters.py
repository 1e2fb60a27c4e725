"""The files that BlueScribe saved give the totals, units and verdicts recorded with them."""

import pytest

from legions.rosters.reader import read_force
from rules_core.titanicus.ruleset import TITANICUS

RECORDED = {
    "axiom-gryphonicus": (1675, [300, 510, 220, 325, 320], 0),
    "venator-no-legio": (1415, [320, 200, 230, 175, 490], 0),
    "two-maniples": (1680, [250, 210, 330, 240, 220, 220, 210], 0),
    "household": (1070, [170, 165, 165, 250, 170, 150], 0),
    "illegal": (1165, [505, 290, 185, 185], 3),
}
# These two text exports leave out units.
FILES = [f"{name}.rosz" for name in RECORDED] + [
    f"{name}.txt" for name in RECORDED if name not in ("household", "venator-no-legio")
]


def read(shared, file):
    imported = read_force((shared / f"data/rosters/titanicus-{file}").read_bytes())
    return imported, TITANICUS.forces.check(imported.force)


@pytest.mark.parametrize("file", FILES)
def test_a_roster_gives_its_total_units_and_verdict(shared, file):
    points, units, faults = RECORDED[file.partition(".")[0]]

    imported, report = read(shared, file)

    assert (report.points, imported.stated_points, imported.notices) == (points, points, ())
    assert sorted(unit.points for unit in report.units) == sorted(units)
    assert (report.legal, len(report.faults)) == (not faults, faults)


def test_text_that_leaves_out_a_reinforcement_says_that_lines_are_missing(shared):
    imported, report = read(shared, "venator-no-legio.txt")

    assert (report.points, report.legal) == (925, False)
    assert [notice.code for notice in imported.notices] == ["lines_missing", "total_differs"]


def test_a_household_keeps_its_lances_ranks_and_names(shared):
    force = read(shared, "household.rosz")[0].force
    (court, *_), (led, *_) = (lance["banners"] for lance in force["lances"])

    assert force["household"]["allegiance"] == "Questoris Imperialis"
    assert (court["name"], court["seneschal"], court["quality"]) == ("Garde d’Honneur", True, "Master of War")
    assert led["high_scion"]

from pathlib import Path

import pytest
from msgspec.structs import replace

from legions.rosters.catalogue_files import read_data_file
from rules_core.registry import compare_catalogue
from tests.support.game_data import GST, REAVER, cost, entry, link, system

DOC = Path(__file__).parents[5] / "docs" / "data-sources.md"


def compare(*texts):
    return compare_catalogue([read_data_file(f"{number}.gst", text.encode()) for number, text in enumerate(texts)])


@pytest.fixture(scope="module")
def community(shared):
    paths = sorted(path for path in (shared / "data/bsdata").iterdir() if path.suffix in (".gst", ".cat"))
    return [read_data_file(path.name, path.read_bytes()) for path in paths]


def test_data_that_agrees_has_no_differences():
    found = compare(GST)

    assert found.compared == {"Titan": 1, "banner": 1, "Knight": 3, "weapon": 1, "upgrade": 2, "stratagem": 1}
    assert (found.differences, found.unmatched, found.broken_links) == ((), (), 0)
    assert "Warlord" in found.only_ours
    assert "Reaver" not in found.only_ours


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ('"250.0"', '"255.0"', ("Points", 250, 255)),
        ('"20.0"', '"0.0"', ("Points", 20, 0)),
        ('"70.0"', '"75"', ("Points", 70, 75)),
        ('"60.0"', '"70"', ("Points", 60, 70)),
        ('"25.0"', '"20"', ("Points", 25, 20)),
        ('"30.0"', '"35"', ("Points", 30, 35)),
        ('"15.0"', '"10"', ("Points on a Reaver", 15, 10)),
        ('"3.0"', '"2"', ("Stratagem points", 3, 2)),
        ('targetId="laser">', f'targetId="laser">{cost(5)}', ("Points on a Reaver", 20, 5)),
        ('6"/9"', '6"/10"', ("Speed", "6/9", "6/10")),
        ('18"', '16"', ("Short Range", 18, 16)),
        (">-<", ">−1<", ("Long Accuracy", "none", -1)),
        ('"Dice">2', '"Dice">D2', ("Dice", 2, "D2")),
        (" (Draining)", "", ("Traits", "Carapace, Shieldbane (Draining)", "Carapace, Shieldbane")),
        (
            "Shieldbane (Draining), Carapace",
            "Short: Melee. Long: Quake",
            ("Traits", "Carapace, Shieldbane (Draining)", "Melee (short), Quake (long)"),
        ),
        ("(3 with", "(4 with", ("Command", "5/3", "5/4")),
        ("13-15", "14-15", ("Devastating", 13, 14)),
        (">5+<", ">4+<", ("Ion saves in a banner of 1", "5+ 6+ - - -", "4+ 6+ - - -")),
    ],
)
def test_an_edited_figure_is_the_only_difference(old, new, difference):
    found = compare(GST.replace(old, new))

    assert [(each.figure, each.ours, each.theirs) for each in found.differences] == [difference]


def test_a_misspelt_trait_is_no_difference():
    assert compare(GST.replace("Shieldbane (Draining)", "shield bne {DRAINING}")).differences == ()


def test_an_edited_copy_beside_its_original_is_named():
    found = compare(GST, GST.replace('"250.0"', '"255.0"'))

    assert [(each.file, each.name) for each in found.differences] == [("1.gst", "Reaver Titan")]


def test_only_unknown_entries_with_figures_are_reported():
    found = compare(system(entry("a", "Tea Urn", cost(5)), entry("b", "Weapon Destroyed")))

    assert [each.name for each in found.unmatched] == ["Tea Urn"]


def test_links_may_loop_or_lead_nowhere():
    found = compare(system(REAVER, entry("laser", "Loop", link("back", "reaver"))))

    assert (found.compared, found.broken_links) == ({"Titan": 1}, 1)


def test_the_docs_explain_all_that_differs_from_the_community_data(community):
    found = compare_catalogue(community)
    rows = DOC.read_text(encoding="utf-8").splitlines()

    for each in found.differences:
        assert any(each.name in row and each.figure in row for row in rows), each
    for each in found.unmatched:
        assert any(each.name in row for row in rows), each


def test_every_price_in_the_community_data_is_compared(community):
    def dearer(node):
        costs = {kind: value and value + 1000 for kind, value in node.costs.items()}
        return replace(node, costs=costs, children=tuple(map(dearer, node.children)))

    found = compare_catalogue([replace(file, nodes=tuple(map(dearer, file.nodes))) for file in community])

    noticed = {each.name for each in found.differences if isinstance(each.theirs, int) and each.theirs > 1000}
    nodes = (node for file in community for top in file.nodes for node in top.walk())
    priced = {node.name for node in nodes if any(node.costs.values())}
    assert priced - noticed <= {each.name for each in compare_catalogue(community).unmatched}
    assert len(noticed) > 350

from pathlib import Path

import pytest
from msgspec.structs import replace

from legions.rosters.catalogue_files import read_data_file
from rules_core.registry import compare_catalogue
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_document
from rules_core.titanicus.files.comparison.compare import compare as compare_with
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


def table_in_the_manual(heading):
    rows = DOC.read_text(encoding="utf-8").partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows]


def test_the_manual_lists_exactly_what_differs_from_the_community_data(community):
    found = compare_catalogue(community)

    for heading, differences in (
        ("Their entry | Figure", found.differences),
        ("Their entry | Limit", found.limit_differences),
    ):
        rows = table_in_the_manual(heading)
        assert {tuple(row[:4]) for row in rows} == {
            (each.name, each.figure, str(each.ours), str(each.theirs)) for each in differences
        }
        assert all(why for *_, why in rows)
    unmatched = {name for names, _ in table_in_the_manual("Not matched") for name in names.split(", ")}
    assert unmatched == {each.name for each in found.unmatched}
    assert f"{found.figures:,} figures" in DOC.read_text(encoding="utf-8")
    assert f"{found.limits:,} limits" in DOC.read_text(encoding="utf-8")


def test_a_limit_that_our_card_gets_wrong_is_noticed(community):
    mistakes = [
        ("wargear", "Hunting Motives", {"max_scale": None}, {"Scale", "Classes"}),
        ("wargear", "Devotional War Sirens", {"classes": []}, {"Classes"}),
        ("wargear", "Oath Banner", {"legio": "Mortis"}, {"Legio"}),
        ("wargear", "Marks of Conquest", {"allegiance": None}, {"Allegiance", "Classes"}),
        ("wargear", "Aquila Benedictus", {"per_force": None}, {"In a force"}),
        ("wargear", "Clinging Phosphex", {"upgrades": None}, {"Bought for each weapon"}),
        ("wargear", "Hunter Shells", {"exclusive": False}, {"Bars other upgrades"}),
        ("wargear", "Null Emitter", {"seniores": False}, {"Only for a Princeps Seniores"}),
        ("weapons", "Chasmata Laser Blaster", {"legio": ""}, {"Legio"}),
        ("legends", "Iben Faruk", {"allegiance": "loyalist"}, {"Allegiance"}),
        ("stratagems", "Bloodthirst", {"repeatable": True}, {"In a force"}),
    ]
    document = shipped_document()
    for kind, name, wrong, _ in mistakes:
        document = document | {kind: [card | wrong if card["name"] == name else card for card in document[kind]]}

    found = compare_with(community, Catalogue(document, shipped=True)).limit_differences

    noticed = {name: {each.figure for each in found if each.card == name} for _, name, *_ in mistakes}
    assert noticed == {name: limits for _, name, _, limits in mistakes}


@pytest.mark.parametrize(("side", "differs"), [("Traitor", []), ("Loyalist", [("Allegiance", "traitor", "loyalist")])])
def test_a_hidden_entry_is_for_whoever_its_conditions_show_it_to(side, differs):
    shown = (
        '<modifiers><modifier type="set" field="hidden" value="false"><conditions>'
        '<condition type="atLeast" value="1" childId="side"/></conditions></modifier></modifiers>'
    )
    marks = entry("marks", "Marks of Conquest", cost(10), shown).replace(' id="marks"', ' hidden="true" id="marks"')

    found = compare(system(entry("side", side), marks)).limit_differences

    assert [(each.figure, each.ours, each.theirs) for each in found] == differs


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

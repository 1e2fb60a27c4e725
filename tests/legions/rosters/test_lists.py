"""A list reads the same in any layout, and what is not understood is asked about."""

import json
import time
from contextlib import suppress
from random import Random

import pytest

from legions.rosters.reader import read_force
from rules_core.refusal import Refusal
from tests.legions.rosters.layouts import LAYOUTS, RULES, Written, legal_force
from tests.legions.rosters.layouts_of_knights import KNIGHT_LAYOUTS, legal_household
from tests.legions.rosters.samples import ROS

FORCES = [legal_force(Random(seed)) for seed in range(12)]
PACK = "Lupercal maniple\nWarhound: 2x VMB, seniores\nWarhound: 2x VMB\nWarhound: 2x VMB\n"


def read(text, **options):
    imported = read_force(text.encode(), **options)
    return imported, RULES.check(imported.force)


def units_of(report):
    return [(unit.kind, unit.points, unit.group, sorted(unit.equipment)) for unit in report.units]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_legal_force_reads_back_from_any_layout(layout):
    for force in FORCES:
        imported, report = read(text := LAYOUTS[layout](Written(force)))

        assert (report.faults, imported.questions) == ((), ()), text
        assert [unit[:3] for unit in units_of(report)] == [unit[:3] for unit in units_of(RULES.check(force))], text
        assert imported.force["maniples"][0]["legio"] == force["maniples"][0]["legio"]
        assert imported.force["allegiance"] == force["allegiance"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_unknown_item_is_asked_about_in_any_layout(layout):
    written = Written(FORCES[0])
    written.members[1][2]["Brass Horn"] = 1

    imported, report = read(LAYOUTS[layout](written))

    assert ([question.written.title() for question in imported.questions], report.legal) == (["Brass Horn"], False)


@pytest.mark.parametrize("layout", KNIGHT_LAYOUTS)
def test_a_legal_household_reads_back_from_any_layout(layout):
    for household in (legal_household(Random(seed)) for seed in range(10)):
        imported, report = read(text := KNIGHT_LAYOUTS[layout](household))

        assert (report.faults, imported.questions) == ((), ()), text
        assert units_of(report) == units_of(RULES.check(household)), text


@pytest.mark.parametrize(
    "typed",
    [
        "3x Warhound: 2x VMB, Princeps Seniores, Swift Killer",
        "3 hounds, twin VMB each, first is seniores (Swift Killer)",
        "WH1: 2x VMB\nWH2: same\nWH3: ditto\nPrinceps Seniores: Warhound 1 (Swift Killer)",
        'Warhound "Fang": 2x VMB\n2x Warhound: 2x VMB\nSeniores: Fang, Swift Killer',
        "3x Warhound: 6x VMB\nWarhound 1 is the Seniores, with Swift Killer",
        "• 3x Warhound Titan\n    1 with Princeps Seniores, Swift Killer, 2x VMB\n    2 with 2x VMB",
        "## Warhounds\nWarhound: 2x VMB, PS, Swift Killer\n~~Warhound: 2x PBG~~\n2x Warhound: 2x VMB",
        "[12/03/2026, 19:02] Sam: 3x Warhound: 2x VMB, seniores, Swift Killer",
    ],
)
def test_one_titan_of_several_is_the_seniores(typed):
    imported, report = read(f"Lupercal maniple\n{typed}")
    ranks = [(unit.get("seniores"), unit.get("trait")) for unit in imported.force["maniples"][0]["units"]]

    assert (ranks, report.points, report.faults) == ([(True, "Swift Killer"), (None, None), (None, None)], 600, ())


def test_a_seniores_who_could_be_either_of_two_titans_is_asked_about():
    imported, report = read("Lupercal\n2x Warhound: 2x VMB\nWarhound: 2x PBG\nSeniores: Warhound")

    assert (len(imported.questions), len(report.units), report.legal) == (1, 3, False)


def test_a_titan_with_no_slot_reinforces_unless_it_is_indented_into_the_maniple():
    text = f"Legio Solaria\n{PACK}Reaver: melta, gatling, apoc"
    imported, report = read(text)
    [reaver] = imported.force["reinforcements"]

    assert (reaver["class"], reaver["legio"], report.legal) == ("Reaver", "Solaria", True)
    assert [notice.code for notice in imported.notices] == ["reinforcement_guessed"]
    assert [fault.code for fault in read(text.replace("\nW", "\n- W").replace("\nR", "\n- R"))[1].faults] == ["no_slot"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{PACK}## Subs bench\nWarhound: 2x VMB", "Subs bench"),
        (f"Legio Astorum (Brass Horn)\n{PACK}", "Brass Horn"),
        (f"{PACK}Warhound - Plasma Inferno Bob: 2x VMB", "Plasma Inferno Bob"),
        (f"{PACK}Warhound (proxy): 2x VMB", "proxy"),
        (f"{PACK}Warhound (Brass Cannon): 2x VMB", "Brass Cannon"),
    ],
)
def test_strange_words_are_asked_about_wherever_they_stand(text, words):
    imported, report = read(text)
    assert ([question.written for question in imported.questions], report.legal) == ([words], False)

    settled = read(text, answers={words: "remark"})[1]
    assert (settled.legal, units_of(settled)) == (True, units_of(report))


def test_a_legio_goes_by_its_epithet_too():
    assert read(f"Warp Runners, loyalist\n{PACK}")[0].force["maniples"][0]["legio"] == "Astorum"


def test_former_names_of_stratagems_are_known():
    imported, _ = read(f"{PACK}+ Strategum +\nBlind Barage\nWeapons on Full\nWarmaster's Petition")

    assert imported.force["stratagems"] == ["Blind Barrage", "Weapons to Full", "Warmaster's Portion"]


def test_lists_that_were_once_misread_give_their_recorded_results(shared):
    folder = shared / "faults/files"
    cases = {
        name: case for name, case in json.loads((folder / "expected.json").read_text()).items() if "roster-" in name
    }
    assert cases
    for name, case in cases.items():
        report = RULES.check(read_force((folder / name).read_bytes()).force)
        assert (name, report.points, len(report.units), report.legal) == (
            name,
            case["points"],
            case["units"],
            case["legal"],
        )


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("reaver melta gatling apoc", "Reaver: Melta Cannon, Gatling Blaster, Apocalypse Missile Launcher"),
        ("Warlord - volcano/sunfury/apoc missiles", "Warlord: Bellicosa, Sunfury Plasma Annihilator, AML"),
        ("2x Warhound: PBG, mega-bolter", "Warhound: Plasma Blastgun, VMB\nWarhound: Plasma Blastgun, VMB"),
        ("2x Warhound: 2x PBG, 2x VMB", "Warhound: Plasma Blastgun, VMB\nWarhound: Plasma Blastgun, VMB"),
        (
            "two hounds, one with twin inferno guns and the other with plasma and VMB",
            "Hound: 2x Inferno\nHound: PBG, VMB",
        ),
        ("Warhound 2 (220)\nRight arm: VMB\nLeft arm: Plasma", "Warhound: PBG, VMB"),
        ("Warhound: PBG, VMB, Hardened Casing on the VMB", "Warhound: PBG, VMB (Hardened Casing)"),
        (
            "3 Questoris Knights with thermal and melee",
            "Questoris Banner\nLord Scion: Errant\n2x Scion Martial: Errant",
        ),
        ("Warlord: 2x Sunfury, 2x Apocalypse Missile Launcher", "Warlord: 2x Sunfury, Apocalypse Missile Launchers"),
        ("Warlord: 2x quake, 2x gatling blasters", "Warlord: 2x Mori Quake Cannon, Paired Gatling Blasters"),
        ("2x Warhound: 3x VMB, 1x flamer", "Warhound: 2x VMB\nWarhound: VMB, Inferno Gun"),
        (
            "Reaver\nL: fist\nR: melta\nTop: Volkite Eradicator R",
            "Reaver: Power Fist, Melta Cannon, Volkite Eradicator",
        ),
        ("Warhound squadron (2) - plasma/bolter", "Warhound: PBG, VMB\nWarhound: PBG, VMB"),
        (
            "2x Hound: 2x VMB, Bastion Shielding on one",
            "Hound: 2x VMB, Bastion Shielding\nHound: 2x VMB",
        ),
        (
            "Reaver: 2x melta, apoc\nReaver: 2x gatling, apoc\nBoth Reavers have Bastion Shielding",
            "Reaver: 2x melta, apoc, Bastion Shielding\nReaver: 2x gatling, apoc, Bastion Shielding",
        ),
        ("1 Porhpyrion", "Acastus Banner: Lord Scion (Porphyrion)"),
        ("2 Cerastus Lancers", "Cerastus Banner: Lord Scion (Lancer), Scion Martial (Cerastus Knight Lancer)"),
        ("Questoris Banner\n- 2x Errant\n- 1x Warden", "Questoris Banner: Errant, Errant, Knight Warden"),
    ],
)
def test_shorthand_reads_as_the_names_in_full(typed, plain):
    (imported, report), (_, expected) = (read(f"{PACK}Reinforcements\n{text}") for text in (typed, plain))

    assert (units_of(report), report.faults, imported.questions) == (units_of(expected), (), ())


@pytest.mark.parametrize(
    "head",
    [
        "Warhound Vengeance",
        "Vengeance (Warhound)",
        "Vengeance: Warhound",
        "Warhound 'Vengeance'",
        "Warhound - Vengeance",
    ],
)
def test_a_titan_keeps_its_own_name_even_if_a_card_has_it(head):
    imported, report = read(f"{head}\n- 2x VMB")

    assert ([unit.name for unit in report.units], "stratagems" in imported.force) == (["Vengeance"], False)


@pytest.mark.parametrize("words", ["Heavy Melta Cannon", "Melta Canon", "laser"])
def test_a_name_that_is_only_near_or_could_be_two_cards_is_never_guessed(words):
    imported, report = read(f"Reaver: gatling, apoc, {words}")

    assert ([question.written for question in imported.questions], report.legal) == ([words], False)


def test_a_heading_with_nothing_under_it_is_asked_about():
    assert [question.written for question in read(f"{PACK}## Brass Horn [20 pts]")[0].questions] == ["Brass Horn"]


def test_a_household_keeps_its_lance_ranks_and_quality():
    banner = "Lance Questoris Errant Banner\n. Lord Scion: Errant\n. 2x Scion Martial: Errant\n"
    text = f"Questoris Imperialis\n# ++ Lance ++\nBaronial Court\nSeneschal: 1 Master of War\n{banner * 3}"

    imported, report = read(text)
    [[court, *others]] = (lance["banners"] for lance in imported.force["lances"])

    assert (court["seneschal"], court["quality"], len(others), report.points) == (True, "Master of War", 2, 495)


def test_each_maniple_takes_the_legio_named_above_it():
    imported, _ = read(f"Legio Solaria\n{PACK}\nLegio Astorum\n{PACK}")

    assert [maniple["legio"] for maniple in imported.force["maniples"]] == ["Solaria", "Astorum"]


def test_a_round_figure_in_the_title_is_the_size_of_the_game():
    imported, report = read(f"Grey Pack - 750pts\n{PACK.replace('2x VMB', '2x PBG')}")

    assert (report.name, report.points, report.limit, report.legal, imported.notices) == (
        "Grey Pack",
        720,
        750,
        True,
        (),
    )


@pytest.mark.parametrize(("said", "points"), [("Bastion Shielding", 610), ("custom", 600), ("remark", 600)])
def test_one_answer_settles_a_line(said, points):
    text = PACK.replace("seniores", "seniores, Bastoin Sheilding")
    assert read(text)[0].questions[0].nearest[0] == "Bastion Shielding"

    imported, report = read(text, answers={"Bastoin Sheilding": said})

    assert (report.points, report.legal, imported.questions) == (points, True, ())


def test_a_builders_file_is_settled_by_the_same_answers():
    imported, _ = read(ROS.replace("Princeps Seniores", "Boss"), answers={"Boss": "Princeps Seniores"})

    assert imported.force == read(ROS)[0].force


def test_shuffled_and_damaged_lists_are_read_or_refused():
    random = Random(16)
    words = " ".join(layout(Written(FORCES[0])) for layout in LAYOUTS.values()).split(" ")
    words += [
        "\n",
        "\n  ",
        "(",
        ")",
        ":",
        '"',
        "0x",
        "999999999x",
        "one with",
        *("2 with", "same", "on one", "both", "first", "#2", "seniores:", "Errant", "Warhound squadron", "all have"),
        "each",
        "Lance",
        "Cerastus",
        "Lancer",
        "Outflank",
        "²",
    ] * 15
    for _ in range(200):
        with suppress(Refusal):
            assert read("Axiom maniple\n" + " ".join(random.choices(words, k=random.randrange(60))))[1].points >= 0


@pytest.mark.parametrize("piece", ["(", "[b", "<p ", "1 ", "=a", " '", "melta ", "Reaver ", "zz. ", "legio: "])
def test_a_long_run_of_one_thing_is_quickly_read_or_refused(piece):
    started = time.process_time()
    with suppress(Refusal):
        read_force((PACK + f"{piece * (4_000 // len(piece))}\n" * 5).encode())

    assert time.process_time() - started < 3

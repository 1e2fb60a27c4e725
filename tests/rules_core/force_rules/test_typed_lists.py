"""The older games read a list as people type it, and ask about all that they do not understand."""

import os
from random import Random

import pytest

from legions.rosters.reader import read_force
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.rules_core.force_rules.typing_lists import GAMES, LAYOUTS, a_legal_force, cards_in, typed

LEGIONS, SECOND = "Titan Legions\nKnight Household\n", "Titanicus II\n"


def read(text, **options):
    imported = read_force(text.encode("utf-8-sig"), **options)
    return imported, ruleset_named(imported.force["ruleset"]).forces.check(imported.force)


def units(text, **options):
    imported, report = read(text, **options)
    assert (imported.notices, report.faults) == ((), ())
    return [(unit.name, *unit.equipment) for unit in report.units]


@pytest.mark.parametrize("seed", range(int(os.environ.get("LIST_SEEDS", "8"))))
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_legal_force_reads_back_from_every_layout(ruleset, seed):
    game = ruleset_named(ruleset)
    force = a_legal_force(game, Random(seed))
    for text in (*(typed(game, force, layout) for layout in LAYOUTS), game.forces.as_text(force)):
        imported, report = read(text)
        assert (imported.notices, report.legal, report.name) == ((), True, "Ember Host"), text
        assert list(cards_in(game, imported.force)) == list(cards_in(game, force)), text


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_text_for_a_chat_names_every_weapon(ruleset):
    rules = ruleset_named(ruleset).forces
    cards = [{"id": str(at), "card": kind.value} for at, kind in enumerate(rules.stand_in_kinds())]
    for card in (card for card in cards if rules.check({"cards": [card]}).points):
        text = rules.as_text({"cards": [card]})
        carried = {weapon.name for unit in rules.muster({"cards": [card]}) for weapon in unit.figures.weapons.values()}
        assert all(name in text for name in carried), text
        assert read(text)[0].force["cards"] == [card]


def test_short_names_counts_and_mounts_are_understood():
    text = "2 Warhounds w/ VMB + plasma\nReaver Iron Vigil, melta gatling\nright arm: volcano"
    hound = ("Warhound", "Vulcan Mega-bolter", "Plasma Blastgun")
    assert units(LEGIONS + text)[1:] == [
        hound,
        hound,
        ("Iron Vigil", "Melta-cannon", "Volcano Cannon", "Gatling Blaster"),
    ]


def test_a_mount_that_is_not_mentioned_keeps_the_cards_weapon():
    assert units(SECOND + "Reaver: chainfist (right)\nWarhound - left: none") == [
        ("Reaver", "Gatling Blaster", "Chainfist", "Rocket Launcher"),
        ("Warhound", "Plasma Blastgun"),
    ]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Reaver Battlegroup\n3x Reaver", 900),
        ("Reaver Battlegroup\nReaver", 1200),
        ("Reaver Battlegroup\n  Reaver: melta\nReaver", 1250),
        ("1. Reaver Battlegroup\n   Reaver 1\n   Reaver 2\n  Reaver 3", 900),
        ("Reaver Battlegroup: 3 Reavers, one with volcano, two with melta", 1100),
        ("Reaver Battlegroup: melta x2 gatling x1", 1350),
        ("Knight Household\n2x Warhound: 2x melta, 2x gatling", 1000),
    ],
)
def test_titans_under_a_battlegroup_are_its_own_if_indented_or_a_full_set(text, points):
    imported, report = read(f"Titan Legions\n{text}")
    assert (imported.notices, report.points) == ((), points)


def test_honours_are_bought_unless_the_crew_has_experience():
    bought, earned = read(LEGIONS + "Reaver, Lucky\nReaver, 12 XP, Lucky")[0].force["cards"][1:]
    assert (bought["bought_honours"], earned["crew"]) == (["Lucky"], {"experience": 12, "honours": ["Lucky"]})


@pytest.mark.parametrize(
    ("line", "written", "meant"),
    [
        ("Reaver: gatlng blaster", "gatlng blaster", "Gatling Blaster"),
        ("Reaver (Heavy Melta-cannon)", "Heavy Melta-cannon", "Melta-cannon"),
        ("Warlord: plasma", "plasma", "Plasma Cannon"),
        ("Reavr: melta", "Reavr", "Reaver"),
        ("Reaver Battlegrop", "Reaver Battlegrop", "Reaver Battlegroup"),
    ],
)
def test_doubtful_words_are_asked_about_and_the_force_is_illegal_until_they_are_answered(line, written, meant):
    imported, report = read(LEGIONS + line)
    question = imported.questions[0]
    assert (question.written, meant in question.nearest, report.legal) == (written, True, False)
    assert units(LEGIONS + line, answers={written: meant}) == units(LEGIONS + line.replace(written, meant))


@pytest.mark.parametrize("start", [LEGIONS, SECOND + "Reaver\n"])
def test_an_unknown_card_with_a_price_can_be_kept_or_called_a_remark(start):
    text, before = start + "Ordinatus Mars 450pts", read(start)[1].points
    assert read(text)[0].questions[0].may_be_custom
    kept, dropped = (read(text, answers={"Ordinatus Mars": answer})[1] for answer in ("custom", "remark"))
    assert (kept.points - before, kept.legal, dropped.points, dropped.legal) == (450, True, before, True)


@pytest.mark.parametrize("line", ["12 Knight Paladins", "Reaver (2)", "Reaver: one with melta", "Gatling Blaster"])
def test_a_count_or_a_weapon_that_fits_nothing_is_a_fault(line):
    assert [fault.code for fault in read(LEGIONS + line)[1].faults] == ["unsettled"]


def test_a_weapon_with_no_mount_left_is_a_fault():
    (fault,) = read(SECOND + "Warhound: 3x turbo-laser")[1].faults
    assert "no mount left for: Turbo-laser" in fault.message


def test_a_title_gives_the_name_and_the_limit():
    _, report = read("Goff Waaagh - 3000pts\nGoff Clan\nGretchin")
    assert (report.name, report.limit, report.points, report.legal) == ("Goff Waaagh", 3000, 750, True)


@pytest.mark.parametrize(
    ("text", "ruleset"),
    [
        ("Reaver: Gatling Blaster, Melta Cannon", "titanicus-2018"),
        ("Titan Legion: Gryphonicus\nReaver: Gatling Blaster", "titanicus-2018"),
        ("Reaver: Gatling Blaster, Barrage Missile Launcher", "titan-legions"),
        ("Mega-Gargant\nSlasha", "titan-legions"),
        ("AT2 list\nReaver: Gatling Blaster", "titanicus-ii"),
    ],
)
def test_a_list_is_for_an_older_game_only_if_it_names_that_game_or_its_cards(text, ruleset):
    assert read(text)[0].force["ruleset"] == ruleset


def test_a_chosen_catalogue_settles_the_game():
    assert read("Reaver\nWarhound", games=[ruleset_named("titanicus-ii")])[1].points == 750
    with pytest.raises(Refusal, match="game’s name"):
        read("Reaver\nWarhound")


@pytest.mark.parametrize(
    "text", ["150x Goff Clan\n" * 3, "Great Gargant\n" + "24x snapper\n" * 9, "Goff\n" + ("a / " * 999 + "\n") * 11]
)
def test_a_list_far_beyond_any_table_is_refused(text):
    with pytest.raises(Refusal, match="more than"):
        read("Titan Legions\n" + text)

"""What e-mail, spreadsheets and thumbs do to a list does not change the force."""

import pytest

from legions.rosters.reader import read_force
from tests.legions.rosters.test_lists import PACK, read, units_of

HEAD, ONE = "Lupercal maniple\nWarhound: 2x VMB, seniores\n", "Warhound: 2x VMB\n"


@pytest.mark.parametrize(
    "typed",
    [
        HEAD + "Warhound Titan: Vulcan Megabolter, Vulcan\nMegabolter\n" + ONE,
        HEAD + "Warhound w/ VMB & VMB (x2)",
        HEAD + "Warhound 2-3: VMB on both arms",
        HEAD + "Double VMB Warhound\nVMB/VMB Warhound",
        HEAD + "2x VMB/VMB Warhounds",
        f"⚙️ Lupercal maniple\n⚔️ Warhound: 2x VMB, seniores (free)\n🐺 {ONE}🐺 {ONE}",
        f"Lupercal maniple\nI. Warhound: 2x VMB, seniores\nII. {ONE}III. {ONE}",
        "Class\tName\tLeft\tRight\nLupercal maniple\t\t\t\nWarhound\tFang\tVMB\tVMB\tSeniores\n"
        + "Warhound\tClaw\tVMB\tVMB\n" * 2,
        HEAD + "- class: Warhound\n  name: Claw\n  seniores: false\n  weapons: [VMB, VMB]\n" * 2,
    ],
)
def test_a_list_reads_the_same_however_it_was_passed_on(typed):
    imported, report = read(typed)

    assert (imported.questions, report.faults) == ((), ())
    assert units_of(report) == units_of(read(PACK)[1])


@pytest.mark.parametrize("words", ["Corrupted Warhound", "Swift Killer Warhound"])
def test_a_card_before_a_class_is_asked_about(words):
    imported, report = read(text := f"{HEAD}{words}: 2x VMB\n{ONE}")

    assert ([question.written for question in imported.questions], report.legal) == ([words], False)
    assert units_of(read(text, answers={words: "remark"})[1]) == units_of(read(PACK)[1])


def test_a_base_mutation_says_what_corrupted_means():
    assert read(f"Traitor\n{HEAD}Corrupted Warhound: 2x VMB, Overwhelming Rage\n{ONE}")[0].questions == ()


def test_a_line_that_is_commented_out_is_asked_about_and_not_priced():
    imported, report = read(f"{PACK}// {ONE}")

    assert (len(imported.questions), report.points) == (1, 600)
    assert read(f"{PACK}// {ONE}", answers={imported.questions[0].written: "remark"})[1].legal


@pytest.mark.parametrize(
    "title", ["Legio Mortis 1750", "Legio Mortis - 1,750pts", "Ember Hunt - 1750pts", "Ember Hunt (1750 points)"]
)
def test_a_round_figure_that_a_player_heads_a_list_with_is_its_limit(title):
    imported, report = read(f"{title}\n{PACK}cheers mate", answers={"cheers mate": "custom"})

    assert (imported.force["limit"], imported.stated_points, report.points) == (1750, None, 600)


def test_an_unknown_item_after_a_count_of_titans_costs_each_its_price():
    assert read(HEAD + "two Warhounds with 2x VMB, Brass Horn 5pts", keep_unknown=True)[1].points == 610


def test_chatter_is_offered_no_cards():
    assert [question.nearest for question in read(PACK + "Cheers,\nAlex")[0].questions] == [(), ()]


def test_a_pasted_list_can_be_changed_from_its_preview(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("ada"))

    page = client.post("/forces/upload/", {"text": PACK + "<b>Brass</i> & Horn"}).content.decode()

    assert f"{PACK}&lt;b&gt;Brass&lt;/i&gt; &amp; Horn</textarea>" in page


def test_an_older_games_titan_may_be_armed_as_the_one_above():
    short = read_force(b"Titan Legions\nReaver: melta, gatling, MRL\nReaver: as above\nKnight Paladin Detachment")
    spelt = read_force(b"Titan Legions\n2x Reaver: melta, gatling, MRL\nPaladin Detachment")

    assert (short.force, short.questions) == (spelt.force, ())


def test_unnamed_titans_of_one_class_are_numbered_in_titanicus_ii():
    force = read_force(b"Titanicus II\n2x Warhound\nReaver").force

    assert [card.get("name") for card in force["cards"]] == ["Warhound 1", "Warhound 2", None]


@pytest.mark.parametrize("name", ["Reaver and 2 Warhounds v2", "Venator Maniple test"])
def test_the_line_above_a_builders_first_force_is_its_title_whatever_its_words(name):
    title = f"Adeptus Titanicus - Battlegroup - {name} - [600 pts]"
    imported, report = read(f"{title}\n&#x200B;\n# ++ Battlegroup ++ [600 pts]\n{PACK}")

    assert (report.name, report.points, report.legal, imported.questions) == (name, 600, True, ())


def test_the_cards_and_rules_in_a_builders_view_are_no_part_of_the_force():
    titan = "Warhound Titan\nSelections: 2x VMB{}\nCategories: Titan\nWeapon: VMB\nWeapon\tDice\nVMB\t6\n"
    rules = "Force Rules\nHunting Pack: Any Warhound Titan may join a squadron."

    imported, report = read(f"Lupercal maniple\n{titan.format(', Princeps Seniores')}{titan.format('') * 2}{rules}")

    assert (report.points, report.legal, imported.questions) == (600, True, ())


@pytest.mark.parametrize("typed", [f"{HEAD}{ONE}Warhound: 2x VMB, Brass Horn", "Titan Legions\nReaver: Brass Horn"])
def test_a_preview_asks_about_an_unknown_line_and_does_not_repeat_it_as_a_fault(client, django_user_model, typed):
    client.force_login(django_user_model.objects.create_user("ada"))

    page = client.post("/forces/upload/", {"text": typed}).context

    assert [question.written for question in page["preview"].questions] == ["Brass Horn"]
    assert not page["report"].legal
    assert not [said for said in (*page["notices"], *page["listing"].faults) if "Brass Horn" in said.message]

"""One tap makes a legal start, and the player's own Titans come first."""

import pytest

from rules_core.forces import Machine
from tests.rules_core.titanicus.forces.building import Builder
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, force, lead, maniple

CATALOGUE = RULES.catalogue
VIGIL = Machine("vigil", "Iron Vigil", "Reaver", "Veteran, 38 XP", ("Volcano Cannon",) * 2 + ("Vulcan Megabolter",))


def filled(start, key, legion=()):
    builder = Builder(start, legion)
    builder.send({"at": key, "do": "fill"})
    return builder.report


@pytest.mark.parametrize("kind", list(CATALOGUE.maniples), ids=lambda kind: kind.name)
def test_every_maniple_comes_out_legal_in_every_legio_that_can_form_it(kind):
    for legio in [kind.legio] if kind.legio else [None, *(legio.name for legio in CATALOGUE.legios)]:
        report = filled(force(maniple(kind.name, legio=legio)), "maniple-1")

        # Audax fields nothing above Scale 6, and may swap just one Reaver for a Dire Wolf.
        impossible = legio == "Audax" and [name for name in kind.mandatory if name != "Warhound"] not in (
            [],
            ["Reaver"],
        )
        assert {fault.code for fault in report.faults} == ({"scale_too_large"} if impossible else set()), legio
        assert "no_seniores" not in {warning.code for warning in report.warnings}


def test_every_household_comes_out_legal_with_every_lance():
    for household in CATALOGUE.households:
        builder = Builder()
        builder.choose("force", household=household.name)
        for number, kind in enumerate(builder.offers("force", "lance"), 1):
            builder.send({"at": "force", "set": "lance", "value": kind})
            lance = RULES.outline(builder.force, ()).panels[-1]
            for button in lance.buttons:  # There is none where its Knights have only one way to be armed.
                builder.send(button.sends)

            assert (builder.report.faults, len(builder.report.units)) == ((), 3 * number)


def test_a_lance_gets_the_banners_and_the_leader_that_it_lacks():
    start = {"household": {"allegiance": "Imperialis"}, "lances": [{}]}

    assert filled(start, "lance-1").faults == ()


def test_any_titan_or_banner_is_armed_by_one_tap_at_the_price_shown():
    start = force(maniple("Venator", lead(RV), WH, WH))
    for name in ("recruit", "banner"):
        for value in Builder(start).offers("force", name):
            builder = Builder(start)
            builder.send({"at": "force", "set": name, "value": value})
            before, outline = builder.report.points, RULES.outline(builder.force, ())
            arm = next(panel for panel in outline.walk() if panel.unit == "t1").buttons
            for button in arm:
                builder.send(button.sends)

            assert builder.report.points == before + sum(button.points for button in arm)
            assert {fault.code for fault in builder.report.faults} <= {"too_many_retainers"}, value
            assert "no_ancillary" not in {warning.code for warning in builder.report.warnings}


def test_a_legal_force_of_five_armed_titans_takes_seven_taps():
    builder = Builder()
    builder.choose("force", maniple="Axiom")
    builder.choose("Axiom", legio="Gryphonicus")
    for label in ("Add Reaver", "Add Warhound", "Fill it"):
        builder.press("Axiom", label)

    report = builder.report
    assert (report.faults, report.warnings, report.points, len(report.units), builder.taps) == ((), (), 1560, 5, 7)
    assert "Fill it" not in builder.buttons("Axiom")


@pytest.mark.parametrize(("limit", "points"), [(1030, 1030), (1000, 995), (930, 930), (500, 1030)])
def test_cheaper_weapons_are_chosen_only_where_they_keep_it_within_its_limit(limit, points):
    assert filled(force(maniple("Axiom"), limit=limit), "maniple-1").points == points


def test_filling_leaves_what_the_player_chose():
    report = filled(force(maniple("Venator", {"class": "Reaver", "weapons": {"left": "Laser Blaster"}})), "maniple-1")

    assert report.units[0].equipment[:2] == ("Laser Blaster", "Melta Cannon")


def test_an_own_titan_fills_a_slot_with_the_weapons_that_it_last_carried():
    reaver = filled(force(maniple("Venator")), "maniple-1", [VIGIL]).units[0]

    assert (reaver.id, reaver.equipment[:3]) == ("vigil", VIGIL.equipment)


def test_own_titans_are_offered_first_with_their_careers_and_bring_their_weapons():
    builder = Builder(force(maniple("Venator", lead(RV), WH, WH)), [VIGIL])
    first = builder.field("force", "recruit").options[0]
    assert (first.label, first.own, first.points) == ("Iron Vigil", True, 310)
    assert first.lines == ("Reaver · Veteran, 38 XP", "Volcano · Volcano · Megabolter", "As a reinforcement")

    builder.choose("u1", titan="vigil")

    panel = builder.panel("Iron Vigil")
    assert (panel.summary, panel.badge, panel.subtitle) == ("Volcano · Megabolter", "Seniores", first.lines[0])


def test_a_weapon_of_another_legio_is_left_behind():
    hound = Machine("lupa", "Lupa", "Warhound", equipment=("Audax Ursus Claw", "Inferno Gun"))

    report = filled(force(maniple("Lupercal", legio="Mortis")), "maniple-1", [hound])

    assert (report.faults, report.units[0].equipment[:2]) == ((), ("Plasma Blast Gun", "Inferno Gun"))

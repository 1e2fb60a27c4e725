"""Whatever a roster says and its force does not hold is a fault, until the player settles it."""

import json

import pytest

from legions.rosters.reader import read_force
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.legions.rosters.samples import BATTLESCRIBE_TEXT, NEW_RECRUIT_JSON, ROS

BY_THE_TITAN = """\
++ Battlegroup (Battlegroup) [760 Points] ++
Loyalist
Venator Light Maniple [760 Points]
. Reaver Titan [340 Points]: Gatling Blaster, Laser Blaster, Apocalypse Missile Launcher, Princeps Seniores, {}
. Warhound Titan [220 Points]: Plasma Blast Gun [WH], Vulcan Megabolter [WH]
. Warhound Titan [200 Points]: 2x Vulcan Megabolter [WH]
++ Total: [760 Points] ++
"""
HORN = BY_THE_TITAN.format("Brass Horn")
FORCES = {
    "titanicus-2018": read_force(ROS.encode()).force,
    "titan-legions": {"ruleset": "titan-legions", "cards": [{"id": "a", "card": "Imperator Titan"}]},
    "titanicus-ii": {"ruleset": "titanicus-ii", "cards": [{"id": "a", "card": "Reaver"}]},
}
in_every_game = pytest.mark.parametrize("game", FORCES)


def read(text, **options):
    force = read_force(text.encode(), **options).force
    return force, ruleset_named(force["ruleset"]).forces.check(force)


def unsettled(report):
    return [fault.message for fault in report.faults if fault.code == "unsettled"]


def own_text(game):
    return ruleset_named(game).forces.as_text(FORCES[game])


def with_unknown_line(game):
    return own_text(game).replace("\nTotal", "  Wargeer: Brass Horn\nTotal")


@pytest.mark.parametrize(
    "text",
    [
        HORN,
        *(text.replace("Princeps Seniores", "Brass Horn") for text in (BATTLESCRIBE_TEXT, ROS, NEW_RECRUIT_JSON)),
        *map(with_unknown_line, FORCES),
    ],
    ids=["by the Titan", "by the maniple", "ros", "new recruit", *FORCES],
)
def test_an_unknown_item_is_a_fault_in_every_format(text):
    _, report = read(text)

    assert not report.legal
    assert ["Brass Horn" in message for message in unsettled(report)] == [True]


def test_a_misspelt_item_is_given_its_nearest_name():
    assert "Did you mean Bastion Shielding?" in unsettled(read(BY_THE_TITAN.format("Bastoin Shielding"))[1])[0]


@pytest.mark.parametrize(
    "text", [HORN, BATTLESCRIBE_TEXT.replace("720", "760").replace("Seniores", "Seniores, Brass Horn")]
)
def test_a_kept_item_costs_what_the_file_leaves_over_for_it(text):
    force, report = read(text, keep_unknown=True)

    assert force["maniples"][0]["units"][0]["custom"] == [{"name": "Brass Horn", "points": 40}]
    assert (report.points, report.legal) == (760, True)


def test_kept_items_that_share_a_price_stay_unsettled():
    _, report = read(BY_THE_TITAN.format("Brass Horn, Tea Urn"), keep_unknown=True)

    assert (report.points, len(unsettled(report))) == (720, 2)


@pytest.mark.parametrize("figure", ["Total: [720", "720"], ids=["the total", "every subtotal too"])
def test_lines_that_fall_short_of_the_total_are_a_fault(figure):
    _, report = read(BATTLESCRIBE_TEXT.replace(figure, figure.replace("720", "1,205")))

    assert ["add up to 720 points, but its total is 1,205" in message for message in unsettled(report)] == [True]


@in_every_game
def test_our_own_text_must_reach_its_total(game):
    _, report = read(own_text(game).partition("Total")[0] + "Total: 9,000 points")

    assert ["its total is 9,000" in message for message in unsettled(report)] == [True]


def test_other_prices_for_the_same_lines_are_no_fault():
    imported = read_force(BY_THE_TITAN.replace(", {}", "").encode())

    assert ([notice.code for notice in imported.notices], "unsettled" in imported.force) == (["total_differs"], False)


@pytest.mark.parametrize("text", [BATTLESCRIBE_TEXT, *map(own_text, FORCES)], ids=["pasted", *FORCES])
def test_a_greeting_beside_a_list_that_adds_up_is_no_fault(text):
    assert read(f"Here is mine!\n{text}\nSee you on Friday")[1] == read(text)[1]


@in_every_game
def test_every_copy_of_the_force_keeps_the_fault(game):
    rules = ruleset_named(game).forces
    force, report = read(with_unknown_line(game))
    ids = [unit.id for unit in report.units]

    copies = [read(json.dumps(force))[0], read(rules.as_text(force))[0], rules.only(force, ids), rules.joined([force])]

    assert [unsettled(rules.check(copy)) for copy in copies] == [unsettled(report)] * 4


@in_every_game
def test_the_builder_settles_one_line_with_a_tap_and_no_other_with_a_second(game):
    rules = ruleset_named(game).forces
    force = FORCES[game] | {"unsettled": ["One.", "Two."]}
    first, second = (panel.buttons[0].sends for panel in rules.layout(force, ()).panels[0].panels)

    force = rules.edit(force, first, (), str).force
    with pytest.raises(Refusal, match="no part"):
        rules.edit(force, first, (), str)

    assert force["unsettled"] == ["Two."]
    assert rules.edit(force, second, (), str).force == FORCES[game]


def test_a_flood_of_unknown_lines_is_summed_up():
    _, report = read(BY_THE_TITAN.format(", ".join(f"Flag{number}" for number in range(60))))

    assert (len(unsettled(report)), unsettled(report)[-1][:13]) == (20, "41 more lines")

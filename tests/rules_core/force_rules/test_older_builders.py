"""What the builder offers in Titan Legions and Titanicus II."""

from itertools import count, permutations

import pytest

from rules_core.catalogue.cards import document_of
from rules_core.forces import Machine
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named

LEGIONS, SECOND = (ruleset_named(name).forces for name in ("titan-legions", "titanicus-ii"))


def built(rules, *edits, force=None, legion=()):
    force, ids = force or rules.blank("Host"), map(str, count(1))
    for edit in edits:
        force = rules.edit(force, edit, legion, lambda: next(ids)).force
    return force


def pick(name, value, at="force"):
    return {"at": at, "set": name, "value": value}


def field(rules, force, key, name, legion=()):
    panel = next(panel for panel in rules.outline(force, legion, key).walk() if panel.key == key)
    return next(field for field in panel.fields if field.name == name)


def fills(force):
    return [button for panel in LEGIONS.outline(force, ()).walk() for button in panel.buttons if button.role == "fill"]


@pytest.mark.parametrize("card", [card.name for card in LEGIONS.catalogue.cards.offered])
def test_the_suggestions_make_a_legal_armed_army_of_any_card_at_the_prices_shown(card):
    force = built(LEGIONS, pick("limit", 6000), pick(f"add-{LEGIONS.catalogue.cards.find(card).kind}", card))
    for taps, button in enumerate(fills(force), start=1):
        before = LEGIONS.check(force).points
        force = LEGIONS.edit(force, button.sends, (), map(str, count(100 * taps)).__next__).force
        assert LEGIONS.check(force).points == before + button.points
    report = LEGIONS.check(force)
    # No company of theirs ships.
    eldar_or_chaos = {"purple", "black"}.intersection(LEGIONS.catalogue.cards.find(card).colours)
    assert [fault.code for fault in report.faults] == (["no_company"] if eldar_or_chaos else [])
    assert (report.warnings, fills(force)) == ((), [])
    assert all(unit.figures.weapons for unit in LEGIONS.muster(force))


def test_a_suggestion_keeps_within_the_limit_and_keeps_what_was_chosen():
    force = built(LEGIONS, pick("limit", 1250), pick("add-company", "Reaver Battlegroup"))
    force = built(LEGIONS, pick("weapon.left", "Power Saw", "titan:2"), {"at": "card:1", "do": "fill"}, force=force)
    report = LEGIONS.check(force)
    assert (report.warnings, report.units[1].equipment[1]) == ((), "Power Saw")
    assert report.points < LEGIONS.check(built(LEGIONS, {"at": "force", "do": "fill"})).points


@pytest.mark.parametrize(
    ("rules", "edits", "key", "name", "value", "why"),
    [
        (LEGIONS, [pick("add-support", "Reaver")], "card:1", "weapon.left", "Plasma Cannon", "cannot carry it"),
        (LEGIONS, [pick("add-company", "Goff Clan")], "force", "add-support", "Reaver", "share a colour"),
        (
            LEGIONS,
            [pick("add-company", "Goff Clan"), pick("add-special", "Great Gargant")],
            "force",
            "add-special",
            "Slasher Gargant",
            "1 special",
        ),
        (
            LEGIONS,
            [pick("add-special", "Great Gargant"), pick("weapon.left", "Gatling Kannon", "card:1")],
            "card:1",
            "weapon.right",
            "Gatling Kannon",
            "at most 1",
        ),
        (SECOND, [pick("add", "Warhound")], "unit:1", "weapon:left", "Volcano Cannon", "battle or emperor"),
    ],
)
def test_what_is_not_allowed_says_why(rules, edits, key, name, value, why):
    force = built(rules, *edits)
    assert why in {option.value: option.why for option in field(rules, force, key, name).barred}[value]
    with pytest.raises(Refusal, match=why):
        built(rules, pick(name, value, key), force=force)


@pytest.mark.parametrize(("rules", "name", "points"), [(LEGIONS, "add-titan", 475), (SECOND, "add", 500)])
def test_an_own_titan_is_offered_first_with_its_career_and_comes_as_it_was_armed(rules, name, points):
    arms = ("Volcano Cannon", "Power Fist", "Gatling Blaster")
    legion = [Machine("vigil", "Iron Vigil", "Reaver", "Veteran, 38 XP", arms)]
    first = next(each for each in rules.layout(rules.blank("Host"), legion).fields if each.role == "add").options[0]
    (unit,) = rules.check(built(rules, pick(name, first.value), legion=legion)).units
    assert (first.own, first.lines[0], first.points) == (True, "Reaver, Veteran, 38 XP", points)
    assert (unit.id, unit.equipment, unit.points) == ("vigil", arms, points)


def test_a_clubs_weapon_is_marked_as_house_values_and_said_to_be_once():
    document = document_of(SECOND.cards(), version="club")
    weapons = document["weapons"]
    rules = SECOND.with_cards(document | {"weapons": [*weapons, weapons[1] | {"name": "Sun Lance"}]})
    force = built(
        rules, pick("add", "Reaver"), pick("weapon:left", "Sun Lance", "unit:1"), {"at": "unit:1", "do": "copy"}
    )
    assert [each.label for each in field(rules, force, "unit:1", "weapon:left").options if each.house] == ["Sun Lance"]
    assert "".join(rules.outline(force, ()).caveats).count("Sun Lance") == 1


@pytest.mark.parametrize(("rules", "name"), [(LEGIONS, "add-support"), (SECOND, "add")])
def test_only_the_open_panel_has_fields(rules, name):
    force = built(rules, pick(name, "Reaver"), pick(name, "Warhound"))
    first, _ = (panel.key for panel in rules.outline(force, ()).walk() if panel.unit)
    assert [panel.key for panel in rules.outline(force, (), first).walk() if panel.fields] == ["force", first]


def test_a_row_and_its_tiles_are_short_enough_for_a_phone():
    force = built(LEGIONS, {"at": "force", "do": "fill"})
    row = next(panel for panel in LEGIONS.outline(force, ()).walk() if panel.unit)
    volcano = next(each for each in field(LEGIONS, force, row.key, "weapon.right").options if "Volcano" in each.label)
    assert row.summary == "2× Gatling · Volcano"
    assert volcano.lines == ("Dice 1 · Hit 3+", "100cm", "Save -4", "Damage +3")


def test_queued_edits_give_the_same_army_in_any_order():
    force = built(LEGIONS, pick("add-support", "Warhound"), pick("add-company", "Reaver Battlegroup"))
    edits = (
        {"at": "card:1", "do": "remove"},
        {"at": "card:2", "do": "fill"},
        pick("weapon.left", "Power Fist", "titan:3"),
        {"at": "titan:3", "set": "bought_honours", "add": "Lucky"},
    )
    first, *others = (built(LEGIONS, *order, force=force) for order in permutations(edits))
    assert all(other == first for other in others)

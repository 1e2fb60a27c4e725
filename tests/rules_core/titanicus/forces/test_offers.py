"""What the builder says of a choice before it is made, and edits that arrive late."""

import pytest

from rules_core.refusal import Refusal
from tests.rules_core.titanicus.forces.building import Builder
from tests.rules_core.titanicus.forces.knights.lists import errants
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, armed, force, lead, maniple


def axiom(**rest):
    warlord = lead({**WL, "wargear": ["Aquila Benedictus"]})
    return force(maniple("Axiom", warlord, RV, WH, legio="Gryphonicus"), banners=[errants("k")], **rest)


@pytest.mark.parametrize("key", ["force", "unit-u2", "banner-k"])
def test_the_total_changes_by_the_prices_shown(key):
    start = Builder(axiom())
    before, tried = start.report.points, 0
    for field in start.panel(key).fields:
        replaced = next((option.points for option in field.options if option.value == field.value), 0)
        for option in (option for option in field.options if option.points is not None):
            builder, tried = Builder(start.force), tried + 1
            builder.send({"at": key, "set": field.name, "add" if field.kind == "several" else "value": option.value})

            assert builder.report.points == before + option.points - replaced, (field.name, option.value)
    assert tried > 20


@pytest.mark.parametrize(
    ("key", "name", "value", "why"),
    [
        ("unit-u2", "left", "Chasmata Laser Blaster", "for Legio Tempestus only"),
        ("unit-u2", "wargear", "Aquila Benedictus", "Princeps Seniores only|carried by u1"),
        ("unit-u3", "wargear", "Gravatus Plating", "for a Reaver only"),
        ("unit-u2", "titan", "new-Warlord", "cannot take a Reaver’s slot"),
        ("force", "banner", "Errax Stalker Banner", "for Traitor forces only"),
    ],
)
def test_what_is_not_allowed_is_listed_apart_and_refused_with_the_same_reason(key, name, value, why):
    builder = Builder(axiom())
    field = builder.field(key, name)
    barred = next(option for option in field.barred if option.value == value)

    with pytest.raises(Refusal, match=why) as refusal:
        builder.send({"at": key, "set": name, "add" if field.kind == "several" else "value": value})
    assert refusal.value.message.endswith(barred.why)
    assert value not in builder.offers(key, name)


def test_a_choice_that_breaks_a_rule_of_the_whole_force_is_flagged_and_still_saves():
    builder = Builder(axiom())
    audax = next(option for option in builder.field("Axiom", "legio").options if option.value == "Audax")

    builder.choose("Axiom", legio="Audax")

    assert audax.why == "It fields nothing above Scale 6, so not u1 or u2."
    assert not builder.report.legal


def test_ticks_made_on_one_view_of_a_titan_are_all_kept_and_a_repeat_changes_nothing():
    builder = Builder(axiom())
    first, second = builder.offers("u2", "wargear")[:2]
    for tick in ({"add": first}, {"add": second}, {"add": second}):
        builder.send({"at": "unit-u2", "set": "wargear", **tick})
    assert builder.field("u2", "wargear").value == (first, second)

    for _ in range(2):
        builder.send({"at": "unit-u2", "set": "wargear", "remove": first})
    assert builder.field("u2", "wargear").value == (second,)


@pytest.mark.parametrize("edit", [{"set": "left", "add": "Melta Cannon"}, {"set": "wargear", "add": "A", "value": []}])
def test_only_a_list_takes_one_item(edit):
    with pytest.raises(Refusal, match="cannot change one item"):
        Builder(axiom()).send({"at": "unit-u2", **edit})


def test_custom_items_that_are_unticked_in_a_queue_are_the_ones_that_go():
    builder = Builder(axiom(custom=[{"name": name, "points": 5} for name in "ABC"]))
    for value in builder.offers("force", "custom")[:2]:
        builder.send({"at": "force", "set": "custom", "remove": value})

    assert [item["name"] for item in builder.force["custom"]] == ["C"]


def test_a_custom_legio_keeps_its_key_when_it_is_renamed():
    builder = Builder(force(custom_legios=[{"name": "Ferrum"}]))
    key = builder.panel("Ferrum").key

    builder.choose(key, name="Aurum")

    assert builder.panel("Aurum").key == key


def test_autoloaders_are_bought_again_at_a_rising_price():
    reaver = armed(RV, carapace="Warp Missile Support Rack")
    legios = [{"name": "Ferrum", "picks": ["Autoloaders"]}]
    builder = Builder(force(maniple("Venator", lead(reaver), WH, WH, legio="Ferrum"), custom_legios=legios))
    before = builder.report.points
    for value, price in (("Autoloaders", 15), ("Autoloaders, no. 2", 25)):
        assert {each.value: each.points for each in builder.field("u1", "carapace-upgrades").options}[value] == price
        builder.send({"at": "unit-u1", "set": "carapace-upgrades", "add": value})
    assert (builder.report.points, builder.report.faults) == (before + 40, ())

    builder.send({"at": "unit-u1", "set": "carapace-upgrades", "remove": "Autoloaders, no. 2"})
    assert builder.report.points == before + 15


def test_an_outline_has_the_fields_of_only_the_force_and_the_open_panel():
    whole = {panel.key: panel for panel in RULES.layout(axiom(), ()).walk()}

    outline = {panel.key: panel for panel in RULES.outline(axiom(), (), "unit-u2").walk()}

    assert [key for key, panel in outline.items() if not panel.closed] == ["force", "unit-u2"]
    assert outline["unit-u2"] == whole["unit-u2"]
    assert (outline["unit-u1"].fields, outline["unit-u1"].summary) == ((), whole["unit-u1"].summary)
    assert {button.role for button in outline["maniple-1"].buttons} == {"add"}
    assert whole.keys() - outline.keys() == {"reinforcements"}


def test_a_full_hand_flags_every_further_stratagem():
    builder = Builder(axiom(limit=1750))
    for name in builder.offers("force", "stratagems")[: RULES.stratagem_budget(builder.force, builder.force).hand]:
        builder.send({"at": "force", "set": "stratagems", "add": name})

    field = builder.field("force", "stratagems")
    assert all(option.why.startswith("The hand is full") != (option.value in field.value) for option in field.options)
    spent = sum(option.cost for option in field.options if option.value in field.value)
    assert field.short == f"Stratagems {spent} of {field.budget}"

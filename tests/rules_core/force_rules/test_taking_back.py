"""In every game, whatever the builder lets a player do, it lets them take back."""

import os
from itertools import count
from random import Random

import pytest

from rules_core.forces import Machine
from rules_core.registry import rulesets
from rules_core.titanicus.catalogue.loader import shipped_document
from tests.rules_core.titanicus.forces.building import Builder, panels_in
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, force, lead, maniple, traitors

STEPS = 25
LANCE = {"banners": [{"id": key, "class": "Cerastus", "knights": [{"pattern": "Lancer"}] * 2} for key in "abc"]}
HOUSEHOLD = {"ruleset": "titanicus-2018", "household": {"allegiance": "Imperialis"}, "lances": [LANCE]}


class Player:
    """Sends only what the layout shows. As on the site, each Titan that is added joins the legion."""

    def __init__(self, rules, document):
        self.rules, self.force, self.legion, self.ids = rules, document, {}, count(1)
        self._look()

    def send(self, edit):
        self.force = self.rules.edit(self.force, edit, [*self.legion.values()], lambda: f"t{next(self.ids)}").force
        self._look()

    def _look(self):
        self.report = self.rules.check(self.force)
        self.legion |= {unit.id: Machine(unit.id, unit.name, unit.kind) for unit in self.report.units if unit.crewed}
        self.panels = {panel.key: panel for panel in panels_in(self.rules.layout(self.force, [*self.legion.values()]))}

    def field(self, key, name):
        return next((field for field in self.panels[key].fields if field.name == name), None)


def other_values(field):
    offered = [option.value for option in field.options]
    if field.kind == "several":
        return [sorted({*field.value} ^ {value}) for value in offered]
    if field.kind == "choice":
        return [value for value in offered if value != field.value]
    return {"toggle": [not field.value], "number": [124 if field.value == 123 else 123], "text": []}[field.kind]


def take_back(player, panel, field, before):
    """`before` has the panels as they were. `field` is None for a button."""
    added = [player.panels[key] for key in player.panels if key not in before]
    if field and field.name == "titan":
        (new,) = (each for each in added if each.unit)
        player.send({"at": new.key, "set": "titan", "value": panel.unit})
        assert player.panels[panel.key].unit == panel.unit
    elif field and (now := player.field(panel.key, field.name)) and now.value != field.value:
        if field.kind in ("choice", "several"):
            wanted = {field.value or ""} if field.kind == "choice" else {*field.value}
            assert wanted <= {option.value for option in now.options}, (field.name, field.value)
        player.send({"at": panel.key, "set": field.name, "value": field.value})
        assert player.field(panel.key, field.name).value == field.value
    elif added:
        player.send(next(button.sends for new in added for button in new.buttons if button.sends["do"] == "remove"))
        assert player.panels.keys() == before.keys()
    elif field:
        assert field.name == "stratagem-again" or not player.field(panel.key, field.name), field.name


def starts():
    yield from (pytest.param(game.forces, game.forces.blank("Vanguard"), id=game.id) for game in rulesets())
    yield pytest.param(RULES, traitors(maniple("Axiom", lead(WL), RV, WH, legio="Mortis")), id="maniple")
    yield pytest.param(RULES, HOUSEHOLD, id="household")


@pytest.mark.parametrize("seed", range(int(os.environ.get("BUILDER_SEEDS", "1"))))
@pytest.mark.parametrize(("rules", "document"), [*starts()])
def test_any_edit_that_is_offered_can_be_undone_by_another(rules, document, seed):
    player, random = Player(rules, document), Random(seed)
    for _ in range(STEPS):
        before, start = player.panels, player.force
        panel = random.choice([*before.values()])
        fields = [field for field in panel.fields if other_values(field)]
        buttons = [button for button in panel.buttons if button.sends["do"] != "remove"]
        if not (controls := [*fields, *buttons]):
            continue
        control = random.choice(controls)
        field = control if control in fields else None
        edit = (
            {"at": panel.key, "set": field.name, "value": random.choice(other_values(field))}
            if field
            else control.sends
        )
        player.send(edit)
        edited = player.force
        # What breaks a rule is not offered again once it has been given up.
        if not (field and any(option.detail == "Not allowed here" for option in field.options)):
            take_back(player, panel, field, before)
        player.force = edited if len(player.report.units) < 8 else start
        player._look()


@pytest.mark.parametrize(
    ("panel", "name", "value"),
    [
        ("unit-u1", "base-mutation", "Frozen Soul"),
        ("unit-u1", "legend", "Penumbral Reaper"),
        ("unit-u1", "trait", None),
    ],
)
def test_none_is_offered_once_a_choice_is_made_and_leaves_a_legal_force(panel, name, value):
    builder = Builder(traitors(maniple("Axiom", lead(WL), RV, WH, legio="Mortis")))
    builder.choose(panel, **{name: value or builder.offers(panel, name)[0]})
    none = builder.field(panel, name).options[0]

    builder.choose(panel, **{name: none.value})

    assert (none.label, builder.field(panel, name).value, builder.report.legal) == ("None", None, True)


def test_a_household_that_is_given_up_keeps_its_banners_and_may_take_a_maniple():
    builder = Builder(HOUSEHOLD)
    points = builder.report.points

    builder.choose("force", household="")

    assert (builder.field("force", "household").value, builder.report.points) == (None, points)
    assert "Axiom" in builder.offers("force", "maniple")


def test_a_further_copy_of_a_stratagem_can_be_given_back():
    builder = Builder(force(maniple("Venator", lead(RV), WH, WH), stratagems=["Iron Resolve", "Outflank"]))

    builder.choose("force", **{"stratagem-again": "Iron Resolve", "stratagem-fewer": "Iron Resolve"})

    assert builder.force["stratagems"] == ["Iron Resolve", "Outflank"]


def test_a_force_with_no_titans_is_offered_no_stratagem_that_needs_one():
    for_titans = {"Ablative Armour", "EMP Discharge", "Great Crusade Titans", "Noble Sacrifice", "Plasma Generator"}
    knights = set(Builder(HOUSEHOLD).offers("force", "stratagems"))
    escorted = set(Builder(HOUSEHOLD | {"reinforcements": [{"id": "hound", **WH}]}).offers("force", "stratagems"))

    assert for_titans <= escorted - knights
    assert {"Voidbreaker Field", "Iron Resolve", "Haywire Barrage", "Vengeful"} <= knights


def test_no_retired_knight_card_is_offered():
    document = shipped_document()
    kinds = ("banners", "households", "houses", "knight_weapons")
    rules = RULES.with_cards(document | {kind: [card | {"retired": True} for card in document[kind]] for kind in kinds})

    fields = [field for panel in panels_in(rules.layout(HOUSEHOLD, ())) for field in panel.fields]

    about_knights = [
        field for field in fields if field.name in ("banner", "lance", "class", "household", "house", "arms")
    ]
    assert about_knights
    assert all(option.value in ("", field.value) for field in about_knights for option in field.options)
    assert rules.check(HOUSEHOLD).points == RULES.check(HOUSEHOLD).points

"""Allies' lists, joined as one side, keep the rules that each was built with."""

from rules_core.registry import ruleset_named


def legio(unit, *picks):
    titan = {"id": unit, "class": "Reaver", "legio": "Ferrata"}
    return {"custom_legios": [{"name": "Ferrata", "picks": list(picks)}], "reinforcements": [titan]}


def household(unit, house):
    banner = {"id": unit, "class": "Questoris", "knights": [{"pattern": "Errant"}] * 3}
    return {"household": {"house": house}, "lances": [{"banners": [banner]}]}


def mustered(ruleset, forces):
    rules = ruleset_named(ruleset).forces
    forces = [{"ruleset": ruleset, **force} for force in forces]
    return [card for force in forces for card in rules.muster(force)], rules.muster(rules.joined(forces))


def test_two_custom_legios_of_one_name_stay_two():
    _, joined = mustered("titanicus-2018", [legio("a", "Armour Spikes"), legio("b"), legio("c", "Armour Spikes")])
    assert [card.figures.legio for card in joined] == ["Ferrata", "Ferrata (2)", "Ferrata"]


def test_each_household_keeps_its_house():
    houses = [house.name for house in ruleset_named("titanicus-2018").forces.catalogue.houses][:2]
    apart, joined = mustered("titanicus-2018", [household(house, house) for house in houses])
    assert [card.figures.house for card in joined] == houses
    assert [card.figures.abilities for card in joined] == [card.figures.abilities for card in apart]

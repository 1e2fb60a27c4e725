"""A force of each kind, with all that paper has to show."""

from tests.rules_core.titanicus.forces.lists import RV, WH, WL, force, lead, maniple

_KNIGHT = {"weapons": ["Thermal", "Melee"]}
_PRINCEPS = lead(WL, name="Iron Vigil", trait="Iron Clad Tyrant", crew={"experience": 18, "honours": ["Lucky"]})
MANIPLE = force(
    maniple("Axiom", _PRINCEPS, RV, WH | {"custom": [{"name": "Relic horn", "points": 5}]}, legio="Gryphonicus"),
    name="Iron Vanguard",
    allegiance="loyalist",
    banners=[{"id": "k", "name": "Outriders", "class": "Questoris", "knights": [_KNIGHT] * 3}],
    custom=[{"name": "Void relay", "points": 35}],
    stratagems=["Orbital Lance Strike", "Noble Sacrifice"],
    notes="Feint on the left.\nThen charge.",
)
_BANNERS = [{"id": f"b{number}", "class": "Questoris", "knights": [_KNIGHT] * 3} for number in range(3)]
HOUSEHOLD = {
    "ruleset": "titanicus-2018",
    "name": "The Hunt",
    "household": {"allegiance": "Imperialis"},
    "lances": [{"banners": [_BANNERS[0] | {"seneschal": True, "quality": "Master at Arms"}, *_BANNERS[1:]]}],
}
IMPERATOR = {"ruleset": "titan-legions", "name": "Dies Irae", "cards": [{"id": "i", "card": "Imperator"}]}
GARGANTS = {
    "ruleset": "titan-legions",
    "name": "Da Mob",
    "cards": [{"id": "m", "card": "Mega-Gargant"}, {"id": "g", "card": "Gargant Big Mob"}],
}
SECOND_EDITION = {
    "ruleset": "titanicus-ii",
    "name": "Host",
    "allegiance": "loyalist",
    "cards": [{"id": "w", "card": "Warlord"}, {"id": "r", "card": "Reaver"}, {"id": "h", "card": "Warhound"}],
}
FORCES = {
    "maniple": MANIPLE,
    "household": HOUSEHOLD,
    "imperator": IMPERATOR,
    "gargants": GARGANTS,
    "second-edition": SECOND_EDITION,
}

"""Battles between real forces. Red has the ability; Blue has the Warlord `b` and the banner `x`."""

from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.support import RULES
from tests.rules_core.titanicus.forces.knights.lists import banner, errants, lance
from tests.rules_core.titanicus.forces.lists import RV, WH, WL, armed, lead, maniple

BLUE = {"reinforcements": [{"id": "b", **WL}], "banners": [errants("x")]}
FISTED = armed(RV, left="Melta Cannon", right="Reaver Titan Chainfist")


class Field(Table):
    def __init__(self, red, *, mode="automatic", game=TITANICUS, **options):
        sides = [{"id": "red", "force": red}, {"id": "blue", "force": BLUE}]
        start = {"type": "start", "ruleset": game.id, "rules": "advanced", "sides": sides, **options}
        self.log = Log.start(game, start | ({"stratagems": mode} if mode else {}))

    def card(self, name):
        return next(card for card in RULES.lead(self.log.state).hand if card.name == name)

    def use(self, name, unit=None, **answers):
        """Through the form that the hand offers now."""
        form = self.card(name).form
        assert form in RULES.forms(self.log.state)
        entry = form.entry | {field.name: unit or field.value for field in form.fields}
        self.log = self.log.play(entry | {"answers": answers})
        assert self.log.state.pending is None
        return self

    def order(self, unit, order):
        self.do("order", unit=unit, order=order, issued=True)
        return self

    def speed(self, unit):
        return dict(self.terminal(unit).facts)["Speed"]

    def unit(self, unit):
        return self.log.state.units[unit]


def knights(quality=None, *, house=None, allegiance="Imperialis", standard=False):
    """Lance `k1` to `k3` is the Seneschal's, and `q1` to `q3` the other. `f` is a Freeblade banner."""
    first = "Avenger+Melee" + "+Battle Standard" * standard
    court = banner("k1", "Questoris", first, "Avenger+Melee", "Thermal+Melee", seneschal=True, quality=quality)
    lances = [lance("k", court), lance("q", errants("q1", high_scion=True))]
    return {"household": {"allegiance": allegiance, "house": house}, "lances": lances, "banners": [errants("f")]}


def household(quality=None, *, mode="automatic", **force):
    return Field(knights(quality, **force), mode=mode)


def titans(trait, legio=None):
    """The Seniores' Reaver `a` leads `c` and `d`. `e` is of another maniple of the same type, and `k` is a banner."""
    own = maniple("Venator", lead(FISTED, id="a", trait=trait), {"id": "c", **WH}, {"id": "d", **WH}, legio=legio)
    return {"maniples": [own, maniple("Venator", {"id": "e", **WH}, legio=legio)], "banners": [errants("k")]}


def led_by(trait, legio=None, *, mode="automatic"):
    return Field(titans(trait, legio), mode=mode)

"""Plays a Legio's card as its holder does, from the form that their hand gives."""

from msgspec.structs import replace

from rules_core.titanicus.catalogue.cards import CRUSADE
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.support import RULES, reaver, warlord

CARDS = {card.name: card for card in shipped_catalogue().stratagems if card.legio}
MISSES = {"hit": [1] * 6}  # With a Reaver's left arm.


def of_its_legio(name, figures):
    legio = CARDS[name].legio
    return replace(
        figures, legio="Ferrata" if legio == CRUSADE else legio, legio_stratagems=(name,) * (legio == CRUSADE)
    )


class Holding(Table):
    """Red holds the card, and both its Titans are of that card's Legio."""

    def __init__(self, name, phase="strategy", **swaps):
        red = {"a": reaver(), "c": warlord()}
        super().__init__(**swaps | {unit: of_its_legio(name, swaps.get(unit, red[unit])) for unit in red})
        self.name = name
        self.do("secret", side="red", name=name)
        self.at(1, phase)

    @property
    def lead(self):
        return RULES.lead(self.log.state)

    @property
    def card(self):
        return next(card for card in self.lead.hand if card.name == self.name)

    @property
    def question(self):
        return self.log.state.pending and self.log.state.pending.question

    @property
    def said(self):
        return " ".join(self.log.outcomes[-1].lines)

    @property
    def warnings(self):
        return self.log.outcomes[-1].warnings

    def send(self, form, **fields):
        given = {field.name: field.value for field in form.fields if field.required and field.value is not None}
        self.log = self.log.play(form.entry | given | fields)
        return self

    def enact(self, on=None, **answers):
        """A reaction must be on its cue."""
        assert self.card.cued == bool(CARDS[self.name].play.cue)
        return self.send(self.card.form, **{"targets": on} if on else {}).reply(**answers)

    def reply(self, **answers):
        for name, answer in answers.items():
            self.begin("answer", {name: answer}, entry=self.log.state.pending.entry)
        return self

    def carry_on(self):
        assert [option.label for option in self.question.options] == ["Carry on"]
        self.reply(**{self.question.name: "yes"})
        assert (self.question, self.warnings) == (None, ())
        return self

    def ordered(self, unit, order):
        self.do("order", unit=unit, order=order, marker=True)
        return self

"""A battle with test figures in which stratagems take effect. Red has `a` and `c`; Blue has `b` and the banner `k`."""

from tests.rules_core.titanicus.battle.support import Game, reaver, warlord
from tests.rules_core.titanicus.battle.units.test_banners import BANNER


class Table(Game):
    def __init__(self, **swaps):
        red = {"a": swaps.get("a", reaver()), "c": swaps.get("c", warlord())}
        super().__init__(red, {"b": swaps.get("b", reaver()), "k": BANNER}, rules="advanced")
        self.do("stratagems", mode="automatic")

    def play(self, name, *targets, side="red", **answers):
        self.do("stratagem", answers, side=side, name=name, targets=list(targets))
        return self

    def at(self, number, phase, **answers):
        self.do("phase", answers, round=number, phase=phase)
        return self

    def asks(self, kind, answers=None, **fields):
        """The question that an entry would wait for, or None. The entry is not kept."""
        pending = self.log.play({"type": kind, "answers": answers or {}, **fields}).state.pending
        return pending and pending.question

    def shot(self, unit="a", target="b", weapon="left", **facts):
        return self.asks("attack", unit=unit, target=target, weapon=weapon, **{"range": "long", **facts})

    def check(self, unit, order):
        """The score that an order needs, or None for no check."""
        question = self.asks("order", unit=unit, order=order)
        return question.needs if question and question.name == "command" else None

    def chips(self, unit):
        return {chip.label: chip.summary for chip in self.terminal(unit).chips}

    @property
    def in_play(self):
        return [card.name for card in self.summary.in_play]


def body_hit(table, unit, face, **answers):
    """One Strength 10 hit past the shields. On a Reaver, a 2 is Direct and a 5 is Critical."""
    return table.do("hits", {"armour": [face], **answers}, unit=unit, strength=10, location="body", bypass=True)

"""The rules call a side by its force. Where the page asks something, it uses the name that the header shows."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from battles.forms.offers import Offer
from rules_core.battle.namesakes import side_label
from rules_core.battle.state import State
from rules_core.forms import Option


class SideNames:
    def __init__(self, state: State[Any], names: dict[str, str]) -> None:
        """`names` are the header's, by id. Two that are alike would tell nobody apart."""
        self.forces = {side: side_label(state, side) for side in names}
        self.plain = {side: state.side(side).name for side in names}
        self.names = names if len(set(names.values())) == len(names) else self.forces

    def both(self, side: str) -> str:
        """Such as “Ann (Ash Pack)”, for a place beside the log's own words."""
        name, force = self.names[side], self.forces[side]
        return name if name == force else f"{name} ({force})"

    def prompt(self, text: str) -> str:
        """For one that begins with a side, such as “Ash Pack is First Player.”"""
        for side, force in self.forces.items():
            if text.startswith((f"{force} is ", f"{force} has ")):
                return self.names[side] + text.removeprefix(force)
        return text

    def options(self, options: tuple[Option, ...]) -> tuple[Option, ...]:
        return tuple(replace(each, label=self.both(each.value)) if self._is_side(each) else each for each in options)

    def offer(self, offer: Offer) -> Offer:
        """The form keeps its own label, by which a post names it."""
        form, side = offer.form, offer.form.entry.get("side")
        fields = tuple(replace(field, options=self.options(field.options)) for field in form.fields)
        offer = dataclasses.replace(offer, form=replace(form, fields=fields))
        if side in self.forces and form.label.endswith(f" {self.forces[side]}"):
            label = form.label.removesuffix(self.forces[side]) + self.names[side]
            return dataclasses.replace(offer, title=label, relabelled=label)
        return offer

    def _is_side(self, option: Option) -> bool:
        return option.value in self.forces and option.label in (self.forces[option.value], self.plain[option.value])

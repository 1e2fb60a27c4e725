"""What is due, as the dock says it, and where the page goes next by itself."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from battles.forms.offers import Offer, battle_offers, card_offers, ref_of
from battles.table.side_names import SideNames
from battles.table.terminals import InlineForm, ShownTerminal, inline_forms
from battles.table.undo import undo_target
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Lead


@dataclass(frozen=True)
class Due:
    lead: Lead
    who: str  # Whose turn it is.
    prompt: str
    unit: ShownTerminal | None
    forms: list[InlineForm]  # Those of no one unit.
    onward: Offer | None
    others: list[Offer]  # The rest of the battle's forms, which are under More,
    cards: list[Offer]  # but for those that play a card.

    @property
    def aside(self) -> bool:
        """Whether its forms are only a way out of the unit's turn, and so go beside the prompt."""
        return self.unit is not None and len(self.forms) == 1 and not self.forms[0].offer.form.fields

    @property
    def holds_up(self) -> bool:
        """Whether something should come before the step onward."""
        return self.unit is not None or any(form.offer.form.inline for form in self.forms)


def due_now(log: Log[Any], units: list[ShownTerminal], names: dict[str, str], lead: Lead) -> Due:
    """`names` are what to call the sides, by id."""
    cards = card_offers(lead.hand)
    in_hand = {offer.ref for offer in cards}
    sides = SideNames(log.state, names)
    offers = [sides.offer(offer) for offer in battle_offers(log) if offer.ref not in in_hand]
    refs = [ref_of(form) for form in lead.forms]
    onward = next((offer for offer in offers if lead.onward and offer.ref == ref_of(lead.onward)), None)
    return Due(
        lead=lead,
        who=names.get(lead.side or "", ""),
        prompt=sides.prompt(lead.prompt),
        unit=next((shown for shown in units if shown.unit.id == lead.unit), None),
        forms=inline_forms("due", [offer for offer in offers if offer.ref in refs]),
        onward=onward,
        others=[offer for offer in offers if offer is not onward and offer.form.entry["type"] != "end"],
        cards=cards,
    )


def roll_due(log: Log[Any], lead: Lead, own: list[str]) -> str | None:
    """The form to open, if one of these sides has only a roll to make."""
    if log.state.pending or not (lead.action and lead.action.at_once and lead.unit):
        return None
    by_hand = log.records[-1].entry["type"] in ("correct", "adjust")
    return ref_of(lead.action) if log.state.units[lead.unit].side in own and not by_hand else None


def next_screen(log: Log[Any], lead: Lead) -> tuple[int, str] | None:
    """If a unit has just used one weapon and has another: that action's number, and the form to open."""
    if log.state.pending or log.records[-1].entry["type"] in ("correct", "adjust") or not (number := undo_target(log)):
        return None
    done, form = log.entry(number) or {}, lead.action
    if form is None or form.inline or not form.fields:
        return None
    return (number, ref_of(form)) if all(done.get(name) == form.entry.get(name) for name in ("type", "unit")) else None


class MainButton(NamedTuple):
    """What the dock offers for one unit. It sends a `form`, `opens` one, `picks` a unit or `sends` an entry."""

    unit: str
    current: bool
    label: str = ""
    tone: str = ""
    form: str = ""
    opens: str = ""
    picks: str = ""
    sends: Json | None = None


def main_buttons(units: list[ShownTerminal], current: ShownTerminal | None, due: Due) -> list[MainButton]:
    return [_main_button(MainButton(shown.unit.id, shown is current), shown, due) for shown in units]


def _main_button(button: MainButton, shown: ShownTerminal, due: Due) -> MainButton:
    if shown.main and shown.main.form.inline:
        return button._replace(label=shown.main.form.label, form=f"{shown.id}-{shown.main.ref}")
    if not shown.main and due.unit and due.unit is not shown:
        return button._replace(label=f"Go to {due.unit.unit.name}", picks=due.unit.unit.id)
    if not (offer := shown.main or due.onward):
        return button
    button = button._replace(label=offer.form.label, tone="primary" if shown.main or not due.holds_up else "")
    return button._replace(opens=offer.ref) if offer.form.fields else button._replace(sends=offer.form.entry)

"""The `waive` entry: a unit lets pass the attack or move that a card has just granted it."""

from collections.abc import Iterator

from rules_core.battle.boons import use_mark
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.units import extra_actions
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState


class Waive(Entry, frozen=True, kw_only=True, tag="waive"):
    unit: str


def waive(scene: TitanScene, entry: Waive) -> None:
    unit = scene.unit(entry.unit)
    if (boon := extra_actions.owed(scene.state, unit)) is None:
        raise Refusal("nothing_owed", f"{unit.name} has no attack or move from a stratagem to pass up.")
    scene.summary = f"{unit.name} passes up its {boon.on} from {boon.label}."
    scene.mark(unit.id, use_mark(boon), str(boon.uses))


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if boon := extra_actions.owed(state, unit):
        yield EntryForm("Hold fire" if boon.on == extra_actions.ATTACK else "Stay put", {}, inline=True)


WAIVE = EntryKind(Waive, waive, unit_forms=_forms)

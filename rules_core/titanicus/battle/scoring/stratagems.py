"""Enacting stratagems, some of which are objectives."""

from collections.abc import Iterator

from rules_core.battle import secrecy
from rules_core.battle.entries import Entry, Name, Targets
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.namesakes import side_label
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.scoring import tertiary
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, advanced
from rules_core.titanicus.catalogue.loader import shipped_catalogue


class Enact(Entry, frozen=True, kw_only=True, tag="stratagem"):
    side: str
    name: Name
    targets: Targets = ()


def enact(scene: TitanScene, entry: Enact) -> None:
    """Titanicus 2018, Advanced Rules, Enact Stratagems. What it does is for the players to log."""
    state, side = scene.state, scene.side(entry.side)
    if not name_key(entry.name):
        raise Refusal("bad_stratagem", "The stratagem has no name. Give it in “name”.")
    card = shipped_catalogue().stratagems.named(entry.name)
    name = card.name if card and name_key(card.name) == name_key(entry.name) else entry.name.strip()
    marked = listed((scene.unit(target).name for target in entry.targets), "and")
    scene.summary = f"{side.name} enacts {name}" + (f" on {marked}." if marked else ".")
    if card and card.summary:
        scene.say(card.summary)
    if not advanced(state):
        scene.warn("Stratagems belong to the Advanced Rules, and this battle uses the Basic Rules.")
    ordered = any("order" in unit.marks and not shut_down(unit) for unit in state.units.values())
    if state.phase == "strategy" and ordered:
        scene.warn("In the Strategy phase, stratagems come before orders.")
    secrecy.declare(scene, side.id, name, entry.targets)


def _enact_forms(state: TitanState) -> Iterator[EntryForm]:
    if not advanced(state):
        return
    targets = secrecy.targets_field(state)
    named = (each.name for each in state.setup.objectives)
    objectives = {name_key(name) for name in (tertiary.GLORIOUS_DEATH, *tertiary.OBJECTIVES, *named)}
    for side in state.setup.sides:
        held = (secret.name for secret in (*state.hidden(side.id), *state.revealed) if secret.side == side.id)
        if known := dict.fromkeys(name for name in held if name_key(name) not in objectives):
            which = Field(name="name", label="Stratagem", options=tuple(Option(n, n) for n in known), required=True)
            yield EntryForm(f"Stratagem of {side_label(state, side.id)}", {"side": side.id}, (which, targets))
    typed = Field(name="name", label="Stratagem", kind="text", required=True)
    yield EntryForm("Any stratagem", {}, (secrecy.side_field(state), typed, targets))


STRATAGEM = EntryKind(Enact, enact, battle_forms=_enact_forms)

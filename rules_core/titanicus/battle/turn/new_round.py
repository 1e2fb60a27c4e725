"""A new round for players who log no phases: damaged reactors leak, and the orders are cleared."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.turn import orders
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, titans
from rules_core.titanicus.battle.weapon_traits import shocks


class NewRound(Entry, frozen=True, kw_only=True, tag="round"):
    round: Annotated[int, Meta(ge=2, le=999)]


def begin_round(scene: TitanScene, entry: NewRound) -> Interruptions:
    scene.summary = f"Round {entry.round} begins."
    if entry.round <= scene.state.round:
        scene.warn(f"The battle had already reached round {scene.state.round}.")
        return
    PHASES.warn_if_past_the_end(scene, entry.round)
    for titan in titans(scene.state) if scene.state.phase != "end" else ():
        if not titan.loss and plasma.leak_of(titan):
            scene.summary = f"Round {entry.round} begins, and damaged reactors leak."
            yield from plasma.leak(scene, UnitDice(scene.dice).of(titan.id), titan)
    scene.do(PhaseBegun(entry.round, ""))
    end_orders(scene)
    scene.renew_boons()


def end_orders(scene: TitanScene) -> None:
    orders.lapse(scene)
    for titan in titans(scene.state):
        shocks.recover_from_shock(scene, titan.id)


def _forms(state: TitanState) -> Iterator[EntryForm]:
    label = "New round, with no phases" if state.phase else "New round"
    yield EntryForm(label, {"round": state.round + 1, **PHASES.during(state)}, inline=True)


NEW_ROUND = EntryKind(NewRound, begin_round, battle_forms=_forms)

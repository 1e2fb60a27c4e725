"""What an asset does for a Titan that asks, as a Plasma Generator cools one."""

from collections.abc import Iterator
from typing import Any

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.state import Unit
from rules_core.forms import EntryForm, Field
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.stratagems import steps
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.targets import SOURCE, Aim
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.assets import standing_assets
from rules_core.titanicus.battle.units.checks import check_alive, check_running, check_titan
from rules_core.titanicus.battle.units.order_marks import running
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, is_titan
from rules_core.titanicus.catalogue.plays import Part, Service


class UseAsset(Entry, frozen=True, kw_only=True, tag="use-asset"):
    unit: str
    asset: str
    takes_assets = ("asset",)


def service_of(state: TitanState, asset: Unit[Any]) -> Service | None:
    card = card_named(state, asset.card.kind) if asset.id in state.assets else None
    return card.play.asset.service if card and card.play and card.play.asset else None


def use_asset(scene: TitanScene, entry: UseAsset) -> Interruptions:
    state, titan, asset = scene.state, scene.unit(entry.unit), scene.unit(entry.asset)
    if (service := service_of(state, asset)) is None:
        raise Refusal("no_service", f"{asset.name} is not an asset that a Titan can use.")
    scene.summary = f"{titan.name} uses {asset.name}."
    check_titan(titan, f"use for {asset.name}")
    check_running(scene, titan, "use an asset")
    check_alive(scene, asset)
    if titan.side != asset.side:
        scene.forbid("wrong_target", f"{asset.name} serves only its own side.", source=SOURCE)
    if state.phase not in (None, service.phase):
        scene.warn(f"{asset.name} is for the {PHASES.labels[service.phase]} phase.")
    if _spent(state, titan, service) and activations.last_to_act(state) == titan:  # Else its activation warns.
        scene.warn(f"{titan.name} has already been activated in this phase.")
    aim = Aim(state.entries + 1, asset.side, asset.name, (titan.id,))
    yield from steps.carry_out(scene, aim, Part(steps=service.steps), aim.targets)


def _spent(state: TitanState, titan: Titan, service: Service) -> bool:
    return any(step.do == "use activation" for step in service.steps) and activations.had_its_turn(state, titan)


def _can_use(state: TitanState, unit: Titan, asset: Unit[Any], service: Service) -> bool:
    return is_titan(unit) and running(unit) and unit.side == asset.side and not _spent(state, unit, service)


def service_form(state: TitanState, asset: Unit[Any]) -> Iterator[EntryForm]:
    """For the asset's own terminal."""
    if service := service_of(state, asset):
        able = [unit for unit in state.units.values() if _can_use(state, unit, asset, service)]
        if able:
            who = Field(name="unit", label=service.ask, value=able[0].id, options=as_options(able), required=True)
            entry = {"type": "use-asset", "asset": asset.id}
            yield EntryForm(service.label, entry, (who,), usual=state.phase in (None, service.phase))


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    for asset in standing_assets(state):
        service = service_of(state, asset)
        if service and state.phase in (None, service.phase) and _can_use(state, unit, asset, service):
            yield EntryForm(f"{service.label}: {asset.name}", {"asset": asset.id})


USE_ASSET = EntryKind(UseAsset, use_asset, unit_forms=_forms)

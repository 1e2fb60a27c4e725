"""A Titan that walks over a Battlefield Asset may crush it."""

from collections.abc import Iterator
from typing import Any

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.state import Unit
from rules_core.dice import rolled
from rules_core.forms import EntryForm, Field
from rules_core.questions import Asking
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units.assets import as_emplacement, standing_assets
from rules_core.titanicus.battle.units.checks import check_alive, check_titan
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, is_titan, titans

_STOPS = Field(name="stops", label="It stops on it", kind="toggle", value=False, control="chips")


class Crush(Entry, frozen=True, kw_only=True, tag="crush"):
    unit: str
    asset: str
    stops: bool = False  # Its move ends with its base over the asset.
    takes_assets = ("asset",)


def crush(scene: TitanScene, entry: Crush) -> None:
    titan, asset = scene.unit(entry.unit), scene.unit(entry.asset)
    check_titan(titan, "weight to crush an asset")
    if not as_emplacement(asset):
        raise Refusal("not_an_asset", f"Only a battlefield asset can be crushed, and {asset.name} is not one.")
    scene.summary = f"{titan.name} {'stops on' if entry.stops else 'walks over'} {asset.name}."
    check_alive(scene, titan)
    check_alive(scene, asset)
    dice, sides, scale = UnitDice(scene.dice, asset.id), 6 if entry.stops else 10, titan.figures.scale

    def result(face: int) -> str:
        return "crushed" if face < scale else "stands"

    text = f"{asset.name} is crushed on a D{sides} below Scale {scale}"
    if scale > sides and dice.given("crush") is None:
        scene.say(f"{text}, which no roll can fail.")
    else:
        asking = Asking(title="Is it crushed?", working=f"D{sides}, below Scale {scale}")
        roll = dice.die("crush", text, sides=sides, sort=result, side=titan.side, asking=asking)
        scene.say(f"{text}{rolled(roll, result(roll))}.")
        if roll >= scale:
            return
    scene.lose(asset.id, None, by=titan.id, dice=dice)


def crushed_form(state: TitanState, asset: Unit[Any]) -> Iterator[EntryForm]:
    """For the asset's own terminal. Enemies come first."""
    able = sorted((titan for titan in titans(state) if not titan.loss), key=lambda titan: titan.side == asset.side)
    if able and as_emplacement(asset):
        who = Field(name="unit", label="Titan", value=able[0].id, options=as_options(able), required=True)
        yield EntryForm("A Titan walks over it", {"type": "crush", "asset": asset.id}, (who, _STOPS), topic="harm")


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if (
        is_titan(unit)
        and not unit.loss
        and (assets := [each for each in standing_assets(state) if as_emplacement(each)])
    ):
        which = Field(name="asset", label="Asset", value=assets[0].id, options=as_options(assets), required=True)
        yield EntryForm("Walk over an asset", {}, (which, _STOPS))


CRUSH = EntryKind(Crush, crush, questions=("crush", "destroy", "rivals"), topic="harm", unit_forms=_forms)

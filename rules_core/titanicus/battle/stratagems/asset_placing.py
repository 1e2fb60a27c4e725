"""Puts a card's asset on the table with all its figures, and takes markers off again."""

import re

from msgspec.structs import replace

from rules_core.battle.effects import AssetPlaced, AssetRemoved
from rules_core.battle.namesakes import unused
from rules_core.battle.state import ASSET_ID, Fielded
from rules_core.boons import Boon
from rules_core.documents import to_json
from rules_core.forces import Card
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.attack.asset_fire import has_fired
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import banners
from rules_core.titanicus.battle.units.assets import GUN, as_asset, is_marker, standing_assets
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState
from rules_core.titanicus.catalogue.plays import Asset, AssetWeapon
from rules_core.titanicus.figures import AssetFigures, Knight, Trait, Weapon

MOST_A_SIDE = 30
HARD_TO_HIT = "a small target"


def place(scene: TitanScene, side: str, name: str, text: str, asset: Asset) -> None:
    """Infantry are one piece with a model for each stand. Emplacements and markers are a piece each."""
    pieces = 1 if asset.kind == "infantry" else asset.models
    if pieces + sum(each.side == side for each in scene.state.assets.values()) > MOST_A_SIDE:
        raise Refusal("too_many_assets", f"A side can have {MOST_A_SIDE} assets and markers on the table at most.")
    if asset.kind == "markers":
        pieces -= _cancel_rivals(scene, side, name, pieces)
    figures = _figures(name, text, asset, scene.state.round)
    for number in range(1, pieces + 1):
        label = f"{name} {number}" if pieces > 1 else name
        card = Card(
            id=_free_id(scene.state, side, label),
            name=label,
            kind=name,
            points=0,
            worth=0,
            figures=to_json(figures),
            crew=None,
            boons=_boons(name, text, asset),
        )
        scene.do(AssetPlaced(Fielded(side, card, banners.tracks(figures))))
        scene.say(f"{label} is on the table.")


def _cancel_rivals(scene: TitanScene, side: str, name: str, placed: int) -> int:
    """Takes off each enemy marker that shares its terrain with a new one, and returns how many those were."""
    rivals = [each for each in standing_assets(scene.state) if is_marker(each) and each.side != side]
    if not rivals:
        return 0
    dice, text = UnitDice(scene.dice), f"{name}: how many markers share a piece of terrain with an enemy’s?"
    pairs = dice.number(dice.name("rivals"), text, most=min(placed, len(rivals)), side=side, usual=0)
    for rival in rivals[len(rivals) - pairs :]:
        scene.do(AssetRemoved(rival.id))
    if pairs:
        scene.say(f"Rival markers cancel: each side loses {counted(pairs, 'marker')}.")
    return pairs


def clear_markers(scene: TitanScene) -> None:
    """A marker goes once it has fired, or else with its round."""
    for marker in filter(None, map(as_asset, filter(is_marker, list(scene.state.assets.values())))):
        if marker.loss or has_fired(scene.state, marker) or marker.figures.round != scene.state.round:
            scene.do(AssetRemoved(marker.id))
            scene.say(f"{marker.name} is removed.")


def _free_id(state: TitanState, side: str, name: str) -> str:
    """It rests on no entry's number, so later entries still find the asset after a correction."""
    wanted = (ASSET_ID + "-".join(re.findall("[a-z0-9]+", f"{side} {name}".lower())))[:70]
    return unused("{}-{}", wanted, state.pieces) if wanted in state.pieces else wanted


def _figures(name: str, text: str, asset: Asset, number: int) -> AssetFigures:
    weapons, skill = ({GUN: _weapon(asset.weapon)}, asset.weapon.to_hit) if asset.weapon else ({}, 6)
    return AssetFigures(
        kind=asset.kind,
        chassis=name,
        summary=text,
        round=number,
        scale=0,
        command=asset.command,
        ballistic_skill=skill,
        weapon_skill=skill,
        speed=asset.speed,
        direct=asset.direct,
        devastating=asset.devastating,
        critical=asset.critical,
        destroyed_on=asset.destroyed_on,
        structure=asset.structure,
        ion_shields=(),
        knights=(Knight("stand", tuple(weapons)),) * (asset.models if asset.kind == "infantry" else 1),
        weapons=weapons,
        fires_in=asset.weapon.fires_in if asset.weapon else "",
    )


def _weapon(card: AssetWeapon) -> Weapon:
    return Weapon(
        name=card.name,
        arc="360",
        short=card.short,
        long=card.long,
        accuracy=card.accuracy,
        dice=card.dice,
        strength=card.strength,
        traits=tuple(Trait(trait) for trait in card.traits if trait),
        disabled_on=0,
        detonation=(),
        repair=0,
    )


def _boons(name: str, text: str, asset: Asset) -> tuple[Boon, ...]:
    bands = zip(("close or short", "long"), asset.to_be_hit, strict=True)
    return (
        *(replace(boon, name=boon.name or name, text=boon.text or text) for boon in asset.boons),
        *(Boon(name=HARD_TO_HIT, on="hit against", amount=amount, when=(band,)) for band, amount in bands if amount),
    )

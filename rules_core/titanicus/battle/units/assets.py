"""What can be read off an asset. It has a banner's tracks, so that the rules of attack serve it unchanged."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from rules_core.battle.state import State, Unit
from rules_core.documents import Json
from rules_core.titanicus.figures import AssetFigures

PlacedAsset: TypeAlias = Unit[AssetFigures]

GUN = "gun"  # The key of its one weapon.


def as_asset(unit: Unit[Any]) -> PlacedAsset | None:
    return unit if isinstance(unit.figures, AssetFigures) else None


def as_emplacement(unit: Unit[Any]) -> PlacedAsset | None:
    """What the book calls a Battlefield Asset."""
    return unit if as_asset(unit) and unit.figures.kind == "emplacement" else None


def is_marker(unit: Unit[Any]) -> bool:
    return as_asset(unit) is not None and unit.figures.kind == "markers"


def standing_assets(state: State[Any]) -> list[PlacedAsset]:
    return [asset for asset in state.assets.values() if not asset.loss]


def exposed_assets(state: State[Any]) -> list[Unit[Any]]:
    """Those that can be hit."""
    return [asset for asset in standing_assets(state) if not is_marker(asset)]


def only_units(state: State[Any], piece_ids: Iterable[str]) -> tuple[str, ...]:
    """For what outlasts its entry, since an asset may not."""
    return tuple(piece_id for piece_id in piece_ids if piece_id in state.units)


def describe(asset: PlacedAsset) -> Json:
    left = {"kind": asset.figures.kind, "models": 0 if asset.loss else asset.tracks["knights"]}
    if asset.figures.kind != "infantry":
        return left
    return left | {"damage": asset.tracks["damage"], "shaken": bool(asset.tracks["shaken"])}

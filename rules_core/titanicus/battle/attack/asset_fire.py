"""When an asset may fire. The shot itself is an ordinary attack."""

from rules_core.refusal import Refusal
from rules_core.titanicus.battle.attack import last_attack
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.shot import Shot
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.assets import GUN, PlacedAsset, is_marker
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState

_FIRED = "fired in round"


def has_fired(state: TitanState, asset: PlacedAsset) -> bool:
    return asset.marks.get(_FIRED) == str(state.round)


def is_due(state: TitanState, asset: PlacedAsset) -> bool:
    return state.phase == asset.figures.fires_in and not (asset.loss or has_fired(state, asset))


def note_shot(scene: TitanScene, asset: PlacedAsset, shot: Shot) -> None:
    state, phase = scene.state, asset.figures.fires_in
    if shot.mount != GUN:
        raise Refusal("unknown_weapon", f"{asset.name} cannot make a {shot.weapon.name}. Pick a unit for that.")
    if state.phase not in (None, phase):
        scene.warn(f"{asset.name} fires in the {PHASES.labels[phase]} phase.")
    if has_fired(state, asset) and state.phase:
        scene.warn(f"{asset.name} has already fired in this round.")
    scene.mark(asset.id, _FIRED, str(state.round))
    last_attack.remember(scene, shot)
    if is_marker(asset) and state.phase == phase:
        activations.spend_turn(scene, asset.side)

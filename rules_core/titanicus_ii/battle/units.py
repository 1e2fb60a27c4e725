"""A Titan in battle: its tracks, its marks, and what follows from them."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from rules_core.battle import scene as shared_scene
from rules_core.battle import state as shared_state
from rules_core.battle.changes import Reading, Readings, track_readings
from rules_core.battle.state import Track
from rules_core.boons import Boon
from rules_core.documents import Json
from rules_core.forms import Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.figures import Figures

# The shared types, holding this game's figures.
Titan: TypeAlias = shared_state.Unit[Figures]
State: TypeAlias = shared_state.State[Figures]
Scene: TypeAlias = shared_scene.Scene[Figures]

SHIELDS = "shields"
RESTORING = "restoring"  # Shields repaired this turn, which work from the next.
SYSTEMS = {"generators": "Void shield generators", "legs": "Legs", "head": "Head", "reactor": "Plasma reactor"}
CONDITIONS = ("ready", "damaged", "wrecked")
READY, DAMAGED, WRECKED = range(3)
_MOST = {"speed": 200, "shields": 24}  # What a stored profile can hold.

TURN = "turn "  # Starts each mark that a new turn clears.
MOVED, OVERCHARGED, REPAIRED, SHOT = (TURN + name for name in ("moved", "overcharged", "repaired", "shot"))
DECLARED, FIRED = TURN + "declared ", TURN + "fired "  # Each is followed by a mount.
TOUCHING, EFFECT = "touching ", "effect "  # Followed by a unit's id, and by a track.


def source(chapter: str) -> str:
    return f"Adeptus Titanicus II, {chapter}"


def weapon_track(mount: str) -> str:
    return f"weapons.{mount}"


def parts(figures: Figures) -> dict[str, str]:
    """The label of everything that can be damaged, by its track."""
    return SYSTEMS | {weapon_track(mount): f"{weapon.name} ({mount})" for mount, weapon in figures.weapons.items()}


def fitted(figures: Figures, boons: tuple[Boon, ...]) -> Figures:
    raised = {
        name: min(most, getattr(figures.profile, name) + sum(boon.amount for boon in boons if boon.on == name))
        for name, most in _MOST.items()
    }
    return replace(figures, profile=replace(figures.profile, **raised))


def tracks(figures: Figures) -> dict[str, Track]:
    shields = figures.profile.shields
    damage = dict.fromkeys(parts(figures), Track(high=WRECKED, lasting=True))
    return {SHIELDS: Track(high=shields, start=shields), RESTORING: Track(high=shields), **damage}


def describe(unit: Titan) -> Json:
    return {
        SHIELDS: unit.tracks[SHIELDS],
        RESTORING: unit.tracks[RESTORING],
        **{system: CONDITIONS[unit.tracks[system]] for system in SYSTEMS},
        "weapons": {mount: CONDITIONS[unit.tracks[weapon_track(mount)]] for mount in unit.figures.weapons},
    }


def shields_down(titan: Titan) -> int:
    return max(0, titan.bounds[SHIELDS].high - titan.tracks[SHIELDS] - titan.tracks[RESTORING])


def works(titan: Titan, mount: str) -> bool:
    return titan.tracks[weapon_track(mount)] == READY


def unfired(titan: Titan) -> list[str]:
    """The mounts of the guns that it may still fire this turn. Once it has rolled, its declarations bind it."""
    weapons = titan.figures.weapons
    guns = [
        mount for mount in weapons if weapons[mount].range and works(titan, mount) and FIRED + mount not in titan.marks
    ]
    if any(mark.startswith(DECLARED) for mark in titan.marks):
        return [mount for mount in guns if DECLARED + mount in titan.marks]
    return guns


def needs_repair(titan: Titan) -> bool:
    mendable = any(titan.tracks[part] == DAMAGED for part in parts(titan.figures))
    return bool(
        titan.figures.profile.repair_dice and (mendable or (shields_down(titan) and not titan.tracks["generators"]))
    )


def targets_for(state: State, titan: Titan) -> list[Titan]:
    """The enemies that may be shot. Only the optional rules allow fire into a duel."""
    return [foe for foe in state.enemies_of(titan) if optional_rules(state) or not touching(state, foe, friends=False)]


def mount_named(titan: Titan, written: str) -> str:
    mount = titan.card.berth.mount_named(written) if name_key(written) else None
    if mount is None:
        cure = f"Use {listed(titan.figures.weapons)}." if titan.figures.weapons else "Give its card one."
        raise Refusal("unknown_weapon", f"{titan.name} has no weapon “{written}”. {cure}")
    return mount


def touching(state: State, titan: Titan, *, friends: bool) -> list[Titan]:
    near = (other for other in state.survivors() if TOUCHING + other.id in titan.marks)
    return [other for other in near if (other.side == titan.side) == friends]


def in_play(scene: Scene, unit_id: str) -> Titan:
    titan = scene.unit(unit_id)
    if titan.loss:
        message = f"{titan.name} was destroyed. Pick another unit, or correct its loss in the log."
        scene.forbid("destroyed", message, source=source("Damage"))
    return titan


def optional_rules(state: State) -> bool:
    return state.setup.options["rules"] == "advanced"


def keeps_turns(state: State) -> bool:
    """Whether the log says when turns begin. If not, nothing can be limited to once a turn."""
    return state.phase is not None


def mark_turn(scene: Scene, unit_id: str, mark: str, value: str = "yes") -> None:
    if keeps_turns(scene.state):
        scene.mark(unit_id, mark, value)


def target_field(titans: Iterable[Titan], label: str = "Target", *, chosen: str | None = None) -> Field:
    options = tuple(Option(titan.id, titan.name, titan.card.kind) for titan in titans)
    value = chosen or (options[0].value if len(options) == 1 else None)
    return Field(name="target", label=label, options=options, value=value, required=True, control="unit")


def readings(state: State, titan: Titan) -> Readings:
    """What the log tells of, when an entry changes it."""
    conditions = {track: Reading(name, CONDITIONS[titan.tracks[track]]) for track, name in parts(titan.figures).items()}
    return track_readings(titan, {RESTORING: "shields coming up"}) | conditions

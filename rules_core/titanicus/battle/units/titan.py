"""A Titan's tracks, and what can be read off them."""

from typing import Any, TypeAlias

from rules_core.battle.boons import amounts, in_force
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Track, Unit
from rules_core.crews.records import FATES, Fate
from rules_core.documents import Json
from rules_core.titanicus.battle.units.order_marks import order_of
from rules_core.titanicus.figures import CriticalEffect, Heat, Location, TitanFigures

Titan: TypeAlias = Unit[TitanFigures]
TitanState: TypeAlias = State[TitanFigures]
TitanScene: TypeAlias = Scene[TitanFigures]

LOCATIONS = ("head", "body", "legs")
SILENCED = Fate("silenced", "Silenced", crew_lives=True, machine_survives=True, still_standing=True)
TITAN_FATES = FATES | {SILENCED.id: SILENCED}
FATE_NAMES = {  # From the Catastrophic Damage table.
    "silenced": "Silenced",
    "fell": "Laid Low or Wild Fire",
    "blown-up": "Magazine Detonation",
    "meltdown": "Catastrophic Meltdown",
}


def advanced(state: State[Any]) -> bool:
    return state.setup.options.get("rules") == "advanced"


def is_titan(unit: Unit[Any]) -> bool:
    """A step that also serves banners is typed for Titans alone, so it calls this where the two differ."""
    return isinstance(unit.figures, TitanFigures)


def squadron_of(state: TitanState, unit: Unit[Any]) -> list[Titan]:
    """The other living members of its squadron."""
    name = unit.marks.get("squadron")
    mates = [other for other in state.units.values() if name and other.marks.get("squadron") == name]
    return [mate for mate in mates if mate.id != unit.id and not mate.loss]


def tracks(figures: TitanFigures) -> dict[str, Track]:
    full = len(figures.shields)
    held = {"shields": Track(high=full, start=full), "reactor": Track(low=1, high=len(figures.reactor), start=1)}
    for name in LOCATIONS:
        held[f"{name}.damage"] = Track(high=location(figures, name).structure, lasting=True)
        held[f"{name}.critical"] = Track(high=len(location(figures, name).criticals), lasting=True)
    for mount, weapon in figures.weapons.items():
        held[f"{mount}.disabled"] = Track(high=1)
        for trait in weapon.traits:
            if trait.name == "limited":
                held[f"{mount}.used"] = Track(high=trait.value)
    return held


def describe(titan: Titan) -> Json:
    return {
        "shields": titan.tracks["shields"],
        "reactor": titan.tracks["reactor"],
        "compromised": compromised(titan),
        "order": order_of(titan),
        **{
            name: {"damage": titan.tracks[f"{name}.damage"], "critical": titan.tracks[f"{name}.critical"]}
            for name in LOCATIONS
        },
        "weapons": {mount: weapon_state(titan, mount) for mount in titan.figures.weapons},
    }


def location(figures: TitanFigures, name: str) -> Location:
    return {"head": figures.head, "body": figures.body, "legs": figures.legs}[name]


def effects_at(titan: Titan, name: str) -> tuple[CriticalEffect, ...]:
    """Levels do not add up: each lists all that is in force."""
    level, levels = titan.tracks[f"{name}.critical"], location(titan.figures, name).criticals
    if not level:
        return ()
    level = min(len(levels), level + sum(amount for amount, _ in amounts(titan, "critical level", (name,))))
    effects = levels[level - 1] if level > 0 else ()
    spared = {each for each in effects for boon in in_force(titan, "critical effect", (each,)) if boon.cancels}
    return tuple(each for each in effects if each not in spared)


def suffers(titan: Titan, effect: CriticalEffect) -> bool:
    return is_titan(titan) and any(effect in effects_at(titan, name) for name in LOCATIONS)


def at_end(titan: Titan, track: str) -> bool:
    return titan.tracks[track] == titan.bounds[track].high


def compromised(titan: Titan) -> bool:
    return any(at_end(titan, f"{name}.{track}") for name in LOCATIONS for track in ("damage", "critical"))


def heat(titan: Titan) -> Heat:
    return titan.figures.reactor[titan.tracks["reactor"] - 1]


def shield_save(titan: Titan) -> int | None:
    """The score that saves at the present level, or None once the shields have collapsed."""
    return titan.figures.shields[-titan.tracks["shields"]] if titan.tracks["shields"] else None


def standing(titan: Titan) -> bool:
    """Whether it is still on the table, as a Silenced Titan is."""
    return titan.loss is None or titan.loss.fate == SILENCED.id


def titans(state: TitanState) -> list[Titan]:
    return [unit for unit in state.units.values() if is_titan(unit)]


def collapse_shields(scene: TitanScene, unit_id: str) -> None:
    titan = scene.unit(unit_id)
    if scene.move(unit_id, "shields", -titan.tracks["shields"]):
        scene.say(f"{titan.name}: the void shields collapse.")


def disabled(titan: Titan, mount: str) -> bool:
    return at_end(titan, f"{mount}.disabled")


def weapon_state(titan: Titan, mount: str) -> str:
    spent = f"{mount}.used" in titan.tracks and at_end(titan, f"{mount}.used")
    return "disabled" if disabled(titan, mount) else "spent" if spent else "ready"


def too_hot_to_restart(titan: Titan) -> bool:
    return heat(titan) in ("orange", "red")

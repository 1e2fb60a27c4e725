"""A Titan's tracks, and what can be read off them."""

from typing import Any, TypeAlias

from rules_core.battle.boons import amounts, in_force
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Track, Unit
from rules_core.crews.records import FATES, Fate
from rules_core.documents import Json
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.figures import CriticalEffect, Heat, Location, TitanFigures, Weapon

Titan: TypeAlias = Unit[TitanFigures]
TitanState: TypeAlias = State[TitanFigures]
TitanScene: TypeAlias = Scene[TitanFigures]

LOCATIONS = ("head", "body", "legs")
EMERGENCY_REPAIRS, FIRST_FIRE, CHARGE = "emergency-repairs", "first-fire", "charge"
SPLIT_FIRE, FULL_STRIDE, SHUTDOWN = "split-fire", "full-stride", "shutdown"
SILENCED = Fate("silenced", "Silenced", crew_lives=True, machine_survives=True, still_standing=True)
TITAN_FATES = FATES | {SILENCED.id: SILENCED}
FATE_NAMES = {  # From the Catastrophic Damage table.
    "silenced": "Silenced",
    "fell": "Laid Low or Wild Fire",
    "blown-up": "Magazine Detonation",
    "meltdown": "Catastrophic Meltdown",
}


def rule(section: str) -> str:
    return f"Titanicus 2018, Basic Rules, {section}"


def advanced_rule(section: str) -> str:
    return f"Titanicus 2018, Advanced Rules, {section}"


def advanced(state: State[Any]) -> bool:
    return state.setup.options.get("rules") == "advanced"


def is_titan(unit: Unit[Any]) -> bool:
    """A step that also serves banners is typed for Titans alone, so it calls this where the two differ."""
    return isinstance(unit.figures, TitanFigures)


def order_of(unit: Unit[Any]) -> str | None:
    return unit.marks.get("order")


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
    return tuple(
        each for each in effects if not any(boon.cancels for boon in in_force(titan, "critical effect", (each,)))
    )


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


def shut_down(titan: Titan) -> bool:
    return order_of(titan) == SHUTDOWN


def running(unit: Titan) -> bool:
    return not (unit.loss or shut_down(unit))


def check_advanced(scene: TitanScene, section: str) -> None:
    if not advanced(scene.state):
        message = f"{section} belong to the Advanced Rules, and this battle is played by the Basic Rules."
        scene.forbid("basic_rules", message, source=advanced_rule(section))


def check_titan(unit: Titan, lacks: str) -> None:
    if not is_titan(unit):
        raise Refusal("not_for_banners", f"{unit.name} is a banner, which has no {lacks}. Pick a Titan.")


def check_standing(scene: TitanScene, titan: Titan) -> None:
    if not standing(titan):
        check_alive(scene, titan)


def check_alive(scene: TitanScene, titan: Titan) -> None:
    if titan.loss:
        message = f"{titan.name} was destroyed in entry {titan.loss.entry}. Pick another unit, or correct that entry."
        scene.forbid("destroyed", message, source=rule("Destroyed Titans"))


def check_running(scene: TitanScene, titan: Titan, action: str) -> None:
    check_alive(scene, titan)
    if shut_down(titan):
        message = f"{titan.name} cannot {action} while it is shut down. Restart it first."
        scene.forbid("shut_down", message, source=advanced_rule("Shutdown"))


def disabled(titan: Titan, mount: str) -> bool:
    return at_end(titan, f"{mount}.disabled")


def spent(titan: Titan, mount: str) -> bool:
    return f"{mount}.used" in titan.tracks and at_end(titan, f"{mount}.used")


def weapon_state(titan: Titan, mount: str) -> str:
    return "disabled" if disabled(titan, mount) else "spent" if spent(titan, mount) else "ready"


def has_trait(weapon: Weapon, name: str) -> bool:
    return any(trait.name == name for trait in weapon.traits)


def weapon_label(titan: Titan, mount: str) -> str:
    return f"{titan.figures.weapons[mount].name} ({mount})"


def mount_named(titan: Titan, given: str) -> str:
    """A mount, given as itself or as the name of a weapon that only it carries."""
    weapons, key = titan.figures.weapons, name_key(given, ignoring=("arm",))
    found = [mount for mount, weapon in weapons.items() if key in (name_key(mount), name_key(weapon.name))]
    if len(found) != 1:
        mounts = listed(weapons) or "another unit"
        raise Refusal("unknown_weapon", f"{titan.name} has no weapon mount “{given}”. Use {mounts}.")
    return found[0]


def collapse_shields(scene: TitanScene, unit_id: str) -> None:
    titan = scene.unit(unit_id)
    if scene.move(unit_id, "shields", -titan.tracks["shields"]):
        scene.say(f"{titan.name}: the void shields collapse.")

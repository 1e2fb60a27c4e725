"""Who is in contact with whom, and who is pinned. A formation counts as engaged while any of its models is."""

from rules_core.names import listed
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene, State, Unit

ENGAGED = "engaged "  # Followed by the enemy's id: the turn in which they met.
_CLASSES = {"infantry": 0, "vehicle": 0, "super-heavy": 1, "scout": 2, "battle": 2, "emperor": 2}


def small(unit: Unit) -> bool:
    """Infantry, or a vehicle that is not super heavy."""
    return _CLASSES[unit.figures.size] == 0


def engaged(state: State, unit: Unit) -> list[Unit]:
    return [enemy for enemy in state.survivors() if ENGAGED + enemy.id in unit.marks]


def pinned_by(state: State, unit: Unit) -> list[Unit]:
    own = _CLASSES[unit.figures.size]
    return [enemy for enemy in engaged(state, unit) if _CLASSES[enemy.figures.size] >= own and not unit.figures.flight]


def met_this_turn(state: State, unit: Unit, enemy: Unit) -> bool:
    """True also where no contact was logged."""
    return unit.marks.get(ENGAGED + enemy.id, str(state.round)) == str(state.round)


def check_shot(scene: Scene, firer: Unit, target: Unit, segment: str | None) -> None:
    """Warns of fire into or out of a close combat. A weapon that fires first may meet this turn's attacker."""
    pinning = pinned_by(scene.state, firer)
    # Troops aboard a machine may fire at those who would board it.
    charged = any(ENGAGED + target.id in each.marks for each in (firer, units.carrier(scene.state, firer)) if each)
    if charged and segment == "first-fire" and met_this_turn(scene.state, firer, target):
        return
    if pinning:
        scene.warn(f"{firer.name} is pinned by {names_of(pinning)}, and pinned models cannot fire.")
    elif pinned_by(scene.state, target) and not charged:
        scene.warn(f"{target.name} is pinned in close combat, and pinned models cannot be shot at.")


def kept_from_firing(state: State, unit: Unit, mount: str) -> bool:
    """Titan Legions, Transporting Troops. Passengers keep their psychic powers."""
    carrier = units.carrier(state, unit)
    enclosed = carrier is not None and carrier.figures.size != "emperor"
    return enclosed and "psychic" not in unit.figures.weapons[mount].traits


def kept_from_fighting(state: State, unit: Unit) -> bool:
    """Passengers fight only from an Emperor Titan, a Mega-Gargant or a Corvus pod."""
    carrier = units.carrier(state, unit)
    if carrier is None or carrier.figures.size == "emperor":
        return False
    return all(weapon.special != "corvus" for weapon in carrier.figures.weapons.values())


def names_of(enemies: list[Unit]) -> str:
    return listed((enemy.name for enemy in enemies), "and")

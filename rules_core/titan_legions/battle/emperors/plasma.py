"""An Emperor Titan's plasma. The core is a track; what is allocated is this turn's marks, which go with the turn."""

from collections.abc import Iterator, Mapping

from rules_core.dice import shown
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.emperors.actions import Allocate, GeneratePlasma
from rules_core.titan_legions.battle.units import SHUT_DOWN, TURN, Fighter, Table, check_standing, rule
from rules_core.titan_legions.figures import Plasma

CORE = "plasma"
MOST_STORED = 99
GENERATED = TURN + "plasma generated"
LEVELS = ("off", "green", "red")  # Each costs its place in plasma.
POWER_LOCATIONS = {
    "engines": "Engines",
    "fire_control": "Fire control",
    "shields": "Shield controls",
    "hellstorm": "Hellstorm",
    "green_chambers": "Green chambers",
    "red_chambers": "Red chambers",
}
_FEEDS = {"hellstorm": "hellstorm", "green_chambers": "annihilator", "red_chambers": "annihilator"}
_REACH = ((0, 0), (5, 10), (10, 20))
MOVES = ("no move", "5-10cm, one 90° turn", "10-20cm, one 45° turn")


def power(unit: Fighter, location: str) -> int:
    """A place in `LEVELS`, or a number of chambers."""
    return int(unit.marks.get(f"{TURN}plasma {location}", 0))


def allocation(unit: Fighter) -> dict[str, int]:
    """Every power location that this Titan has."""
    specials = {weapon.special for weapon in unit.figures.weapons.values()}
    return {name: power(unit, name) for name in POWER_LOCATIONS if name not in _FEEDS or _FEEDS[name] in specials}


def cost(allocated: Mapping[str, int]) -> int:
    return sum(allocated.values()) + allocated.get("red_chambers", 0)


def reading(location: str, amount: int) -> str:
    return str(as_entered(location, amount))


def as_entered(location: str, amount: int) -> str | int:
    return amount if location.endswith("chambers") else LEVELS[amount]


def most(card: Plasma, location: str) -> int:
    return card.chambers if location.endswith("chambers") else 1 if location == "hellstorm" else 2


def output(card: Plasma) -> str:
    return f"{card.dice}D6" + (f"+{card.bonus}" if card.bonus else "")


def reach(unit: Fighter) -> tuple[int, int]:
    """The least and most centimetres that its engines move it."""
    return _REACH[power(unit, "engines")]


def movement(unit: Fighter) -> str:
    return MOVES[power(unit, "engines")]


def shield_score(unit: Fighter) -> int | None:
    """What raises a downed shield, or None without plasma in the shield controls."""
    card = unit.figures.plasma
    return (None, card.green_repair, card.red_repair)[power(unit, "shields")] if card else None


def generate(scene: Table, entry: GeneratePlasma) -> None:
    unit, card = _emperor(scene, entry.unit)
    if GENERATED in unit.marks:
        message = f"{unit.name} has already generated its plasma this turn. Begin the next turn first."
        scene.forbid("plasma_generated", message, source=rule("Generating Plasma Counters"))
    scene.summary = f"{unit.name} generates plasma."
    made = _generate(scene, unit, card)
    scene.summary = f"{unit.name} generates {made} plasma, and has {scene.unit(unit.id).tracks[CORE]} in the core."


def allocate(scene: Table, entry: Allocate) -> None:
    """Rolls the turn's plasma first, if that is still to do."""
    unit, card = _emperor(scene, entry.unit)
    before = allocation(unit)
    after = before | dict(_asked_for(unit, entry))
    _check_limits(unit, card, after)
    scene.summary = f"{unit.name} allocates plasma."
    if GENERATED not in unit.marks:
        _generate(scene, unit, card)
    elif scene.state.phase not in (None, "orders"):
        scene.warn("Plasma is allocated in the orders phase.")
    available = scene.unit(unit.id).tracks[CORE] + cost(before)
    if cost(after) > available:
        message = f"That takes {cost(after)} plasma, and {unit.name} has {available}. Green costs one and red two."
        scene.forbid("not_enough_plasma", message, source=rule("Allocating Plasma"))
    scene.move(unit.id, CORE, cost(before) - cost(after))
    for location, amount in after.items():
        scene.mark(unit.id, f"{TURN}plasma {location}", str(amount) if amount else None)
    powered = ", ".join(f"{POWER_LOCATIONS[at].lower()} {reading(at, held)}" for at, held in after.items() if held)
    scene.summary = f"{unit.name} powers {powered or 'nothing'}, and stores {scene.unit(unit.id).tracks[CORE]}."


def _emperor(scene: Table, unit_id: str) -> tuple[Fighter, Plasma]:
    unit = scene.unit(unit_id)
    check_standing(scene, unit)
    if unit.figures.plasma is None:
        raise Refusal("no_plasma", f"{unit.name} allocates no plasma: only an Emperor Titan does. Give it an order.")
    return unit, unit.figures.plasma


def _generate(scene: Table, unit: Fighter, card: Plasma) -> int:
    scene.mark(unit.id, GENERATED, "yes")
    if SHUT_DOWN in unit.marks:
        scene.say(f"{unit.name} makes no plasma while its reactor is shut down.")
        return 0
    text = f"{unit.name}: plasma, {output(card)}"
    roll = scene.dice.pool("plasma", text, count=card.dice, side=unit.side)
    roll = scene.reroll(unit.id, "plasma", roll, scene.dice, failed=lambda face: face < 4)
    scene.say(f"{text}, rolls {shown(roll)}.")
    return scene.move(unit.id, CORE, sum(roll) + card.bonus)


def _asked_for(unit: Fighter, entry: Allocate) -> Iterator[tuple[str, int]]:
    fitted = allocation(unit)
    for location in POWER_LOCATIONS:
        given: str | int | None = getattr(entry, location)
        amount = LEVELS.index(given) if isinstance(given, str) else given
        if amount and location not in fitted:
            message = f"{unit.name} carries no {_FEEDS[location].capitalize()}. Leave out “{location}”."
            raise Refusal("no_such_power_location", message)
        if amount is not None and location in fitted:
            yield location, amount


def _check_limits(unit: Fighter, card: Plasma, allocated: Mapping[str, int]) -> None:
    if allocated.get("hellstorm", 0) > most(card, "hellstorm"):
        message = "The Hellstorm cannot be overcharged. Give it one green plasma."
        raise Refusal("hellstorm_overcharged", message, source=rule("Hellstorm Cannon"))
    if (filled := allocated.get("green_chambers", 0) + allocated.get("red_chambers", 0)) > card.chambers:
        message = f"{unit.name} has {card.chambers} Annihilator chambers, green and red together. That fills {filled}."
        raise Refusal("too_many_chambers", message, source=rule("Plasma Annihilator"))

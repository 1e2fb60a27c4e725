"""An Emperor Titan's plasma. The core is a track; what is allocated is this turn's marks, which go with the turn."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import shown
from rules_core.forms import EntryForm, Field, Option
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.units import SHUT_DOWN, TURN, Scene, State, Unit, rule, standing_unit
from rules_core.titan_legions.figures import Count, Plasma

CORE = "plasma"
MOST_STORED = 99
GENERATED = TURN + "plasma generated"
TURNED_OVER = TURN + "revealed with its side"  # Its plasma, or a Mega-Gargant's speed.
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
REACH = ((0, 0), (5, 10), (10, 20))  # At each level of its engines: the least and most centimetres that it moves.
MOVES = ("no move", "5-10cm, one 90° turn", "10-20cm, one 45° turn")
Level: TypeAlias = Literal["off", "green", "red"]


class GeneratePlasma(Entry, frozen=True, kw_only=True, tag="plasma"):
    unit: str


class Allocate(Entry, frozen=True, kw_only=True, tag="allocate"):
    """A power location that is left out keeps what it has this turn."""

    unit: str
    engines: Level | None = None
    fire_control: Level | None = None
    shields: Level | None = None
    hellstorm: Level | None = None
    green_chambers: Count | None = None
    red_chambers: Count | None = None


def power(unit: Unit, location: str) -> int:
    """A place in `LEVELS`, or a number of chambers."""
    return int(unit.marks.get(f"{TURN}plasma {location}", 0))


def allocation(unit: Unit) -> dict[str, int]:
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


def shield_score(unit: Unit) -> int | None:
    """What raises a downed shield, or None without plasma in the shield controls."""
    card = unit.figures.plasma
    return (None, card.green_repair, card.red_repair)[power(unit, "shields")] if card else None


def generate(scene: Scene, entry: GeneratePlasma) -> None:
    unit, card = emperor(scene, entry.unit)
    if GENERATED in unit.marks:
        message = f"{unit.name} has already generated its plasma this turn. Begin the next turn first."
        scene.forbid("plasma_generated", message, source=rule("Generating Plasma Counters"))
    scene.summary = f"{unit.name} generates plasma."
    made = _generate(scene, unit, card)
    scene.summary = f"{unit.name} generates {made} plasma, and has {scene.unit(unit.id).tracks[CORE]} in the core."


def allocate(scene: Scene, entry: Allocate) -> None:
    if GENERATED in scene.unit(entry.unit).marks and scene.state.phase not in (None, "orders"):
        scene.warn("Plasma is allocated in the orders phase.")
    scene.summary = distribute(scene, entry)


def distribute(scene: Scene, entry: Allocate) -> str:
    """Puts an allocation in force, and tells it. The turn's plasma is rolled first, if that is still to do."""
    unit, card = emperor(scene, entry.unit)
    before = allocation(unit)
    after = before | dict(_asked_for(unit, entry))
    _check_limits(unit, card, after)
    scene.summary = f"{unit.name} allocates plasma."
    if GENERATED not in unit.marks:
        _generate(scene, unit, card)
    if message := _shortfall(scene.unit(unit.id), after):
        scene.forbid("not_enough_plasma", message, source=rule("Allocating Plasma"))
    scene.move(unit.id, CORE, cost(before) - cost(after))
    for location, amount in after.items():
        scene.mark(unit.id, f"{TURN}plasma {location}", str(amount) if amount else None)
    powered = ", ".join(f"{POWER_LOCATIONS[at].lower()} {reading(at, held)}" for at, held in after.items() if held)
    return f"{unit.name} powers {powered or 'nothing'}, and stores {scene.unit(unit.id).tracks[CORE]}."


def fault_in(unit: Unit, entry: Allocate) -> Refusal | None:
    """Why this allocation could not be put in force as things stand, without a roll."""
    if unit.figures.plasma is None or GENERATED not in unit.marks:
        return Refusal("no_plasma_yet", f"{unit.name} has yet to generate this turn’s plasma. Roll for that first.")
    try:
        after = allocation(unit) | dict(_asked_for(unit, entry))
        _check_limits(unit, unit.figures.plasma, after)
    except Refusal as refusal:
        return refusal
    message = _shortfall(unit, after)
    return Refusal("not_enough_plasma", message, source=rule("Allocating Plasma")) if message else None


def available(unit: Unit) -> int:
    """What it may allocate this turn, counting what it already has."""
    return unit.tracks[CORE] + cost(allocation(unit))


def _shortfall(unit: Unit, wanted: Mapping[str, int]) -> str:
    if cost(wanted) <= available(unit):
        return ""
    return f"That takes {cost(wanted)} plasma, and {unit.name} has {available(unit)}. Green costs one and red two."


def emperor(scene: Scene, unit_id: str) -> tuple[Unit, Plasma]:
    unit = standing_unit(scene, unit_id)
    if unit.figures.plasma is None:
        raise Refusal("no_plasma", f"{unit.name} allocates no plasma: only an Emperor Titan does. Give it an order.")
    return unit, unit.figures.plasma


def _generate(scene: Scene, unit: Unit, card: Plasma) -> int:
    scene.mark(unit.id, GENERATED, "yes")
    if SHUT_DOWN in unit.marks:
        scene.say(f"{unit.name} makes no plasma while its reactor is shut down.")
        return 0
    text = f"{unit.name}: plasma, {output(card)}"
    roll = scene.dice.pool("plasma", text, count=card.dice, side=unit.side)
    roll = scene.reroll(unit.id, "plasma", roll, scene.dice, failed=lambda face: face < 4)
    scene.say(f"{text}, rolls {shown(roll)}.")
    return scene.move(unit.id, CORE, sum(roll) + card.bonus)


def _asked_for(unit: Unit, entry: Allocate) -> Iterator[tuple[str, int]]:
    fitted = allocation(unit)
    for location in POWER_LOCATIONS:
        given: str | int | None = getattr(entry, location)
        amount = LEVELS.index(given) if isinstance(given, str) else given
        if amount and location not in fitted:
            message = f"{unit.name} carries no {_FEEDS[location].capitalize()}. Leave out “{location}”."
            raise Refusal("no_such_power_location", message)
        if amount is not None and location in fitted:
            yield location, amount


def _check_limits(unit: Unit, card: Plasma, allocated: Mapping[str, int]) -> None:
    if allocated.get("hellstorm", 0) > most(card, "hellstorm"):
        message = "The Hellstorm cannot be overcharged. Give it one green plasma."
        raise Refusal("hellstorm_overcharged", message, source=rule("Hellstorm Cannon"))
    if (filled := allocated.get("green_chambers", 0) + allocated.get("red_chambers", 0)) > card.chambers:
        message = f"{unit.name} has {card.chambers} Annihilator chambers, green and red together. That fills {filled}."
        raise Refusal("too_many_chambers", message, source=rule("Plasma Annihilator"))


def meanings(card: Plasma, location: str) -> tuple[str, ...]:
    """What each amount does, from none upwards."""
    if location.endswith("chambers"):
        each = 2 if location == "red_chambers" else 1
        return ("None", *(f"{filled} for {filled * each} plasma" for filled in range(1, card.chambers + 1)))
    effects = {
        "engines": MOVES,
        "fire_control": ("no fire", *(segment.replace("-", " ") for segment in (card.green_fire, card.red_fire))),
        "shields": ("none raised", f"raised on {card.green_repair}+", f"raised on {card.red_repair}+"),
        "hellstorm": ("cannot fire", "may fire"),
    }[location]
    return tuple(f"{level.capitalize()}: {effect}" for level, effect in zip(LEVELS, effects, strict=False))


def _generate_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if unit.figures.plasma and GENERATED not in unit.marks:
        yield EntryForm(f"Generate plasma, {output(unit.figures.plasma)}", {}, inline=True)


def _power_field(card: Plasma, location: str, held: int) -> Field:
    levels = tuple(
        Option(
            reading(location, level),
            reading(location, level).capitalize(),
            text.partition(": ")[2].partition(",")[0] if level else "",
            cost=cost({location: level}),
        )
        for level, text in enumerate(meanings(card, location))
    )
    label, value, numeric = POWER_LOCATIONS[location], reading(location, held), location.endswith("chambers")
    return Field(name=location, label=label, value=value, options=levels, numeric=numeric, required=True)


def allocation_form(unit: Unit, label: str) -> EntryForm | None:
    """Every power location at once. None until there is plasma to allocate."""
    if not (card := unit.figures.plasma) or GENERATED not in unit.marks:
        return None
    fields = tuple(_power_field(card, location, held) for location, held in allocation(unit).items())
    return EntryForm(label, {}, fields, budget=available(unit))


def _allocate_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if unit.figures.plasma and (form := allocation_form(unit, f"Allocate {available(unit)} plasma")):
        yield form


GENERATE = EntryKind(GeneratePlasma, generate, questions=("plasma",), unit_forms=_generate_forms)
ALLOCATE = EntryKind(Allocate, allocate, questions=("plasma",), unit_forms=_allocate_forms)

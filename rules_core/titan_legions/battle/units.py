"""A unit in battle: the names of its tracks and marks, and how every step reads and changes them.

Tracks: `shields` (void shields or power fields standing), `models` (a formation's survivors), `fires` and `hull`
(a Gargant's), and `MOUNT.used` (shots spent, where they are limited).
Marks: `at LOCATION` (a weapon's location is its mount), and those named below. A mark
that begins `turn ` is cleared as the next turn begins.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from rules_core.battle import scene as shared_scene
from rules_core.battle import state as shared_state
from rules_core.battle.phases import Phases
from rules_core.battle.state import COMMANDER_LOST, Loss, Track
from rules_core.crews.records import FATES
from rules_core.dice import Dice
from rules_core.forms import Field, Option
from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.figures import Figures

# The shared types, holding this game's figures.
State: TypeAlias = shared_state.State[Figures]
Scene: TypeAlias = shared_scene.Scene[Figures]
Unit: TypeAlias = shared_state.Unit[Figures]

PHASES = Phases(
    {
        "orders": "Orders phase",
        "movement": "Movement phase",
        "psychic": "Psychic phase",
        "first-fire": "First fire segment",
        "close-combat": "Close combat segment",
        "advance-fire": "Advance fire segment",
        "end": "End phase",
    },
    also={"order": "orders", "strategy": "orders", "combat": "first-fire", "advance": "advance-fire"},
    round_word="turn",
)
ORDERS = {"first-fire": "First Fire", "advance": "Advance", "charge": "Charge"}
FALL_BACK = "fall-back"
CONDITIONS = ("intact", "damaged", "destroyed", "blown-off")  # From best to worst.
MOST_FIRES = MOST_HULL = 20

TURN = "turn "
ORDER = TURN + "order"
INITIATIVE = TURN + "initiative"  # On the battle: the side that won it.
BROKEN = "broken"  # On a company's own card: the number of the entry that broke it.
BROKEN_BY = "broken by"  # On the same card: the unit to credit.
FALLING_BACK = "falling back "  # Followed by a detachment's name: the turn in which it failed its test.
ROUTED = "routed "  # Followed by a detachment's name.
LOST_LATE = TURN + "lost late"  # Destroyed or broken after this turn's victory check.
ABOARD = "aboard"  # The unit that carries it.
ENCLOSED = "enclosed"  # Its carrier is no Emperor Titan or Mega-Gargant, so it cannot fire from aboard.
MEND = "mend "  # Followed by a damaged location: the score that repairs it, or `BEYOND_REPAIR`.
BEYOND_REPAIR = 0
HELD = "held "  # Followed by a location: the boarders that occupy it.
MANDIBLASTERS = "mandiblasters"  # The mount that this honour adds.
FIELDS_ROLLED = "fields rolled"
KAPTIN_LOST = COMMANDER_LOST
ROOTED = "rooted"  # The turn in which it may not move.
FROZEN = "frozen"  # The turn in which it may do nothing.
CONTROLLED = TURN + "controlled"  # The side that commands it through a harpoon.
SHUT_DOWN = "shut down"  # Its reactor, until the `reactor` location is repaired.


def rule(heading: str) -> str:
    return f"Titan Legions, {heading}"


def tracks(figures: Figures) -> dict[str, Track]:
    """Those that every step shares."""
    found = {} if figures.titan else {"models": Track(high=figures.models, start=figures.models)}
    found["shields"] = Track(high=figures.most_shields, start=figures.most_shields)
    if figures.gargant:
        found |= {"fires": Track(high=MOST_FIRES), "hull": Track(high=MOST_HULL)}
    return found | {f"{mount}.used": Track(high=gun.ammo) for mount, gun in figures.weapons.items() if gun.ammo}


def location_words(unit: Unit, location: str) -> str:
    """A location in words. A mount goes by its weapon, and on a Titan by its place too, unless the name says that."""
    words, weapon = location.replace("-", " "), unit.figures.weapons.get(location)
    if weapon is None:
        return words
    placed = unit.figures.titan and name_key(location) not in name_key(weapon.name)
    return f"{weapon.name} ({words})" if placed else weapon.name


def check_standing(unit: Unit) -> None:
    if unit.loss:
        message = f"{unit.name} was destroyed. Pick another unit, or correct its loss in the log."
        raise Refusal("destroyed", message)


def standing_unit(scene: Scene, unit_id: str) -> Unit:
    unit = scene.unit(unit_id)
    check_standing(unit)
    return unit


def expect(scene: Scene, phase: str, what: str) -> None:
    """Warns of something logged outside its phase. A log without phases is left in peace."""
    if scene.state.phase not in (None, phase):
        scene.warn(f"{what} belongs in the {PHASES.labels[phase].lower()}.")


def commanded_by(unit: Unit) -> str:
    """The side that gives it orders and picks its targets this turn."""
    return unit.marks.get(CONTROLLED, unit.side)


def shields(unit: Unit) -> int:
    return unit.tracks["shields"]


def models(unit: Unit) -> int:
    """Those still on the table."""
    return 0 if unit.loss else unit.tracks.get("models", 1)


def carrying(unit: Unit, mount: str) -> int:
    """The most of its models that can still have this weapon. Casualties are counted by card, not by kind of stand."""
    return min([models(unit), *(stand.models for stand in unit.figures.stands if mount in stand.mounts)])


def carrier(state: State, unit: Unit) -> Unit | None:
    return state.units[unit.marks[ABOARD]] if ABOARD in unit.marks else None


def mount_named(unit: Unit, written: str) -> str:
    """The mount given as itself or as its weapon."""
    weapons, key = unit.figures.weapons, name_key(written)
    named = [mount for mount in weapons if name_key(mount) == key]
    if named := named or [mount for mount, weapon in weapons.items() if name_key(weapon.name) == key]:
        return named[0]
    cure = f"Use {listed(weapons)}." if weapons else "Its card lists none: add them to the force."
    raise Refusal("unknown_weapon", f"{unit.name} has no weapon “{written}”. {cure}")


def location_key(written: str) -> str:
    """A location as marks spell it: `Left leg` is `left-leg`."""
    return "-".join(re.findall(r"[^\W_]+", written.casefold()))


def condition(unit: Unit, location: str) -> str:
    """One of `CONDITIONS`."""
    return unit.marks.get(f"at {location}", "intact")


def harmed(unit: Unit) -> dict[str, str]:
    """The condition of each location that is not intact."""
    return {mark.removeprefix("at "): value for mark, value in unit.marks.items() if mark.startswith("at ")}


def occupied(state: State, unit: Unit) -> list[str]:
    """Its locations that boarders hold, which cannot be repaired."""
    holders = {mark.removeprefix(HELD): by for mark, by in unit.marks.items() if mark.startswith(HELD)}
    return [location for location, by in holders.items() if not state.units[by].loss]


def set_condition(scene: Scene, unit_id: str, location: str, to: str, *, repair: int | None = None) -> None:
    """`repair` is what its damage table gives for mending it, if that is known."""
    scene.mark(unit_id, f"at {location}", None if to == "intact" else to)
    scene.mark(unit_id, MEND + location, str(repair) if repair is not None and to == "damaged" else None)
    if location == "head" and to != "intact" and MANDIBLASTERS in scene.unit(unit_id).figures.weapons:
        scene.mark(unit_id, f"at {MANDIBLASTERS}", "destroyed")
    if location == "reactor" and to == "intact":
        scene.mark(unit_id, SHUT_DOWN, None)


def harm(scene: Scene, unit_id: str, location: str, result: str, *, repair: int | None = None) -> str:
    """Worsens a location, and gives its new condition. Damaged twice is destroyed."""
    was = condition(scene.unit(unit_id), location)
    now = "destroyed" if was == result == "damaged" else max(was, result, key=CONDITIONS.index)
    if now != was:
        set_condition(scene, unit_id, location, now, repair=repair)
    return now


def shots_left(unit: Unit, mount: str) -> int | None:
    """None where there is no limit."""
    ammo = unit.figures.weapons[mount].ammo
    return None if ammo is None else ammo - unit.tracks[f"{mount}.used"]


def weapon_state(unit: Unit, mount: str) -> str:
    """`ready`, `spent`, or the condition that keeps it from firing."""
    if (state := condition(unit, mount)) != "intact":
        return state
    return "spent" if shots_left(unit, mount) == 0 else "ready"


def testers(unit: Unit) -> list[str]:
    """The names of its detachments that test morale. A unit without detachments is one, with no name."""
    names = [part.name for part in unit.figures.detachments if not part.command] if unit.figures.detachments else [""]
    return [] if unit.figures.command else [name for name in names if ROUTED + name not in unit.marks]


def falling_back(unit: Unit) -> list[str]:
    """The names of its detachments that are falling back."""
    return [mark.removeprefix(FALLING_BACK) for mark in unit.marks if mark.startswith(FALLING_BACK)]


def order(unit: Unit) -> str | None:
    """This turn's: one of `ORDERS`, `FALL_BACK` once all that test morale are falling back, or None."""
    if (fleeing := falling_back(unit)) and len(fleeing) >= len(testers(unit)):
        return FALL_BACK
    garrison = ABOARD in unit.marks and ENCLOSED not in unit.marks
    return unit.marks.get(ORDER) or ("first-fire" if unit.figures.command or garrison else None)


def fire_segment(unit: Unit) -> str | None:
    """The phase in which its order lets it fire, or None if it may not. With no order it fires last."""
    return {"first-fire": "first-fire", "charge": None, FALL_BACK: None}.get(order(unit) or "", "advance-fire")


def company(state: State, unit: Unit) -> Unit:
    """The card that breaks for this unit's losses."""
    return state.units.get(unit.figures.merged_into, unit)


def members(state: State, card: Unit) -> Iterator[Unit]:
    """The units whose losses count towards this card's break point."""
    return (unit for unit in state.units.values() if company(state, unit).id == card.id)


def break_point(state: State, card: Unit) -> int:
    return sum(unit.figures.break_point for unit in members(state, card))


def loss_of(state: State, unit: Unit) -> Loss | None:
    """Its own, or its carrier's: a `destroyed` entry names the carrier alone."""
    return unit.loss or (state.units[unit.marks[ABOARD]].loss if ABOARD in unit.marks else None)


def casualties(state: State, card: Unit) -> int:
    return sum(unit.figures.models - (0 if loss_of(state, unit) else models(unit)) for unit in members(state, card))


def broken(state: State, unit: Unit) -> bool:
    """Titans and Gargants never break."""
    card = company(state, unit)
    reached = casualties(state, card) >= break_point(state, card)
    return not unit.figures.titan and (reached or all(loss_of(state, member) for member in members(state, card)))


def lose_models(scene: Scene, unit_id: str, count: int, *, by: str | None) -> None:
    """Removes a formation's models, breaking its card and destroying it as they run out."""
    unit = scene.unit(unit_id)
    if unit.loss:
        return
    card, was_broken = company(scene.state, unit), broken(scene.state, unit)
    if lost := -scene.move(unit_id, "models", -count):
        scene.say(f"{unit.name} loses {counted(lost, 'model')}.")
    if not was_broken and broken(scene.state, scene.unit(unit_id)):
        scene.mark(card.id, BROKEN, str(scene.state.entries + 1))
        scene.mark(card.id, BROKEN_BY, by)
        scene.say(f"{card.name} is broken.")
    if not models(scene.unit(unit_id)):
        destroy(scene, unit_id, None, by=by, dice=scene.dice)


def destroy(scene: Scene, unit_id: str, fate: str | None, *, by: str | None, dice: Dice) -> None:
    """`fate` is a key of `crews.records.FATES`. Passengers die with their carrier."""
    if not scene.unit(unit_id).loss:
        scene.lose(unit_id, FATES.get(fate or ""), by=by, dice=dice)
        lose_passengers(scene, unit_id)


def lose_passengers(scene: Scene, carrier_id: str) -> None:
    wreck = scene.unit(carrier_id)
    for unit in scene.state.survivors():
        if wreck.loss and unit.marks.get(ABOARD) == carrier_id:
            scene.say(f"{unit.name} is lost with {wreck.name}.")
            scene.lose(unit.id, None, by=wreck.loss.by, dice=scene.dice)


def unit_options(units: Iterable[Unit]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, unit.name) for unit in units)


def culprit_field(state: State, unit: Unit) -> Field:
    enemies = unit_options(each for each in state.units.values() if each.side != unit.side)
    return Field(name="by", label="By", options=enemies, hint="Leave it empty where the credit is in doubt.")


def check_count(unit: Unit, count: int) -> None:
    if count > (left := models(unit)):
        raise Refusal("too_many", f"{unit.name} has {counted(left, 'model')} left, not {count}. Give fewer.")

"""Objectives and missions. Each is one mark on the battle, so its points move with it and never count twice."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules_core.battle.entries import Entry, Name, Targets
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.state import Side
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Figures, Mission

OBJECTIVE_VP = 5
OBJECTIVES = 8
OBJECTIVE, MISSION = "objective ", "mission "  # Each starts the marks of its kind.


class Holding(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    vp: int
    credit: str | None  # The one Titan that gains its experience.
    entry: int
    turn: int
    lost: bool = False


class Capture(Entry, frozen=True, kw_only=True, tag="capture"):
    name: Name
    side: str | None = None  # The nearest within 15cm. Left out, it is that of `titans`, or else neither is nearer.
    titans: Targets = ()  # That side's, within 15cm.


class MissionResult(Entry, frozen=True, kw_only=True, tag="mission"):
    name: Name
    side: str | None = None
    unit: str | None = None  # Left out, nobody gains the experience.
    vp: Annotated[int, Meta(ge=0, le=100)] | None = None  # Left out, the mission card's.
    lost: bool = False


def holdings(state: State, kind: str) -> dict[str, Holding]:
    """Of `OBJECTIVE` or `MISSION`, by mark."""
    marks = state.marks.items()
    return {mark: msgspec.json.decode(held, type=Holding) for mark, held in marks if mark.startswith(kind)}


def capture(scene: Scene, entry: Capture) -> None:
    """Equal distance captures nothing, and credit in doubt goes to nobody."""
    titans = [scene.unit(unit_id) for unit_id in dict.fromkeys(entry.titans)]
    mark, owned = OBJECTIVE + _key(entry.name), holdings(scene.state, OBJECTIVE)
    before = owned.get(mark)
    name = before.name if before else entry.name.strip()
    units.expect(scene, "end", "Capturing an objective")
    side_id = entry.side or (titans[0].side if titans else None)
    if side_id is None:
        scene.summary = f"Neither side is nearer to objective {name}, so it does not change hands."
        return
    side = scene.side(side_id)
    for titan in titans:
        units.check_standing(titan)
        _check_titan_of(titan, side.id, side.name)
    if not before and len(owned) >= OBJECTIVES:
        scene.warn(f"A battle has {OBJECTIVES} objectives, and {name} is one more. Is its name spelt as before?")
    if len(titans) > 1:
        scene.say("With more than one Titan on an objective, none gains its experience.")
    _hold(scene, mark, name, side.id, OBJECTIVE_VP, titans[0].id if len(titans) == 1 else None)
    scene.summary = f"{side.name} {'holds' if before and before.side == side.id else 'captures'} objective {name}."


def ask_who_holds(scene: Scene, missing: MissingFacts[Figures]) -> None:
    """For a battle that ends with no objective logged. They are numbered, and no Titan is credited."""
    if holdings(scene.state, OBJECTIVE):
        return
    taken = 0
    for side in missing.untyped_sides:
        text = f"How many objectives does {scene.side(side).name} hold?"
        held = missing.unlogged(side, "held", text, most=OBJECTIVES - taken)
        for number in range(taken + 1, taken + held + 1):
            _hold(scene, f"{OBJECTIVE}{number}", str(number), side, OBJECTIVE_VP, None)
        taken += held


def mission_cards(state: State, side: str) -> list[Mission]:
    return [card for unit in state.units.values() if unit.side == side for card in unit.figures.missions]


def missions_drawn(state: State, side: str) -> int:
    return sum(unit.figures.draws_mission for unit in state.units.values() if unit.side == side)


def log_mission(scene: Scene, entry: MissionResult) -> None:
    unit = scene.unit(entry.unit) if entry.unit else None
    if (side_id := entry.side or (unit.side if unit else None)) is None:
        raise Refusal("no_side", "A mission needs its “side”, or the “unit” that performs it.")
    side = scene.side(side_id)
    mark = f"{MISSION}{side.id} {_key(entry.name)}"
    before = holdings(scene.state, MISSION).get(mark)
    if entry.lost:
        if before is None or before.lost:
            raise Refusal("not_held", f"{side.name} holds no mission “{entry.name}” to lose. Check its name.")
        _hold(scene, mark, before.name, side.id, before.vp, None, lost=True)
        scene.summary = f"{side.name} loses the mission {before.name}, and its {before.vp} VP."
        return
    cards = [card for card in mission_cards(scene.state, side.id) if name_key(card.name) == name_key(entry.name)]
    vp = entry.vp if entry.vp is not None else before.vp if before else cards[0].vp if cards else None
    if vp is None:
        raise Refusal("unknown_mission", f"{side.name} has no mission card “{entry.name}”. Give its “vp”.")
    if unit:
        _check_titan_of(unit, side.id, side.name)
        _check_performer(scene, unit, name_key(entry.name))
    _hold(scene, mark, entry.name.strip(), side.id, vp, entry.unit or None)
    held = sum(each.side == side.id for each in holdings(scene.state, MISSION).values())
    if held > (drawn := missions_drawn(scene.state, side.id)):
        scene.warn(f"{side.name} draws {counted(drawn, 'mission card')}, and this makes {held}.")
    scene.summary = f"{unit.name if unit else side.name} achieves the mission {entry.name.strip()}: {vp} VP."


def _check_performer(scene: Scene, unit: Unit, key: str) -> None:
    dealt = [each for each in scene.state.units.values() if any(name_key(m.name) == key for m in each.figures.missions)]
    dealt = [each for each in dealt if each.side == unit.side]
    if dealt and (unit.figures.group or unit.id) not in {each.figures.group or each.id for each in dealt}:
        message = f"That mission is {dealt[0].name}’s, and only its own models can achieve it."
        scene.forbid("not_its_mission", message, source=units.rule("Capturing Titan Mission Objectives"))


def _check_titan_of(unit: Unit, side: str, name: str) -> None:
    if unit.side != side or not unit.figures.titan:
        raise Refusal("wrong_side", f"{unit.name} is no Titan or Gargant of {name}. Name one that is, or none.")


def _key(name: str) -> str:
    if not (key := name_key(name)):
        raise Refusal("bad_name", f"“{name}” cannot name an objective or a mission. Use letters or digits.")
    return key


def _hold(scene: Scene, mark: str, name: str, side: str, vp: int, credit: str | None, *, lost: bool = False) -> None:
    state = scene.state
    held = Holding(name=name, side=side, vp=vp, credit=credit, entry=state.entries + 1, turn=state.round, lost=lost)
    scene.mark(None, mark, msgspec.json.encode(held).decode())


def _mission_form(state: State, side: Side) -> EntryForm:
    """Where no mission card is entered, missions go by number, and one that was lost keeps its own."""
    cards = {card.name: Option(card.name, card.name, f"{card.vp} VP") for card in mission_cards(state, side.id)}
    titans = units.unit_options(unit for unit in state.units.values() if unit.side == side.id and unit.figures.titan)
    credit = Field(name="unit", label="By", options=titans, hint="Leave it empty where the credit is in doubt.")
    numbers = range(1, missions_drawn(state, side.id) + 1)
    unnamed = (Option(f"Mission {number}", f"Mission {number}") for number in numbers[len(cards) :])
    options = (*cards.values(), *unnamed)
    name = Field(name="name", label="Mission", options=options, required=True)
    worth = Field(name="vp", label="Victory points", kind="number", required=not cards, rare=len(cards) == len(options))
    return EntryForm(f"Mission achieved by {side.name}", {"side": side.id}, (name, worth, credit))


def _mission_forms(state: State) -> Iterator[EntryForm]:
    yield from (_mission_form(state, side) for side in state.setup.sides if missions_drawn(state, side.id))
    for held in holdings(state, MISSION).values():
        if not held.lost:
            yield EntryForm(f"Mission lost: {held.name}", {"side": held.side, "name": held.name, "lost": True})


def _capture_forms(state: State) -> Iterator[EntryForm]:
    owners = {each.name: state.side(each.side).name for each in holdings(state, OBJECTIVE).values()}
    free = [str(number) for number in range(1, OBJECTIVES + 1) if str(number) not in owners]
    names = sorted((*owners, *free[: max(0, OBJECTIVES - len(owners))]))
    options = tuple(Option(name, name, f"Held by {owners[name]}" if name in owners else "") for name in names)
    name = Field(name="name", label="Objective", options=options, required=True)
    hint = "One that is alone there at the end gains 5 experience."
    for side in state.setup.sides:
        titans = units.unit_options(unit for unit in state.survivors(side.id) if unit.figures.titan)
        near = Field(name="titans", label="Its Titans within 15cm", kind="several", options=titans, hint=hint)
        yield EntryForm(f"Objective: {side.name}", {"side": side.id}, (name, near) if titans else (name,))


CAPTURE = EntryKind(Capture, capture, questions=("held",), topic="score", battle_forms=_capture_forms)
MISSION_RESULT = EntryKind(MissionResult, log_mission, topic="score", battle_forms=_mission_forms)

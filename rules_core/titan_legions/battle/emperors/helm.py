"""What the Kaptin orders: speed and course, and his Shouting."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import shown
from rules_core.forms import EntryForm, Field, Option
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.units import PHASES, TURN, Scene, State, Unit, rule
from rules_core.titan_legions.figures import Shouting

SPEED = TURN + "speed"
COURSE = TURN + "course"
SHOUTED = TURN + "shout"
SPURT = TURN + "spurt"  # The centimetres that a shout adds.


class Pace(NamedTuple):
    label: str
    move: str
    reach: tuple[int, int]
    turns: bool
    segment: str
    to_hit: int

    @property
    def meaning(self) -> str:
        return self.move.capitalize() + (f", {self.to_hit} to hit" if self.to_hit else ", first fire")


PACES = {
    "stop": Pace("Stop", "no move", (0, 0), False, "first-fire", 0),
    "battle-speed": Pace("Battle Speed", "5-15cm", (5, 15), True, "advance-fire", -1),
    "full-speed": Pace("Full Speed", "15-25cm", (15, 25), True, "advance-fire", -2),
    "backward": Pace("Backward", "5cm back", (5, 5), False, "advance-fire", -1),
}
COURSES = ("ahead", "port", "starboard")
SHOUT_EFFECTS = {
    "waaagh": "An extra close combat D6, except for Riggers, and -1 to hit for the rest of the turn.",
    "let-em-ave-it": "It fires in the first fire segment, keeping its speed penalty.",
    "full-speed": "It moves 3D6cm more and may turn 45°, with no penalty to its fire.",
}
_PLAYED_IN = {
    "waaagh": ("close-combat",),
    "let-em-ave-it": ("first-fire", "close-combat", "advance-fire"),
    "full-speed": ("movement",),
}


class Speed(Entry, frozen=True, kw_only=True, tag="speed"):
    unit: str
    speed: Literal["stop", "battle-speed", "full-speed", "backward"]
    course: Literal["ahead", "port", "starboard"] = "ahead"


class Shout(Entry, frozen=True, kw_only=True, tag="shout"):
    unit: str
    counter: Shouting


def pace(unit: Unit) -> Pace | None:
    return PACES.get(unit.marks.get(SPEED, ""))


def shouted(unit: Unit, counter: str) -> bool:
    return counter in unit.marks.get(SHOUTED, "").split()


def moved(unit: Unit) -> bool:
    return unit.marks.get(SPEED, "stop") != "stop" or shouted(unit, "full-speed")


def may_reverse(unit: Unit, turn: int) -> bool:
    return _stopped(turn - 1) in unit.marks


def movement(unit: Unit) -> str:
    """Its orders and what they allow, or nothing before they are given."""
    if (ordered := pace(unit)) is None:
        return ""
    course = unit.marks[COURSE]
    turn = f"up to 45° to {course}" if ordered.turns and course != "ahead" else "no turn"
    return f"{ordered.label}: {ordered.move}, {turn}"


def order_speed(scene: Scene, entry: Speed) -> None:
    scene.summary = set_speed(scene, entry)
    if scene.state.phase not in (None, "orders"):
        scene.warn("Speed and course are ordered in the orders phase.")


def set_speed(scene: Scene, entry: Speed) -> str:
    """Puts the order in force, and tells it."""
    unit, _ = krew.mega_gargant(scene, entry.unit)
    turn = scene.state.round
    if entry.speed == "backward" and not may_reverse(unit, turn):
        message = f"{unit.name} can go Backward only straight after a turn on Stop. Order Stop now, and Backward next."
        scene.forbid("backward_needs_stop", message, source=rule("Mega-Gargant movement"))
    if entry.course != "ahead" and not PACES[entry.speed].turns:
        scene.warn(f"{unit.name} turns only at Battle Speed or Full Speed, so its course does nothing.")
    scene.mark(unit.id, SPEED, entry.speed)
    scene.mark(unit.id, COURSE, entry.course)
    scene.mark(unit.id, _stopped(turn), "yes" if entry.speed == "stop" else None)
    return f"{unit.name} is ordered to {movement(scene.unit(unit.id))}."


def shout(scene: Scene, entry: Shout) -> None:
    unit, _ = krew.mega_gargant(scene, entry.unit)
    words, source = krew.SHOUTS[entry.counter], rule("Shouting Counters")
    if SHOUTED in unit.marks:
        message = f"{unit.name} has played its one Shouting counter for this turn. Keep this one for the next."
        scene.forbid("already_shouted", message, source=source)
    if krew.DRAWN not in unit.marks:
        scene.warn(f"The Shouting counters of {unit.name} were never drawn, so none is crossed off.")
    elif entry.counter not in krew.counters(unit):
        scene.forbid("no_such_counter", f"{unit.name} holds no “{words}” counter. Play one it drew.", source=source)
    if scene.state.phase not in (None, *_PLAYED_IN[entry.counter]):
        scene.warn(f"“{words}” belongs in the {PHASES.labels[_PLAYED_IN[entry.counter][0]].lower()}.")
    scene.summary = f"{unit.name}: “{words}”"
    scene.move(unit.id, f"shouts.{entry.counter}", -1)
    scene.mark(unit.id, SHOUTED, f"{unit.marks.get(SHOUTED, '')} {entry.counter}".strip())
    scene.say(SHOUT_EFFECTS[entry.counter])
    if entry.counter == "full-speed":
        roll = scene.dice.pool("spurt", f"{unit.name}: extra move, 3D6cm", count=3, side=unit.side)
        roll = scene.reroll(unit.id, "spurt", roll, scene.dice, failed=lambda face: face < 4)
        scene.mark(unit.id, SPURT, str(sum(roll)))
        scene.summary += f" It rolls {shown(roll)} and moves {sum(roll)}cm."


def _stopped(turn: int) -> str:
    return f"stopped in turn {turn}"


def _speed_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if not unit.figures.krew:
        return
    speeds = tuple(
        Option(key, pace.label, pace.meaning)
        for key, pace in PACES.items()
        if key != "backward" or may_reverse(unit, state.round)
    )
    courses = tuple(Option(course, course.capitalize()) for course in COURSES)
    fields = (
        Field(name="speed", label="Speed", value=unit.marks.get(SPEED), options=speeds, required=True),
        Field(name="course", label="Course", value=unit.marks.get(COURSE, "ahead"), options=courses, required=True),
    )
    yield EntryForm("Speed and course", {}, fields)


def _shout_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    """Once its counters are drawn, each has a button of its own instead."""
    if unit.figures.krew and krew.DRAWN not in unit.marks and SHOUTED not in unit.marks:
        options = tuple(Option(key, words, SHOUT_EFFECTS[key]) for key, words in krew.SHOUTS.items())
        yield EntryForm("Shout", {}, (Field(name="counter", label="Counter", options=options, required=True),))


SPEED_ORDER = EntryKind(Speed, order_speed, unit_forms=_speed_forms)
SHOUT = EntryKind(Shout, shout, questions=("spurt",), unit_forms=_shout_forms)

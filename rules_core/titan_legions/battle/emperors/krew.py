"""A Mega-Gargant's krew boxes. Until its krew is drawn, every box counts as manned by somebody."""

from collections.abc import Iterator
from typing import Literal

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import power_fields, units
from rules_core.titan_legions.battle.power_fields import PowerFields
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import KrewCard

DRAWN = "krew drawn"
EMPTY = "empty"
UNDRAWN = "undrawn"
KAPTIN_BOX = "bridge-1"
SHOUT_DIE = 3
STANDS = ("kaptin", "nobz", "boyz", "riggers")
SHOUTS = {"waaagh": "Waaagh!", "let-em-ave-it": "Let ’em ’ave it!", "full-speed": "Full Zoggin’ Speed Ahead!"}


class DrawKrew(Entry, frozen=True, kw_only=True, tag="krew"):
    unit: str


class PostKrew(Entry, frozen=True, kw_only=True, tag="krew-box"):
    """Puts a stand in a box, or empties it. A stand that comes from another box changes places."""

    unit: str
    box: str
    stand: Literal["kaptin", "nobz", "boyz", "riggers", "empty"] = "empty"
    swap: str | None = None


def mega_gargant(scene: Scene, unit_id: str) -> tuple[Unit, KrewCard]:
    unit = units.standing_unit(scene, unit_id)
    if unit.figures.krew is None:
        raise Refusal("no_krew", f"{unit.name} has no krew card: only a Mega-Gargant does. Pick another unit.")
    return unit, unit.figures.krew


def label(box: str) -> str:
    return box.replace("-", " ").capitalize()


def boxes(unit: Unit, section: str | None = None) -> dict[str, str]:
    """Who is in each box, such as `gun-decks-2`: one of `STANDS`, `EMPTY` or `UNDRAWN`."""
    return {box: _occupant(unit, box) for box in _names(unit, section)}


def aboard(unit: Unit, *stands: str) -> int | None:
    """How many stands of these kinds it carries, or None if its krew was never drawn."""
    return sum(stand in stands for stand in boxes(unit).values()) if DRAWN in unit.marks else None


def unmanned(unit: Unit, section: str) -> int:
    """A damaged or destroyed box counts as empty, whoever is in it."""
    return sum(stand == EMPTY or units.condition(unit, box) != "intact" for box, stand in boxes(unit, section).items())


def counters(unit: Unit) -> dict[str, int]:
    """The Shouting counters that it still holds."""
    return {shout: held for shout in SHOUTS if (held := unit.tracks[f"shouts.{shout}"])}


def draw(scene: Scene, entry: DrawKrew) -> None:
    unit, card = mega_gargant(scene, entry.unit)
    if DRAWN in unit.marks:
        message = f"{unit.name} already has its krew. Change a box, or correct that entry."
        scene.forbid("krew_drawn", message, source=units.rule("Mega-Gargant Summary"))
    scene.summary = f"{unit.name} draws its krew."
    for number, box in enumerate((box for box in boxes(unit) if box != KAPTIN_BOX), start=1):
        text = f"{label(box)}: which krew counter is drawn?"
        scene.mark(unit.id, f"krew {box}", scene.dice.face(f"krew-{number}", text, faces=card.counters, side=unit.side))
    scene.mark(unit.id, DRAWN, "yes")
    if power_fields.fields_unrolled(unit):
        power_fields.roll_fields(scene, PowerFields(unit=unit.id))
    _draw_shouts(scene, unit, card)
    unit = scene.unit(unit.id)
    mix = listed((f"{aboard(unit, stand)} {stand.capitalize()}" for stand in STANDS[1:] if aboard(unit, stand)), "and")
    shouts = counted(sum(counters(unit).values()), "Shouting counter")
    scene.summary = f"{unit.name} draws {mix or 'no krew'}, with {unit.tracks['shields']} power fields and {shouts}."


def post(scene: Scene, entry: PostKrew) -> None:
    unit, _ = mega_gargant(scene, entry.unit)
    box, manned = _box_named(unit, entry.box), boxes(unit)
    if entry.swap:
        other = _box_named(unit, entry.swap)
        changes = {box: manned[other], other: manned[box]}
        scene.summary = f"{unit.name}: {label(box).lower()} and {label(other).lower()} change places."
    else:
        if entry.stand == "kaptin" and manned[box] != "kaptin" and "kaptin" in manned.values():
            raise Refusal("second_kaptin", f"{unit.name} already has its Kaptin aboard. Swap him to that box instead.")
        changes = {box: entry.stand}
        now = "is empty" if entry.stand == EMPTY else f"holds {entry.stand.capitalize()}"
        scene.summary = f"{unit.name}: {label(box).lower()} {now}."
    for changed, stand in changes.items():
        scene.mark(unit.id, f"krew {changed}", stand)


def _names(unit: Unit, section: str | None) -> Iterator[str]:
    for part in unit.figures.krew.sections if unit.figures.krew else ():
        if section in (None, part.name):
            yield from (f"{part.name}-{number}" for number in range(1, part.boxes + 1))


def _occupant(unit: Unit, box: str) -> str:
    stand = unit.marks.get(f"krew {box}", "kaptin" if box == KAPTIN_BOX else UNDRAWN)
    return EMPTY if stand == "kaptin" and units.KAPTIN_LOST in unit.marks else stand


def _box_named(unit: Unit, written: str) -> str:
    if (box := units.location_key(written)) not in boxes(unit):
        raise Refusal("unknown_box", f"{unit.name} has no krew box “{written}”. Use {listed(boxes(unit))}.")
    return box


def _draw_shouts(scene: Scene, unit: Unit, card: KrewCard) -> None:
    text = f"{unit.name}: Shouting counters, D{SHOUT_DIE}"
    roll = scene.dice.pool("shouts", text, count=1, sides=SHOUT_DIE, side=unit.side)
    (count,) = scene.reroll(unit.id, "shouts", roll, scene.dice, failed=lambda face: face < 2)
    scene.say(f"{text}, rolls {count}.")
    for amount, reason in scene.amounts(unit.id, "shouting"):
        count += amount
        scene.say(f"{reason}: {amount:+}.")
    for shout, held in counters(unit).items():
        scene.move(unit.id, f"shouts.{shout}", -held)
    for number in range(1, count + 1):
        text = f"{unit.name}: Shouting counter {number} of {count}"
        scene.move(unit.id, f"shouts.{scene.dice.face(f'shout-{number}', text, faces=card.shouts, side=unit.side)}", 1)


def box_reading(unit: Unit, box: str, stand: str) -> str:
    state = units.condition(unit, box)
    return stand.capitalize() + ("" if state == "intact" else f" ({state})")


def post_form(unit: Unit, section: str) -> EntryForm:
    """It sits on that section of the datacard. It rolls no dice, so it never has anything to ask."""
    stands = tuple(Option(stand, stand.capitalize()) for stand in (EMPTY, *STANDS))
    options = {box: Option(box, label(box), box_reading(unit, box, stand)) for box, stand in boxes(unit).items()}
    fields = (
        Field(name="box", label="Box", options=tuple(options[box] for box in _names(unit, section)), required=True),
        Field(name="stand", label="Now holds", value=EMPTY, options=stands, required=True),
        Field(name="swap", label="Or changes places with", options=tuple(options.values()), rare=True),
    )
    return EntryForm("Change krew", {"type": POST.tag, "unit": unit.id}, fields)


_DRAW_KREW = one_tap("Draw its krew", lambda unit: unit.figures.krew and DRAWN not in unit.marks)
DRAW = EntryKind(DrawKrew, draw, questions=("krew", "fields", "shouts", "shout"), unit_forms=_DRAW_KREW)
POST = EntryKind(PostKrew, post)

"""Casualties among a Gargant's krew, who are no unit of their own."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import passes
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.units import Scene, State, Unit


class KrewHit(Entry, frozen=True, kw_only=True, tag="krew-hit"):
    """A hit on the stand in a Mega-Gargant's box. Without a `box`, any Gargant's Kaptin is killed outright."""

    unit: str
    box: str | None = None


def manned(unit: Unit) -> dict[str, str]:
    """The stand in each box that holds one."""
    return {box: stand for box, stand in krew.boxes(unit).items() if stand != krew.EMPTY}


def manned_box(unit: Unit, written: str) -> str:
    if (box := units.location_key(written)) not in manned(unit):
        cure = f"Use {listed(manned(unit))}." if manned(unit) else "Leave the box out."
        raise Refusal("unknown_box", f"{unit.name} has no krew in “{written}”. {cure}")
    return box


def krew_hit(scene: Scene, entry: KrewHit) -> None:
    unit = units.standing_unit(scene, entry.unit)
    if entry.box is None:
        if not unit.figures.gargant or units.KAPTIN_LOST in unit.marks:
            raise Refusal("no_kaptin", f"{unit.name} has no Kaptin aboard. Pick a Gargant that has.")
        scene.summary = f"{unit.name} loses its Kaptin."
        _lose_kaptin(scene, unit)
        return
    box = manned_box(unit, entry.box)
    scene.summary = f"{unit.name}: the krew in {krew.label(box).lower()} is hit."
    for needs, honour in scene.amounts(unit.id, "krew save", [manned(unit)[box]])[:1]:
        if passes(scene, unit, "fixed-save", f"{krew.label(box)}, {honour}", scene.dice, count=1, needs=needs):
            return
    lose_stand(scene, unit, box)


def lose_stand(scene: Scene, unit: Unit, box: str) -> None:
    scene.say(f"{unit.name}: {krew.label(box).lower()} is now empty.")
    scene.mark(unit.id, f"krew {box}", krew.EMPTY)
    if manned(unit)[box] == "kaptin":
        _lose_kaptin(scene, unit)


def _lose_kaptin(scene: Scene, unit: Unit) -> None:
    escaped = any(
        passes(scene, unit, "escape", f"The Kaptin, {honour}", scene.dice, count=1, needs=needs)
        for needs, honour in scene.amounts(unit.id, "escape")[:1]
    )
    scene.mark(unit.id, units.KAPTIN_LOST, "escaped" if escaped else "dead")
    scene.say(f"The Kaptin {'escapes' if escaped else 'is dead'}, and his skills stop for this battle.")


def box_options(unit: Unit) -> tuple[Option, ...]:
    return tuple(Option(box, krew.label(box), stand.capitalize()) for box, stand in manned(unit).items())


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if boxes := box_options(unit):
        yield EntryForm("Krew are hit", {}, (Field(name="box", label="Box", options=boxes, required=True),))
    elif unit.figures.gargant and unit.card.crew and unit.card.crew.honours and units.KAPTIN_LOST not in unit.marks:
        yield EntryForm("The Kaptin is killed", {})


KREW_HIT = EntryKind(KrewHit, krew_hit, questions=("fixed-save",), topic="harm", unit_forms=_forms)

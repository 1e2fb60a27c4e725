"""Boarding actions: infantry fight the troops or krew inside an Emperor Titan or Mega-Gargant, a pair at a time."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.locations import location_names
from rules_core.titan_legions.battle.emperors import krew
from rules_core.titan_legions.battle.melee import scores
from rules_core.titan_legions.battle.melee.engagement import enemies_engaged_first, opponents, target_field
from rules_core.titan_legions.battle.melee.krew_losses import box_options, lose_stand, manned, manned_box
from rules_core.titan_legions.battle.units import Scene, State, Unit

_SOURCE = units.rule("Boarding Actions")
Caf: TypeAlias = Annotated[int, Meta(ge=-10, le=50)]
Section: TypeAlias = Literal["left-bastion", "right-bastion", "fortress"]


class Boarding(Entry, frozen=True, kw_only=True, tag="boarding"):
    """One stand of `unit` against one defender of `target`: a passenger, or the krew in a `box`."""

    unit: str
    target: str
    defender: str | None = None
    box: str | None = None
    caf: Caf | None = None  # The krew stand's, from its card.
    section: Section | None = None
    airborne: bool = False  # It has jump packs, or leaves a flyer or skimmer.
    earlier: scores.Earlier = 0  # Boarders that have fought this defender.
    earlier_defenders: scores.Earlier = 0  # Defenders that have fought this boarder.


class Occupy(Entry, frozen=True, kw_only=True, tag="occupy"):
    unit: str
    target: str
    location: str
    leave: bool = False


def places(unit: Unit) -> list[str]:
    """Where boarders can stand: its troop locations, or any if its card marks none."""
    troops = [part.name for part in unit.figures.locations if part.troops]
    return [*krew.boxes(unit), *troops] or location_names(unit)


def board(scene: Scene, entry: Boarding) -> None:
    unit, target = _boarders(scene, entry.unit, entry.target)
    if (entry.defender is None) == (entry.box is None):
        raise Refusal("no_defender", "Boarders fight a “defender” or the krew in a “box”. Give one of the two.")
    if entry.section == "fortress" and not entry.airborne and not unit.figures.flight:
        message = "Only troops with jump packs, or from a flyer or skimmer, reach the fortress. Board a bastion."
        scene.forbid("out_of_reach", message, source=_SOURCE)
    section = f", {entry.section.replace('-', ' ')}" if entry.section else ""
    scene.summary = f"{unit.name} boards {target.name}{section}"
    box = None if entry.box is None else manned_box(target, entry.box)
    defender = _krew(scene, entry, target, box) if box else _garrison(scene, entry, unit, target)
    lead = scores.margin(
        scene, scores.combatant(scene, unit, defender.unit, scores.wielded(unit), earlier=entry.earlier), defender
    )
    scene.summary += f", and {'beats' if lead > 0 else 'loses to' if lead else 'ties with'} {defender.name}."
    if lead < 0:
        units.lose_models(scene, unit.id, 1, by=entry.defender)
    elif lead and box:
        lose_stand(scene, scene.unit(target.id), box)
    elif lead:
        units.lose_models(scene, defender.unit.id, 1, by=unit.id)


def occupy(scene: Scene, entry: Occupy) -> None:
    unit, target = _boarders(scene, entry.unit, entry.target)
    location = units.location_key(entry.location)
    if location not in places(target):
        raise Refusal("unknown_location", f"Boarders cannot hold “{entry.location}”. Use {listed(places(target))}.")
    where = units.location_words(target, location)
    scene.summary = f"{unit.name} {'leaves' if entry.leave else 'occupies'} {where} of {target.name}."
    scene.mark(target.id, units.HELD + location, None if entry.leave else unit.id)
    if entry.leave:
        return
    if manned(target).get(location) in krew.STANDS:
        scene.forbid("defended", f"There is still krew in {where}. Fight them first.", source=_SOURCE)
    if units.condition(target, location) == "intact":
        units.harm(scene, target.id, location, "damaged")
    scene.say(f"{krew.label(location)} is damaged, and cannot be repaired while it is held.")


def _boarders(scene: Scene, unit_id: str, target_id: str) -> tuple[Unit, Unit]:
    unit, target = opponents(scene, unit_id, target_id)
    if target.figures.size != "emperor" or unit.figures.titan:
        message = "Only infantry board, and only an Emperor Titan or Mega-Gargant. Log a fight instead."
        raise Refusal("no_boarding", message, source=_SOURCE)
    if unit.figures.size != "infantry":
        scene.forbid("not_infantry", f"Only infantry can board {target.name}. Pick another unit.", source=_SOURCE)
    return unit, target


def _garrison(scene: Scene, entry: Boarding, unit: Unit, target: Unit) -> scores.Combatant:
    _, defender = opponents(scene, unit.id, entry.defender or "")
    if defender.figures.titan:
        raise Refusal("no_defender", f"{defender.name} is no troop stand. Pick troops that are aboard.")
    if defender.marks.get(units.ABOARD) != target.id:
        scene.warn(f"{defender.name} is not logged as aboard {target.name}.")
    return scores.combatant(scene, defender, unit, scores.wielded(defender), earlier=entry.earlier_defenders)


def _krew(scene: Scene, entry: Boarding, target: Unit, box: str) -> scores.Combatant:
    stand = manned(target)[box]
    name = f"the {stand.capitalize() if stand in krew.STANDS else 'krew'} in {krew.label(box).lower()}"
    caf = entry.caf
    if caf is None:
        caf = scene.dice.number("caf", f"What CAF does the card give {name}?", most=20, side=target.side)
    extra_dice = [
        (entry.earlier_defenders, "ganging up"),
        *(scores.waaagh(target) if stand != "riggers" else ()),
        *scene.amounts(target.id, "krew dice", [stand]),
    ]
    bonuses = scene.amounts(target.id, "krew caf", [stand])
    return scores.Combatant(unit=target, name=name, caf=[(caf, "CAF"), *bonuses], extra_dice=extra_dice)


def _boardable(state: State, unit: Unit) -> list[Unit]:
    if unit.figures.size != "infantry" or state.phase not in (None, "close-combat"):
        return []
    return [enemy for enemy in enemies_engaged_first(state, unit) if enemy.figures.size == "emperor"]


def _place_options(names: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(name, krew.label(name)) for name in names)


def _boarding_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    for target in _boardable(state, unit):
        ganging = (
            scores.earlier_field("earlier", "Boarders that have fought this defender"),
            scores.earlier_field("earlier_defenders", "Defenders that have fought this boarder"),
        )
        if boxes := box_options(target):
            box = Field(name="box", label="Krew", options=boxes, required=True)
            yield EntryForm(f"Board {target.name}: fight its krew", {"target": target.id}, (box, *ganging))
        if garrison := [other for other in state.survivors() if other.marks.get(units.ABOARD) == target.id]:
            sections = (
                Field(name="section", label="Section", options=_place_options(get_args(Section))),
                Field(name="airborne", label="By jump pack, flyer or skimmer", kind="toggle"),
            )
            fields = (target_field(garrison, "defender"), *(sections if target.figures.plasma else ()), *ganging)
            yield EntryForm(f"Board {target.name}: fight its troops", {"target": target.id}, fields)


def _occupy_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    for target in _boardable(state, unit):
        if empty := [place for place in places(target) if manned(target).get(place) not in krew.STANDS]:
            where = Field(name="location", label="Location", options=_place_options(empty), required=True)
            leave = Field(name="leave", label="They leave it", kind="toggle", rare=True)
            yield EntryForm(f"Occupy part of {target.name}", {"target": target.id}, (where, leave))


BOARDING = EntryKind(Boarding, board, questions=("caf",), rolls=("fight", "defence"), unit_forms=_boarding_forms)
OCCUPY = EntryKind(Occupy, occupy, unit_forms=_occupy_forms)

"""Moving into and out of contact."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.contact import ENGAGED, engaged, names_of, pinned_by, small
from rules_core.titan_legions.battle.damage.blows import passes
from rules_core.titan_legions.battle.honours import has_boon
from rules_core.titan_legions.battle.units import Scene, State, Unit

CAF_HALVED = units.TURN + "caf halved"


class Engage(Entry, frozen=True, kw_only=True, tag="engage"):
    """`unit` moves into contact."""

    unit: str
    target: str


class Disengage(Entry, frozen=True, kw_only=True, tag="disengage"):
    unit: str


def opponents(scene: Scene, unit_id: str, target_id: str) -> tuple[Unit, Unit]:
    unit, target = scene.unit(unit_id), scene.unit(target_id)
    units.check_standing(unit)
    units.check_standing(target)
    if unit.id == target.id:
        raise Refusal("own_target", f"{unit.name} cannot fight itself. Pick an enemy.")
    if unit.side == target.side:
        message = f"{target.name} is on the same side as {unit.name}. Pick an enemy."
        scene.forbid("friendly_target", message, source=units.rule("Close Combat"))
    return unit, target


def engage(scene: Scene, entry: Engage) -> None:
    unit, target = opponents(scene, entry.unit, entry.target)
    scene.summary = f"{unit.name} engages {target.name}."
    if unit.figures.size != "emperor" and not unit.figures.command and units.order(unit) != "charge":
        scene.warn(f"{unit.name} needs Charge orders to move into contact.")
    if target.figures.command:
        scene.say(f"{target.name} is a command unit: all closer enemy models must be engaged first.")
    if not _dares(scene, unit, target):
        scene.summary = f"{unit.name} dares not engage {target.name}."
        return
    for one, other in ((unit, target), (target, unit)):
        scene.mark(one.id, ENGAGED + other.id, one.marks.get(ENGAGED + other.id, str(scene.state.round)))
        if pinning := pinned_by(scene.state, scene.unit(one.id)):
            scene.say(f"{one.name} is pinned by {names_of(pinning)}.")
    for needs, honour in scene.amounts(unit.id, "war cry"):
        if passes(scene, unit, "war-cry", f"{unit.name}, {honour}", scene.dice, count=1, needs=needs):
            scene.mark(target.id, CAF_HALVED, honour)
            scene.say(f"{target.name} has its CAF halved for this turn.")


def disengage(scene: Scene, entry: Disengage) -> None:
    unit = scene.unit(entry.unit)
    scene.summary = f"{unit.name} is out of close combat."
    if unit.figures.models == 1 and (pinning := pinned_by(scene.state, unit)):
        scene.warn(f"{unit.name} is pinned by {names_of(pinning)}, and cannot move away.")
    break_off(scene, unit.id)


def break_off(scene: Scene, unit_id: str) -> None:
    for other_id in scene.state.units:
        scene.mark(unit_id, ENGAGED + other_id, None)
        scene.mark(other_id, ENGAGED + unit_id, None)


def _dares(scene: Scene, unit: Unit, target: Unit) -> bool:
    morale = unit.figures.morale
    if not small(unit) or morale is None or not has_boon(target, "psychic assault"):
        return True
    scene.remind(target.id, "psychic assault")
    needs = morale - sum(amount for amount, _ in scene.amounts(unit.id, "morale"))
    return bool(passes(scene, unit, "nerve", f"{unit.name}, morale to engage", scene.dice, count=1, needs=needs))


def in_force(state: State, unit: Unit) -> Iterator[str]:
    if contacts := engaged(state, unit):
        pinned = ", and pinned" if pinned_by(state, unit) else ""
        yield f"In close combat: with {listed((enemy.name for enemy in contacts), 'and')}{pinned}."
    if CAF_HALVED in unit.marks:
        yield f"{unit.marks[CAF_HALVED]}: its CAF is halved for this turn."
    if held := units.occupied(state, unit):
        places = listed((units.location_words(unit, place) for place in held), "and")
        yield f"Boarded: boarders hold {places}, so no repair is possible there."


def enemies_engaged_first(state: State, unit: Unit) -> list[Unit]:
    contacts = engaged(state, unit)
    return [*contacts, *(enemy for enemy in state.enemies_of(unit) if enemy not in contacts)]


def target_field(choices: list[Unit], name: str = "target") -> Field:
    """It starts on the first of them."""
    options = units.unit_options(choices)
    return Field(
        name=name, label=name.capitalize(), options=options, value=choices[0].id, required=True, control="unit"
    )


def _engage_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if state.phase in (None, "movement") and (enemies := enemies_engaged_first(state, unit)):
        yield EntryForm("Make contact", {}, (target_field(enemies),))


def _disengage_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if engaged(state, unit):
        yield EntryForm("Out of contact", {})


ENGAGE = EntryKind(Engage, engage, questions=("nerve", "war-cry"), unit_forms=_engage_forms)
DISENGAGE = EntryKind(Disengage, disengage, unit_forms=_disengage_forms)

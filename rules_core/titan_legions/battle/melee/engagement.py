"""Moving into and out of contact."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field
from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.contact import ENGAGED, engaged, kept_from_fighting, names_of, pinned_by, small
from rules_core.titan_legions.battle.damage.blows import passes
from rules_core.titan_legions.battle.honours import circumstances, has_boon
from rules_core.titan_legions.battle.melee import war_cry
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Positive


class Engage(Entry, frozen=True, kw_only=True, tag="engage"):
    """`unit` moves into contact."""

    unit: str
    target: str
    models: Positive | None = None  # Of the formation, where a Titan's honour is rolled for each that meets it.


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
    for one in (unit, target):
        if kept_from_fighting(scene.state, one):
            message = f"{one.name} is in a transport, and cannot fight from it. Disembark first."
            scene.forbid("in_transport", message, source=units.rule("Transporting Troops"))
    return unit, target


def engage(scene: Scene, entry: Engage) -> None:
    unit, target = opponents(scene, entry.unit, entry.target)
    scene.summary = f"{unit.name} engages {target.name}."
    if unit.figures.size != "emperor" and not unit.figures.command and units.order(unit) != "charge":
        scene.warn(f"{unit.name} needs Charge orders to move into contact.")
    if target.figures.command:
        scene.say(f"{target.name} is a command unit: all closer enemy models must be engaged first.")
    if not _dares(scene, entry, unit, target):
        scene.summary = f"{unit.name} dares not engage {target.name}."
        return
    for one, other in ((unit, target), (target, unit)):
        scene.mark(one.id, ENGAGED + other.id, one.marks.get(ENGAGED + other.id, str(scene.state.round)))
        if pinning := pinned_by(scene.state, scene.unit(one.id)):
            scene.say(f"{one.name} is pinned by {names_of(pinning)}.")
    for needs, honour in scene.amounts(unit.id, "war cry"):
        war_cry.roll(scene, unit, target, honour, count=_models_met(scene, entry, target, "war-cry"), needs=needs)


def _models_met(scene: Scene, entry: Engage, formation: Unit, roll: str) -> int:
    """As many as the entry says or brings dice for, or else all of them."""
    if entry.models:
        units.check_count(formation, entry.models)
        return entry.models
    given = scene.dice.answers.get(roll)
    brought = len(given) if isinstance(given, list) and not scene.dice.interactive else 0
    return min(brought, units.models(formation)) or units.models(formation)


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


def _dares(scene: Scene, entry: Engage, unit: Unit, target: Unit) -> bool:
    """Titan Legions, Psychic Assault: each model tests, and those that pass go in."""
    morale = unit.figures.morale
    if not small(unit) or morale is None or not has_boon(target, "psychic assault"):
        return True
    scene.remind(target.id, "psychic assault")
    needs = morale - sum(amount for amount, _ in scene.amounts(unit.id, "morale"))
    count = _models_met(scene, entry, unit, "nerve")
    daring = passes(scene, unit, "nerve", f"{unit.name}, morale to engage", scene.dice, count=count, needs=needs)
    if 0 < daring < count:
        scene.say(f"{unit.name} leaves {counted(count - daring, 'model')} out of contact.")
    return daring > 0


def in_force(state: State, unit: Unit) -> Iterator[str]:
    if contacts := engaged(state, unit):
        pinned = ", and pinned" if pinned_by(state, unit) else ""
        yield f"In close combat: with {listed((enemy.name for enemy in contacts), 'and')}{pinned}."
    yield from war_cry.in_force(unit)
    if held := units.occupied(state, unit):
        places = listed((units.location_words(unit, place) for place in held), "and")
        yield f"Boarded: boarders hold {places}, so no repair is possible there."


def enemies_engaged_first(state: State, unit: Unit) -> list[Unit]:
    """Those that it could fight."""
    contacts = engaged(state, unit)
    enemies = [*contacts, *(enemy for enemy in state.enemies_of(unit) if enemy not in contacts)]
    return [] if kept_from_fighting(state, unit) else [each for each in enemies if not kept_from_fighting(state, each)]


def target_field(choices: list[Unit], name: str = "target") -> Field:
    """It starts on the first of them."""
    options = units.unit_options(choices)
    return Field(
        name=name, label=name.capitalize(), options=options, value=choices[0].id, required=True, control="unit"
    )


def _engage_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if state.phase in (None, "movement") and (enemies := enemies_engaged_first(state, unit)):
        fields = [target_field(enemies)]
        if tested := tuple(enemy.id for enemy in enemies if _rolled_for_each(state, unit, enemy)):
            label, when = "Models in contact", (("target", tested),)
            fields.append(Field(name="models", label=label, kind="number", hint="Empty for all of them.", when=when))
        yield EntryForm("Make contact", {}, tuple(fields))


def _rolled_for_each(state: State, unit: Unit, enemy: Unit) -> bool:
    cries = has_boon(unit, "war cry", set(circumstances(state, unit))) and units.models(enemy) > 1
    return cries or (has_boon(enemy, "psychic assault") and small(unit) and units.models(unit) > 1)


def _disengage_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if engaged(state, unit):
        yield EntryForm("Out of contact", {})


ENGAGE = EntryKind(Engage, engage, questions=("nerve", "war-cry", "halved"), unit_forms=_engage_forms)
DISENGAGE = EntryKind(Disengage, disengage, unit_forms=_disengage_forms)

"""Casualties, break points and morale. Each detachment of a card tests, falls back and rallies on its own."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import Dice, rolled, succeeds_on
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.questions import Asking
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import FALLING_BACK, Scene, State, Unit

TESTED = "tested "  # Followed by a detachment's name, once it has tested for its card's breaking.


class Casualties(Entry, frozen=True, kw_only=True, tag="casualties"):
    unit: str
    models: Annotated[int, Meta(ge=1, le=100)] = 1
    by: str | None = None


class Broken(Entry, frozen=True, kw_only=True, tag="broken"):
    """For a log that does not count casualties."""

    unit: str
    by: str | None = None


class Morale(Entry, frozen=True, kw_only=True, tag="morale"):
    unit: str
    detachment: str | None = None  # Left out, each tests in turn.
    idol: bool = False  # Within 25cm of a Gork or Mork head.
    by: str | None = None  # Credited with a rout.


class Rally(Entry, frozen=True, kw_only=True, tag="rally"):
    unit: str
    detachment: str | None = None
    idol: bool = False


def take_casualties(scene: Scene, entry: Casualties) -> None:
    unit, by = _formation(scene, entry.unit), entry.by and scene.unit(entry.by).id
    units.check_count(unit, entry.models)
    scene.summary = "Casualties" + (f" caused by {scene.unit(by).name}." if by else ".")
    units.lose_models(scene, unit.id, entry.models, by=by)


def declare_broken(scene: Scene, entry: Broken) -> None:
    """Takes off just enough models to reach the break point."""
    unit, by = _formation(scene, entry.unit), entry.by and scene.unit(entry.by).id
    card = units.company(scene.state, unit)
    if units.broken(scene.state, unit):
        raise Refusal("already_broken", f"{card.name} is already broken. To change the credit, correct that entry.")
    scene.summary = f"{card.name} reaches its break point" + (f" against {scene.unit(by).name}." if by else ".")
    for member in sorted(units.members(scene.state, card), key=lambda member: member.id != unit.id):
        short = units.break_point(scene.state, card) - units.casualties(scene.state, card)
        units.lose_models(scene, member.id, short, by=by)


def untested(state: State, unit: Unit) -> list[str]:
    """Its detachments that have yet to test for their card's breaking."""
    due = not unit.loss and unit.figures.morale is not None and units.broken(state, unit)
    return [name for name in units.testers(unit) if due and TESTED + name not in unit.marks]


def may_rally(state: State, unit: Unit) -> list[str]:
    return [name for name in units.falling_back(unit) if int(unit.marks[FALLING_BACK + name]) < state.round]


def title(unit: Unit, detachment: str) -> str:
    return f"{unit.name} ({detachment})" if detachment else unit.name


def check(scene: Scene, entry: Morale) -> None:
    unit, by = scene.unit(entry.unit), entry.by and scene.unit(entry.by).id
    scene.summary = f"{unit.name} tests morale."
    for name, dice in _testing(scene, unit, units.testers(unit), entry.detachment):
        if scene.unit(unit.id).loss:
            break
        if units.broken(scene.state, scene.unit(unit.id)):
            scene.mark(unit.id, TESTED + name, "yes")
        if _passes(scene, dice, unit, name, idol=entry.idol):
            scene.summary += f" {name or 'It'} stands."
        elif FALLING_BACK + name in unit.marks:
            scene.summary += f" {name or 'It'} routs."
            _rout(scene, dice, scene.unit(unit.id), name, by)
        else:
            scene.summary += f" {name or 'It'} falls back."
            scene.mark(unit.id, FALLING_BACK + name, str(scene.state.round))


def rally(scene: Scene, entry: Rally) -> None:
    unit = scene.unit(entry.unit)
    if not (fleeing := units.falling_back(unit)):
        raise Refusal("not_falling_back", f"{unit.name} is not falling back, so it has no need to rally.")
    units.expect(scene, "end", "A rally")
    scene.summary = f"{unit.name} tries to rally."
    ready = may_rally(scene.state, unit)
    for name, dice in _testing(scene, unit, fleeing if entry.detachment else ready or fleeing, entry.detachment):
        if name not in ready:
            scene.warn(f"{title(unit, name)} fell back this turn, and may not rally until the next.")
        passed = _passes(scene, dice, unit, name, idol=entry.idol)
        scene.summary += f" {name or 'It'} {'rallies' if passed else 'keeps falling back'}."
        if passed:
            scene.mark(unit.id, FALLING_BACK + name, None)


def _formation(scene: Scene, unit_id: str) -> Unit:
    unit = units.standing_unit(scene, unit_id)
    if unit.figures.titan:
        raise Refusal("not_a_formation", f"{unit.name} fights until it is destroyed. Log a “destroyed” entry for that.")
    return unit


def _testing(scene: Scene, unit: Unit, names: list[str], wanted: str | None) -> list[tuple[str, Dice]]:
    """The detachments that test, each with its dice: `NAME/morale` where there are several."""
    units.check_standing(unit)
    if not names or (unit.figures.morale is None and not unit.figures.titan):
        raise Refusal("no_morale", f"{unit.name} never tests morale: it is a command unit, or has no morale value.")
    known = names
    if wanted and not (names := [name for name in known if name_key(name) == name_key(wanted)]):
        cure = f"Use {listed(known)}" if any(known) else "Leave it out"
        raise Refusal("unknown_detachment", f"{unit.name} has no detachment “{wanted}” to test. {cure}.")
    if unit.figures.titan:
        scene.warn(f"{unit.name} tests only against special attacks, never for damage.")
    if len(names) == 1:
        return [(names[0], scene.dice)]
    return [(name, scene.dice.within(units.location_key(name))) for name in names]


def _passes(scene: Scene, dice: Dice, unit: Unit, name: str, *, idol: bool) -> bool:
    who = title(unit, name)
    if idol:
        if unit.figures.faction != "ork":
            raise Refusal("not_orks", f"A Gork or Mork head heartens only Orks, not {unit.name}. Leave “idol” out.")
        scene.say(f"{who} is within 25cm of a Gork or Mork head, and passes.")
        return True
    value = unit.figures.morale or dice.number("morale-value", f"{who}: morale value", most=6, side=unit.side)
    modifiers = [*scene.amounts(unit.id, "morale"), *scene.manual("morale")]
    needs = value - sum(amount for amount, _ in modifiers)
    text = f"{who}: morale, {needs}+" + "".join(f" ({amount:+} {why})" for amount, why in modifiers)
    asking = Asking(title="Passed or failed?", hints=scene.free_rerolls(unit.id, "morale"))
    roll = dice.die("morale", text, sort=succeeds_on(needs, "passes", "fails"), side=unit.side, asking=asking)
    (roll,) = scene.reroll(unit.id, "morale", (roll,), dice, failed=lambda face: face < needs)
    scene.say(f"{text}{rolled(roll)}.")
    return roll >= needs


def _rout(scene: Scene, dice: Dice, unit: Unit, name: str, by: str | None) -> None:
    if unit.figures.titan:
        units.destroy(scene, unit.id, None, by=by, dice=dice)
        return
    lost = units.models(unit)
    if len(unit.figures.detachments) > 1:  # Casualties are counted by card, so only the table knows.
        most = min(lost, next(part.models for part in unit.figures.detachments if part.name == name))
        lost = dice.number("routed", f"{title(unit, name)}: models left to rout", most=most, side=unit.side)
    scene.mark(unit.id, FALLING_BACK + name, None)
    scene.mark(unit.id, units.ROUTED + name, "yes")
    units.lose_models(scene, unit.id, lost, by=by)


def _casualty_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if not unit.figures.titan:
        lost = Field(name="models", label="Models lost", kind="number", value=1, required=True)
        yield EntryForm("Casualties", {}, (lost, units.culprit_field(state, unit)))


def _test_forms(label: str, unit: Unit, detachments: list[str], *more: Field) -> Iterator[EntryForm]:
    """A Titan tests only against special attacks, and is then asked its morale value."""
    if detachments and (unit.figures.titan or unit.figures.morale is not None):
        options = tuple(Option(name, name) for name in detachments)
        which = Field(name="detachment", label="Detachment", options=options, hint="Leave it empty for each in turn.")
        idol = Field(name="idol", label="Within 25cm of a Gork or Mork head", kind="toggle")
        fields = (which,) * (len(detachments) > 1) + (idol,) * (unit.figures.faction == "ork") + more
        yield EntryForm(label, {}, fields, inline=not fields)


def _morale_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    """Only what is already falling back can rout, and only a rout earns anyone credit."""
    credit = [units.culprit_field(state, unit)] if units.falling_back(unit) else []
    return _test_forms("Test morale", unit, units.testers(unit), *credit)


CASUALTIES = EntryKind(Casualties, take_casualties, topic="harm", unit_forms=_casualty_forms)
BROKEN = EntryKind(Broken, declare_broken)  # Only the result form offers it.
MORALE = EntryKind(
    Morale,
    check,
    questions=("morale", "morale-value", "routed"),
    rolls=("morale",),
    unit_forms=_morale_forms,
)
RALLY = EntryKind(
    Rally,
    rally,
    questions=("morale", "morale-value"),
    rolls=("morale",),
    unit_forms=lambda _, unit: _test_forms("Rally", unit, units.falling_back(unit)),
)

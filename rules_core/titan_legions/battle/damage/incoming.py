"""Harm that is logged on the unit that takes it: hits, damage rolls, psychic powers and fires."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import Blow, passes
from rules_core.titan_legions.battle.damage.hits import shrug_off, strike
from rules_core.titan_legions.battle.damage.locations import ARC_FIELD, location_names, location_options
from rules_core.titan_legions.battle.damage.tables import damage_roll, fire_roll
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Facing, Modifier, Positive

FIRE_ROLLED = units.TURN + "fire rolled"


class Hit(Entry, frozen=True, kw_only=True, tag="hit"):
    """Hits from anything that no card holds."""

    unit: str
    by: str | None = None
    hits: Positive = 1
    modifier: Modifier = 0
    damage: Modifier = 0
    arc: Facing = "front"
    aim: str = ""
    kind: Literal["shot", "template", "psychic", "special"] = "shot"


class Damage(Entry, frozen=True, kw_only=True, tag="damage"):
    unit: str
    location: Annotated[str, Meta(min_length=1, max_length=40)]
    by: str | None = None
    bonus: Modifier = 0


class Psychic(Entry, frozen=True, kw_only=True, tag="psychic"):
    """A power that makes no roll to hit."""

    target: str
    unit: str | None = None


class FireTable(Entry, frozen=True, kw_only=True, tag="fire-table"):
    unit: str


def _from(scene: Scene, by: str | None) -> str:
    return "" if by is None else f" from {scene.unit(by).name}"


def _hit(scene: Scene, entry: Hit) -> None:
    target = units.standing_unit(scene, entry.unit)
    if entry.kind == "special":
        scene.summary = f"{target.name} suffers a special attack{_from(scene, entry.by)}."
        if target.figures.size == "emperor":
            shrug_off(scene, target.id, scene.dice, by=entry.by)
        else:
            scene.say("It is moved or frozen as the attack's own rule says.")
        return
    scene.summary = f"{target.name} takes {counted(entry.hits, 'hit')}{_from(scene, entry.by)}."
    blow = Blow(
        by=entry.by,
        modifier=entry.modifier,
        damage=entry.damage,
        arc=entry.arc,
        aim=entry.aim,
        template=entry.kind == "template",
        psychic=entry.kind == "psychic",
    )
    strike(scene, target.id, blow, scene.dice, hits=entry.hits)


def _damage(scene: Scene, entry: Damage) -> None:
    target, location = units.standing_unit(scene, entry.unit), units.location_key(entry.location)
    if not target.figures.titan:
        raise Refusal("no_locations", f"{target.name} has no locations. Log a hit on it instead.")
    if location not in (known := location_names(target)):
        raise Refusal("unknown_location", f"{target.name} has no location “{entry.location}”. Use {listed(known)}.")
    where = units.location_words(target, location)
    scene.summary = f"{target.name} takes a damage roll on its {where}{_from(scene, entry.by)}."
    damage_roll(scene, target.id, location, scene.dice, by=entry.by, bonus=entry.bonus)


def _psychic(scene: Scene, entry: Psychic) -> None:
    target, dice = units.standing_unit(scene, entry.target), scene.dice
    power = f"A psychic power{_from(scene, entry.unit)}"
    scene.summary = f"{power} is aimed at {target.name}."
    caster = target if entry.unit is None else scene.unit(entry.unit)
    through = 1
    if units.shields(target):
        through = passes(scene, caster, "penetrate", "The power passes the shields", dice, count=1, needs=4)
    if save := target.figures.psychic_save:
        text = f"{target.name}, psychic save"
        through -= passes(scene, target, "psychic-save", text, dice, count=through, needs=save)
    scene.summary = f"{power} {'takes effect on' if through else 'fails against'} {target.name}."


def _burn(scene: Scene, entry: FireTable) -> None:
    unit = units.standing_unit(scene, entry.unit)
    if not unit.tracks.get("fires"):
        raise Refusal("no_fires", f"{unit.name} has no fires burning, so it does not roll on the Fire Table.")
    if FIRE_ROLLED in unit.marks:
        scene.warn(f"{unit.name} has already rolled on the Fire Table this turn.")
    scene.summary = f"{unit.name} rolls on the Fire Table."
    scene.mark(unit.id, FIRE_ROLLED, "yes")
    fire_roll(scene, unit.id, scene.dice)


def _by_field(state: State, unit: Unit) -> Field:
    return Field(name="by", label="From", options=units.unit_options(state.enemies_of(unit)), control="menu")


def _bonus_field(name: str) -> Field:
    return Field(name=name, label="Damage bonus", kind="number", rare=True)


def _hit_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    kinds = (
        Option("shot", "A shot"),
        Option("template", "A template"),
        Option("psychic", "A psychic bolt"),
        Option("special", "An attack that moves or freezes"),
    )
    modifiers = tuple(Option(str(amount), str(amount)) for amount in range(0, -7, -1))
    fields = (
        _by_field(state, unit),
        Field(name="hits", label="Hits", kind="number", value=1),
        Field(name="modifier", label="Save modifier", options=modifiers, value="0", numeric=True),
        ARC_FIELD,
        _bonus_field("damage"),
        Field(name="kind", label="Kind", options=kinds, value="shot", rare=True),
    )
    yield EntryForm("Take hits", {}, fields)


def _damage_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if unit.figures.titan:
        places = location_options(unit)
        location = Field(
            name="location", label="Location", options=places, value=places[0].value, required=True, control="menu"
        )
        yield EntryForm("Take a damage roll", {}, (location, _by_field(state, unit), _bonus_field("bonus")))


def _psychic_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if units.shields(unit) or unit.figures.psychic_save:
        caster = Field(name="unit", label="Cast by", options=units.unit_options(state.enemies_of(unit)), rare=True)
        yield EntryForm("Resist a psychic power", {"target": unit.id, "unit": None}, (caster,))


_DEFENCES = ("dodge", "holo", "flicker", "psychic-save")
_ARMOUR = ("square", "aim-vertical", "aim-horizontal", "chart", "location", "armour", "hits", "save", "fixed-save")
HIT = EntryKind(
    Hit, _hit, questions=(*_DEFENCES, *_ARMOUR), rolls=("save", "damage"), topic="harm", unit_forms=_hit_forms
)
DAMAGE = EntryKind(
    Damage,
    _damage,
    questions=("damage", "result", "shutdown"),
    rolls=("damage",),
    topic="harm",
    unit_forms=_damage_forms,
)
PSYCHIC = EntryKind(Psychic, _psychic, questions=("penetrate", "psychic-save"), topic="harm", unit_forms=_psychic_forms)
_ROLL_FOR_FIRES = one_tap("Roll on the Fire Table", lambda unit: unit.tracks.get("fires"))
FIRE_TABLE = EntryKind(
    FireTable, _burn, questions=("fire-table", "fire-result"), topic="harm", unit_forms=_ROLL_FOR_FIRES
)

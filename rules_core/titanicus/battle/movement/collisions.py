"""Walking into another unit, or into Blocking terrain."""

from collections.abc import Iterator

from msgspec import field

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.attack.other_hits import roll_hits
from rules_core.titanicus.battle.hits import collision_with
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.movement import terrain
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units.banners import in_play
from rules_core.titanicus.battle.units.checks import check_standing
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState


class Collision(Entry, frozen=True, kw_only=True, tag="collision"):
    unit: str
    other: str | None = field(default=None, name="with")  # None is Blocking terrain.


def collide(scene: TitanScene, entry: Collision) -> Interruptions:
    titan, other = scene.unit(entry.unit), scene.unit(entry.other) if entry.other else None
    if other and other.id == titan.id:
        raise Refusal("own_target", f"{titan.name} cannot collide with itself. Name another unit, or none for terrain.")
    scene.summary = f"{titan.name} collides with {other.name if other else 'Blocking terrain'}."
    check_standing(scene, titan)
    dice = UnitDice(scene.dice, titan.id)
    if other is None:
        yield from terrain.hit_blocking(scene, dice, titan.id)
        return
    check_standing(scene, other)
    yield from roll_hits(scene, dice, titan.id, collision_with(other))
    yield from roll_hits(scene, dice.of(other.id), other.id, collision_with(titan))


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    others = as_options(in_play(state, but=(unit.id,)))
    met = Field(name="with", label="With", options=others, hint="Leave it empty for Blocking terrain.")
    yield EntryForm("Collision", {}, (met,))


COLLISION = EntryKind(Collision, collide, rolls=("armour",), unit_forms=_forms)

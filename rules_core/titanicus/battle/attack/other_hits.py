"""Hits that come from no weapon card: a blast, a fall, a collision, or whatever else happens at the table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field
from rules_core.names import counted
from rules_core.titanicus.battle.attack.shields import take_hits
from rules_core.titanicus.battle.damage.locations import ARC_FIELD, location_named, location_options
from rules_core.titanicus.battle.entry_fields import Arc
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units.banners import in_play
from rules_core.titanicus.battle.units.checks import check_exposed
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, is_titan, standing


class Hit(Entry, frozen=True, kw_only=True, tag="hits"):
    """Hits from something that has no weapon card."""

    unit: str
    strength: Annotated[int, Meta(ge=1, le=30)]
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    location: str | None = None
    arc: Arc = "front"
    bypass: bool = False
    by: str | None = None
    takes_assets = ("unit", "by")


def hit(scene: TitanScene, entry: Hit) -> Interruptions:
    titan, by = scene.unit(entry.unit), scene.unit(entry.by) if entry.by else None
    scene.summary = f"{titan.name} takes {counted(entry.count, 'hit')} at Strength {entry.strength}."
    check_exposed(scene, titan)
    hits = Hits(
        count=entry.count,
        strength=entry.strength,
        cause=f"A hit from {by.name}" if by else "A hit",
        by=by.id if by else None,
        bypass=entry.bypass,
        arc=entry.arc,
        location=location_named(titan, entry.location) if entry.location else None,
    )
    return take_hits(scene, UnitDice(scene.dice, titan.id), titan.id, hits)


def roll_hits(
    scene: TitanScene, dice: UnitDice, unit_id: str, hits: Hits, *, sides: int = 6, models: int = 1
) -> Interruptions:
    """Puts a die's worth of such `hits` on each of so many `models` of a unit."""
    titan = scene.unit(unit_id)
    if standing(titan):
        text = f"{hits.cause}: D{sides} hits on {titan.name}"
        side = scene.state.opponent_of(titan.side)
        count = sum(dice.pool(dice.name("hits"), text, count=models, sides=sides, side=side))
        scene.say(f"{hits.cause}: {counted(count, 'hit')} on {titan.name}.")
        yield from take_hits(scene, dice, unit_id, replace(hits, count=count))


def cause_field(state: TitanState, unit: Titan) -> Field:
    others = as_options(in_play(state, but=(unit.id,)))
    return Field(name="by", label="Caused by", options=others, hint="Its crew earns any kill.")


def hit_forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    places = location_options([unit])
    where = Field(name="location", label="Location", options=places, hint="Leave it empty to roll.", rare=True)
    fields = (
        Field(name="count", label="Hits", kind="number", value=1, required=True),
        Field(name="strength", label="Strength", kind="number", required=True),
        Field(name="bypass", label="Past the shields", kind="toggle", value=False),
        *((where, ARC_FIELD) if is_titan(unit) else ()),
        cause_field(state, unit),
    )
    yield EntryForm("Take other hits", {}, fields)


HITS = EntryKind(
    Hit,
    hit,
    questions=(
        *("hits", "close", "arc", "knight", "knights"),
        *("merged", "shields-of", "voids-to-full", "save", "save-reroll", "extra-saves", "failures"),
        *("location", "location-reroll", "weapon", "armour", "shrug", "detonation"),
    ),
    rolls=("armour", "save", "catastrophe"),
    topic="harm",
    unit_forms=hit_forms,
)

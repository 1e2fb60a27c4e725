"""The dice that are rolled before the first turn."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import shown
from rules_core.forms import EntryForm, Field
from rules_core.names import counted
from rules_core.titan_legions.battle.units import Scene, State


class Terrain(Entry, frozen=True, kw_only=True, tag="terrain"):
    squares: Annotated[int, Meta(ge=1, le=40)] = 6  # Of 2ft a side.


class TableEdge(Entry, frozen=True, kw_only=True, tag="table-edge"):
    pass


def roll_off(scene: Scene, name: str, text: str, *, tie_goes_to: str | None = None) -> str:
    """The side with the higher D6. A tie that goes to nobody is rolled again, as `name-2`."""
    sides = scene.state.setup.sides
    attempts = count(1)
    while True:
        attempt = next(attempts)
        asked = name if attempt == 1 else f"{name}-{attempt}"
        first, second = (scene.dice.within(side.id).die(asked, f"{side.name}: {text}", side=side.id) for side in sides)
        scene.say(f"{sides[0].name} rolls {first} and {sides[1].name} rolls {second}.")
        if first != second:
            return sides[first < second].id
        if tie_goes_to:
            return tie_goes_to


def lay_terrain(scene: Scene, entry: Terrain) -> None:
    def pieces(face: int) -> int:
        return (face + 1) // 2

    scene.summary = "Terrain."
    text = "Terrain: a die for each 2ft square"
    roll = scene.dice.pool("terrain", text, count=entry.squares, sort=lambda face: counted(pieces(face), "piece"))
    scene.summary = f"Pieces of terrain, square by square: {shown(tuple(map(pieces, roll)))}."
    scene.say("Each side then places four objectives, 25cm or more from the edges and from each other.")


def pick_edge(scene: Scene, entry: TableEdge) -> None:
    scene.summary = "Table edge."
    scene.summary = f"{scene.side(roll_off(scene, 'edge', 'table edge')).name} picks its table edge."


def _terrain_forms(state: State) -> Iterator[EntryForm]:
    if state.phase is None:
        squares = Field(name="squares", label="2ft squares", kind="number", value=6, required=True)
        yield EntryForm("Roll for terrain", {}, (squares,))


def _edge_forms(state: State) -> Iterator[EntryForm]:
    if state.phase is None:
        yield EntryForm("Roll for table edge", {})


TERRAIN = EntryKind(Terrain, lay_terrain, questions=("terrain",), battle_forms=_terrain_forms)
TABLE_EDGE = EntryKind(TableEdge, pick_edge, questions=("edge",), battle_forms=_edge_forms)

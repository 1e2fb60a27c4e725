"""Victory points, and the experience that follows them. Both are read off the state, and never stored."""

from collections.abc import Iterator

from msgspec import Struct

from rules_core.battle.measures import Measures
from rules_core.battle.scoring import Earning, ScoreLine, awarded_points
from rules_core.names import counted
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.scoring.objectives import MISSION, OBJECTIVE, holdings
from rules_core.titan_legions.battle.units import State, Unit


class Defeat(Struct, frozen=True):
    """A Titan destroyed, or a card broken."""

    card: Unit
    why: str
    entry: int
    by: str | None


def _destroyed(state: State, side: str) -> list[Unit]:
    """Troops are lost with their carrier. A formation that is only broken is not destroyed."""
    return [unit for unit in state.units.values() if unit.side == side and units.loss_of(state, unit)]


MEASURES = Measures(destroyed=_destroyed)


def worth(card: Unit) -> int:
    """Its victory points, with one for each honour that it took the field with."""
    honours = len(card.card.crew.honours) if card.card.crew else 0
    return card.figures.vp + honours


def stake(state: State, card: Unit) -> int:
    """What the enemy scores for it: its own worth, and that of any cards merged into it."""
    return sum(map(worth, units.members(state, card)))


def defeats(state: State) -> Iterator[Defeat]:
    for card in state.units.values():
        if card.figures.titan and card.loss:
            honours = worth(card) - card.figures.vp
            why = f"Destroyed {card.name}" + (f", with {counted(honours, 'honour')}" if honours else "")
            yield Defeat(card, why, card.loss.entry, card.loss.by)
        elif units.company(state, card) is card and units.broken(state, card):
            yield Defeat(card, f"Broke {card.name}", *_breaking_blow(state, card))


def _breaking_blow(state: State, card: Unit) -> tuple[int, str | None]:
    """The entry and the unit that took the card to its break point."""
    if units.BROKEN in card.marks:
        return int(card.marks[units.BROKEN]), card.marks.get(units.BROKEN_BY)
    members = list(units.members(state, card))
    count = sum(unit.figures.models - unit.tracks["models"] for unit in members)
    wiped_out = [(loss, unit.tracks["models"]) for unit in members if (loss := units.loss_of(state, unit))]
    blow: tuple[int, str | None] = (1, None)
    for loss, models in sorted(wiped_out, key=lambda pair: pair[0].entry):
        blow, count = (loss.entry, loss.by), count + models
        if count >= units.break_point(state, card):
            break
    return blow


def score(state: State, *, before_fires: bool = False) -> tuple[ScoreLine, ...]:
    """`before_fires` leaves out what this end phase cost after its victory check."""
    lines = [
        ScoreLine(state.opponent_of(each.card.side), stake(state, each.card), each.why, each.entry)
        for each in defeats(state)
        if not (before_fires and units.LOST_LATE in each.card.marks)
    ]
    return (*sorted((*lines, *achievements(state)), key=lambda line: line.entry or 0), *awarded_points(state, MEASURES))


def achievements(state: State) -> Iterator[ScoreLine]:
    """The objectives and missions that each side holds."""
    for kind, label in ((OBJECTIVE, "Objective"), (MISSION, "Mission")):
        held = holdings(state, kind).values()
        yield from (ScoreLine(each.side, each.vp, f"{label} {each.name}", each.entry) for each in held if not each.lost)


def earnings(state: State) -> tuple[Earning, ...]:
    """A crew with bought honours gathers nothing."""
    crews = {unit.id for unit in state.units.values() if unit.card.crew and not unit.card.crew.bought}
    return tuple(sorted((each for each in _credits(state) if each.unit in crews), key=lambda each: each.entry))


def _credits(state: State) -> Iterator[Earning]:
    for award in state.awards:
        if award.unit:
            yield Earning(award.unit, award.amount, "Points credited", award.entry)
    for each in defeats(state):
        if each.by and state.units[each.by].side != each.card.side:
            yield Earning(each.by, stake(state, each.card), each.why, each.entry, each.card.id)
    for held in holdings(state, OBJECTIVE).values():
        if held.credit and held.turn == state.round and not state.units[held.credit].loss:
            yield Earning(held.credit, held.vp, f"Held objective {held.name} at the end", held.entry)
    for held in holdings(state, MISSION).values():
        if held.credit:
            yield Earning(held.credit, held.vp, f"Achieved the mission {held.name}", held.entry)

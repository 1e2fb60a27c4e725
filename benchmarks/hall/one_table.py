"""What one tap costs: a player taps, and two other phones watch."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import NamedTuple

from harness.timing import require
from sites.meters import Meter

from hall.releases import Hall

ROUNDS, TAPS_A_ROUND = 5, 40
MOST_HOLES = {"reactor": 4, "shields": 3, "head": 4, "body": 4, "legs": 4}  # From a marker's start, on any Titan.
SETTLE_SECONDS = 0.07  # For the work that follows a tap, such as scoring the battle.


class Cost(NamedTuple):
    milliseconds: float
    bytes: float


def taps() -> Iterator[tuple[str, str, int]]:
    """A unit, a track and a move of one hole: a seeded walk of three taps a Titan, so that few terminals repeat."""
    chance, worn = Random(2018), Counter[tuple[str, str]]()
    while True:
        unit = f"{chance.choice(('red', 'blue'))}{chance.randrange(5)}"
        for track in chance.choices(list(MOST_HOLES), k=3):
            worse = chance.choice([step for step in (1, -1) if 0 <= worn[unit, track] + step <= MOST_HOLES[track]])
            worn[unit, track] += worse
            yield unit, track, -worse if track == "shields" else worse


class Table:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._taps = hall, taps()
        self._phones = [hall.phone(0, player) for player in (0, 1, 1)]

    async def open(self) -> None:
        for phone in self._phones:
            await phone.open()

    async def play(self) -> Cost:
        """Turning to the next Titan counts too, though it costs release 1.0.0 nothing."""
        tapper, meter = self._phones[0], Meter(self._hall.pid)
        first, received = tapper.last, sum(phone.received for phone in self._phones)
        for _ in range(TAPS_A_ROUND):
            unit, track, holes = next(self._taps)
            if unit != tapper.unit:
                await tapper.pick(unit)
            await tapper.tap(track, holes)
            await asyncio.gather(*(phone.catch_up(tapper.last) for phone in self._phones))
            await asyncio.sleep(SETTLE_SECONDS)
        meter.read()
        require({phone.last for phone in self._phones} == {first + TAPS_A_ROUND}, "A phone missed a tap.")
        received = sum(phone.received for phone in self._phones) - received
        return Cost(1000 * meter.cpu_seconds / TAPS_A_ROUND, received / TAPS_A_ROUND)

    def close(self) -> None:
        for phone in self._phones:
            phone.close()


async def costs(halls: list[Hall]) -> list[Cost]:
    """The halls take turns. The first round only fills the log and the caches."""
    tables = [Table(hall) for hall in halls]
    for table in tables:
        await table.open()
    _, *rounds = [[await table.play() for table in tables] for _ in range(ROUNDS + 1)]
    for table in tables:
        table.close()
    return [Cost(*map(median, zip(*played, strict=True))) for played in zip(*rounds, strict=True)]

"""How many live battles one process holds, and what open streams cost it."""

import asyncio
import math
import random
from time import perf_counter

import psutil
from harness.timing import require

from hall.phones import POLL_SECONDS, Phone, PollingPhone
from hall.releases import Hall
from hall.wire import Wire

ENTRY_SECONDS = 5
QUICK_SECONDS = 0.25
STEP = 1.25
CLOSE_ENOUGH = 1.12  # The search ends when what held and what failed are within this ratio.
STREAMS = 500


async def battles_held(hall: Hall, *, start: int) -> int:
    """The most that held in a trial, up to as many as the hall has."""
    held, failed, battles, most = 0, math.inf, start, len(hall.seats) // 2
    while True:
        if await _holds(hall, battles):
            held = battles
        else:
            failed = battles
        if held == most or failed <= max(held * CLOSE_ENOUGH, held + 1):
            return held
        if failed == math.inf:
            battles = min(most, math.ceil(battles * STEP))
        else:
            battles = int(held + failed) // 2 if held else int(battles / STEP)


async def _holds(hall: Hall, battles: int) -> bool:
    """Whether 99% of taps were quick, and every phone had caught up soon after the last."""
    tables = [(hall.phone(battle, 0), hall.phone(battle, 1)) for battle in range(battles)]
    phones, chance = [phone for table in tables for phone in table], random.Random(battles)
    for phone in phones:
        await phone.open()
    following = [asyncio.create_task(_follow(phone, chance.uniform(0, POLL_SECONDS))) for phone in phones]
    played = await asyncio.gather(*(_play(tapper, chance) for tapper, _ in tables))
    await asyncio.sleep(POLL_SECONDS + 0.5)
    caught_up = all(tapper.last == other.last for tapper, other in tables)
    for task, phone in zip(following, phones, strict=True):
        require(not task.done(), f"A phone stopped following: {task}")
        task.cancel()
        phone.close()
    waits = [wait for table in played for wait in table]
    return caught_up and sum(wait < QUICK_SECONDS for wait in waits) >= 0.99 * len(waits)


async def _follow(phone: Phone, delay: float) -> None:
    await asyncio.sleep(delay * isinstance(phone, PollingPhone))  # Phones do not poll in step.
    await phone.follow()


async def _play(phone: Phone, chance: random.Random) -> list[float]:
    """Each wait runs from when the tap was due, so a site that falls behind cannot slow its own load."""
    due, waits = perf_counter() + chance.uniform(0, ENTRY_SECONDS), []
    first, second = chance.sample(("reactor", "head", "body", "legs"), 2)
    for track, holes in ((first, 1), (second, 1), (first, -1), (second, -1)):  # The next trial starts as this one did.
        await asyncio.sleep(due - perf_counter())
        await phone.tap(track, holes)
        waits.append(perf_counter() - due)
        due += ENTRY_SECONDS
    return waits


async def cost_of_streams(hall: Hall) -> tuple[float, int]:
    """The megabytes and threads that 500 streams add to a site that has just opened and closed each in turn."""
    server = psutil.Process(hall.pid)

    async def size_after(*, held: bool) -> tuple[float, int]:
        wires = [Wire(hall.site.port) for _ in range(STREAMS)]
        for number, wire in enumerate(wires):
            page, cookie = hall.seats[number % len(hall.seats)]
            answer = await wire.begin(f"/api/v1{page}live/", {"Cookie": cookie})
            require(answer.status == 200 and await anext(wire.chunks()), "A stream did not open.")
            if not held:
                wire.close()
        await asyncio.sleep(1)
        processes = [server, *server.children(recursive=True)]
        size = sum(each.memory_info().rss for each in processes) / 1e6, sum(each.num_threads() for each in processes)
        for wire in wires:
            wire.close()
        return size

    (megabytes, threads), (more_megabytes, more_threads) = await size_after(held=False), await size_after(held=True)
    return more_megabytes - megabytes, more_threads - threads

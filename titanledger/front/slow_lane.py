"""A lane with a process of its own, which starts when it is first needed and stops when it has long been idle."""

import asyncio
import os
import shutil
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import msgspec
from django.core.handlers.asgi import ASGIRequest

from eventlog.wakeup import work_waiting
from sitekit.lanes import ProcessLane
from titanledger.front.lane_messages import Finished, Job, Progress
from titanledger.front.pages import Receive, Reply, Scope, Send, hang_up
from titanledger.front.refusals import TurnedAway
from titanledger.front.waits import Wait, asker_of, waiting

MOST_WAITING = 200
MOST_OF_ONE_ASKER = 10
IDLE_SECONDS = 15 * 60
CHUNK = 2**18


class SlowLane:
    def __init__(self, lane: ProcessLane) -> None:
        self._lane = lane
        self._turn = asyncio.Lock()
        self._waits: list[Wait] = []
        self._process: Process | None = None
        self._idling: asyncio.Task[None] | None = None

    async def answer(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        wait = self._admit(asker_of(ASGIRequest(scope, body)))
        leaving = asyncio.create_task(hang_up(receive))
        with TemporaryDirectory(prefix="titanledger-") as folder:
            job = Job.of(scope, folder)
            try:
                # Each asker has one place in the queue, so that their many requests take turns with other people's.
                with waiting(wait):
                    async with wait.own_turn, self._turn:
                        if leaving.done():
                            raise TurnedAway(400, "cut_short", "The request was given up while it waited.")
                        await asyncio.to_thread(_copy, body, job.request_file)
                        finished = await self._run(job, wait)
            finally:
                leaving.cancel()
                self._waits.remove(wait)
            await Reply(finished.status, finished.headers).start(send)
            with job.reply_file.open("rb") as reply:
                while chunk := reply.read(CHUNK):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})

    def _admit(self, asker: str) -> Wait:
        own = [wait for wait in self._waits if wait.asker == asker]
        if len(own) >= MOST_OF_ONE_ASKER:
            cause = f"You have {MOST_OF_ONE_ASKER} such requests waiting already. Try again when they are answered."
            raise TurnedAway(429, "too_fast", cause)
        if len(self._waits) >= MOST_WAITING:
            raise TurnedAway(503, "busy", f"{MOST_WAITING} such requests are waiting already. Try again in a moment.")
        self._waits.append(Wait(asker, self._waits, own[0].own_turn if own else asyncio.Lock()))
        return self._waits[-1]

    async def _run(self, job: Job, wait: Wait) -> Finished:
        if self._idling:
            self._idling.cancel()
        wait.progress = Progress()
        try:
            async with asyncio.timeout(self._lane.budget_seconds):
                return await self._converse(job, wait)
        except TimeoutError:
            await self.stop()
            cause = f"That took more than the {self._lane.budget_seconds} seconds allowed for it, and was stopped."
            cure = "Ask for less at once, or try when the site is quieter."
            raise TurnedAway(503, "over_budget", f"{cause} {cure}") from None
        except (EOFError, ConnectionError):
            await self.stop()
            cause = "The process that does such work has died, perhaps for lack of memory. Try again."
            raise TurnedAway(503, "unavailable", cause) from None
        finally:
            work_waiting.set()
            self._idling = asyncio.create_task(self._stop_when_idle())

    async def _converse(self, job: Job, wait: Wait) -> Finished:
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "titanledger.front.lane_process"),
                stdin=PIPE,
                stdout=PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        process: Any = self._process  # Its pipes are typed as optional.
        process.stdin.write(msgspec.json.encode(job) + b"\n")
        while True:
            message = msgspec.json.decode(await process.stdout.readuntil(), type=Progress | Finished)
            if isinstance(message, Finished):
                return message
            wait.progress = message

    async def _stop_when_idle(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        await self.stop()

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _copy(body: IO[bytes], path: Path) -> None:
    with path.open("wb") as file:
        shutil.copyfileobj(body, file)

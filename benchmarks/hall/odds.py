"""The heaviest odds in the shipped cards: six Knights with two Avenger Gatling Cannon each, at a Reaver's back."""

import json
import math
from typing import Any

from harness.timing import require
from samples.forces import avenger_banner
from sites.meters import Meter

from hall.releases import Hall
from hall.wire import Wire
from tests.support.http import fetch

CASE = "unit=knights&against=Reaver&shields=down&range=short&arc=rear&cover=0"


async def odds_seconds(halls: list[Hall]) -> list[float]:
    """Processor time in each hall, which must all give the same odds."""
    seconds, tables = zip(*[await _timed(hall) for hall in halls], strict=True)
    require(_alike(*tables), "The two releases give different odds.")
    return list(seconds)


async def _timed(hall: Hall) -> tuple[float, Any]:
    csrf, wire = "a" * 32, Wire(hall.site.port)
    headers = {"Cookie": f"{hall.seats[0][1]}; csrftoken={csrf}", "X-CSRFToken": csrf}
    _, force = fetch(hall.site, "/api/v1/forces/", body={"force": avenger_banner()}, **headers)
    address = f"/api/v1/forces/{force['id']}/odds/"
    await wire.ask(f"{address}?unit=nobody", headers)  # A refusal, which starts the odds' process where there is one.
    meter = Meter(hall.pid)
    answer = await wire.ask(f"{address}?{CASE}", headers)
    meter.read()
    wire.close()
    require(answer.status == 200, f"The odds came back with status {answer.status}.")
    return meter.cpu_seconds, json.loads(answer.body)["rows"]


def _alike(old: Any, new: Any) -> bool:
    """In every number that the older one gives."""
    if isinstance(old, dict):
        return all(_alike(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(_alike, old, new))
    return not isinstance(old, int | float) or math.isclose(old, new, abs_tol=1e-9)

"""One run of `load.py`, on one site."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from time import monotonic, sleep

from harness.scratch import NewSite, call_in

from sites.meters import Meter
from sites.phones import POLL_SECONDS, Failed, Phone
from tests.support.http import fetch
from tests.support.site import Site, wait_until

MOST_MEGABYTES = 200


@dataclass(frozen=True)
class Plan:
    seconds: float
    phones: int
    battles: int
    writers: int
    pause: float


def load_on(new_site: NewSite, plan: Plan) -> bool:
    """Prints the figures, and says whether the site held."""
    with new_site() as site:
        return _load(site, plan)


def _load(site: Site, plan: Plan) -> bool:
    seats, taps = call_in(site, "samples.club_night", "seats_and_taps", plan.battles)
    # A writer is a further device of the first player at its table.
    writers = [Phone(site.port, *seats[2 * number]) for number in range(plan.writers)]
    watchers = [Phone(site.port, *seats[number % len(seats)]) for number in range(plan.phones)]
    with redirect_stdout(StringIO()), ExitStack() as stack:  # A site prints its log as it stops.
        programs = {"server": stack.enter_context(site.serving("--demo"))}
        if "REDIS_URL" in site.environment:
            programs["worker"] = stack.enter_context(site.working())
        for phone in watchers + writers:  # One by one, as players arrive, and before the clock starts.
            phone.open()
        meters = {name: Meter(program.pid) for name, program in programs.items()}
        errors = _drive(watchers, writers, taps, plan, list(meters.values()))
        finished = monotonic()
        wait_until(lambda: fetch(site, "/healthz")[1]["lag"]["streams"] == 0, "the scores to catch up")
        lag = monotonic() - finished
    errors += [f"in the server's log: {line}" for line in site.log().splitlines() if '"level": "ERROR"' in line]
    entries = dict(call_in(site, "samples.club_night", "entries_by_address"))
    errors += ["a log lacks or repeats a tap" for one in writers if entries[one.address] != len(one.times["tap"]) + 1]

    for kind in writers[0].times:
        if times := sorted(1000 * seconds for phone in watchers + writers for seconds in phone.times[kind]):
            median, high = times[len(times) // 2], times[len(times) * 99 // 100]
            print(f"  {kind:<16}{len(times):6,}  median {median:,.1f} ms, p99 {high:,.0f}, slowest {times[-1]:,.0f}")
    for name, meter in meters.items():
        print(f"  {name:<16}{meter.megabytes:.0f} MB at most, {meter.cpu_seconds / plan.seconds:.0%} of a core")
    print(f"  scores caught up {lag:.1f} s after the last tap\n  {len(errors)} errors")
    for error, count in Counter(errors).most_common(10):
        print(f"    {count} × {error}")
    return not errors and meters["server"].megabytes < MOST_MEGABYTES


def _drive(
    watchers: list[Phone], writers: list[Phone], taps: list[object], plan: Plan, meters: list[Meter]
) -> list[str]:
    end, errors = monotonic() + plan.seconds, []

    def repeat(phone: Phone, act: Callable[[Phone], None], pause: float, share: float) -> None:
        sleep(pause * share)  # Phones are not opened in step.
        while monotonic() < end:
            try:
                act(phone)
            except Failed as error:
                errors.append(str(error))
            sleep(max(0, min(pause, end - monotonic())))
        phone.close()

    def tap(phone: Phone) -> None:
        phone.tap(taps[len(phone.times["tap"]) % len(taps)])

    jobs = [partial(repeat, phone, Phone.poll, POLL_SECONDS, n / len(watchers)) for n, phone in enumerate(watchers)]
    jobs += [partial(repeat, phone, tap, plan.pause, n / len(writers)) for n, phone in enumerate(writers)]
    with ThreadPoolExecutor(len(jobs)) as threads:
        running = [threads.submit(job) for job in jobs]
        while not all(job.done() for job in running):
            sleep(0.5)
            for meter in meters:
                meter.read()
    for job in running:
        job.result()
    return errors

"""One run of `memory.py`, on one database."""

import subprocess
from time import sleep

from harness.scratch import NewSite, call_in
from harness.timing import require

from sites.meters import Meter
from tests.support.site import Site

TIMES = 10
MOST_GROWTH = 1.2


def memory_on(new_site: NewSite, battles: int) -> bool:
    """A site grows by campaigns. One long campaign is reported too, but not judged: its season is folded in memory."""
    small = _peaks(new_site, 1, battles)
    wide = _peaks(new_site, TIMES, battles)
    _peaks(new_site, 1, TIMES * battles)
    return all(wide[command] <= MOST_GROWTH * small[command] for command in small)


def _peaks(new_site: NewSite, campaigns: int, battles: int) -> dict[str, float]:
    with new_site() as site, new_site() as empty:
        held = call_in(site, "samples.full_site", "play_seasons", campaigns, battles)
        file = str(site.folder / "site.backup")
        peaks = {
            "rebuild": _peak(site, "rebuild"),
            "backup": _peak(site, "backup", file),
            "restore": _peak(empty, "restore", file),
        }
        require(
            call_in(empty, "samples.full_site", "holdings") == held,
            "The restored site differs from the one that was made.",
        )
    figures = ", ".join(f"{command} {megabytes:.0f} MB" for command, megabytes in peaks.items())
    print(f"  {campaigns:2} × {battles:5,} battles, {held['events']:7,} events: {figures}", flush=True)
    return peaks


def _peak(site: Site, *arguments: str) -> float:
    with subprocess.Popen([*site.command, *arguments], env=site.environment, stdout=subprocess.DEVNULL) as command:
        meter = Meter(command.pid)
        while command.poll() is None:
            meter.read()
            sleep(0.02)
    require(command.returncode == 0, f"`titanledger {arguments[0]}` failed.")
    return meter.megabytes

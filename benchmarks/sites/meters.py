"""The memory and processor time of a running program."""

from contextlib import suppress

import psutil


class Meter:
    """Watches a process and all below it. Resident sizes are summed, so what they share counts more than once."""

    def __init__(self, pid: int) -> None:
        self.megabytes = self.cpu_seconds = 0.0
        self._process = psutil.Process(pid)
        self._cpu_before = self._totals()[1]

    def read(self) -> None:
        megabytes, cpu_seconds = self._totals()
        self.megabytes, self.cpu_seconds = max(self.megabytes, megabytes), cpu_seconds - self._cpu_before

    def _totals(self) -> tuple[float, float]:
        megabytes = cpu_seconds = 0.0
        for process in [self._process, *self._process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                megabytes += process.memory_info().rss / 1e6
                cpu_seconds += sum(process.cpu_times()[:2])
        return megabytes, cpu_seconds

"""A progress bar for long commands. It is drawn on standard error, and only on a terminal, so pipes stay clean."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


class Bar:
    """Use it in a `with`, after which it leaves no trace. It only pulses until `show` says how much there is to do."""

    def __init__(self, label: str) -> None:
        self._display = _display(label) if sys.stderr is not None and sys.stderr.isatty() else None

    @property
    def drawn(self) -> bool:
        return self._display is not None

    def __enter__(self) -> "Bar":
        if self._display:
            self._display.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._display:
            self._display.stop()

    def show(self, done: int, total: int, label: str | None = None) -> None:
        if self._display:
            self._display.update(self._display.task_ids[0], completed=done, total=total, description=label)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """For printing a line, which the bar would otherwise overwrite."""
        self.__exit__()
        yield
        self.__enter__()


def _display(label: str) -> "Progress | None":
    from rich import progress  # Slow to import, and a script never needs it.
    from rich.console import Console

    console = Console(stderr=True)
    if not console.is_interactive:  # It cannot redraw a line.
        return None
    display = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.add_task(label, total=None)
    return display

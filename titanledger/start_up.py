"""What makes each of the site's processes start and end sooner."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_code() -> Iterator[None]:
    """For imports. What they make lasts as long as the process, so no search for garbage need go over it.

    Those searches, and the last one as Python exits, would take over a third of a short command's time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

"""What keeps a battle file, which anyone may have edited, from crashing or stalling its reader."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules_core.battle.entries import RECORDED
from rules_core.dice import MOST_DICE
from rules_core.engine.corrections import targets_of
from rules_core.engine.log import Log, Record
from rules_core.engine.result import result_of
from rules_core.forces import F
from rules_core.refusal import Unreadable

MOST_REVISITS = 200_000
# How many times cheaper it is to apply an entry's stored effects, or to look at a secret, than to decide it again.
RECORDED_DISCOUNT = 25
SECRET_DISCOUNT = 10
MOST_SPARE_HOLES = 100_000  # On all the tracks that are longer than a new battle may have, as an older one could.

_FAILURES = (
    ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, StopIteration, TypeError, ValueError,
)  # fmt: skip


@contextmanager
def doubting_records(recorded: bool) -> Iterator[None]:
    """Blames the file for a failure in the rules, if it has `recorded` parts.

    The rules rely on all that they themselves put in the state: tracks, marks, phases. An export supplies those
    instead, and no check short of running the rules can tell whether they hang together.
    """
    try:
        yield
    except _FAILURES as error:
        if not recorded:
            raise
        cause = f"The “{RECORDED}” figures or effects up to here are damaged ({type(error).__name__}: {error!s:.80})."
        cure = "Export the battle again, or remove those keys to have it decided afresh."
        raise Unreadable("damaged", f"{cause} {cure}".encode(errors="replace").decode()) from None


def try_out(log: Log[F]) -> None:
    """Has the rules read the whole state, so that damage shows now and not in whoever uses the log."""
    rules, pending = log.ruleset.battles, log.state.pending
    holes = [track.high - track.low for unit in log.state.pieces.values() for track in unit.bounds.values()]
    dice = [pending.question.count, pending.question.sides] if pending and pending.question.kind == "dice" else []
    # A page draws each hole, die and face.
    if max((0, *dice)) > MOST_DICE or sum(count for count in holes if count > MOST_DICE) > MOST_SPARE_HOLES:
        raise ValueError("a track or a roll is too long")
    result_of(rules, log.state)
    for unit in log.state.pieces.values():
        rules.describe(unit)
        rules.terminal(log.state, unit)


class Revisits:
    """Counts the entries that corrections and secrets go back over, which could grow as the file's length squared."""

    def __init__(self) -> None:
        self.count, self.entries = 0.0, 1
        self.spans: list[tuple[int, int]] = []  # From a corrected entry to its correction, merged where they overlap.

    def add(self, records: Sequence[Record], log: Log[F], *, recorded: bool) -> None:
        """Counts what it costs to add these next entries to the log at once."""
        self.entries = number = self.entries + len(records)
        first = min(min((number, *record.revised, *targets_of(record.entry))) for record in records)
        if first < number:
            while self.spans and self.spans[-1][1] >= first:
                first = min(first, self.spans.pop()[0])
            self.spans.append((first, number))
        self.count += (number - first) / (RECORDED_DISCOUNT if recorded else 1) + len(log.secretive) / SECRET_DISCOUNT
        if self.count > MOST_REVISITS:
            cause = "The file’s corrections and secrets go back over too many entries."
            raise Unreadable("too_large", f"{cause} Make the corrections in place, and remove needless secrets.")

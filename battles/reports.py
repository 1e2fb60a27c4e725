"""A battle reported by its result alone, as the entries that a fuller log would have ended with."""

from collections.abc import Mapping
from typing import Any

from rules_core.battle.log import Log
from rules_core.battle.scoring import totals
from rules_core.documents import Json
from rules_core.refusal import Refusal

REPORTED = "The score as reported"


def result_entries(log: Log[Any], *, scores: Mapping[str, int], losses: Mapping[str, str | None]) -> list[Json]:
    """`losses` maps each destroyed unit to its killer. A side left out of `scores` gets what the rules count."""
    if log.state.ended:
        raise Refusal("ended", "This battle already has a result. Open it, and correct its log if that is wrong.")
    entries: list[Json] = []
    if log.state.pending:  # Nobody will roll those dice now.
        entries.append({"type": "correct", "entry": log.state.pending.entry, "with": None})
    entries += killers_named(log, losses)
    entries += [
        {"type": "destroyed", "unit": unit} | ({"by": killer} if killer else {})
        for unit, killer in losses.items()
        if not log.state.units[unit].loss
    ]
    final = log.play(*entries, {"type": "end"}).state
    counted = totals(final, log.ruleset.battles.score(final))
    entries += [
        {"type": "points", "side": side, "amount": score - counted[side], "for": REPORTED}
        for side, score in scores.items()
        if score != counted[side]
    ]
    return [*entries, {"type": "end"}]


def killers_named(log: Log[Any], losses: Mapping[str, str | None]) -> list[Json]:
    """The corrections that give a killer to each of these losses that was logged without one."""
    in_force = log.entries_in_force()
    return [
        {"type": "correct", "entry": loss.entry, "with": entry | {"by": killer}}
        for unit, killer in losses.items()
        if killer and (loss := log.state.units[unit].loss) and not loss.by
        if (entry := in_force[loss.entry - 1]) and entry["type"] in ("destroyed", "adjust")
    ]

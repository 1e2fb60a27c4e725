"""Two weapons' odds side by side, and a plain word on which is better."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules_core.forms import Option
from rules_core.names import counted, listed
from rules_core.odds.shapes import Odds
from rules_core.odds.words import percent

_WORTH_TELLING = 0.02  # The least lead, in a chance or a mean, that makes a weapon better.
_COSTS = ("mean_heat",)  # Less is better.
_MERITS = {
    "mean_shields_lost": "stripping shields",
    "mean_damage": "damage",
    "damaged": "damage",
    "critical": "criticals",
    "destroyed": "a kill",
}


class Measure(Struct, frozen=True, kw_only=True):
    """One figure of `Odds` for each weapon. `better` is the place of the one that leads, if that shows."""

    name: str
    label: str
    values: tuple[float | None, ...]
    shown: tuple[str, ...]
    better: int | None


def measured(labels: Mapping[str, str], both: Sequence[Odds | None]) -> tuple[Measure, ...]:
    """Leaves out a figure that is nothing for both."""
    measures = []
    for name, label in labels.items():
        values = tuple(getattr(odds, name) if odds else None for odds in both)
        shown = tuple(_shown(name, value) for value in values)
        if any(values):
            better = None if shown[0] == shown[1] else _leader(name, *values)
            measures.append(Measure(name=name, label=label, values=values, shown=shown, better=better))
    return tuple(measures)


def _leader(name: str, first: float | None, second: float | None) -> int | None:
    if first is None or second is None or abs(first - second) < _WORTH_TELLING:
        return None
    return int((second > first) != (name in _COSTS))


def _shown(name: str, value: float | None) -> str:
    if value is None:
        return "–"
    if not name.startswith("mean_"):
        return percent(value)
    return "<0.1" if 0 < value < 0.05 else f"{value:.1f}"


def verdict(options: Sequence[Option], measures: Sequence[Measure], *, firing: Sequence[bool]) -> str:
    names = [option.label for option in options]
    if not all(firing):
        return f"Only {names[firing.index(True)]} can fire here." if any(firing) else "Neither can fire here."
    harms = [measure for measure in measures if measure.name not in _COSTS]
    leads = [[measure for measure in harms if measure.better == side] for side in (0, 1)]
    if all(leads):
        first, second = (_merits(each) for each in leads)
        if first == second:
            return "There is little between them here."
        return f"{names[0]} is better for {first}, and {names[1]} for {second}."
    if not any(leads):
        return f"{'They do about the same here' if harms else 'Neither can harm it here'}.{_cheaper(options)}"
    side = 0 if leads[0] else 1
    hotter = any(measure.name in _COSTS and measure.better == 1 - side for measure in measures)
    dearer = (options[side].points or 0) - (options[1 - side].points or 0)
    catches = [f"costs {counted(dearer, 'point')} more"] * (dearer > 0) + ["runs hotter"] * hotter
    saving = f", and costs {counted(-dearer, 'point')} less" * (dearer < 0)
    return f"{names[side]} is better here{saving}{', but ' * bool(catches)}{listed(catches, 'and')}."


def _merits(leads: Sequence[Measure]) -> str:
    return listed(dict.fromkeys(_MERITS[measure.name] for measure in leads), "and")


def _cheaper(options: Sequence[Option]) -> str:
    cheap, dear = sorted(options, key=lambda option: option.points or 0)
    saving = (dear.points or 0) - (cheap.points or 0)
    return f" {cheap.label} costs {counted(saving, 'point')} less." if saving else ""

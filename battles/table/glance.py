"""The glance rows: every unit in a tile of its own, under a name that fits."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules_core.forms import Bar, Gauge

LETTERS = 7  # What the narrowest tile holds: see `.glance a` in table.css.
MOST_CELLS = 8


class GlanceBar(NamedTuple):
    bar: Bar
    follows: str  # Each gauge that moves it, as `id:cells for one hole`, so that a tap shows here at once.

    @property
    def cells(self) -> list[bool]:
        """Whether each is filled. A long bar is drawn to scale, but never looks empty or full when it is not."""
        filled, size = self.bar.filled, self.bar.size
        count = min(size, MOST_CELLS)
        lit = filled if size == count else min(max(round(filled * count / size), filled > 0), count - (filled < size))
        return [cell < lit for cell in range(count)]


def glance_bars(bars: Sequence[Bar], gauges: dict[str, Gauge]) -> list[GlanceBar]:
    """A bar follows the gauge that it shows. A bar of damage that shows no one gauge follows all the others."""
    named = [[key for key, gauge in gauges.items() if _shows(bar, gauge)][:1] for bar in bars]
    others = [key for key, gauge in gauges.items() if gauge.harm and not gauge.boxed and [key] not in named]
    drawn = []
    for bar, own in zip(bars, named, strict=True):
        keys = own or (others if bar.kind == "damage" else [])
        holes = sum(len(gauges[key].pips) - 1 for key in keys)
        cells = (-1 if bar.kind == "shields" else 1) * bar.size / max(holes, 1)
        drawn.append(GlanceBar(bar, " ".join(f"{key}:{cells:.2f}" for key in keys)))
    return drawn


def _shows(bar: Bar, gauge: Gauge) -> bool:
    name, size = bar.label.partition(":")[0].lower(), len(gauge.pips) - 1
    if name in (gauge.label.lower(), gauge.short.lower()):
        return True
    filled = size - gauge.at if bar.kind == "shields" else gauge.at
    return bar.kind != "damage" and (bar.size, bar.filled) == (size, filled)


def short_names(names: Sequence[str]) -> list[str]:
    """For the units of one side: a word of each name that no other has, or else its start and its number."""
    uses = Counter(word for name in names for word in set(name.split()))
    shorts = [_short(name, uses) for name in names]
    alike, so_far = Counter(shorts), Counter[str]()
    for index, short in enumerate(shorts):
        if alike[short] > 1:
            so_far[short] += 1
            shorts[index] = _numbered(short, str(so_far[short]))
    return shorts


def _short(name: str, uses: Counter[str]) -> str:
    words = name.split()
    if len(name) <= LETTERS or not words:
        return name
    if len(words) > 1 and (words[-1].isdecimal() or not words[-1].strip("IVX")):
        return _numbered(words[-2], words[-1])
    own = [word for word in words if uses[word] == 1 and len(word) > 3] or [word for word in words if uses[word] == 1]
    word = (own or words)[-1]
    if stem := word.rstrip("0123456789"):
        return word if stem == word else _numbered(stem, word[len(stem) :])
    return word


def _numbered(word: str, number: str) -> str:
    return f"{word[: max(LETTERS - len(number) - 1, 1)]} {number}"

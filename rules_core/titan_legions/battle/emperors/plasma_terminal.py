"""An Emperor Titan's datacard: a row of holes for each power location, so that one tap moves one counter."""

from collections.abc import Iterator

from rules_core.battle.gauges import tap
from rules_core.forms import Button, Gauge, Pip, Tone
from rules_core.titan_legions.battle.emperors import plasma
from rules_core.titan_legions.battle.units import SHUT_DOWN, Unit
from rules_core.titan_legions.figures import Plasma

_TONES: tuple[Tone, ...] = ("plain", "good", "warning")


def gauges(unit: Unit, card: Plasma) -> Iterator[Gauge]:
    """Each runs from full to empty, as shields do."""
    stored = unit.tracks[plasma.CORE]
    top = max(stored, 6 * card.dice + card.bonus)
    yield Gauge(
        label="Reactor core",
        reading=f"{stored} plasma",
        pips=tuple(Pip(str(count)) for count in range(top, -1, -1)),
        at=top - stored,
        harm=False,
        worse=_tap("Remove plasma", unit, -1),
        better=_tap("Add plasma", unit, 1),
        legend=(f"{plasma.output(card)} a turn. Green costs one and red two; only the core keeps its plasma.",),
    )
    for location, held in plasma.allocation(unit).items():
        meanings, most = plasma.meanings(card, location), plasma.most(card, location)
        chambers, label = location.endswith("chambers"), plasma.POWER_LOCATIONS[location]
        yield Gauge(
            label=label,
            reading=meanings[held],
            pips=tuple(Pip(str(level), "plain" if chambers else _TONES[level]) for level in range(most, -1, -1)),
            at=most - held,
            worse=_power(f"Less to {label.lower()}", unit, location, max(0, held - 1)),
            better=_power(f"More to {label.lower()}", unit, location, min(most, held + 1)),
            legend=meanings[1:2] if chambers else meanings[1:],
        )


def in_force(unit: Unit) -> Iterator[str]:
    if SHUT_DOWN in unit.marks:
        yield "Its reactor makes no plasma until it is repaired. It may spend what is stored."
    if plasma.GENERATED not in unit.marks:
        yield "It has yet to generate this turn’s plasma."
    elif not plasma.power(unit, "fire_control"):
        yield "No plasma in fire control: it cannot fire."


def _power(label: str, unit: Unit, location: str, amount: int) -> Button | None:
    value = plasma.as_entered(location, amount)
    return None if unit.loss else Button(label, {"type": "allocate", "unit": unit.id, location: value})


def _tap(label: str, unit: Unit, by: int) -> Button | None:
    return None if unit.loss else tap(unit, label, change={plasma.CORE: by})

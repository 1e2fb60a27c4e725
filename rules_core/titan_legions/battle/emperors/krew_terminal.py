"""A Mega-Gargant's datacard: its orders, its Shouting counters and its krew, section by section."""

from collections.abc import Iterator

from rules_core.forms import Button, Switch
from rules_core.titan_legions.battle.emperors import helm, krew
from rules_core.titan_legions.battle.units import Unit
from rules_core.titan_legions.figures import KrewCard, KrewSection


def switches(unit: Unit, card: KrewCard) -> Iterator[Switch]:
    for counter, held in krew.counters(unit).items():
        playable = helm.SHOUTED not in unit.marks and not unit.loss
        yield Switch(
            label=krew.SHOUTS[counter],
            detail=helm.SHOUT_EFFECTS[counter],
            reading=f"{held} held",
            tone="good",
            button=Button("Shout", {"type": "shout", "unit": unit.id, "counter": counter}) if playable else None,
        )
    for section in card.sections:
        yield _section(unit, section)


def in_force(unit: Unit, card: KrewCard) -> Iterator[str]:
    if pace := helm.pace(unit):
        penalty = f", {pace.to_hit} to hit except for barrages" if pace.to_hit else ""
        yield f"{helm.movement(unit)}. Fires in {pace.segment.replace('-', ' ')}{penalty}."
    for counter, words in krew.SHOUTS.items():
        if helm.shouted(unit, counter):
            yield f"{words} {helm.SHOUT_EFFECTS[counter]}"
    for section in card.sections:
        if section.empty and (missing := krew.unmanned(unit, section.name)):
            yield f"{krew.label(section.name)}, {missing} unmanned: {section.empty}"


def _section(unit: Unit, section: KrewSection) -> Switch:
    boxes, missing = krew.boxes(unit, section.name), krew.unmanned(unit, section.name)
    return Switch(
        label=krew.label(section.name),
        detail=" · ".join(krew.box_reading(unit, box, stand) for box, stand in boxes.items())
        if krew.DRAWN in unit.marks
        else "Krew not drawn",
        reading=f"{section.boxes - missing} of {section.boxes} manned",
        tone="danger" if missing == section.boxes else "warning" if missing else "plain",
        button=None,
        form=None if unit.loss else krew.post_form(unit, section.name),
        legend=(section.empty,) if section.empty else (),
    )

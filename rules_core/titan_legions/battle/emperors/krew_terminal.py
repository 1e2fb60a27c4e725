"""A Mega-Gargant's datacard: its orders, its Shouting counters and its krew, section by section."""

from collections.abc import Iterator

from rules_core.forms import Button, EntryForm, Field, Option, Switch
from rules_core.titan_legions.battle.emperors import helm, krew, riggers
from rules_core.titan_legions.battle.units import Battle, Fighter, condition
from rules_core.titan_legions.figures import KrewCard, KrewSection


def switches(unit: Fighter, card: KrewCard) -> Iterator[Switch]:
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


def forms(state: Battle, unit: Fighter) -> Iterator[EntryForm]:
    if krew.DRAWN not in unit.marks:
        yield EntryForm("Draw krew and Shouting counters", {"type": "krew", "unit": unit.id})
    yield _orders(state, unit)
    if krew.DRAWN not in unit.marks and helm.SHOUTED not in unit.marks:
        options = tuple(Option(key, words, helm.SHOUT_EFFECTS[key]) for key, words in krew.SHOUTS.items())
        counter = Field(name="counter", label="Counter", options=options, required=True)
        yield EntryForm("Shout", {"type": "shout", "unit": unit.id}, (counter,))
    if jobs := tuple(_jobs(state, unit)):
        entry = {"type": "riggers", "unit": unit.id}
        yield EntryForm("Repair and fight fires", entry, jobs, rolls=("repair", "fire-fighting"))


def in_force(unit: Fighter, card: KrewCard) -> Iterator[str]:
    if pace := helm.pace(unit):
        penalty = f", {pace.to_hit} to hit except for barrages" if pace.to_hit else ""
        yield f"{helm.movement(unit)}. Fires in {pace.segment.replace('-', ' ')}{penalty}."
    for counter, words in krew.SHOUTS.items():
        if helm.shouted(unit, counter):
            yield f"{words} {helm.SHOUT_EFFECTS[counter]}"
    for section in card.sections:
        if section.empty and (missing := krew.unmanned(unit, section.name)):
            yield f"{krew.label(section.name)}, {missing} unmanned: {section.empty}"


def _section(unit: Fighter, section: KrewSection) -> Switch:
    boxes, missing = krew.boxes(unit, section.name), krew.unmanned(unit, section.name)
    held = {box: _held(unit, box, stand) for box, stand in boxes.items()}
    stands = tuple(Option(stand, stand.capitalize()) for stand in (krew.EMPTY, *krew.STANDS))
    everywhere = tuple(Option(box, krew.label(box), _held(unit, box, who)) for box, who in krew.boxes(unit).items())
    fields = (
        Field(name="box", label="Box", options=tuple(box for box in everywhere if box.value in boxes), required=True),
        Field(name="stand", label="Now holds", value=krew.EMPTY, options=stands, required=True),
        Field(name="swap", label="Or changes places with", options=everywhere, rare=True),
    )
    return Switch(
        label=krew.label(section.name),
        detail=" · ".join(held.values()) if krew.DRAWN in unit.marks else "Krew not drawn",
        reading=f"{section.boxes - missing} of {section.boxes} manned",
        tone="danger" if missing == section.boxes else "warning" if missing else "plain",
        button=None,
        form=None if unit.loss else EntryForm("Change krew", {"type": "krew-box", "unit": unit.id}, fields),
        legend=(section.empty,) if section.empty else (),
    )


def _held(unit: Fighter, box: str, stand: str) -> str:
    state = condition(unit, box)
    return stand.capitalize() + ("" if state == "intact" else f" ({state})")


def _orders(state: Battle, unit: Fighter) -> EntryForm:
    speeds = tuple(
        Option(key, pace.label, pace.move.capitalize() + (f", {pace.to_hit} to hit" if pace.to_hit else ", first fire"))
        for key, pace in helm.PACES.items()
        if key != "backward" or helm.may_reverse(unit, state.round)
    )
    courses = tuple(Option(course, course.capitalize()) for course in helm.COURSES)
    fields = (
        Field(name="speed", label="Speed", value=unit.marks.get(helm.SPEED), options=speeds, required=True),
        Field(
            name="course", label="Course", value=unit.marks.get(helm.COURSE, "ahead"), options=courses, required=True
        ),
    )
    return EntryForm("Speed and course", {"type": "speed", "unit": unit.id}, fields)


def _jobs(state: Battle, unit: Fighter) -> Iterator[Field]:
    """Every free squad starts with a job, and fires come first."""
    burning = bool(unit.tracks.get("fires"))
    jobs = (
        ("repairing", "Rigger squads repairing", "riggers", bool(riggers.mendable(state, unit)), not burning),
        ("riggers_on_fires", "Rigger squads fighting fires", "riggers", burning, True),
        ("boyz_on_fires", "Boyz squads fighting fires", "boyz", burning, True),
    )
    for name, label, stand, needed, usual in jobs:
        free = riggers.idle(unit, stand)
        if needed and free != 0:
            hint = "" if free is None else f"{free} free"
            yield Field(name=name, label=label, kind="number", value=(free or 1) if usual else 0, hint=hint)

"""What an Emperor Titan's or Mega-Gargant's datacard adds to its tracks, its move and its terminal."""

from collections.abc import Iterator

from rules_core.battle.gauges import tap_unless_lost
from rules_core.battle.secrecy import FACE_DOWN
from rules_core.battle.state import Track
from rules_core.documents import Json
from rules_core.forms import Button, Chip, Gauge, Pip, Switch, Tone
from rules_core.names import counted
from rules_core.titan_legions.battle.emperors import guns, helm, krew, plasma
from rules_core.titan_legions.battle.units import SHUT_DOWN, Scene, Unit
from rules_core.titan_legions.figures import Figures, KrewCard, KrewSection, Plasma

_MOST_COUNTERS = 9
_SHORT = {
    "fire_control": "Fire",
    "shields": "Controls",
    "hellstorm": "H’storm",
    "green_chambers": "Green",
    "red_chambers": "Red",
}
_TONES: tuple[Tone, ...] = ("plain", "good", "warning")


def tracks(figures: Figures) -> dict[str, Track]:
    core = {plasma.CORE: Track(high=plasma.MOST_STORED)} if figures.plasma else {}
    return core | {f"shouts.{shout}": Track(high=_MOST_COUNTERS) for shout in krew.SHOUTS if figures.krew}


def announce_moves(scene: Scene) -> None:
    """Says how far each may move, as the movement phase begins."""
    for unit in scene.state.survivors() if scene.state.phase == "movement" else ():
        if plasma.GENERATED in unit.marks:
            scene.say(f"{unit.name}: {plasma.MOVES[plasma.power(unit, 'engines')]}.")
        elif helm.pace(unit):
            scene.say(f"{unit.name}, {helm.movement(unit)}.")


def chips(unit: Unit) -> Iterator[Chip]:
    if unit.loss:
        return
    if unit.figures.plasma:
        yield from _plasma_in_force(unit)
    if unit.figures.krew:
        yield from _krew_in_force(unit, unit.figures.krew)
        if (left := guns.mega_weapons_left(unit)) is not None:
            yield Chip(
                f"{counted(left, 'mega weapon')} left", f"{counted(left, 'more mega weapon')} may fire this turn."
            )
        yield from map(Chip.of, guns.changed_dice(unit))


def reach(unit: Unit) -> tuple[int, int] | None:
    """The least and most centimetres, or None where nothing was logged this turn."""
    if plasma.GENERATED in unit.marks:
        least, most = plasma.REACH[plasma.power(unit, "engines")]
    elif pace := helm.pace(unit):
        least, most = pace.reach
    else:
        return None
    boost = sum(boon.amount for boon in unit.card.boons if boon.on == "move") if most else 0
    return least, most + boost + int(unit.marks.get(helm.SPURT, 0))


def check_move(scene: Scene, unit: Unit, distance: int | None, *, difficult: bool) -> None:
    """The players measure, so a move that plasma or a speed order does not allow only warns."""
    if (limits := reach(unit)) is None:
        return
    least, most = (limit // 2 if difficult else limit for limit in limits)
    if not most and distance != 0:
        cause = "its engines have no plasma" if unit.figures.plasma else "it is on Stop"
        scene.warn(f"{unit.name} may not move: {cause}.")
    elif distance is not None and not least <= distance <= most:
        scene.warn(f"{unit.name} must move {least}-{most}cm.")


def plasma_gauges(unit: Unit, card: Plasma) -> Iterator[Gauge]:
    """A row of holes for each power location. Each runs from full to empty, as shields do."""
    stored = unit.tracks[plasma.CORE]
    top = max(stored, 6 * card.dice + card.bonus)
    yield Gauge(
        label="Reactor core",
        short="Core",
        note=f"{stored} plasma",
        reading=f"{stored} plasma",
        pips=tuple(Pip(str(count)) for count in range(top, -1, -1)),
        at=top - stored,
        harm=False,
        worse=tap_unless_lost(unit, "Remove plasma", change={plasma.CORE: -1}),
        better=tap_unless_lost(unit, "Add plasma", change={plasma.CORE: 1}),
        legend=(f"{plasma.output(card)} a turn. Green costs one and red two; only the core keeps its plasma.",),
    )
    for location, held in plasma.allocation(unit).items():
        meanings, most = plasma.meanings(card, location), plasma.most(card, location)
        chambers, label = location.endswith("chambers"), plasma.POWER_LOCATIONS[location]
        yield Gauge(
            label=label,
            short=_SHORT.get(location, label),
            note="chambers" if chambers else "",
            reading=meanings[held],
            pips=tuple(
                Pip(plasma.reading(location, level).capitalize(), "plain" if chambers else _TONES[level])
                for level in range(most, -1, -1)
            ),
            at=most - held,
            worse=_power(f"Less to {label.lower()}", unit, location, max(0, held - 1)),
            better=_power(f"More to {label.lower()}", unit, location, min(most, held + 1)),
            legend=meanings[1:2] if chambers else meanings[1:],
        )


def _plasma_in_force(unit: Unit) -> Iterator[Chip]:
    if SHUT_DOWN in unit.marks:
        yield Chip(
            "Shut down", "Its reactor makes no plasma until it is repaired. It may spend what is stored.", "warning"
        )
    if plasma.GENERATED not in unit.marks:
        yield Chip("No plasma yet", "It has yet to generate this turn’s plasma.")
    elif not plasma.power(unit, "fire_control") and FACE_DOWN not in unit.marks:
        yield Chip("Cannot fire", "It has no plasma in fire control.")


def _power(label: str, unit: Unit, location: str, amount: int) -> Button | None:
    value = plasma.as_entered(location, amount)
    return None if unit.loss else _button(label, "allocate", unit, {location: value})


def _button(label: str, kind: str, unit: Unit, fields: Json) -> Button:
    """Its entry may roll, so it is asked about re-rolls as a form's is."""
    return Button(label, {"type": kind, "unit": unit.id, **fields, "interactive": "brief"})


def krew_switches(unit: Unit, card: KrewCard) -> Iterator[Switch]:
    for counter, held in krew.counters(unit).items():
        playable = helm.SHOUTED not in unit.marks and not unit.loss
        yield Switch(
            label=krew.SHOUTS[counter],
            detail=helm.SHOUT_EFFECTS[counter],
            reading=f"{held} held",
            tone="good",
            button=_button("Shout", "shout", unit, {"counter": counter}) if playable else None,
        )
    for section in card.sections:
        yield _section(unit, section)


def pace_summary(unit: Unit, pace: helm.Pace) -> str:
    penalty = f", {pace.to_hit} to hit except for barrages" if pace.to_hit else ""
    return f"{helm.movement(unit).partition(': ')[2]}. Fires in {pace.segment.replace('-', ' ')}{penalty}."


def _krew_in_force(unit: Unit, card: KrewCard) -> Iterator[Chip]:
    for counter, words in krew.SHOUTS.items():
        if helm.shouted(unit, counter):
            yield Chip(words, helm.SHOUT_EFFECTS[counter])
    for section in card.sections:
        if section.empty and (missing := krew.unmanned(unit, section.name)):
            yield Chip(f"{krew.label(section.name)}, {missing} unmanned", section.empty, "warning")


def _section(unit: Unit, section: KrewSection) -> Switch:
    boxes, missing = krew.boxes(unit, section.name), krew.unmanned(unit, section.name)
    stands = " · ".join(krew.box_reading(unit, box, stand) for box, stand in boxes.items())
    return Switch(
        label=krew.label(section.name),
        detail=stands if krew.DRAWN in unit.marks else "Krew not drawn",
        reading=f"{section.boxes - missing} of {section.boxes} manned",
        lines=(f"{section.boxes - missing}/{section.boxes} krew",),
        tone="danger" if missing == section.boxes else "warning" if missing else "plain",
        button=None,
        form=None if unit.loss else krew.post_form(unit, section.name),
        legend=(section.empty,) if section.empty else (),
    )

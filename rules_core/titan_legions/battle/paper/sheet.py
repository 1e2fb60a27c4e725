"""A unit on paper: its terminal, with a track or a box for all that a battle's page would count for it."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rules_core.battle.state import track_label
from rules_core.forms import Gauge, Pip, Switch, Terminal
from rules_core.names import counted
from rules_core.paper.parts import Rule, Sheet, Table, sentence, spans
from rules_core.paper.special_rules import special_rules
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.upkeep import OVERHEATS
from rules_core.titan_legions.battle.damage import defences
from rules_core.titan_legions.battle.emperors import helm, krew
from rules_core.titan_legions.battle.paper.glossary import rule_names
from rules_core.titan_legions.battle.turn import movement, orders
from rules_core.titan_legions.battle.units import Unit
from rules_core.titan_legions.figures import Chart, Figures, KrewCard, Melee, Weapon

_TALLY = 10  # The holes for fires, and for hull damage.
_MOST_BOXES = 3  # For ammunition. A weapon with more has a track.
_UNMARKED = -1


def sheet(unit: Unit, terminal: Terminal) -> Sheet:
    figures = unit.figures
    parts = {switch.label: switch for switch in terminal.switches[len(figures.weapons) :]}
    for section in figures.krew.sections if figures.krew else ():
        parts.pop(krew.label(section.name), None)
    weapons = (
        _weapon(switch, weapon) for switch, weapon in zip(terminal.switches, figures.weapons.values(), strict=False)
    )
    printed = replace(
        terminal,
        facts=(*terminal.facts, *_facts(figures)),
        gauges=(*(_gauge(figures, gauge) for gauge in terminal.gauges), *_stores(unit), *_krew(figures.krew)),
        switches=(*weapons, *(_location(figures, part) for part in parts.values()), *_shouts(figures.krew)),
    )
    written = {"Weapons": figures.weapons, "Damaged locations": figures.locations}
    return Sheet(
        printed,
        rules=(*_rules(unit), *special_rules(unit)),
        tables=(_chart(figures.chart),) if figures.chart else (),
        blanks=tuple(label for label, given in written.items() if figures.titan and not given),
    )


def _facts(figures: Figures) -> Iterator[tuple[str, str]]:
    if figures.charge and not (figures.plasma or figures.krew):
        yield "Charge", f"{figures.charge}cm"
    if figures.shield_die:
        yield "Power fields", f"D{figures.shield_die}+{figures.shields}"
    if figures.fixed_save:
        yield "Fixed save", f"{figures.fixed_save}+" + " (front)" * figures.fixed_save_front
    if figures.save_dice > 1:
        yield "Save dice", f"{figures.save_dice}D6"


def _gauge(figures: Figures, gauge: Gauge) -> Gauge:
    if gauge.label == "Power fields" and figures.shield_die:
        roll = f"Roll D{figures.shield_die}+{figures.shields} before the battle, and start there."
        return replace(gauge, at=gauge.at or _UNMARKED, legend=(roll,))
    if gauge.label in ("Fires", "Hull damage"):
        return replace(gauge, pips=tuple(Pip(str(count)) for count in range(max(_TALLY, gauge.at) + 1)))
    return gauge


def _track(label: str, holes: Sequence[str], legend: Sequence[str], at: int = _UNMARKED) -> Gauge:
    pips = tuple(map(Pip, holes))
    return Gauge(label=label, reading=label, pips=pips, at=at, worse=None, better=None, legend=tuple(legend))


def _stores(unit: Unit) -> Iterator[Gauge]:
    for mount, weapon in unit.figures.weapons.items():
        name = units.location_words(unit, mount)
        if weapon.ammo and weapon.ammo > _MOST_BOXES:
            holes = [str(left) for left in range(weapon.ammo, -1, -1)]
            yield _track("Ammunition", holes, [name], at=unit.tracks[f"{mount}.used"])
        if charge := unit.bounds.get(f"{mount}.charge"):
            yield _track("Charge", [str(left) for left in range(charge.high, -1, -1)], [name], at=0)


def _krew(card: KrewCard | None) -> Iterator[Gauge]:
    if card is None:
        return
    paces = helm.PACES.values()
    speed = _track("Speed order", [pace.label for pace in paces], [f"{pace.label}: {pace.meaning}" for pace in paces])
    yield replace(speed, group="helm")
    yield replace(_track("Course", [course.capitalize() for course in helm.COURSES], ()), group="helm")
    for section in card.sections:
        boxes = ["Kaptin" * (f"{section.name}-{box}" == krew.KAPTIN_BOX) for box in range(1, section.boxes + 1)]
        legend = [f"An empty box: {section.empty}"] if section.empty else []
        yield replace(_track(f"{krew.label(section.name)} krew", boxes, legend), group="krew")


def _shouts(card: KrewCard | None) -> Iterator[Switch]:
    for shout in dict.fromkeys(card.shouts if card else ()):
        label, effect = f"Shouting: {krew.SHOUTS[shout]}", helm.SHOUT_EFFECTS[shout]
        boxes = (("Held", False),) * krew.SHOUT_DIE
        yield Switch(label=label, detail=effect, reading="", tone="plain", button=None, boxes=boxes)


def _weapon(switch: Switch, weapon: Weapon) -> Switch:
    ammo = weapon.ammo or 0
    lines = (
        *map(str, weapon.shots),
        *(f"Least range {shot.min_range}cm" for shot in weapon.shots if shot.min_range),
        *(f"Buildings save at {shot.building_modifier:+}" for shot in weapon.shots if shot.building_modifier),
        _melee(weapon.melee) if weapon.melee else "",
        f"{counted(ammo, 'shot')} a battle" if ammo else "",
        f"The head’s save is {weapon.head_save} worse" if weapon.head_save else "",
        ", ".join(name for name in rule_names(weapon) if name.casefold() not in weapon.name.casefold()),
    )
    return replace(
        switch,
        detail="",
        legend=tuple(dict.fromkeys(filter(None, lines))),
        boxes=(*switch.boxes, *(("Fired", False),) * (ammo if ammo <= _MOST_BOXES else 0)),
    )


def _melee(melee: Melee) -> str:
    bonuses = (
        f"CAF {melee.caf:+}" if melee.caf else "",
        f"+{melee.dice}D6" if melee.dice else "",
        f"Damage {melee.damage:+}" if melee.damage else "",
        "" if melee.grab is None else f"Grab {melee.grab:+}",
        f"Save {melee.modifier:+}" if melee.modifier else "",
        "" if melee.building_modifier is None else f"Buildings save at {melee.building_modifier:+}",
    )
    return ": ".join(filter(None, ("Close combat", " · ".join(filter(None, bonuses)))))


def _location(figures: Figures, switch: Switch) -> Switch:
    part = next((part for part in figures.locations if track_label(part.name) == switch.label), None)
    if part is None:
        return switch
    saves = {"Save": part.save, "Side": part.side_save, "Rear": part.rear_save}
    details = [f"{label} {score}+" for label, score in saves.items() if score]
    details += [counted(part.troops, "troop box", "troop boxes")] if part.troops else []
    return replace(switch, detail=" · ".join(details), legend=(f"If damaged: {part.effect}",) if part.effect else ())


def _rules(unit: Unit) -> Iterator[Rule]:
    figures = unit.figures
    lines = [*movement.reminders(unit), *([orders.label(unit)] if figures.command else [])]
    yield from (Rule(name, sentence(text)) for name, _, text in (line.partition(": ") for line in lines))
    if figures.protection == "holo-field":
        moving = ", ".join(f"{score}+ on {units.ORDERS[order]}" for order, score in defences.HOLO_SAVES.items())
        yield Rule("Holo-field", f"It saves on {moving}, or else {defences.STILL_HOLO_SAVE}+. Not against templates.")
    if figures.protection == "kustom-field":
        text = "It stops each hit unless a D6 shows 6. In each orders phase, switch it off for good or roll a D6 for "
        yield Rule("Kustom force field", f"{text}each turn that it has run: on {OVERHEATS}+ it is damaged.")
    if figures.krew:
        yield Rule("Krew", f"Draw a counter for each empty box, and D{krew.SHOUT_DIE} Shouting counters.")
        yield Rule(
            "Riggers", "In the end phase each squad mends a location or puts out a fire on a 6. Boyz fight fires."
        )
    yield from (Rule(f"Mission: {card.name}", f"{card.vp} VP. {card.terms}".strip()) for card in figures.missions)


def _chart(chart: Chart) -> Table:
    def struck(facing: str, roll: int) -> str:
        row = chart.row(facing, roll)
        return f"{track_label(row.location)} {row.save}+"

    rolls = range(chart.dice, chart.dice * chart.sides + 1)
    rows = tuple(
        (label, " · ".join(f"{span} {part}" for span, part in spans(rolls, partial(struck, facing))))
        for facing, label in (("front", "Front or side"), ("rear", "Rear"))
    )
    return Table(f"Locations and saves ({chart.dice}D{chart.sides})", rows)

"""A banner as its command terminal shows it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules_core.battle.boons import described
from rules_core.battle.gauges import tap_unless_lost
from rules_core.forms import Gauge, Pip, Switch, Terminal
from rules_core.names import counted
from rules_core.titanicus.battle.kinds import KINDS, unit_forms
from rules_core.titanicus.battle.special_rules.resilience import saves_to_fail
from rules_core.titanicus.battle.terminals import weapon_cards
from rules_core.titanicus.battle.turn import orders
from rules_core.titanicus.battle.units import banners
from rules_core.titanicus.battle.units.banners import SHAKEN_INCHES, Banner, knights_left
from rules_core.titanicus.battle.units.titan import TitanState
from rules_core.titanicus.battle.weapon_traits.shocks import quaked
from rules_core.titanicus.figures import ION_STRENGTHS, BannerFigures

_ION_COLUMNS = "Ion saves against Strength 1-{} / {} / {} / {} / {}+".format(*ION_STRENGTHS)


def terminal(state: TitanState, banner: Banner) -> Terminal:
    figures, unit = banner.figures, state.units[banner.id]
    return Terminal(
        facts=(
            ("Scale", str(figures.scale)),
            ("Command", f"{figures.command}+"),
            ("BS", f"{figures.ballistic_skill}+"),
            ("WS", f"{figures.weapon_skill}+"),
            ("Speed", f'{banners.speed(banner, quaked=quaked(state, unit))}"'),
        ),
        gauges=(_knights(banner), _structure(banner)),
        switches=(*(_weapon(state, banner, key) for key in figures.carried), _morale(banner)),
        in_force=() if banner.loss else tuple(_in_force(state, banner)),
        forms=unit_forms(state, unit),
    )


def _in_force(state: TitanState, banner: Banner) -> Iterator[str]:
    figures, unit, living = banner.figures, state.units[banner.id], banners.survivors(banner)
    if order := orders.described(state, unit):
        yield order
    saves = (figures.ion_save(len(living), strength) for strength in ION_STRENGTHS)
    yield f"{_ION_COLUMNS}: {_saves(saves)}."
    if bonus := banners.ion_bonus(banner):
        yield f"{bonus:+} to ion saves while it has a Lancer (automatic)."
    if quaked(state, unit):
        yield f"Quake: half Speed until the Movement phase of round {unit.marks['quaked']} ends."
    if figures.led_command and 0 in living:
        yield f"Command {figures.led_command}+ while its {figures.knights[0].name} lives (automatic)."
    if figures.command_bonus and 0 in living:
        yield f"{figures.rank or 'Its leader'}: {figures.command_bonus:+} to Command checks (automatic)."
    if (left := saves_to_fail(banner)) is not None:
        yield f"Its shields fail after {counted(left, 'more failed save')}." if left else "Its shields have failed."
    yield from described(banner)
    for ability in figures.abilities:
        if all(boon.name != ability.name for boon in banner.card.boons):
            yield f"{ability.name}: {ability.summary}" if ability.summary else ability.name


def _knights(banner: Banner) -> Gauge:
    full, left = len(banner.figures.knights), knights_left(banner)
    return Gauge(
        label="Models",
        reading=f"{left} of {full} left",
        pips=(*(Pip(str(count), "good") for count in range(full, 0, -1)), Pip("X", "danger")),
        at=full - left,
        worse=tap_unless_lost(banner, "Lose a model", change={"knights": -1}),
        better=tap_unless_lost(banner, "Take back a lost model", change={"knights": 1}) if left < full else None,
        legend=(*_ion_table(banner.figures), *_roll_call(banner)),
    )


def _roll_call(banner: Banner) -> Iterator[str]:
    for knight, count in Counter(banners.survivors(banner).values()).items():
        yield f"{count} x {knight.name}: {banners.loadout(banner, knight)}"


def _ion_table(figures: BannerFigures) -> Iterator[str]:
    if rows := [row for row in figures.ion_shields if row.knights <= len(figures.knights)]:
        yield _ION_COLUMNS
    for row in reversed(rows):
        yield f"With {row.knights} or more: {_saves(row.saves)}"


def _saves(scores: Iterable[int | None]) -> str:
    return " / ".join(f"{score}+" if score else "-" for score in scores)


def _structure(banner: Banner) -> Gauge:
    figures, lost = banner.figures, banner.tracks["damage"]
    bands = (figures.direct, figures.devastating, figures.critical)
    label = "Damage the banner" if lost < figures.structure else "Damage the banner, and lose a model"
    return Gauge(
        label="Structure",
        reading=f"{figures.structure - lost} of {figures.structure} left, armour {'/'.join(map(str, bands))}",
        pips=(*(Pip("") for _ in range(figures.structure)), Pip("", "danger")),
        at=lost,
        worse=tap_unless_lost(banner, label, change={"damage": 1}),
        better=tap_unless_lost(banner, "Take back damage to the banner", change={"damage": -1}) if lost else None,
        legend=(*weapon_cards.armour_bands(*bands), "A lost model resets the track"),
    )


def _weapon(state: TitanState, banner: Banner, key: str) -> Switch:
    weapon, guns = banner.figures.weapons[key], sum(banners.guns(banner, key))
    return Switch(
        label=f"{guns} x {weapon.name}",
        detail=weapon.profile,
        reading=counted(guns * weapon.dice, "die", "dice") if guns else "Lost",
        tone="good" if guns else "danger",
        button=None,
        form=KINDS.part_form(state, state.units[banner.id], key) if guns else None,
        figures=weapon_cards.figures(weapon),
        legend=(weapon_cards.traits(weapon),) if weapon.traits else (),
    )


def _morale(banner: Banner) -> Switch:
    shaken = bool(banner.tracks["shaken"])
    return Switch(
        label="Morale",
        detail=f'While Shaken: no orders, -{SHAKEN_INCHES}" Speed and -1 to hit',
        reading="Shaken" if shaken else "Steady",
        tone="danger" if shaken else "good",
        button=tap_unless_lost(banner, "Rally" if shaken else "Shake", set={"shaken": not shaken}),
        boxes=(("Shaken", shaken),),
    )

"""A banner as its command terminal shows it."""

from collections import Counter
from collections.abc import Iterator

from rules_core.documents import Json
from rules_core.forms import Button, EntryForm, Gauge, Pip, Switch, Terminal
from rules_core.titanicus.battle import weapon_cards
from rules_core.titanicus.battle.banners import Banner, knights_left
from rules_core.titanicus.knights.figures import ION_STRENGTHS, BannerFigures

SHAKEN_INCHES = 3


def terminal(banner: Banner) -> Terminal:
    figures = banner.figures
    return Terminal(
        facts=(
            ("Scale", str(figures.scale)),
            ("Command", f"{figures.command}+"),
            ("BS", f"{figures.ballistic_skill}+"),
            ("WS", f"{figures.weapon_skill}+"),
            ("Speed", f'{max(0, figures.speed - SHAKEN_INCHES * banner.tracks["shaken"])}"'),
        ),
        gauges=(_knights(banner), _structure(banner)),
        switches=(*(_weapon(banner, key, count) for key, count in figures.carried.items()), _morale(banner)),
        in_force=() if banner.loss else tuple(_in_force(figures)),
        forms=() if banner.loss else (EntryForm("Mark as activated", {"type": "activate", "unit": banner.id}),),
    )


def _in_force(figures: BannerFigures) -> Iterator[str]:
    for knight, count in Counter(figures.knights).items():
        arms = ", ".join(figures.weapons[key].name for key in knight.weapons) or "no weapons"
        yield f"{count} x {knight.name}: {arms}."
    if figures.led_command:
        yield f"Command {figures.led_command}+ while its {figures.knights[0].name} lives."
    if figures.command_bonus:
        yield f"{figures.rank or 'Its leader'}: {figures.command_bonus:+} to Command checks."
    if figures.ion_bonus:
        yield f"{figures.ion_bonus:+} to ion saves while it has a Lancer."
    for ability in figures.abilities:
        yield f"{ability.name}: {ability.summary}" if ability.summary else ability.name


def _button(banner: Banner, label: str, **adjustment: Json) -> Button | None:
    return None if banner.loss else Button(label, {"type": "adjust", "unit": banner.id, **adjustment})


def _knights(banner: Banner) -> Gauge:
    full, left = len(banner.figures.knights), knights_left(banner)
    return Gauge(
        label="Models",
        reading=f"{left} of {full} left",
        pips=(*(Pip(str(count), "good") for count in range(full, 0, -1)), Pip("X", "danger")),
        at=full - left,
        worse=_button(banner, "Lose a model", change={"knights": -1}),
        better=_button(banner, "Take back a lost model", change={"knights": 1}) if left < full else None,
        legend=tuple(_ion_table(banner.figures)),
    )


def _ion_table(figures: BannerFigures) -> Iterator[str]:
    if rows := [row for row in figures.ion_shields if row.knights <= len(figures.knights)]:
        first, *between, last = ION_STRENGTHS
        yield f"Ion saves against Strength 1-{first} / {' / '.join(map(str, between))} / {last}+"
    for row in reversed(rows):
        yield f"With {row.knights} or more: " + " / ".join(f"{save}+" if save else "-" for save in row.saves)


def _structure(banner: Banner) -> Gauge:
    figures, lost = banner.figures, banner.tracks["damage"]
    bands = (figures.direct, figures.devastating, figures.critical)
    label = "Damage the banner" if lost < figures.structure else "Damage the banner, and lose a model"
    return Gauge(
        label="Structure",
        reading=f"{figures.structure - lost} of {figures.structure} left, armour {'/'.join(map(str, bands))}",
        pips=(*(Pip("") for _ in range(figures.structure)), Pip("", "danger")),
        at=lost,
        worse=_button(banner, label, change={"damage": 1}),
        better=_button(banner, "Take back damage to the banner", change={"damage": -1}) if lost else None,
        legend=(*weapon_cards.armour_bands(*bands), "A lost model resets the track"),
    )


def _weapon(banner: Banner, key: str, count: int) -> Switch:
    weapon = banner.figures.weapons[key]
    return Switch(
        label=f"{count} x {weapon.name}",
        detail=weapon.profile,
        reading="Dice for each",
        tone="plain",
        button=None,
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
        button=_button(banner, "Rally" if shaken else "Shake", set={"shaken": not shaken}),
        boxes=(("Shaken", shaken),),
    )

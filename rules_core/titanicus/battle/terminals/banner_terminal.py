"""A banner as its command terminal shows it."""

from collections import Counter
from collections.abc import Iterator

from rules_core.battle.gauges import tap_unless_lost
from rules_core.forms import Bar, Chip, Gauge, Pip, Switch, Terminal
from rules_core.names import counted
from rules_core.titanicus.battle.kinds import part_form, unit_forms
from rules_core.titanicus.battle.movement import moves
from rules_core.titanicus.battle.special_rules.resilience import saves_to_fail
from rules_core.titanicus.battle.terminals import rule_chips, weapon_cards
from rules_core.titanicus.battle.turn.next_steps import has_finished
from rules_core.titanicus.battle.units import activations, banners
from rules_core.titanicus.battle.units.banners import SHAKEN_INCHES, Banner, knights_left
from rules_core.titanicus.battle.units.titan import TitanState
from rules_core.titanicus.figures import ION_COLUMNS, ION_STRENGTHS, BannerFigures, saves_in_words


def terminal(state: TitanState, banner: Banner) -> Terminal:
    figures, unit = banner.figures, state.units[banner.id]
    pace = f'{moves.banner_speed(state, banner)}"'
    command = (figures.led_command if 0 in banners.survivors(banner) else None) or figures.command
    skills = f"BS {figures.ballistic_skill}+ · WS {figures.weapon_skill}+ · Cmd {command}+"
    full, left, lost = len(figures.knights), knights_left(banner), banner.tracks["damage"]
    return Terminal(
        facts=(
            ("Scale", str(figures.scale)),
            ("Command", f"{command}+"),
            ("BS", f"{figures.ballistic_skill}+"),
            ("WS", f"{figures.weapon_skill}+"),
            ("Speed", pace),
        ),
        gauges=(models_gauge(banner), structure_gauge(banner)),
        switches=(*(_weapon(state, banner, key) for key in figures.carried), morale_switch(banner)),
        forms=unit_forms(state, unit),
        subtitle=f"{figures.chassis} · {f'Speed {pace}' if moves.phase_for(state, unit) == 'movement' else skills}",
        chips=() if banner.loss else tuple(_chips(state, banner)),
        bars=(
            Bar(f"Models: {left} of {full} left", left, full, "shields"),
            Bar(f"Structure: {lost} lost", lost, figures.structure),
        ),
        badge=rule_chips.badge(unit),
        acted=has_finished(state, unit),
    )


def _chips(state: TitanState, banner: Banner) -> Iterator[Chip]:
    figures, unit, living = banner.figures, state.units[banner.id], banners.survivors(banner)
    yield from rule_chips.standing_orders(state, unit)
    saves = saves_in_words(figures.ion_save(len(living), strength) for strength in ION_STRENGTHS)
    yield Chip(f"Ion saves {saves}", f"against Strength {ION_COLUMNS}.")
    yield from (Chip(chip.label, f"{chip.summary} Automatic.") for chip in bonuses(banner))
    if left := saves_to_fail(banner):
        yield Chip("Failing shields", f"they fail after {counted(left, 'more failed save')}.")
    elif left == 0:
        yield Chip("Its shields have failed", "it makes no more saves.", "danger")
    yield from rule_chips.special_rules(state, unit)


def bonuses(banner: Banner) -> Iterator[Chip]:
    """Those that last while a certain Knight lives."""
    figures, led = banner.figures, 0 in banners.survivors(banner)
    if bonus := banners.ion_bonus(banner):
        yield Chip("Ion Gauntlet", f"{bonus:+} to ion saves while it has a Lancer.")
    if figures.led_command and led:
        yield Chip(f"Command {figures.led_command}+", f"while its {figures.knights[0].name} lives.")
    if figures.command_bonus and led:
        yield Chip(figures.rank or "Its leader", f"{figures.command_bonus:+} to Command checks.")


def models_gauge(banner: Banner) -> Gauge:
    full, left = len(banner.figures.knights), knights_left(banner)
    return Gauge(
        label="Models",
        reading=f"{left} of {full} left",
        note=f"{left} of {full}",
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
        yield f"Ion saves against Strength {ION_COLUMNS}"
    yield from map(str, reversed(rows))


def structure_gauge(banner: Banner) -> Gauge:
    figures, lost = banner.figures, banner.tracks["damage"]
    bands = (figures.direct, figures.devastating, figures.critical)
    label = "Damage the banner" if lost < figures.structure else "Damage the banner, and lose a model"
    return Gauge(
        label="Structure",
        reading=f"{figures.structure - lost} of {figures.structure} left, armour {'/'.join(map(str, bands))}",
        pips=(*(Pip("") for _ in range(figures.structure)), Pip("", "danger")),
        note="·".join(map(str, bands)),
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
        form=part_form(state, state.units[banner.id], key) if guns else None,
        figures=weapon_cards.figures(weapon),
        legend=(weapon_cards.traits(weapon),) if weapon.traits else (),
        short=weapon_cards.short_name(weapon),
        lines=weapon_cards.tile(weapon, guns * weapon.dice) if guns else ("Lost",),
        used=activations.has_fired(state, state.units[banner.id], key),
    )


def morale_switch(banner: Banner) -> Switch:
    shaken = bool(banner.tracks["shaken"])
    return Switch(
        label="Morale",
        detail=f'While Shaken: no orders, -{SHAKEN_INCHES}" Speed and -1 to hit',
        reading="Shaken" if shaken else "Steady",
        tone="danger" if shaken else "good",
        button=tap_unless_lost(banner, "Rally" if shaken else "Shake", set={"shaken": not shaken}),
        boxes=(("Shaken", shaken),),
    )

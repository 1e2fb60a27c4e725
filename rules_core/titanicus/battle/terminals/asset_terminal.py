"""An asset as its terminal shows it. Only infantry have tracks."""

from collections.abc import Iterator
from typing import cast

from rules_core.battle.boons import uses_left
from rules_core.forms import Bar, Chip, Switch, Terminal
from rules_core.titanicus.battle.attack import asset_fire
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.stratagems.asset_placing import HARD_TO_HIT
from rules_core.titanicus.battle.terminals import asset_forms, banner_terminal, weapon_cards
from rules_core.titanicus.battle.units.assets import GUN, PlacedAsset, as_emplacement
from rules_core.titanicus.battle.units.banners import Banner, knights_left
from rules_core.titanicus.battle.units.titan import TitanState

_KINDS = {"emplacement": "Battlefield asset", "markers": "Marker", "infantry": "Infantry"}


def terminal(state: TitanState, asset: PlacedAsset) -> Terminal:
    figures, stands, infantry = asset.figures, cast(Banner, asset), asset.figures.kind == "infantry"
    facts = (
        *(("To hit", f"{figures.ballistic_skill}+"),) * bool(figures.weapons),
        *(("Command", f"{figures.command}+"), ("Speed", f'{figures.speed}"')) * infantry,
    )
    full, left = len(figures.knights), knights_left(stands)
    guns = (_weapon(state, asset, left),) if figures.weapons else ()
    return Terminal(
        facts=facts,
        subtitle=" · ".join((_KINDS[figures.kind], *map(" ".join, facts))),
        gauges=(banner_terminal.models_gauge(stands), banner_terminal.structure_gauge(stands)) if infantry else (),
        switches=(*guns, banner_terminal.morale_switch(stands)) if infantry else guns,
        forms=tuple(asset_forms.terminal_forms(state, asset)),
        chips=() if asset.loss else tuple(_chips(asset)),
        bars=(Bar(f"Models: {left} of {full} left", left, full, "shields"),),
        acted=asset_fire.has_fired(state, asset),
    )


def _weapon(state: TitanState, asset: PlacedAsset, models: int) -> Switch:
    weapon = asset.figures.weapons[GUN]
    return Switch(
        label=weapon.name,
        detail=weapon.profile,
        reading=f"Fires in the {PHASES.labels[asset.figures.fires_in]} phase" if models else "Lost",
        tone="good" if models else "danger",
        button=None,
        form=asset_forms.shot_form(state, asset),
        figures=weapon_cards.figures(weapon),
        legend=tuple(weapon_cards.legend(weapon)),
        short=weapon_cards.short_name(weapon),
        lines=weapon_cards.tile(weapon, models * weapon.dice) if models else ("Lost",),
        used=asset_fire.has_fired(state, asset),
    )


def _chips(asset: PlacedAsset) -> Iterator[Chip]:
    figures, boons = asset.figures, asset.card.boons
    used = any(uses_left(asset, boon) == 0 for boon in boons)
    yield Chip("Used for now" if used else "What it does", figures.summary)
    if penalties := [boon for boon in boons if boon.name == HARD_TO_HIT]:
        bands = " and ".join(f"{boon.amount:+} at {boon.when[0].split()[-1].title()} range" for boon in penalties)
        yield Chip("Hit " + "/".join(f"{boon.amount:+}" for boon in penalties), f"{bands} to hit it. Automatic.")
    if as_emplacement(asset):
        light, heavy = figures.destroyed_on
        how = f"a total of {figures.direct} destroys it on a D6 of {light}+; one of {figures.devastating}, on {heavy}+."
        yield Chip(f"Armour {figures.direct}·{figures.devastating}", how)

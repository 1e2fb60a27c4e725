"""The forms that are about an asset: on its terminal, and beside the prompt when it is due to fire."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle.namesakes import side_label, with_options_told_apart
from rules_core.forms import EntryForm
from rules_core.titanicus.battle.attack import asset_fire
from rules_core.titanicus.battle.attack.other_hits import hit_forms
from rules_core.titanicus.battle.kinds import KINDS
from rules_core.titanicus.battle.movement.crushing import crushed_form
from rules_core.titanicus.battle.stratagems.asset_services import service_form
from rules_core.titanicus.battle.units.assets import GUN, PlacedAsset, is_marker, standing_assets
from rules_core.titanicus.battle.units.titan import TitanState


def shot_form(state: TitanState, asset: PlacedAsset) -> EntryForm | None:
    form = KINDS.part_form(state, asset, GUN) if asset.figures.weapons else None
    return form and replace(form, usual=asset_fire.is_due(state, asset))


def shots_due(state: TitanState) -> Iterator[EntryForm]:
    """One for each card, since its markers are alike."""
    due = {
        (each.side, each.card.kind): each for each in reversed(standing_assets(state)) if asset_fire.is_due(state, each)
    }
    for (side, name), asset in reversed(due.items()):
        if form := shot_form(state, asset):
            whose = f": {side_label(state, side)}" if (state.opponent_of(side), name) in due else ""
            yield replace(form, label=f"Fire {name}{whose}", usual=None)


def terminal_forms(state: TitanState, asset: PlacedAsset) -> Iterator[EntryForm]:
    if asset.loss:
        return
    forms = [*service_form(state, asset), *crushed_form(state, asset)]
    if is_marker(asset):
        forms.append(EntryForm("Remove the marker", {"type": "destroyed", "unit": asset.id}))
    else:
        gone = {"type": "destroyed", "unit": asset.id}
        forms.append(EntryForm("Destroyed", gone, usual=True, optional=True, inline=True))
        hits = hit_forms(state, state.assets[asset.id])
        forms += (replace(form, entry={"type": "hits", "unit": asset.id}, topic="harm") for form in hits)
    for form in forms:
        brief = replace(form, entry=form.entry | {"interactive": "brief"}, usual=bool(form.usual))
        yield with_options_told_apart(state, brief)

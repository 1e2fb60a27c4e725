"""The cards that each side holds, as far as this reader knows them, and which can be played now."""

from collections.abc import Iterator

from rules_core.battle.namesakes import side_label, told_apart
from rules_core.forms import EntryForm, Field, HeldCard
from rules_core.names import listed
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.stratagems import lasting
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.reactions import open_cue
from rules_core.titanicus.battle.stratagems.targets import eligible, within_reach
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.titan import Titan, TitanState
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.catalogue.plays import Play

_CUES = {
    "failed command": "When a Command check fails",
    "critical damage": "When a Titan takes Critical Damage",
    "catastrophe": "Before a Catastrophic Damage roll",
    "fall": "When a Titan falls",
}


def timing(play: Play) -> str:
    """When it can be played, in a few words."""
    if play.cue:
        return _CUES[play.cue]
    phase = f"{listed(PHASES.labels[name] for name in play.phases)} phase".lstrip()
    if play.last_round == 1:
        return f"The first {phase}" if play.phases else "Round 1"
    since = f" from round {play.first_round}" if play.first_round > 1 else ""
    until = f" up to round {play.last_round}" if play.last_round else ""
    return f"{'Each' if play.every_round else 'Any'} {phase}{since}{until}"


def in_time(state: TitanState, play: Play) -> bool:
    """Where no phase is logged, any may have come."""
    phase_suits = state.phase is None or not play.phases or state.phase in play.phases
    return phase_suits and play.first_round <= state.round <= (play.last_round or state.round)


def times_used(state: TitanState, side: str, name: str, play: Play) -> int:
    """A card that comes back, or was kept, is used only for the round."""
    own = (card for card in state.played if (card.side, card.name) == (side, name))
    return sum(card.round == state.round or not (play.every_round or card.status == "kept") for card in own)


def hand(state: TitanState) -> Iterator[HeldCard]:
    """Each card that has parts. A secret one is here only for a reader who knows it."""
    for side in state.setup.sides if automatic(state) else ():
        for card, copies in _known(state, side.id):
            if card.play:
                yield _held(state, side.id, card, card.play, copies)


def _known(state: TitanState, side: str) -> Iterator[tuple[Stratagem, int]]:
    """Each card with its copies. Playing one makes a record of its targets, which is no further copy."""
    played = [card for card in state.played if card.side == side]
    records = {card.id for card in played}
    shown = (secret for secret in state.revealed if secret.side == side and secret.entry not in records)
    secrets = sorted((*state.hidden(side), *shown), key=lambda secret: (secret.entry, secret.id))
    held = [card for secret in secrets if (card := card_named(state, secret.name))]
    cards = {card.name: card for card in (*held, *(card_named(state, each.name) for each in played)) if card}
    return ((card, max(1, sum(each.name == name for each in held))) for name, card in cards.items())


def _held(state: TitanState, side: str, card: Stratagem, play: Play, copies: int) -> HeldCard:
    left = max(0, copies - times_used(state, side, card.name, play))
    live = [each for each in state.in_play() if (each.side, each.name) == (side, card.name)]
    form = _form(state, side, card.name, play) if left and in_time(state, play) and not state.ended else None
    return HeldCard(
        side=side,
        name=card.name,
        summary=card.summary,
        timing=timing(play),
        left=left,
        ends=lasting.ends(live[-1]) if live else "",
        form=form,
        due=form is not None and _is_due(state, side, play),
    )


def _is_due(state: TitanState, side: str, play: Play) -> bool:
    if play.cue:
        return _cued(state, side, play) is not None
    last_chance = play.last_round == state.round
    return state.phase in play.phases and (play.every_round or last_chance) and not state.pending


def _able(state: TitanState, side: str, play: Play) -> list[Titan]:
    if play.target:
        return eligible(state, side, play.target)
    return list({unit.id: unit for part in play.parts for unit in within_reach(state, side, (), part)}.values())


def _cued(state: TitanState, side: str, play: Play) -> list[Titan] | None:
    """If the card's cue is open: the unit that it befell, or all that it may be."""
    if (now := open_cue(state)) is None or now.cue != play.cue:
        return None
    return [unit for unit in _able(state, side, play) if unit.side == now.side and now.unit in (None, unit.id)] or None


def _form(state: TitanState, side: str, name: str, play: Play) -> EntryForm | None:
    """An area is asked about afterwards, once its marker has scattered."""
    label, target = f"{name}: {side_label(state, side)}", play.target
    entry = {"type": "stratagem", "side": side, "name": name, "interactive": "brief"}
    cued = _cued(state, side, play)
    if cued and len(cued) == 1:
        return EntryForm(label, entry | {"targets": [cued[0].id]})
    if target is None or target.area:
        return EntryForm(label, entry)
    if len(able := cued or _able(state, side, play)) < target.count:
        return None
    last = activations.last_to_act(state)
    field = Field(
        name="targets",
        label="On" if target.count == 1 else f"On {target.count} units",
        kind="choice" if target.count == 1 else "several",
        value=(last if last and last in able else able[0]).id if target.count == 1 else None,
        options=told_apart(state, as_options(able)),
        required=True,
    )
    return EntryForm(label, entry, (field,))

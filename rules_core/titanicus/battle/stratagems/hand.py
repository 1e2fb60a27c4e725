"""The cards that each side holds, as far as this reader knows them, and which can be played now."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_core.battle.hands import Secret
from rules_core.battle.measures import discard_mark, secrets_taken
from rules_core.battle.namesakes import side_label, told_apart, unit_label
from rules_core.forms import EntryForm, Field, HeldCard, Option
from rules_core.names import listed, name_key
from rules_core.played_cards import PlayedCard
from rules_core.titanicus.battle.scoring import tertiary
from rules_core.titanicus.battle.stratagems import counters, lasting
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.reactions import open_cues
from rules_core.titanicus.battle.stratagems.targets import UNSUITED, Aim, eligible, suits_its_force, within_reach
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.assets import standing_assets
from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.titan import Titan, TitanState
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.catalogue.play_words import play_in_words, timing
from rules_core.titanicus.catalogue.plays import Play

SCORED = frozenset(map(name_key, (tertiary.GLORIOUS_DEATH, *tertiary.OBJECTIVES)))


def in_time(state: TitanState, play: Play) -> bool:
    """Where no phase is logged, any may have come."""
    phase_suits = state.phase is None or not play.phases or state.phase in play.phases
    return phase_suits and play.first_round <= state.round <= (play.last_round or state.round)


def times_used(state: TitanState, side: str, name: str, play: Play) -> int:
    """A card that comes back, or was kept, is used only for the round."""
    own = (card for card in state.played if (card.side, card.name) == (side, name) and not card.used_by)
    return _by_hand(state, side, name) + sum(card.round == state.round or not _comes_back(card, play) for card in own)


def _logged_mark(side: str, name: str) -> str:
    """On the battle: how many copies were spent while stratagems were only logged."""
    return f"logged {side} {name_key(name)}"


def _by_hand(state: TitanState, side: str, name: str) -> int:
    return int(state.marks.get(_logged_mark(side, name), 0))


def spent_while_logged(state: TitanState) -> Iterator[tuple[str, int]]:
    """Marks that keep such cards spent once stratagems take effect. They rest only on what is in the open."""
    for side in state.setup.sides:
        for card, copies in _counted(state, side.id, ()):
            played = sum((each.side, each.name, each.used_by) == (side.id, card.name, None) for each in state.played)
            if card.play and not card.play.every_round and copies > played:
                yield _logged_mark(side.id, card.name), copies - played


def _comes_back(card: PlayedCard, play: Play) -> bool:
    return card.status == "kept" or (play.every_round and card.status != "stopped")


def hand(state: TitanState) -> Iterator[HeldCard]:
    """A secret card is here only for a reader who knows it."""
    for side in state.setup.sides:
        for card, copies in _counted(state, side.id, state.hidden(side.id)):
            if card.play and automatic(state):
                yield _held(state, side.id, card, card.play, copies)
            else:
                yield _only_logged(state, side.id, card)
    yield from _of_the_battlefield(state)


def _of_the_battlefield(state: TitanState) -> Iterator[HeldCard]:
    for each in (each for each in state.in_play() if not each.side):
        card = card_named(state, each.name)
        effect = play_in_words(card.play).partition(". ")[2] if card and card.play else ""  # Nobody plays it.
        yield HeldCard(
            side="", name=each.name, summary=each.text, effect=effect, timing="", left=0, ends=lasting.ends(each)
        )


def _counted(state: TitanState, side: str, hidden: Sequence[Secret]) -> Iterator[tuple[Stratagem, int]]:
    """Each card with its copies. Playing one makes a record of its targets, which is no further copy."""
    played = (card_named(state, card.name) for card in state.played if card.side == side and not card.used_by)
    shown, kept = (secret for secret in state.revealed if secret.side == side), {secret.id for secret in state.secrets}
    secrets = sorted((*hidden, *shown), key=lambda secret: (secret.entry, secret.id))
    named = [(each, card_named(state, each.name, side)) for each in secrets if not state.objective(each.name)]
    copies = Counter(card.name for secret, card in named if card and secret.id in kept)
    cards = {card.name: card for card in (*(card for _, card in named), *played) if card}
    return ((card, max(1, copies[name])) for name, card in cards.items())


def _only_logged(state: TitanState, side: str, card: Stratagem) -> HeldCard:
    """The players apply it, so the site cannot tell when it is spent. Once shown, it can be logged again."""
    held = HeldCard(side=side, name=card.name, summary=card.summary, timing="Scores at the end", left=1)
    if name_key(card.name) in SCORED:
        return held
    play = card.play or Play()
    hidden = sum(card_named(state, secret.name, side) == card for secret in state.hidden(side))
    held = replace(held, timing=_timing(play), left=hidden or int(play.every_round))
    return _offering(state, held, play, now=held.left > 0 and in_time(state, play))


def _held(state: TitanState, side: str, card: Stratagem, play: Play, copies: int) -> HeldCard:
    own = [each for each in state.played if (each.side, each.name) == (side, card.name) and not each.used_by]
    live = [each for each in own if each.status == "live"]
    spent = _by_hand(state, side, card.name) + sum(not _comes_back(each, play) for each in own)
    stands = any((each.side, each.card.kind) == (side, card.name) for each in standing_assets(state))
    too_late, ready = state.round > (play.last_round or state.round), copies > times_used(state, side, card.name, play)
    held = HeldCard(
        side=side,
        name=card.name,
        summary=card.summary,
        effect=play_in_words(play),
        timing=_timing(play) if ready or spent >= copies else "Again next round",
        left=0 if too_late else max(0, copies - spent),
        ends=lasting.ends(live[-1]) if live else "On the table." if stands else "",
        on=listed(dict.fromkeys(unit_label(state, unit) for each in live for unit in each.targets), "and"),
    )
    second_use = None if ready or too_late else counters.second_use(state, side, card)
    if own and any(step.do == "new objective" for step in play.steps()) and (form := _objective_owed(state, side)):
        return replace(held, timing="Take its new objective", left=1, form=form, due=True)
    if not (ready or second_use):
        return held
    cued = _cued(state, Aim(0, side, card.name), play) is not None
    # A reaction with no phase of its own has no moment but its cue.
    held = _offering(state, held, play, now=in_time(state, play) and (cued or not play.cue or bool(play.phases)))
    if second_use:
        held = _again(held, second_use.label)
    return replace(held, due=cued or (ready and _is_due(state, play)), cued=cued) if held.form else held


def _objective_owed(state: TitanState, side: str) -> EntryForm | None:
    """For a side that has discarded its secret objectives, and as far as this reader knows has yet to take one."""
    shown = {secret.id for secret in state.revealed}  # Every reader knows those.
    sees_its_secrets = any(secret.side == side and secret.id not in shown for secret in state.secrets)
    if discard_mark(side) not in state.marks or not sees_its_secrets or secrets_taken(state, side, hidden_too=True):
        return None
    choices = (
        Option(each.name, each.name, each.terms) for each in state.objectives if each.secret and each.open_to(side)
    )
    field = Field(name="name", label="Its new objective", options=tuple(choices), required=True)
    return EntryForm(f"New objective: {side_label(state, side)}", {"type": "secret", "side": side}, (field,))


def _again(held: HeldCard, rule: str) -> HeldCard:
    """A spent card, as a special rule brings it back."""
    form, anyway = (each and replace(each, entry=each.entry | {"again": True}) for each in (held.form, held.anyway))
    return replace(held, timing=f"Once more, by {rule}", left=max(1, held.left), form=form, anyway=anyway)


def _offering(state: TitanState, held: HeldCard, play: Play, *, now: bool) -> HeldCard:
    form = None if state.ended else _form(state, Aim(0, held.side, held.name), play)
    if not suits_its_force(state, held.side, play):
        return replace(held, timing=UNSUITED, anyway=form)
    if form is None and held.left and not state.ended:
        few = play.target is not None and play.target.count > 1
        return replace(held, timing=f"{held.timing}. {'Too few units suit' if few else 'No unit suits'} it now")
    return replace(held, form=form) if now else replace(held, anyway=form)


def _timing(play: Play) -> str:
    words = timing(play)
    return words[0].upper() + words[1:]


def _is_due(state: TitanState, play: Play) -> bool:
    """With no phases logged, what recurs is due from the start of each new round, and an asset as forces deploy."""
    if state.pending or play.cue:
        return False
    if state.phase is None:
        return (play.every_round and state.round > 1) or bool(play.asset and play.last_round == 1)
    return state.phase in play.phases and (play.every_round or play.last_round == state.round)


def _able(state: TitanState, aim: Aim, play: Play) -> list[Titan]:
    if play.target:
        return eligible(state, aim, play.target)
    return list({unit.id: unit for part in play.parts for unit in within_reach(state, aim, part)}.values())


def _cued(state: TitanState, aim: Aim, play: Play) -> list[Titan] | None:
    """If the card's cue is open: the unit that it befell, or all that it may be."""
    if play.cue == "enemy stratagem" and not counters.could_stop(state, play):
        return None
    befell = {(now.side, now.unit) for now in open_cues(state) if now.cue == play.cue} if play.cue else set()
    able = _able(state, aim, play) if befell else []
    return [unit for unit in able if befell & {(unit.side, None), (unit.side, unit.id)}] or None


def _form(state: TitanState, aim: Aim, play: Play) -> EntryForm | None:
    """An area is asked about afterwards, once its marker has scattered."""
    side, name = aim.side, aim.name
    label, target = f"{name}: {side_label(state, side)}", play.target
    entry = {"type": "stratagem", "side": side, "name": name, "interactive": "brief"}
    cued = _cued(state, aim, play)
    if cued and len(cued) == 1:
        return EntryForm(label, entry | {"targets": [cued[0].id]})
    if target is None or target.area:
        return EntryForm(label, entry)
    if len(able := cued or _able(state, aim, play)) < target.count:
        return None
    last, single = activations.last_to_act(state), target.count == 1
    marked = {
        unit for secret in state.hidden(side) if name_key(secret.name) == name_key(name) for unit in secret.targets
    }
    likeliest = min(able, key=lambda unit: (unit.id not in marked, unit is not last))
    field = Field(
        name="targets",
        label="On" if single else f"On {target.count} units",
        kind="choice" if single else "several",
        value=likeliest.id if single else None,
        options=told_apart(state, as_options(able)),
        required=True,
        control="unit" if single else "input",
    )
    return EntryForm(label, entry, (field,))

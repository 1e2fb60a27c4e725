"""The abilities that each side's units have, how often they can still be used, and which can be used now."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle.namesakes import side_label, told_apart, unit_label
from rules_core.forms import EntryForm, Field, HeldCard, Option
from rules_core.names import listed
from rules_core.titanicus.battle.stratagems import hand, lasting
from rules_core.titanicus.battle.stratagems.cards import play_of
from rules_core.titanicus.battle.stratagems.reactions import open_cues
from rules_core.titanicus.battle.stratagems.targets import Aim, eligible, meets
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.titan import Titan, TitanState
from rules_core.titanicus.catalogue import play_words
from rules_core.titanicus.catalogue.plays import Play
from rules_core.titanicus.figures import ActiveAbility


def timing(play: Play) -> str:
    """How often and when: “Once a battle, in any Movement phase”."""
    return f"Once a {'round' if play.every_round else 'battle'}, {play_words.timing(replace(play, every_round=False))}"


def is_spent(state: TitanState, unit: Titan, ability: ActiveAbility) -> bool:
    """One that comes back, or was kept, is spent only for the round."""
    users = {each.id for each in state.units.values() if each.side == unit.side} if ability.shared else {unit.id}
    uses = [card for card in state.played if card.name == ability.name and card.used_by in users]
    return any(
        card.round == state.round or not (play_of(ability).every_round or card.status == "kept") for card in uses
    )


def held(state: TitanState) -> Iterator[HeldCard]:
    """One for each of a side's abilities, however many of its units have it. Both players see them all."""
    holders: dict[tuple[str, str], list[Titan]] = {}
    for unit in state.survivors() if automatic(state) else ():
        for ability in unit.figures.actives:
            holders.setdefault((unit.side, ability.name), []).append(unit)
    for (side, name), units in holders.items():
        yield _held(state, side, next(each for each in units[0].figures.actives if each.name == name), units)


def _held(state: TitanState, side: str, ability: ActiveAbility, holders: list[Titan]) -> HeldCard:
    play = play_of(ability)
    fresh = [unit for unit in holders if not is_spent(state, unit, ability)]
    able = [unit for unit in fresh if not state.ended and _can_use(state, unit, ability.name, play)]
    befell = {(cue.side, cue.unit) for cue in open_cues(state) if cue.cue == play.cue} if play.cue and able else set()
    cued = [unit for unit in able if befell & {(side, None), (side, unit.id)} and hand.in_time(state, play)]
    form = _form(state, ability, cued or able) if able else None
    # A reaction with no phase of its own has no moment but its cue.
    now = form is not None and hand.in_time(state, play) and bool(cued or play.phases or not play.cue)
    left = 0 if state.round > (play.last_round or state.round) else len(holders if play.every_round else fresh)
    live = [card for card in state.in_play() if card.used_by and (card.side, card.name) == (side, ability.name)]
    return HeldCard(
        side=side,
        name=ability.name,
        summary=ability.summary,
        effect=play_words.play_in_words(play),
        timing="Again next round" if left and not fresh else timing(play),
        left=min(1, left) if ability.shared else left,
        ends=lasting.ends(live[-1]) if live else "",
        on=listed(dict.fromkeys(unit_label(state, unit) for card in live for unit in card.holders), "and"),
        form=form if now else None,
        anyway=None if now else form,
        due=bool(cued) or (now and _is_last_chance(state, play)),
        cued=bool(cued),
        public=True,
    )


def _can_use(state: TitanState, unit: Titan, name: str, play: Play) -> bool:
    target, aim = play.target, Aim(0, unit.side, name, holder=unit.id)
    if not meets(state, unit, play.needs):
        return False
    return target is None or len(eligible(state, aim, target)) >= (1 if target.area else target.count)


def _is_last_chance(state: TitanState, play: Play) -> bool:
    """One that comes back each round is seldom wanted each round, so nothing else makes it due."""
    return state.phase in play.phases and play.last_round == state.round and not state.pending


def _form(state: TitanState, ability: ActiveAbility, able: list[Titan]) -> EntryForm:
    """Any other target is asked for afterwards."""
    entry = {"type": "ability", "name": ability.name, "interactive": "brief"}
    whole_lance = ability.shared and all(part.who == "formation" for part in play_of(ability).parts)
    options = _lances(able) if whole_lance else as_options(able)
    if len(options) == 1:
        user = options[0].label if whole_lance else unit_label(state, able[0].id)
        return EntryForm(f"{ability.name}: {user}", entry | {"unit": options[0].value})
    field = Field(name="unit", label="For", value=options[0].value, options=told_apart(state, options), required=True)
    return EntryForm(f"{ability.name}: {side_label(state, able[0].side)}", entry, (field,))


def _lances(units: list[Titan]) -> tuple[Option, ...]:
    """Each Lance once, by its first banner."""
    firsts: dict[str, Option] = {}
    for banner in filter(None, map(as_banner, units)):
        firsts.setdefault(banner.figures.group, Option(banner.id, banner.figures.formation))
    return tuple(firsts.values())

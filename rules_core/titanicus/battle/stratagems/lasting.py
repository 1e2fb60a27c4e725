"""A card while it is in play: the figures that it changes, its parts that fall due later, and its end."""

from collections.abc import Callable, Collection, Iterable, Iterator

import msgspec

from rules_core.battle.boons import uses_left
from rules_core.battle.effects import CardEnded, Refitted
from rules_core.documents import to_json
from rules_core.played_cards import GrantedBoon, PlayedCard, spent_mark
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.special_rules.starting_figures import fitted
from rules_core.titanicus.battle.stratagems import steps
from rules_core.titanicus.battle.stratagems.cards import card_named, play_of
from rules_core.titanicus.battle.stratagems.targets import Aim, meets, units_of
from rules_core.titanicus.battle.units import extra_actions
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, collapse_shields, suffers
from rules_core.titanicus.catalogue.plays import Play


def last_moment(state: TitanState, play: Play) -> tuple[int, str] | None:
    return {
        **dict.fromkeys(("at once", "phase"), (state.round, state.phase or (play.phases or ("end",))[-1])),
        "round": (state.round + play.rounds - 1, "end"),
        "next strategy phase": (state.round + 1, "strategy"),
    }.get(play.lasts)


def ends(card: PlayedCard) -> str:
    """When it ends, as a sentence."""
    if card.until is None:
        return "Until it is used." if card.once else "For the battle."
    number, phase = card.until
    return f"Until the end of round {number}" + ("." if phase == "end" else f"’s {PHASES.labels[phase]} phase.")


def refit(scene: TitanScene, unit_ids: Collection[str]) -> None:
    """Gives these units their starting figures, as the boons now in play change them."""
    for start in (fielded.card for fielded in scene.state.setup.units if fielded.card.id in unit_ids):
        unit = scene.unit(start.id)
        wanted = fitted(start.figures, tuple(boon for boon in unit.card.boons if isinstance(boon, GrantedBoon)))
        if wanted != unit.figures:
            written = to_json(wanted)
            names = (name for name, was in msgspec.structs.asdict(unit.figures).items() if getattr(wanted, name) != was)
            scene.do(Refitted(unit.id, {name: written[name] for name in names}))


def before_entry(scene: TitanScene, usual_phases: tuple[str, ...]) -> None:
    """Where no phase is logged, an entry shows that the round has reached the phase in which it is usual."""
    if usual_phases and scene.state.phase is None and not extra_actions.owed_from(scene.state, usual_phases[0]):
        _expire(scene, usual_phases[0])


def after_entry(scene: TitanScene, before: TitanState, renew: Callable[[TitanScene], None]) -> Interruptions:
    """Plays what falls due as time moves on, and ends the cards that are spent, broken or out of time.

    `renew` puts back the cards that come again with a new round.
    """
    closed, opened = _moments(before, scene.state)
    yield from _fall_due(scene, scene.state.in_play(), closed, before.round)
    _expire(scene, scene.state.phase or "strategy")
    if opened:
        renew(scene)
    yield from _fall_due(scene, scene.state.in_play(), opened, scene.state.round)
    for card in scene.state.in_play():
        conditions = _play_of(scene.state, card).lasts_while
        if not all(meets(scene.state, scene.unit(each), conditions) for each in card.targets):
            yield from _fall_due(scene, [card], ("broken",), scene.state.round)
            _end(scene, card)
        elif _spent(scene.state, card):
            _end(scene, card)
    over = [card for card in before.in_play() if card not in scene.state.played]
    refit(scene, {unit for card in over for unit in card.holders})
    yield from _fall_due(scene, over, ("ended",), before.round)


def _moments(before: TitanState, after: TitanState) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that close the time just left, and those that open the new. Nothing is assumed of a skipped phase."""
    if (after.round, PHASES.now(after)) <= (before.round, PHASES.now(before)):
        return (), ()
    new_round = after.phase is None
    closed = ("after movement",) if before.phase == "movement" or (new_round and before.phase is None) else ()
    return closed + ("end",) * (new_round and before.phase != "end"), (after.phase or "strategy",)


def _fall_due(scene: TitanScene, cards: Iterable[PlayedCard], moments: tuple[str, ...], number: int) -> Interruptions:
    for card in cards if moments else ():
        aim = Aim(card.id, card.side, card.name, card.targets, weapon=card.weapon, holder=card.used_by)
        for part in _play_of(scene.state, card).parts:
            if part.at in moments and part.round in (None, number):
                yield from steps.carry_out(scene, aim, part, units_of(scene, aim, part))


def _play_of(state: TitanState, played: PlayedCard) -> Play:
    if played.used_by:
        return next(play_of(each) for each in state.units[played.used_by].figures.actives if each.name == played.name)
    card = card_named(state, played.name)
    return card.play if card and card.play else Play()


def _spent(state: TitanState, card: PlayedCard) -> bool:
    holders = [state.units[unit_id] for unit_id in card.holders]
    if card.once:
        return any(spent_mark(card.id) in unit.marks for unit in holders)
    boons = [(unit, boon) for unit in holders for boon in card.boons_of(unit.id)]
    if card.at_once:
        return all(uses_left(unit, boon) == 0 for unit, boon in boons if boon.uses)
    return bool(boons) and all(boon.per == "battle" and uses_left(unit, boon) == 0 for unit, boon in boons)


def _expire(scene: TitanScene, phase: str) -> None:
    now = PHASES.moment(scene.state.round, phase)
    for card in scene.state.in_play():
        if card.until and PHASES.moment(*card.until) < now:
            _end(scene, card)


def _end(scene: TitanScene, card: PlayedCard) -> None:
    scene.do(CardEnded(card.id))
    scene.say(f"{card.name} ends.")
    refit(scene, card.holders)
    for unit in map(scene.unit, card.holders):
        if suffers(unit, "vsg-burnout"):  # The card may have let it raise its shields.
            collapse_shields(scene, unit.id)


def ending_now(state: TitanState) -> Iterator[PlayedCard]:
    """In an End phase, the cards that go out of play with the round."""
    return (card for card in state.in_play() if state.phase == "end" and card.until == (state.round, "end"))

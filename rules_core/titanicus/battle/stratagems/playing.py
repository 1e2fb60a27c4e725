"""Plays a card: aims it, puts its boons in play, and carries out its parts."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules_core.battle.boon_questions import AT
from rules_core.battle.effects import CardEnded, CardPlayed
from rules_core.boons import Boon
from rules_core.names import counted
from rules_core.played_cards import Grant, PlayedCard
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.stratagems import asset_placing, counters, lasting, maniple_swap, reactions, steps
from rules_core.titanicus.battle.stratagems.targets import (
    Aim,
    chosen_parts,
    take_aim,
    units_of,
    user_first,
    within_reach,
)
from rules_core.titanicus.battle.units.assets import only_units
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState
from rules_core.titanicus.catalogue.plays import Part, Play
from rules_core.titanicus.vocabulary import ITS_FOE, ITS_TARGET, ITS_WEAPON, SAME_WEAPON


def play_card(scene: TitanScene, aim: Aim, play: Play, text: str, given: tuple[str, ...]) -> Interruptions:
    """`given` are the units that the entry names."""
    before, aim = scene.state, take_aim(scene, aim, play.target, user_first(scene, aim, play, given))
    parts = [(part, units_of(scene, aim, part)) for part in chosen_parts(scene, aim, play)]
    if not play.target and parts and all(part.who == "own" and not (part.ask or units) for part, units in parts):
        scene.warn(f"{aim.name} reaches no unit of {scene.side(aim.side).name}.")
    asked_in_vain = not play.target and parts and all(part.ask and not units for part, units in parts)
    if asked_in_vain or (play.target and play.target.area and not aim.targets):
        scene.say(f"{aim.name} catches nobody.")
    if play.target and set(aim.named) - {unit for _, units in parts for unit in units}:
        scene.warn(f"{aim.name} is played on {counted(play.target.count, 'unit')}, so the others are left out.")
    if any(each.name == aim.name and not each.side for each in before.in_play()):
        scene.warn(f"The mission already has {aim.name} in force.")
    grants = [_grant(scene.state, aim, play, part, only_units(scene.state, units), text) for part, units in parts]
    grants += (maniple_swap.swap(scene, aim, unit) for part, units in parts if part.swaps_maniple for unit in units)
    card = replace(
        _record(scene.state, aim, play, text, grants),
        targets=only_units(scene.state, aim.targets),
        weapon=aim.weapon,
        used_by=aim.holder,
        once=play.lasts == "one use",
        at_once=play.lasts == "at once",
        status="over" if play.lasts == "no time" else "live",
    )
    scene.do(CardPlayed(card))
    lasting.refit(scene, card.holders)
    if play.asset:
        asset_placing.place(scene, aim.side, aim.name, text, play.asset)
    for part, units in parts:
        if not (yield from steps.carry_out(scene, aim, part, units)) and part.kept:
            scene.say(f"{aim.name} is kept for a later round.")
            scene.do(CardEnded(card.id, kept=True))
            lasting.refit(scene, card.holders)
            return
    if play.cue == "enemy stratagem":
        counters.take_back(scene, before, aim.side)
    elif play.cue:
        reactions.take_back(scene, play.cue, card.holders)
    if play.left:
        scene.say(f"Left to the players: {play.left}")


def put_in_play(scene: TitanScene, aim: Aim, play: Play, text: str) -> None:
    """For a card that nobody plays. It asks nothing: its boons hold, and its later parts will fall due."""
    reached = ((part, tuple(unit.id for unit in within_reach(scene.state, aim, part))) for part in play.parts)
    grants = (_grant(scene.state, aim, play, part, only_units(scene.state, units), text) for part, units in reached)
    card = _record(scene.state, aim, play, text, grants)
    scene.do(CardPlayed(card))
    lasting.refit(scene, card.holders)


def _record(state: TitanState, aim: Aim, play: Play, text: str, grants: Iterable[Grant]) -> PlayedCard:
    return PlayedCard(
        id=aim.id,
        side=aim.side,
        name=aim.name,
        text=text,
        round=state.round,
        grants=tuple(grant for grant in grants if grant.units and grant.boons),
        until=lasting.last_moment(state, play),
    )


def _grant(state: TitanState, aim: Aim, play: Play, part: Part, units: tuple[str, ...], text: str) -> Grant:
    """A unit gains nothing from a second copy of a boon that has no limit."""
    meanings = {ITS_WEAPON: f"weapon {aim.weapon}", ITS_TARGET: " or ".join(AT + each for each in aim.targets) or AT}
    answered = (now for now in reactions.open_cues(state) if (now.cue, now.side) == (play.cue, aim.side))
    cue = next((now for now in answered if now.unit in (None, *units)), None)
    # Where the log does not show the cue, the players are trusted with the foe and the weapon.
    meanings[ITS_FOE] = AT + cue.foe if cue and cue.foe else ""
    meanings[SAME_WEAPON] = f"weapon {cue.weapon}" if cue and cue.weapon else ""

    def filled(boon: Boon) -> Boon:
        limited = play.lasts == "one use" and (boon.reroll or boon.cancels)
        return replace(
            boon,
            name=boon.name or aim.name,
            text=boon.text or text,
            when=tuple(filter(None, (meanings.get(fact, fact) for fact in boon.when))),
            uses=1 if limited else boon.uses,
        )

    boons = tuple(map(filled, part.boons))
    stacks = play.lasts == "one use" or any(boon.uses for boon in boons)
    earlier = (grant for card in state.in_play() if card.side == aim.side and not stacks for grant in card.grants)
    holding = {unit for grant in earlier if grant.boons == boons for unit in grant.units}
    return Grant(tuple(unit for unit in units if unit not in holding), boons, part.pooled)

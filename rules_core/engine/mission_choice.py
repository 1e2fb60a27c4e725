"""Putting a mission in force: by the `start` entry, or afterwards by a `set-mission` that chooses or rolls one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules_core.battle.effects import MissionSet
from rules_core.battle.entries import SetMission, Start
from rules_core.battle.hands import OBJECTIVES, hand_mark
from rules_core.battle.scene import Scene
from rules_core.battle.state import ROLLED, Fielded, Setup, State
from rules_core.boons import Boon
from rules_core.catalogue.cards import FieldFlaw, Path
from rules_core.engine.readiness import has_begun, unready
from rules_core.missions.card import Mission
from rules_core.missions.checks import BadMission, check_mission, check_objectives
from rules_core.missions.deployment import SEATS, Deployment
from rules_core.missions.library import Library
from rules_core.missions.modifiers import in_words
from rules_core.missions.objectives import Objective
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules, Ruleset

DIE = "mission"
_SWAPPED = "sides swapped"
_SOURCE = "This battle’s mission"
_ONCE_IGNORED = ("titanicclash", "open")  # Release 1.0.0 let the games that lack these name them.


def starting_mission(ruleset: Ruleset[Any], start: Start) -> Mission | None:
    """The card that a `start` gives or names, checked but not yet fitted to the battle."""
    library, given = ruleset.forces.missions(), start.mission
    if isinstance(given, str) and not library.find(given) and name_key(given) in _ONCE_IGNORED:
        return None
    if not (given := given or library.usual):
        return None
    return _card(ruleset.battles, library, given, [seat.id for seat in start.sides], under=("mission",))


def check_card(ruleset: Ruleset[Any], card: Mission) -> None:
    """Refuses a card with which no battle of this game could start."""
    _card(ruleset.battles, ruleset.forces.missions(), card, SEATS, under=("mission",))


def own_objectives(ruleset: Ruleset[Any], start: Start) -> tuple[Objective, ...]:
    """Those that a `start` adds to its mission's."""
    seats = _seats([seat.id for seat in start.sides])
    check_objectives(start.objectives, sides=seats, measures=ruleset.battles.missions().measures)
    return _seated(start.objectives, seats)


def fitted(rules: BattleRules[Any], mission: Mission, setup: Setup[Any]) -> Mission:
    """The battle's copy of a card: it names the battle's own sides, and its map and its boons are spelt out."""
    seats = _seats([side.id for side in setup.sides])
    taken = {name_key(each.name) for each in setup.objectives}
    objectives = (
        replace(each, name=f"{each.name[:70]} (mission)") if name_key(each.name) in taken else each
        for each in _seated(mission.objectives, seats)
    )
    effects = (
        replace(each, boons=tuple(_spelt_out(rules, boon, each.name, each.text, setup.units) for boon in each.boons))
        for each in mission.effects
    )
    table = mission.deployment and _drawn(mission.deployment, seats)
    return replace(mission, objectives=tuple(objectives), effects=tuple(effects), deployment=table, retired=False)


def announce(rules: BattleRules[Any], scene: Scene[Any]) -> None:
    """What the players should know of the mission that has just come into force."""
    state, mission = scene.state, scene.state.mission
    if mission is None:
        return
    for effect in mission.effects:
        scene.say(f"{effect.name}: {effect.text}" if effect.text else f"{effect.name} is in force.")
    for misfit in misfits(state):
        scene.warn(misfit)
    for side in state.setup.sides:
        hunters = (each for each in state.objectives if each.open_to(state.opponent_of(side.id)))
        if any(each.per == "enemy-leader-destroyed" for each in hunters) and not side.unlisted:
            leaders = " and ".join(unit.name for unit in rules.measures.leaders(state, side.id))
            scene.say(f"{side.name} is led by {leaders}." if leaders else f"{side.name} has no leader to destroy.")


def misfits(state: State[Any]) -> Iterator[str]:
    """How the forces do not suit the mission in force."""
    mission = state.mission
    for side in state.setup.sides:
        titans = sum(unit.side == side.id and unit.card.crew is not None for unit in state.units.values())
        if mission and mission.most_titans is not None and titans > mission.most_titans:
            yield f"{side.name} has {titans} Titans; {mission.name} is for up to {mission.most_titans} a side."


def set_mission(rules: BattleRules[Any], scene: Scene[Any], entry: SetMission) -> None:
    state = scene.state
    if sum(part is not None for part in (entry.mission, entry.among, entry.red)) != 1:
        cure = "the “mission” that was chosen, those to roll “among”, or the side that plays “red”"
        raise Refusal("malformed", f"Give one of these: {cure}.")
    if entry.red is not None:
        give_red(scene, scene.side(entry.red).id)
        return
    sides, library = [side.id for side in state.setup.sides], rules.missions()
    if entry.mission is not None:
        card = _card(rules, library, entry.mission, sides, under=("mission",))
        if state.mission and fitted(rules, card, state.setup) == _as_printed(state, state.mission):
            scene.summary = f"The mission is still {card.name}."
            return
        _check_may_change(scene)
        scene.summary = f"The mission is {card.name}."
    else:
        cards = [_card(rules, library, each, sides, under=("among", at)) for at, each in enumerate(entry.among or ())]
        _check_may_change(scene)
        card = _rolled(scene, cards)
    scene.mark(None, ROLLED, "yes" if entry.among else None)
    scene.mark(None, _SWAPPED, None)
    scene.do(MissionSet(fitted(rules, card, state.setup)))
    _choose_afresh(scene)
    announce(rules, scene)


def _choose_afresh(scene: Scene[Any], *, objectives: bool = True) -> None:
    """What the sides chose in their set-up was for the mission as it stood."""
    if not has_begun(scene.state):
        unready(scene)
        for side in scene.state.setup.sides if objectives else ():
            scene.mark(None, hand_mark(side.id, OBJECTIVES), None)


def plays_red(state: State[Any]) -> str:
    """The side that has the part which the mission's card gives to red."""
    usual = _side("red", _seats([side.id for side in state.setup.sides])) or ""
    return state.opponent_of(usual) if _SWAPPED in state.marks else usual


def printed_mission(state: State[Any]) -> Mission | None:
    """The mission in force, with its parts called red and blue again, as its own text calls them."""
    red = plays_red(state)
    colours = dict(zip((red, state.opponent_of(red)), SEATS, strict=True))
    return state.mission and _reseated(state.mission, colours)


def same_but_for_parts(state: State[Any], mission: Mission, other: Mission) -> bool:
    """Whether two of a battle's copies are of one card, whichever side plays red in each."""
    return mission in (other, _swapped(state, other))


def give_red(scene: Scene[Any], side: str) -> None:
    """The players choose their parts even in a mission that was fixed or rolled."""
    state = scene.state
    if state.mission is None:
        raise Refusal("no_mission", "This battle has no mission yet. Choose one, and then the sides’ parts in it.")
    scene.summary = f"{state.side(side).name} plays red in {state.mission.name}."
    if side != plays_red(state):
        _check_not_begun(scene)
        scene.mark(None, _SWAPPED, None if _SWAPPED in state.marks else "yes")
        scene.do(MissionSet(_swapped(state, state.mission)))
        _choose_afresh(scene, objectives=any(each.secret and each.side for each in state.mission.objectives))


def _as_printed(state: State[Any], mission: Mission) -> Mission:
    return _swapped(state, mission) if _SWAPPED in state.marks else mission


def _swapped(state: State[Any], mission: Mission) -> Mission:
    return _reseated(mission, {side.id: state.opponent_of(side.id) for side in state.setup.sides})


def _reseated(mission: Mission, seats: Mapping[str, str]) -> Mission:
    table = mission.deployment and _drawn(mission.deployment, seats)
    return replace(mission, objectives=_seated(mission.objectives, seats), deployment=table)


def _check_not_begun(scene: Scene[Any]) -> None:
    if has_begun(scene.state):
        message = "The battle has begun, so its mission is settled. Points that are already logged would stand."
        scene.forbid("mission_settled", message, source=_SOURCE)


def _check_may_change(scene: Scene[Any]) -> None:
    state, now = scene.state, scene.state.mission
    _check_not_begun(scene)
    if now and state.setup.mission_fixed:
        scene.forbid("mission_fixed", f"The mission was fixed as {now.name} when the battle opened.", source=_SOURCE)
    elif now and ROLLED in state.marks:
        scene.forbid("mission_rolled", f"The mission has been rolled, and is {now.name}.", source=_SOURCE)


def _rolled(scene: Scene[Any], cards: Sequence[Mission]) -> Mission:
    scene.summary = "The mission is rolled."
    table = "; ".join(f"{face}: {card.name}" for face, card in enumerate(cards, start=1))
    face = scene.dice.die(DIE, f"The mission, on a D{len(cards)} ({table})", sides=len(cards))
    scene.say(f"Rolls {face} among {table}.")
    scene.summary = f"The mission is rolled: {cards[face - 1].name}."
    return cards[face - 1]


def _card(
    rules: BattleRules[Any], library: Library, given: str | Mission, sides: Sequence[str], *, under: Path
) -> Mission:
    if isinstance(given, str):
        return library.named(given)
    check_mission(given, measures=library.measures, stratagems=library.stratagems, sides=_seats(sides), under=under)
    vocabulary, faults = rules.boon_vocabulary() if given.boons else None, []
    for place, effect in enumerate(given.effects):
        for number, boon in enumerate(effect.boons):
            # A club's card may depend on a class or Legio that only its own catalogue knows.
            if vocabulary and (flaw := vocabulary.flaw(boon)) and flaw.field != "when":
                faults.append(FieldFlaw((*under, "effects", place, "boons", number, flaw.field), flaw.message))
    if faults:
        raise BadMission("bad_mission", f"The mission “{given.name}”", faults)
    return given


def _seats(sides: Sequence[str]) -> dict[str, str]:
    """The battle's side for each name that a card may use. Where neither is red or blue, those go by seat."""
    by_colour = {} if set(sides) & set(SEATS) else dict(zip(SEATS, sides, strict=True))
    return {side: side for side in sides} | by_colour


def _side(name: str | None, seats: Mapping[str, str]) -> str | None:
    """A battle with only one of the two colours gives the other colour to its other side."""
    if name is None or name in seats:
        return seats.get(name or "")
    return next(side for called, side in seats.items() if called not in SEATS)


def _seated(objectives: Iterable[Objective], seats: Mapping[str, str]) -> tuple[Objective, ...]:
    return tuple(replace(each, side=_side(each.side, seats)) for each in objectives)


def _drawn(table: Deployment, seats: Mapping[str, str]) -> Deployment:
    zones = tuple(replace(zone, side=_side(zone.side, seats)) for zone in table.all_zones())
    return replace(table, layout=None, pattern=None, zones=zones, markers=table.all_markers())


def _spelt_out(rules: BattleRules[Any], boon: Boon, name: str, text: str, units: Iterable[Fielded[Any]]) -> Boon:
    """A card's figures are fixed when the battle starts, so a boon that would change them is left to the players."""
    boon = replace(boon, name=boon.name or name, text=boon.text or text)
    refits = any(rules.fitted(unit.card.figures, (boon,)) != rules.fitted(unit.card.figures, ()) for unit in units)
    return Boon(name=boon.name, text=boon.text or in_words(boon)) if refits else boon

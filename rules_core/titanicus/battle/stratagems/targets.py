"""Whom a card bears on: its targets, the weapon or location picked, and the units of each part."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules_core.boons import all_hold
from rules_core.forms import Option
from rules_core.names import counted, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.stratagems.cards import outside_its_legio
from rules_core.titanicus.battle.unit_dice import UnitDice, as_options
from rules_core.titanicus.battle.units.banners import exposed, in_play
from rules_core.titanicus.battle.units.checks import advanced_rule, check_exposed
from rules_core.titanicus.battle.units.titan import (
    LOCATIONS,
    Titan,
    TitanScene,
    TitanState,
    disabled,
    is_titan,
    standing,
)
from rules_core.titanicus.battle.units.weapons import has_trait, weapon_label
from rules_core.titanicus.catalogue.plays import Part, Play, Target, WeaponPick

SOURCE = advanced_rule("Enact Stratagems")
UNSUITED = "This force has no unit that it suits"


@dataclass(frozen=True)
class Aim:
    """A card, as its player has aimed it."""

    id: int
    side: str
    name: str
    targets: tuple[str, ...] = ()
    named: tuple[str, ...] = ()  # Any further units that the entry names. They narrow a part, or answer its question.
    weapon: str | None = None
    location: str | None = None
    holder: str | None = None  # The unit whose own ability it is.
    over_a_friend: bool = False


def meets(state: TitanState, unit: Titan, conditions: Collection[str]) -> bool:
    return not conditions or all_hold(conditions, set(facts.of_unit(state, unit)))


def suits_its_force(state: TitanState, side: str, play: Play) -> bool:
    """False for a card that is only for its own side's units, and for a sort that the side has not brought."""
    if play.target and play.target.whose == "own" and not play.target.area:
        needs = [play.target.when]
    elif play.parts and not (play.target or play.asset) and all(part.who == "own" for part in play.parts):
        needs = [part.when for part in play.parts]
    else:
        return True
    fixed = [[each for each in when if facts.never_changes(each)] for when in needs]
    own = (unit for unit in state.units.values() if unit.side == side)
    return not all(fixed) or any(state.is_stand_in(unit) or meets(state, unit, when) for unit in own for when in fixed)


def eligible(state: TitanState, aim: Aim, target: Target) -> list[Titan]:
    """An area catches assets too."""
    return [unit for unit in (exposed if target.area else in_play)(state) if not _objection(state, aim, target, unit)]


def formation_of(state: TitanState, unit: Titan) -> list[Titan]:
    """Its maniple or Lance, with itself."""
    own, group = state.survivors(unit.side), unit.figures.group
    return [other for other in own if other.id == unit.id or (group and other.figures.group == group)]


def _objection(state: TitanState, aim: Aim, target: Target, unit: Titan) -> str | None:
    if aim.holder and target.whose == "holder" and unit.id != aim.holder:
        return "it is for the unit that has it"
    if aim.holder and target.whose == "formation" and unit not in formation_of(state, state.units[aim.holder]):
        return "it is for a unit of the same maniple or Lance"
    if target.whose != "any" and (unit.side == aim.side) == (target.whose == "enemy"):
        return "it is for an enemy" if target.whose == "enemy" else "it is for a unit of its own side"
    if target.whose == "own" and unit.id in outside_its_legio(state, aim.side, aim.name):
        return "it is for a Titan of its own Legio"
    if unit.loss and target.whose == "own":
        return "it is destroyed"
    if unmet := [condition for condition in target.when if not meets(state, unit, (condition,))]:
        return f"the card needs “{unmet[0]}”"
    if target.weapon and not _mounts(unit, target.weapon):
        return "it has no weapon that the card suits"
    return "it has lost no Structure" if target.location and not _damaged(unit) else None


def user_first(scene: TitanScene, aim: Aim, play: Play, given: tuple[str, ...]) -> tuple[str, ...]:
    """Where a unit turns a card on others, the entry may name them in any order, or name only the enemies."""
    on_others = any(part.ask and part.who in ("others", "enemies", "all") for part in play.parts)
    if not (given and on_others and play.target and play.target.whose == "own" and not play.target.area):
        return given
    own = tuple(unit_id for unit_id in given if scene.unit(unit_id).side == aim.side)
    return (*(own or _ask(scene, aim, play.target)), *(unit_id for unit_id in given if unit_id not in own))


def take_aim(scene: TitanScene, aim: Aim, target: Target | None, given: tuple[str, ...]) -> Aim:
    """Checks the targets that the entry gives, and asks for those that it leaves out."""
    if target is None:
        return replace(aim, named=given)
    chosen = given or _ask(scene, aim, target)
    targets = chosen if target.area else chosen[: target.count]
    for unit in map(scene.unit, targets):
        if unit.id in scene.state.assets and not target.area:
            raise Refusal("not_a_unit", f"{aim.name} is played on a unit, and {unit.name} is not one. Pick a unit.")
        check_exposed(scene, unit)
        if why := _objection(scene.state, aim, target, unit):
            scene.forbid("wrong_target", f"{aim.name} cannot be played on {unit.name}: {why}.", source=SOURCE)
    if len(targets) < target.count and not target.area:
        message = f"{aim.name} is played on {counted(target.count, 'unit')}."
        scene.forbid("wrong_target", message, source=SOURCE)
    weapon = _pick_weapon(scene, aim, scene.unit(targets[0]), target.weapon) if target.weapon and targets else None
    location = _pick_location(scene, aim, scene.unit(targets[0])) if target.location and targets else None
    aim = replace(aim, targets=targets, named=chosen[len(targets) :], over_a_friend=target.over_a_friend)
    return replace(aim, weapon=weapon, location=location)


def _ask(scene: TitanScene, aim: Aim, target: Target) -> tuple[str, ...]:
    dice, able = UnitDice(scene.dice), eligible(scene.state, aim, target)
    if target.area:
        return dice.who_all("caught", f"{aim.name}: {target.area}", able, side=aim.side)
    if not able:
        raise Refusal("no_target", f"No unit suits {aim.name}. To play it all the same, name its target.")
    chosen: list[str] = []
    while len(chosen) < target.count and (left := [unit for unit in able if unit.id not in chosen]):
        text, only = f"{aim.name}: on whom?", left[0].id if len(able) <= target.count else None
        chosen.append(dice.choice(dice.name("target"), text, options=as_options(left), side=aim.side, usual=only))
    return tuple(chosen)


def _mounts(unit: Titan, pick: WeaponPick) -> list[str]:
    return [
        mount
        for mount, weapon in unit.figures.weapons.items()
        if any(word in weapon.name.lower() for word in pick.named.lower().split(" or "))
        and (not pick.disabled or (is_titan(unit) and disabled(unit, mount)))
        and (not pick.has or has_trait(weapon, pick.has))
        and not has_trait(weapon, pick.lacks)
    ]


def _pick_weapon(scene: TitanScene, aim: Aim, unit: Titan, pick: WeaponPick) -> str | None:
    mounts, dice = _mounts(unit, pick) or list(unit.figures.weapons), UnitDice(scene.dice, unit.id)
    if not mounts:
        return None
    name, text = dice.name("weapon"), f"{aim.name}: which weapon of {unit.name}"
    if len(mounts) == 1 and dice.given(name) is None:
        mount = mounts[0]
    elif pick.random:
        mount = dice.face(name, f"{text}, at random?", faces=mounts, side=aim.side)
    else:
        options = [Option(mount, weapon_label(unit, mount)) for mount in mounts]
        mount = dice.choice(name, f"{text}?", options=options, side=aim.side, usual=mounts[0])
    scene.say(f"{aim.name} is for the {weapon_label(unit, mount)}.")
    return mount


def _damaged(unit: Titan) -> list[str]:
    return [part for part in LOCATIONS if unit.tracks.get(f"{part}.damage")]


def _pick_location(scene: TitanScene, aim: Aim, unit: Titan) -> str | None:
    if not is_titan(unit):
        return None
    lost, dice = {part: unit.tracks[f"{part}.damage"] for part in _damaged(unit) or LOCATIONS}, UnitDice(scene.dice)
    options = [Option(part, part.capitalize(), f"{points} lost") for part, points in lost.items()]
    text, worst = f"{aim.name}: which location of {unit.name}?", max(lost, key=lost.__getitem__)
    return dice.choice(dice.name("location"), text, options=options, side=aim.side, usual=worst)


def within_reach(state: TitanState, aim: Aim, part: Part) -> list[Titan]:
    """The units that a part could bear on, before the table is asked."""
    side, targets = aim.side, aim.targets
    strangers = outside_its_legio(state, side, aim.name) if part.who == "own" else ()
    units = {
        "targets": [state.pieces[unit_id] for unit_id in targets],
        "formation": [mate for unit_id in targets[:1] for mate in formation_of(state, state.pieces[unit_id])],
        "others": in_play(state, but=targets),
        "own": [unit for unit in state.survivors(side) if unit.id not in strangers],
        "enemies": state.survivors(state.opponent_of(side)),
        "all": in_play(state),
        "table": [],
    }[part.who]
    return [unit for unit in units if standing(unit) and meets(state, unit, part.when)]


def chosen_parts(scene: TitanScene, aim: Aim, play: Play) -> list[Part]:
    """Those that act as the card is played. An option is offered only if its part would reach somebody."""
    parts, dice = [part for part in play.parts if part.at == "played"], UnitDice(scene.dice)
    useful = (part for part in parts if part.option and (part.who == "table" or within_reach(scene.state, aim, part)))
    chosen = ""
    if options := {name_key(part.option): Option(name_key(part.option), part.option) for part in useful}:
        text, offered = f"{aim.name}: {play.choice}", tuple(options.values())
        chosen = dice.choice(dice.name("option"), text, options=offered, side=aim.side, usual=offered[0].value)
        scene.say(f"{text} {options[chosen].label}.")
    return [part for part in parts if name_key(part.option) in ("", chosen)]


def units_of(scene: TitanScene, aim: Aim, part: Part) -> tuple[str, ...]:
    units, dice = within_reach(scene.state, aim, part), UnitDice(scene.dice)
    ids = tuple(unit.id for unit in units)
    if named := tuple(unit_id for unit_id in aim.named if unit_id in ids):
        return named
    if not part.ask or not units:
        return ids
    text, usual = f"{aim.name}: {part.ask}", ids if part.assumed else ()
    return dice.several(dice.name("caught"), text, options=as_options(units), side=aim.side, usual=usual)

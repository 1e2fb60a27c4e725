"""Combat Sequence 1 to 3: declares an attack, checks it and pays for it."""

from rules_core.battle.entry_kinds import EntryKind
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.attack import advanced_rules, asset_fire, merging, resolution
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.attack.form import attack_form, cardless_forms
from rules_core.titanicus.battle.attack.resolution import fire
from rules_core.titanicus.battle.attack.to_hit import score_needed, volleys
from rules_core.titanicus.battle.damage.locations import location_named
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.reactor import overload, plasma
from rules_core.titanicus.battle.shot import CLOSE_INCHES, UNSEEN, Shot, fallen_short, with_dice
from rules_core.titanicus.battle.special_rules.second_dice import REACTOR_DIE, reroll_face
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.assets import as_asset
from rules_core.titanicus.battle.units.checks import advanced_rule, check_exposed, check_running, rule
from rules_core.titanicus.battle.units.order_marks import FULL_STRIDE, order_of
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, advanced, is_titan, weapon_state
from rules_core.titanicus.battle.units.weapons import (
    ARDEX,
    SMASH,
    forced_modes,
    has_trait,
    under_carapace,
    weapon_facts,
    weapon_label,
    weapon_named,
)
from rules_core.titanicus.battle.weapon_traits.table import (
    TEMPLATES,
    TRAIT_QUESTIONS,
    modes,
    rolls_to_hit,
    traits_in_force,
)
from rules_core.titanicus.figures import Weapon

_OPTIONS = ("maximal-fire", "shieldbane", "draining", "indirect", "voids-to-full", "coordinated-strike")
_ALIASES = {"barrage": "indirect", "coordinated": "coordinated-strike"}


def attack(scene: TitanScene, entry: Attack) -> Interruptions:
    attacker, target = scene.unit(entry.unit), scene.unit(entry.target)
    if attacker.id == target.id:
        raise Refusal("own_target", f"{attacker.name} cannot attack itself. Pick another target.")
    mount, weapon = weapon_named(attacker, entry.weapon)
    scene.summary = f"{attacker.name} attacks {target.name} with its {weapon.name}."
    grant = advanced_rules.extra_attack(scene, entry, mount, weapon)
    granted = grant is not None
    _check_able(scene, attacker, mount, granted=granted)
    check_exposed(scene, target)
    shot = _declare(scene, entry, mount, weapon, granted=granted)
    extra = advanced_rules.charge_dice(scene, entry, shot)
    if target.side == attacker.side:
        scene.warn(f"{target.name} is on the same side as {attacker.name}.")
    if asset := as_asset(attacker):
        asset_fire.note_shot(scene, asset, shot)
    elif not granted:
        advanced_rules.note_attack(scene, shot)

    dice = UnitDice(scene.dice, target.id)
    if grant:
        yield from plasma.advance(scene, dice, attacker.id, grant.amount, grant.label)
    drains = [trait.name for trait in weapon.traits if trait.draining or trait.name == "draining"]
    for name in (name for name in drains if name in shot.traits):
        if not (yield from plasma.push(scene, dice, attacker.id, name.title(), draining=True)):
            return
    if plasma.can_push(scene.unit(attacker.id)):
        for inches, reason in scene.amounts(attacker.id, "pushed range", shot.facts):
            if not (yield from plasma.push(scene, dice, attacker.id, reason)):
                return
            scene.say(f'{reason} adds {inches}" to both ranges of the {weapon.name}.')
    if scene.unit(attacker.id).loss != attacker.loss:
        return
    if f"{mount}.used" in attacker.tracks:
        scene.move(attacker.id, f"{mount}.used", 1)
    count = shot.weapon.dice
    if mount in (SMASH, ARDEX) and shot.at_short_range and volleys(shot):
        count = _random_dice(scene, dice, attacker, shot)
    yield from fire(scene, dice, with_dice(shot, count + extra))
    if "taxing" in shot.traits and not scene.unit(attacker.id).loss:
        yield from _roll_taxing(scene, dice, attacker)
    for sides, _ in scene.amounts(attacker.id, "overload die", shot.facts) if is_titan(attacker) else ():
        if sides > 1 and not scene.unit(attacker.id).loss and not dice.imagined:
            yield from overload.roll_on_the_table(scene, UnitDice(dice, attacker.id), scene.unit(attacker.id), sides)


def _random_dice(scene: TitanScene, dice: UnitDice, attacker: Titan, shot: Shot) -> int:
    """A D3 for each of the card's dice. A rule may set a Smash's number, unless the entry gives a roll."""
    smash = shot.mount == SMASH
    name = dice.name("smash" if smash else "hits")
    if smash and dice.path + name not in dice.answers and (fixed := scene.amounts(attacker.id, "smash dice")):
        count, reason = max(fixed)
        scene.say(f"{reason}: the Smash Attack has Dice {count}.")
        return max(1, count)
    text = f"{shot.weapon.name}: how many {'dice' if smash else 'hits'}"
    sides = 3 + (modifiers.total(modifiers.special(scene, attacker, "smash die")) if smash else 0)
    return sum(dice.pool(name, text, count=shot.weapon.dice, sides=max(2, sides), side=attacker.side))


def _check_able(scene: TitanScene, attacker: Titan, mount: str, *, granted: bool) -> None:
    check_running(scene, attacker, "attack")
    if order_of(attacker) == FULL_STRIDE and not granted:
        message = f"{attacker.name} is on Full Stride orders, so it cannot attack."
        scene.forbid("full_stride", message, source=advanced_rule("Full Stride"))
    if f"{mount}.disabled" in attacker.tracks and (state := weapon_state(attacker, mount)) != "ready":
        if state == "disabled" and scene.cancels(attacker.id, "disabled", weapon_facts(*weapon_named(attacker, mount))):
            return
        message = f"The {weapon_label(attacker, mount)} of {attacker.name} is {state}, so it cannot attack."
        scene.forbid(state, message, source=rule("Limited" if state == "spent" else "Combat Sequence"))


def _roll_taxing(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    """Taxing rolls the Reactor die, but is not a push and cannot wake the machine spirit."""
    face = "one"
    if advanced(scene.state):
        name = dice.name("reactor")
        face = dice.face(name, f"{titan.name}: Taxing", faces=REACTOR_DIE, side=titan.side)
        face = reroll_face(scene, titan.id, "reactor", face, dice, name=name, faces=REACTOR_DIE)
    yield from plasma.advance(scene, dice, titan.id, {"blank": 0, "two": 2}.get(face, 1), "Taxing")
    if face == "spirit":
        scene.warn("Roll on the Psychic Manifestation table, and log what it does with “hits” or “adjust”.")


def _declare(scene: TitanScene, entry: Attack, mount: str, weapon: Weapon, *, granted: bool) -> Shot:
    attacker, target = scene.unit(entry.unit), scene.unit(entry.target)
    options, distance = _options(entry, weapon), _distance(scene, entry, weapon)
    options += forced_modes(attacker, mount)
    traits = traits_in_force(weapon, distance, options)
    for name in options:
        needs = {"indirect": "barrage", "voids-to-full": None, "coordinated-strike": None}.get(name, name)
        if needs and needs not in traits:
            title = needs.replace("-", " ").title()
            where = " at this range" if has_trait(weapon, needs) else ""
            scene.forbid("no_such_mode", f"The {weapon.name} does not have {title}{where}.", source=rule(title))
            traits[needs] = 0
    covers = (UNSEEN if "indirect" in options else entry.cover, entry.other_cover)
    if entry.other_cover is not None and "paired" not in traits:
        raise Refusal("not_paired", f"The {weapon.name} is not Paired. Leave out “other_cover”.")

    too_close = (entry.too_close or distance == "close") and "carapace" in traits and under_carapace(attacker, target)
    if too_close and "blast" not in traits:
        message = f'A Carapace weapon cannot attack the smaller {target.name} within {attacker.figures.scale}".'
        scene.forbid("too_close", message, source=rule("Carapace"))
    shot = Shot(
        attacker=attacker.id,
        target=target.id,
        mount=mount,
        weapon=weapon,
        traits=traits,
        range=distance,
        covers=tuple(cover for cover in dict.fromkeys(covers) if cover is not None),
        arc=entry.arc,
        aim=location_named(target, entry.aim) if entry.aim else None,
        voids_to_full="voids-to-full" in options,
        coordinated=(entry.coordinated or "coordinated-strike" in options)
        and advanced_rules.coordinated(scene, attacker),
        merged_with=merging.declared(scene, entry),
        declared=("charge",) * bool(entry.charge) + ("extra",) * granted,
    )
    if too_close and "blast" in traits:
        shot = fallen_short(shot)
    shot = resolution.with_boons(scene, advanced_rules.with_knights(scene, entry, shot))
    if shot.targeted:
        _check_aim(scene, shot)
    return shot


def _options(entry: Attack, weapon: Weapon) -> list[str]:
    known = {name_key(name): name for name in (*_OPTIONS, *modes(weapon))} | _ALIASES
    chosen: list[str] = []
    for given in entry.options:
        if name_key(given) not in known:
            names = listed(dict.fromkeys(known.values()))
            raise Refusal("unknown_option", f"An attack has no option “{given}”. Use {names}.")
        name = known[name_key(given)]
        powered = [trait.name for trait in weapon.traits if trait.draining]
        chosen += powered if name == "draining" and powered else [name]
    return chosen


def _distance(scene: TitanScene, entry: Attack, weapon: Weapon) -> str:
    if weapon.short is None or (has_trait(weapon, "automatic-hits") and entry.range is None):
        return entry.range or "short"
    if weapon.short <= CLOSE_INCHES and entry.range in (None, "short"):
        return "close"
    if entry.range is None:
        raise Refusal("no_range", f'The {weapon.name} needs a “range”. Give close (within 2"), short or long.')
    if entry.range == "long" and weapon.long is None:
        message = f'The {weapon.name} has no Long range: it reaches {weapon.short}".'
        scene.forbid("out_of_range", message, source=rule("Combat Sequence"))
    return entry.range


def _check_aim(scene: TitanScene, shot: Shot) -> None:
    attacker, target = scene.unit(shot.attacker), scene.unit(shot.target)
    needs = max((score_needed(attacker, shot, cover) for _, cover in volleys(shot)), default=(0, ""))
    shielded = any(scene.unit(unit_id).tracks.get("shields") for unit_id in (target.id, *shot.merged_with))
    if any(trait in shot.traits for trait in TEMPLATES):
        why = f"the {shot.weapon.name} can hit several models"
    elif not rolls_to_hit(shot):
        why = f"the {shot.weapon.name} makes no Hit roll"
    elif shielded:
        why = f"the void shields of {target.name} are up"
    elif needs[0] > 6:
        why = f"it would need {needs[0]}+ to hit ({needs[1]})"
    else:
        return
    scene.forbid("cannot_aim", f"No Targeted Attack: {why}. Attack without aiming.", source=rule("Targeted Attacks"))


ATTACK = EntryKind(
    Attack,
    attack,
    questions=("smash", "hit", *TRAIT_QUESTIONS),
    rolls=("hit", "dice", "strength", "save", "armour", "catastrophe"),
    phases=("combat",),
    unit_forms=cardless_forms,
    part_form=attack_form,
)

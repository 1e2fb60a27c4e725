"""Moving and turning."""

from collections.abc import Iterator
from typing import Literal

from rules_core.battle.boons import amounts, cancelling
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.boons import Boon
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import counted, listed
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.entry_fields import Count, Inches
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.movement import hazards
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations, banners, cues, extra_actions
from rules_core.titanicus.battle.units.checks import advanced_rule, check_running, rule
from rules_core.titanicus.battle.units.order_marks import CHARGE, FIRST_FIRE, FULL_STRIDE, SPLIT_FIRE, order_of, running
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced, is_titan, suffers
from rules_core.titanicus.battle.weapon_traits.shocks import quaked

ACROSS_A_MINEFIELD = 12
BOOSTS = {"power-to-locomotors": "Power to Locomotors", "power-to-stabilisers": "Power to Stabilisers"}


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    ahead: Inches = 0
    aside: Inches = 0  # Outside the front arc.
    difficult: Inches = 0  # How many of those inches were in Difficult terrain,
    dangerous: Inches = 0  # and in Dangerous terrain.
    turns: Count = 0
    out_of_formation: bool = False  # A Knight ends over 3" from all its fellows.
    options: tuple[Literal["power-to-locomotors", "power-to-stabilisers"], ...] = ()


def speed(state: TitanState, titan: Titan) -> tuple[int, int]:
    """Normal and boosted."""
    normal, boosted = _on_its_legs(titan, titan.figures.speed)
    return (normal // 2, boosted // 2) if quaked(state, titan) else (normal, boosted)


def banner_speed(state: TitanState, banner: banners.Banner) -> int:
    """With those of its own rules that put no question."""
    unit = state.units[banner.id]
    paced = any(boon.on == "pace" for boon in unit.card.boons)
    more = sum(amount for amount, _ in amounts(unit, "pace", set(facts.of_unit(state, unit)))) if paced else 0
    return banners.speed(banner, quaked=quaked(state, unit), more=more)


def manoeuvre(titan: Titan) -> tuple[int, int]:
    return _on_its_legs(titan, titan.figures.manoeuvre)


def _on_its_legs(titan: Titan, values: tuple[int, int]) -> tuple[int, int]:
    if suffers(titan, "immobilised"):
        return 0, 0
    return (values[0] // 2, values[1] // 2) if suffers(titan, "locomotors-seized") else values


def phase_for(state: TitanState, unit: Titan) -> str:
    """Under Full Stride, the Combat phase is a second Movement phase."""
    return "movement" if (state.phase, order_of(unit)) == ("combat", FULL_STRIDE) else state.phase or ""


def move(scene: TitanScene, entry: Move) -> Interruptions:
    unit, dice = scene.unit(entry.unit), UnitDice(scene.dice, entry.unit)
    boosts = [label for name, label in BOOSTS.items() if name in entry.options]
    scene.summary = f"{unit.name} moves" + (f", with {listed(boosts, 'and')}." if boosts else ".")
    check_running(scene, unit, "move")
    striding = order_of(unit) == FULL_STRIDE and scene.state.phase == "combat"
    if granted := scene.use_boon(unit.id, extra_actions.MOVE):
        _check_grant(scene, entry, granted)
    else:
        _check_order(scene, unit, entry, striding=striding)
    _check_allowance(scene, unit, entry)
    if not granted:
        activations.note_once(scene, unit.id, "moved", "combat" if striding else "movement", "moved")
    scene.remind(unit.id, "move")
    cues.note(scene, cues.Setback("move", (unit.id,)))
    for boost in boosts:
        if not (yield from plasma.push(scene, dice, unit.id, boost)):
            scene.summary = f"The machine spirit of {unit.name} ends its move."
            if boost == BOOSTS["power-to-stabilisers"]:
                yield from _terrain_before_the_turn(scene, dice, entry)
            return
    if order_of(unit) == CHARGE and (entry.ahead or granted):
        activations.note(scene, unit.id, "charged", f"{entry.ahead:g}")
    if entry.out_of_formation and not is_titan(unit):
        banners.shake(scene, unit.id)
    if inches := entry.dangerous or _among_mines(scene, dice, unit):
        yield from hazards.cross_dangerous(scene, dice, unit.id, inches)


def _among_mines(scene: TitanScene, dice: UnitDice, unit: Titan) -> int:
    """While a card has mined some of the ground, each move is asked how much of that it crossed."""
    mines = cancelling(unit, "safe ground")
    if mines is None or scene.unit(unit.id).loss:
        return 0
    text = f"{mines.name}: how many full inches did {unit.name} move among them?"
    return dice.number(dice.name("dangerous"), text, most=ACROSS_A_MINEFIELD, side=unit.side, usual=0)


def _terrain_before_the_turn(scene: TitanScene, dice: UnitDice, entry: Move) -> Interruptions:
    """Stabilisers are pushed for after a turn, which may come at any point of the move."""
    unit, most = scene.unit(entry.unit), int(entry.dangerous)
    if most and not unit.loss:
        text = f"How many full inches of Dangerous terrain had {unit.name} crossed before that push?"
        if inches := dice.number(dice.name("dangerous"), text, most=most, side=unit.side, usual=most):
            yield from hazards.cross_dangerous(scene, dice, unit.id, inches)


def _check_grant(scene: TitanScene, entry: Move, boon: Boon) -> None:
    source = advanced_rule("Enact Stratagems")
    if entry.options:
        scene.forbid("cannot_push", f"The reactor cannot be pushed for the move of {boon.label}.", source=source)
    if 0 < boon.amount < entry.ahead + entry.aside:
        scene.forbid("too_far", f'{boon.label} allows a move of {boon.amount}".', source=source)


def _check_order(scene: TitanScene, unit: Titan, entry: Move, *, striding: bool) -> None:
    order, turning = order_of(unit), bool(entry.turns or "power-to-stabilisers" in entry.options)
    if order == FIRST_FIRE:
        section, limit = "First Fire", "move or turn"
    elif order == SPLIT_FIRE and turning and is_titan(unit):
        section, limit = "Split Fire", "turn"
    elif order == CHARGE and entry.aside:
        section, limit = "Charge", "leave its front arc" if is_titan(unit) else "leave a straight line"
    elif striding and (turning or entry.aside) and is_titan(unit):
        section, limit = "Full Stride", "turn or leave its front arc in the Combat phase"
    else:
        if order == CHARGE and turning:
            scene.say("Under Charge orders, it makes any turns before it starts to move.")
        return
    message = f"{unit.name} cannot {limit} under {section} orders."
    scene.forbid("against_orders", message, source=advanced_rule(section))


def _check_allowance(scene: TitanScene, unit: Titan, entry: Move) -> None:
    unlogged = max(0, entry.difficult - entry.ahead - entry.aside)  # Difficult inches given with no direction.
    slowed = unlogged + (0 if entry.difficult and scene.cancels(unit.id, "difficult terrain") else entry.difficult)
    if banner := banners.as_banner(unit):  # Knights face every way, and turn freely.
        more = sum(amount for amount, _ in scene.amounts(unit.id, "pace"))
        inches, pivots = banners.speed(banner, quaked=quaked(scene.state, unit), more=more), None
        cost = entry.ahead + entry.aside + slowed
    else:
        boosted = "power-to-locomotors" in entry.options
        extra = modifiers.special(scene, unit, "pace", ("boosted",) * boosted)
        inches = speed(scene.state, unit)[boosted] + modifiers.total(extra)
        pivots = manoeuvre(unit)["power-to-stabilisers" in entry.options]
        cost = entry.ahead + (1 if entry.aside and scene.cancels(unit.id, "slow aside") else 2) * entry.aside + slowed
    if suffers(unit, "immobilised"):
        message = f"{unit.name} is Immobilised, so it cannot move or turn."
        scene.forbid("immobilised", message, source=rule("Critical Damage"))
    elif cost > inches:
        double = "in Difficult terrain" if banner else "outside the front arc or in Difficult terrain"
        message = f'That move costs {cost:g}", as inches {double} count double; Speed is {inches}".'
        scene.forbid("too_far", message, source=rule("Moving"))
    elif pivots is not None and entry.turns > pivots:
        scene.forbid("too_many_turns", f"{unit.name} can make {counted(pivots, 'turn')}.", source=rule("Turning"))
    allowance = f'{inches}"' + ("" if pivots is None else f" and {counted(pivots, 'turn')}")
    used = f'uses {cost:g}" and {counted(entry.turns, "turn")} of its' if cost or entry.turns else "has"
    scene.say(f"{unit.name} {used} {allowance}.")


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if running(unit):
        yield EntryForm("Move", {}, tuple(_fields(state, unit)), inline=True)


def _charge_field(state: TitanState, unit: Titan) -> Field:
    """Only each full 3" counts, so those are the buttons."""
    banner = banners.as_banner(unit)
    normal, boosted = (banner_speed(state, banner), 0) if banner else speed(state, unit)
    if (owed := extra_actions.owed(state, unit)) and owed.on == extra_actions.MOVE:
        normal, boosted = min(normal, owed.amount or normal), 0
    pushed = (("options", ("power-to-locomotors",)),)
    lengths = (
        Option(str(inches), f'{inches}"' if inches else 'Under 3"', when=pushed if inches > normal else ())
        for inches in range(0, max(normal, boosted * plasma.can_push(unit)) + 1, 3)
    )
    label = "Charge, in a straight line" if banner else "Charge"
    return Field(name="ahead", label=label, options=(*lengths,), numeric=True, required=True, control="buttons")


def _fields(state: TitanState, unit: Titan) -> Iterator[Field]:
    order = order_of(unit)
    owed = extra_actions.owed(state, unit)
    if plasma.can_push(unit) and not (owed and owed.on == extra_actions.MOVE):
        boosts = [Option("power-to-locomotors", f'Push: {speed(state, unit)[1]}"', "Power to Locomotors")]
        if order != SPLIT_FIRE and (order, state.phase) != (FULL_STRIDE, "combat"):
            turns = counted(manoeuvre(unit)[1], "turn")
            boosts.append(Option("power-to-stabilisers", f"Push: {turns}", "Power to Stabilisers"))
        yield Field(name="options", label="Push the reactor", kind="several", options=(*boosts,), control="chips")
    if order == CHARGE:
        yield _charge_field(state, unit)
    else:
        label = "Inches in the front arc" if is_titan(unit) else "Inches"
        yield Field(name="ahead", label=label, kind="number", rare=True)
    if is_titan(unit):
        yield Field(name="aside", label="Inches sideways or back", kind="number", rare=True)
        yield Field(name="turns", label="Turns", kind="number", rare=True)
    else:
        hint = 'A Knight ends over 3" from the rest.'
        yield Field(
            name="out_of_formation", label="Out of formation", kind="toggle", value=False, hint=hint, control="chips"
        )
    if advanced(state):
        hint = hazards.steps_over(unit) if is_titan(unit) else ""
        label = "Of those, inches in Difficult terrain"
        yield Field(name="difficult", label=label, kind="number", hint=hint, rare=True)
        yield Field(name="dangerous", label="Full inches in Dangerous terrain", kind="number", rare=True)


MOVE = EntryKind(Move, move, questions=("dangerous",), rolls=("pace",), phases=("movement",), unit_forms=_forms)

"""Leading through the round: what to say at each moment, whose turn it is, and the step onward."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle.namesakes import side_label
from rules_core.battle.state import SET_UP, SET_UP_OVER
from rules_core.forms import EntryForm, HeldCard, Lead
from rules_core.titanicus.battle.abilities import offers
from rules_core.titanicus.battle.kinds import KINDS, part_form, unit_forms
from rules_core.titanicus.battle.reactor import overload
from rules_core.titanicus.battle.stratagems.before_battle import is_for_deployment
from rules_core.titanicus.battle.stratagems.hand import hand
from rules_core.titanicus.battle.stratagems.lasting import ending_now
from rules_core.titanicus.battle.terminals.asset_forms import shots_due
from rules_core.titanicus.battle.turn import squadrons
from rules_core.titanicus.battle.turn.next_steps import DONE, next_steps, step_of
from rules_core.titanicus.battle.units import activations, extra_actions
from rules_core.titanicus.battle.units.order_marks import (
    CHARGE,
    EMERGENCY_REPAIRS,
    FIRST_FIRE,
    FULL_STRIDE,
    SPLIT_FIRE,
    order_of,
    shut_down,
)
from rules_core.titanicus.battle.units.titan import Titan, TitanState, advanced, heat, suffers

_SHOTS_SHOWN = 2  # As many as fit in one row on a phone.
_BY_STEP = {
    "order": "Give an order.",
    "restart": "Try to restart the reactor.",
    "rally": "Shaken: take a Command check.",
    "move": "Move it, or hold still.",
    "repair": "Make its Repair roll.",
    "attack": "Tap a weapon to fire it.",
    **dict.fromkeys((DONE, "waive"), "It can do nothing in this phase."),
}
_UNDER_ORDERS = {
    ("movement", FIRST_FIRE, "attack"): "First Fire: one weapon, and no move.",
    ("movement", CHARGE, "move"): "Charge: how far straight ahead?",
    ("movement", CHARGE, "attack"): "Charge: attack if it is in reach.",
    ("movement", SPLIT_FIRE, "move"): "Split Fire: move, with no turns.",
    ("movement", EMERGENCY_REPAIRS, "move"): "Repairs: move now, or fight later.",
    ("combat", FULL_STRIDE, "move"): "Full Stride: move straight ahead.",
    ("combat", SPLIT_FIRE, "attack"): "Split Fire: a target for each weapon.",
}
_ALL_DONE = {
    "strategy": "No more orders.",
    "movement": "Everyone has moved.",
    "damage-control": "Nothing is left to repair.",
    "combat": "Everyone has fought.",
}


def lead(state: TitanState) -> Lead:
    """The turn never depends on the hand, which the other side cannot see."""
    now, cards = _lead_the_turn(state), _cards(state)
    if not cards:
        return now
    ending = tuple(dict.fromkeys(card.name for card in ending_now(state)))
    notes = (f"{name} ends with this round." for name in ending)
    return replace(now, notes=(*now.notes, *notes), hand=cards, ending=ending)


def _cards(state: TitanState) -> tuple[HeldCard, ...]:
    return (*hand(state), *offers.held(state))


def deployment_forms(state: TitanState) -> tuple[EntryForm, ...]:
    forms = KINDS.battle_forms(state, only=("squadron", "first-player"))
    able = (form for form in forms if form.entry["type"] == "squadron" and squadrons.could_form(state, form))
    first_player = (form for form in forms if form.entry["type"] == "first-player")
    cards = (card.form for card in _cards(state) if card.form and is_for_deployment(state, card))
    return (*able, *cards, *first_player)


def _lead_the_turn(state: TitanState) -> Lead:
    """Assets that can fire are offered beside the turn. In Strategy, that is between the roll-off and the orders."""
    now = _lead_the_units(state)
    if state.ended or not (shots := tuple(shots_due(state))):
        return now
    if state.phase != "strategy":
        return replace(now, forms=(*now.forms, *shots[:_SHOTS_SHOWN]))
    if activations.first_player(state) and not activations.anyone_acted(state):
        return replace(now, forms=shots[:_SHOTS_SHOWN])
    return replace(now, notes=(*now.notes, *(f"Still to do: {shot.label}." for shot in shots)))


def _lead_the_units(state: TitanState) -> Lead:
    if state.ended:
        return Lead(prompt="The battle is over.")
    forms = KINDS.battle_forms(state, only=("phase", "round", "first-player", "squadron", "pass"))

    def of_type(*tags: str) -> tuple[EntryForm, ...]:
        return tuple(form for form in forms if form.entry["type"] in tags)

    next_phase = tuple(form for form in of_type("phase") if form.inline)
    ending = of_type("end")
    onward = next(iter((*ending, *next_phase)), None)
    if beaten := [side.id for side in state.setup.sides if activations.wiped_out(state, side.id)]:
        return Lead(prompt=f"{side_label(state, beaten[0])} has no units left.", forms=next_phase, onward=onward)
    if owed := {unit.id: boon for unit in state.units.values() if (boon := extra_actions.owed(state, unit))}:
        boon = next(iter(owed.values()))
        prompt = f"{boon.label}: {'tap a weapon' if boon.on == extra_actions.ATTACK else 'move it'}."
        turn = _turn_of(state, [state.units[unit_id] for unit_id in owed])
        return replace(turn, prompt=prompt, notes=(boon.text,), onward=onward)
    if state.phase is None and _play_has_begun(state):
        return Lead(prompt="Tap a pip to move its marker.", onward=(*ending, *of_type("round"))[0])
    if state.phase is None:
        able = tuple(form for form in of_type("squadron") if squadrons.could_form(state, form))
        return Lead(prompt="Form any squadrons, and deploy." if able else "Deploy.", forms=able, onward=onward)
    if state.phase == "end":
        return Lead(prompt="That was the last round." if ending else f"Round {state.round} is over.", onward=onward)
    first = activations.first_player(state)
    if state.phase == "strategy" and first is None and not activations.anyone_acted(state):
        return Lead(prompt="Who is First Player?", forms=of_type("first-player"), onward=onward)

    # Players who give orders with no First Player are only tracking.
    new_round = of_type("round") if state.phase == "strategy" and first is None else ()
    if not (units := _may_act(state)):
        untouched = state.phase == "strategy" and first and not activations.anyone_acted(state)
        prompt = f"{side_label(state, first)} is First Player." if first and untouched else _ALL_DONE[state.phase]
        return Lead(prompt=prompt, forms=new_round, onward=onward)
    turn = _turn_of(state, units)
    if state.phase == "strategy":
        stop = tuple(form for form in of_type("pass") if form.entry["side"] == units[0].side)
        turn = replace(turn, forms=stop + new_round)
    return replace(turn, onward=onward)


def _play_has_begun(state: TitanState) -> bool:
    """Damage that a Titan carried into the battle is no sign of it."""
    return (
        state.round > 1
        or state.marks.get(SET_UP) == SET_UP_OVER
        or activations.anyone_acted(state)
        or any(
            unit.loss
            or order_of(unit)
            or any(unit.tracks[name] != track.start for name, track in unit.bounds.items() if not track.lasting)
            for unit in state.units.values()
            if not suffers(unit, "vsg-burnout")
        )
    )


def _may_act(state: TitanState) -> list[Titan]:
    """The likeliest first. Where the log does not say who went first, the sides still take turns."""
    last, acted = activations.last_to_act(state), activations.side_that_acted(state)
    if last and next_steps(state, last):
        return [last]
    if mates := activations.mates_to_act(state):
        return mates
    if unit := activations.called_up(state):
        return [unit]
    side = activations.whose_turn(state)
    sides = [side] if side else [each.id for each in state.setup.sides]
    units = [unit for each in sides for unit in activations.waiting(state, each)]

    def is_sure_to_fail(unit: Titan) -> bool:  # And so to end its side's orders.
        return state.phase == "strategy" and suffers(unit, "princeps-wounded")

    return sorted(units, key=lambda unit: (unit.side == acted, is_sure_to_fail(unit)))


def _turn_of(state: TitanState, units: list[Titan]) -> Lead:
    unit = units[0]
    step = next_steps(state, unit)[0]
    kind, _, mount = step.partition(" ")
    forms = (part_form(state, unit, mount),) if mount in unit.figures.weapons else unit_forms(state, unit)
    prompt = _UNDER_ORDERS.get((state.phase or "", order_of(unit) or "", kind), _BY_STEP[kind])
    if kind == "repair" and not shut_down(unit) and overload.threat(state, heat(unit)):
        prompt = f"Its reactor is {heat(unit)}: overload first."
    if kind == "order" and suffers(unit, "princeps-wounded"):
        prompt = "Princeps Wounded: any order fails."
    elif kind == "order" and not activations.anyone_acted(state):
        prompt = "First Player: give an order."
    return Lead(
        prompt=prompt,
        side=unit.side if all(each.side == unit.side for each in units) else None,
        units=tuple(each.id for each in units),
        unit=unit.id,
        action=next((form for form in forms if form and step_of(form.entry) == step), None),
        notes=tuple(_notes(state, unit)),
    )


def _notes(state: TitanState, unit: Titan) -> Iterator[str]:
    if state.phase == "strategy" and advanced(state) and not activations.anyone_acted(state):
        yield "Stratagems come before orders."
    if unit in activations.mates_to_act(state):
        yield f"The squadron goes on with {unit.name}."
    if state.phase == "damage-control" and shut_down(unit):
        yield f"{unit.name} cools by 2 holes before any overload."
    elif state.phase == "damage-control" and (threat := overload.threat(state, heat(unit))):
        yield f"{unit.name} faces {threat}."

"""The forms by which players log each action. They are interactive, so choices and re-rolls are asked as they arise."""

from collections.abc import Iterator

from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus.battle import banners, movement, orders, reactor, sequence, squadrons, terrain, turns
from rules_core.titanicus.battle.missions import mission_of
from rules_core.titanicus.battle.rolls import as_options
from rules_core.titanicus.battle.terminals.attack_offers import ARC, asking, attack_form, places
from rules_core.titanicus.battle.titan import (
    CHARGE,
    FULL_STRIDE,
    Battle,
    Titan,
    advanced,
    is_titan,
    order_of,
    shut_down,
    squadron_of,
    standing,
)
from rules_core.titanicus.battle.weapons import ARDEX, SMASH, ardex_cannon

_USUAL = {
    "strategy": ("order", "restart", "rally"),
    "movement": ("move", "activate"),
    "damage-control": ("repair",),
    "combat": ("attack", "activate"),
}
_TERRAIN = (
    Option("dangerous", "Dangerous", "A Legs hit at Strength 3, +1 an inch"),
    Option("deadly", "Deadly", "Destroyed"),
)


def battle_forms(state: Battle) -> Iterator[EntryForm]:
    number, phase = sequence.PHASES.following(state)
    if number <= max(state.round, mission_of(state).rounds or number):
        label = f"Next: round {number}, {sequence.PHASES.labels[phase]} phase"
        yield EntryForm(label, asking("phase", round=number, phase=phase))
    phases = tuple(Option(*named) for named in sequence.PHASES.labels.items())
    when = (
        Field(name="round", label="Round", kind="number", value=number, required=True),
        Field(name="phase", label="Phase", value=phase, options=phases, required=True),
    )
    yield EntryForm("Go to another phase", asking("phase"), when)
    sides = tuple(Option(side.id, side.name) for side in state.setup.sides)
    if turns.first_player(state) is None:
        first = Field(name="side", label="Who goes first", options=sides, hint="Leave it empty to roll off.")
        yield EntryForm("First Player", asking("first-player"), (first,))
    if advanced(state) and state.phase in (None, "strategy"):
        yield from _squadron_forms(state)
    if state.phase in ("movement", "combat") or (advanced(state) and state.phase == "strategy"):
        side = Field(name="side", label="Side", value=turns.whose_turn(state), options=sides, required=True)
        yield EntryForm("Activate no more units", asking("pass"), (side,))


def _squadron_forms(state: Battle) -> Iterator[EntryForm]:
    for side in state.setup.sides:
        if len(able := squadrons.candidates(state, side.id)) > 1:
            members = Field(name="units", label="Members", kind="several", options=as_options(able), required=True)
            yield EntryForm(f"Form a squadron: {side.name}", asking("squadron"), (members,))


def unit_forms(state: Battle, unit: Titan) -> Iterator[EntryForm]:
    """For a Titan or a banner, with what this phase is for coming first."""
    if not standing(unit):
        return
    if not unit.loss:
        striding = state.phase == "combat" and order_of(unit) == FULL_STRIDE
        usual = _USUAL.get("movement" if striding else state.phase or "", ())
        yield from sorted(_crew_forms(state, unit), key=lambda form: form.entry["type"] not in usual)
    others = as_options(banners.in_play(state, but=(unit.id,)))
    met = Field(name="with", label="With", options=others, hint="Leave it empty for Blocking terrain.")
    yield EntryForm("Collision", asking("collision", unit=unit.id), (met,))
    if advanced(state):
        ground = (
            Field(name="kind", label="Terrain", value="dangerous", options=_TERRAIN, required=True),
            Field(name="inches", label="Full inches of Dangerous terrain crossed", kind="number"),
        )
        yield EntryForm("Harmed by terrain", asking("terrain", unit=unit.id), ground)
    by = Field(name="by", label="Caused by", options=others, hint="Its crew earns any kill.")
    where = Field(name="location", label="Location", options=places([unit]), hint="Leave it empty to roll.", rare=True)
    hits = (
        Field(name="count", label="Hits", kind="number", value=1, required=True),
        Field(name="strength", label="Strength", kind="number", required=True),
        Field(name="bypass", label="Past the shields", kind="toggle", value=False),
        *((where, ARC) if is_titan(unit) else ()),
        by,
    )
    yield EntryForm("Take other hits", asking("hits", unit=unit.id), hits)
    if is_titan(unit):
        label = "Topple" if unit.loss else "Roll Catastrophic Damage"
        yield EntryForm(label, asking("catastrophe", unit=unit.id), () if unit.loss else (by,))


def _crew_forms(state: Battle, unit: Titan) -> Iterator[EntryForm]:
    if shut_down(unit):
        yield EntryForm("Restart the reactor", asking("restart", unit=unit.id))
    else:
        if banners.shaken(unit):
            yield EntryForm("Recover from being Shaken", asking("rally", unit=unit.id))
        elif advanced(state):
            yield EntryForm("Give an order", asking("order", unit=unit.id), tuple(_order_fields(state, unit)))
        yield EntryForm("Move", asking("move", unit=unit.id), tuple(_move_fields(state, unit)))
        yield EntryForm("Hold still", asking("activate", unit=unit.id))
    if is_titan(unit):
        yield EntryForm("Damage Control", asking("repair", unit=unit.id))
    cardless = {SMASH: is_titan(unit) or order_of(unit) == CHARGE, ARDEX: ardex_cannon(unit)}
    yield from filter(None, (attack_form(state, unit, mount) for mount, has in cardless.items() if has))
    if reactor.can_push(unit):
        yield EntryForm("Push the reactor", asking("push", unit=unit.id))
    modifier = Field(name="modifier", label="Further modifier", kind="number", rare=True)
    yield EntryForm("Command check", asking("command", unit=unit.id), (modifier,))


def _order_fields(state: Battle, unit: Titan) -> Iterator[Field]:
    yield Field(name="order", label="Order", options=orders.orders_for(unit), required=True)
    if mates := as_options(mate for mate in squadron_of(state, unit) if not shut_down(mate)):
        yield Field(name="with", label="Also for", kind="several", options=mates, hint="+1 to the check for each.")
    yield Field(name="issued", label="It has passed its check, or needs none", kind="toggle", value=False)


def _move_fields(state: Battle, unit: Titan) -> Iterator[Field]:
    if reactor.can_push(unit):
        boosted = (f'Speed {movement.speed(state, unit)[1]}"', f"Manoeuvre {movement.manoeuvre(unit)[1]}")
        boosts = tuple(Option(*named, gain) for named, gain in zip(movement.BOOSTS.items(), boosted, strict=True))
        yield Field(name="options", label="Push the reactor", kind="several", options=boosts)
    if is_titan(unit):
        yield Field(name="ahead", label="Inches in the front arc", kind="number", rare=order_of(unit) != CHARGE)
        yield Field(name="aside", label="Inches sideways or back", kind="number", rare=True)
        yield Field(name="turns", label="Turns", kind="number", rare=True)
    else:
        yield Field(name="ahead", label="Inches", kind="number", rare=order_of(unit) != CHARGE)
        yield Field(name="out_of_formation", label='A Knight ends over 3" from the rest', kind="toggle", value=False)
    if advanced(state):
        hint = terrain.steps_over(unit) if is_titan(unit) else ""
        yield Field(
            name="difficult", label="Of those, inches in Difficult terrain", kind="number", hint=hint, rare=True
        )
        yield Field(name="dangerous", label="Full inches in Dangerous terrain", kind="number", rare=True)

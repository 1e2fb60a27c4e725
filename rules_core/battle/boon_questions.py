"""Asks whether a boon applies. An answer that lasts beyond the action is kept in a mark, and not asked again."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from rules_core.battle.state import State, Unit
from rules_core.boons import APPLIES, CLAIM, Boon
from rules_core.dice import Dice
from rules_core.forms import Option

AT = "at "  # Begins the fact that gives the id of an attack's target.
_NO_OR_YES = (Option("no", "No"), Option("yes", "Yes"))
_NOBODY = Option("none", "Nobody")


class Ruling(NamedTuple):
    applies: bool
    mark: str | None  # What the unit's `standing_mark` is to hold from now on.


def standing_mark(boon: Boon) -> str:
    return f"standing {boon.name}"


def claimed(state: State[Any], unit: Unit[Any], boon: Boon) -> Unit[Any] | None:
    """The enemy that the unit has claimed by this boon, while it stands."""
    enemy = state.units.get(unit.marks.get(standing_mark(boon), "")) if boon.lasts == "claim" else None
    return enemy if enemy and not enemy.loss else None


def ask(
    dice: Dice, state: State[Any], unit: Unit[Any], boon: Boon, facts: Collection[str], *, implied: bool, beside: bool
) -> Ruling:
    """Asks once for the whole entry. With no answer, the boon applies only if it is `implied` or already stands.

    A brief entry sets the question `beside` the next one, where a roll is still to come.
    """
    slug = "-".join(re.findall("[a-z0-9]+", boon.name.lower()))
    held = unit.marks.get(standing_mark(boon))
    target = next((fact.removeprefix(AT) for fact in facts if fact.startswith(AT)), None)
    if dice.brief and boon.lasts == "claim" and target:
        claim = _claim(dice, state, unit, boon, f"{unit.id}/{slug}/{CLAIM}")
        return Ruling(claim == target, claim)

    name = f"{slug}/{APPLIES}" if f"{slug}/{APPLIES}" in dice.answers else f"{unit.id}/{slug}/{APPLIES}"
    now = {"round": str(state.round), "battle": "yes", "claim": target}.get(boon.lasts)
    stands = held is not None and held == now
    kept = stands or held == "no"
    beside = dice.brief and (beside or kept)
    usual = (
        "yes"
        if implied or stands or (boon.assumed and held != "no")
        else "no"
        if beside or not dice.interactive
        else None
    )
    text = f"{unit.name}, {boon.label}: {boon.ask}"
    switch = f"{boon.label}: {boon.ask}" if beside else ""
    applies = (
        dice.once(
            name,
            lambda: dice.choice(name, text, options=_NO_OR_YES, side=unit.side, usual=usual, switch=switch, kept=kept),
        )
        == "yes"
    )
    remembers = dice.brief and boon.lasts in ("round", "battle")
    denied = "no" if boon.lasts == "battle" else None  # What is untrue so far this round may yet come true.
    return Ruling(applies, (now if applies else denied) if remembers else held)


def _claim(dice: Dice, state: State[Any], unit: Unit[Any], boon: Boon, name: str) -> str:
    """Asked outright the first time, and again once that enemy has fallen. Otherwise it is a switch."""
    held = unit.marks.get(standing_mark(boon))
    if name in dice.asked:
        return held or _NOBODY.value
    options = (*(Option(enemy.id, enemy.name, enemy.card.kind) for enemy in state.enemies_of(unit)), _NOBODY)
    usual = held if any(option.value == held for option in options) else None
    text = f"{boon.label}: whom has {unit.name} claimed?"
    return dice.choice(name, text, options=options, side=unit.side, usual=usual, switch=boon.label, kept=True)

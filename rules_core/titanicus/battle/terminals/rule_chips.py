"""A unit's order and special rules as chips. Each gives its figure: what is added to which roll, and when."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_core.battle.boon_questions import claimed
from rules_core.battle.boons import chips, uses_left
from rules_core.battle.namesakes import unit_label
from rules_core.boons import Boon
from rules_core.forms import Chip
from rules_core.names import counted, listed
from rules_core.titanicus.battle.stratagems.lasting import ends
from rules_core.titanicus.battle.turn.orders import ORDERS
from rules_core.titanicus.battle.units import activations, banners
from rules_core.titanicus.battle.units.order_marks import order_of, shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanState, squadron_of
from rules_core.titanicus.battle.weapon_traits.shocks import quaked

# By hook, what an amount does. Any other reads as “+1 to” the hook's own name.
_AMOUNTS = {
    "hit": "{:+} to hit",
    "hit against": "{:+} to hit it",
    "hit penalty": "ignores up to -{} to hit",
    "double hits": "the top {} of a Hit die’s faces score two hits",
    "dice": "{:+} to a weapon’s Dice",
    "strength": "{:+} Strength",
    "set strength": "Strength {}",
    "strength against": "{:+} to the Strength of hits on it",
    "armour": "{:+} to its armour rolls",
    "armour against": "{:+} to armour rolls against it",
    "save": "{:+} to its shield saves",
    "extra saves": "D{} more shield saves",
    "save limit": "failed saves that its shields can take: {} for each model",
    "command": "{:+} to Command checks",
    "repair": "{:+} on each Repair die",
    "repair die": "{:+} on one Repair die",
    "repair dice": "{:+} Repair dice",
    "repair score": "{:+} to the score that a repair needs",
    "repair against": "{:+} to the score to repair what it breaks",
    "vent dice": "{:+} Repair dice, for venting only",
    "vent": "{:+} holes vented",
    "heat": "{:+} heat",
    "target heat": "{:+} heat to the target",
    "pace": '{:+}" Speed',
    "speed": '{:+}" Speed',
    "normal speed": '{:+}" normal Speed',
    "boosted speed": '{:+}" boosted Speed',
    "short range": '{:+}" Short range',
    "pushed range": '{:+}" range for a push',
    "shields": "{:+} void shield levels",
    "squadron": "{:+} to the size of its squadron",
    "smash dice": "its Smash Attack has Dice {}",
    "shrug": "the top {} of a D6’s faces make a Devastating Hit Direct",
    "mending": "the top {} of a D6’s faces restore Structure",
    "reactor pick": "the top {} of a D6’s faces give a pick of two Reactor dice",
    "worse reactor": "takes the worse of two Reactor dice",
    "direct hit": "{:+} to the armour total that a Direct Hit on it needs",
    "disabled on": "{:+} to the armour total that disables",
    "detonation": "{:+} to the Strength of a detonation",
    "critical level": "{:+} to the level at which Critical Damage takes effect",
    "blast scale": "{:+} to its Scale when it explodes",
    "smash die": "{:+} sides on the die for its Smash Attack’s Dice",
    "flame hits": "{:+} hits on each model but the nearest",
    "shots": "{:+} Limited shots",
    "boosted manoeuvre": "{:+} boosted Manoeuvre",
    "gains quake": "gains Quake",
    "gains fusion": "gains Fusion",
    "catastrophe": "{:+} on the Catastrophic Damage table",
    "overload": "{:+} on the Reactor Overload table",
}
_ROLLS = {"hit": "Hit", "save": "shield save", "command": "Command", "spirit": "machine spirit", "any": ""}
_REROLLS = {
    "all": "a whole {} roll",
    "failed": "failed {} dice",
    "ones": "{} dice of 1",
    "ones and twos": "{} dice of 1 or 2",
}
_FACTS = {
    "close": 'within 2"',
    "long": "at Long range",
    "short": "at Short range",
    "targeted": "aiming",
    "light": "Strength 5 or less",
    "order": "for an order",
    "many dice": "5 or more dice",
    "huge": "Scale 10 or more",
    "small": "Scale 7 or less",
    "scout": "Scale 6 or less",
    "target titan": "against a Titan",
    "target huge": "against Scale 10 or more",
    "target tiny": "against Scale 5 or less",
    "target smaller": "against a smaller Scale",
    "six": "on a 6",
    "three hits": "with 3 or more hits",
    "eight hits": "with 8 or more hits",
    "ten dice": "10 or more dice",
    "damage control": "in Damage Control",
    "vent": "to vent",
    "weakened": "where its damage adds to the roll",
    "unseen": "out of sight",
    "charge": "on a Charge",
    "melee": "with Melee weapons",
    "melee armed": "if it has a Melee weapon",
    "target shielded": "against void shields",
}


def badge(unit: Titan) -> str:
    """Its order's initials, or that it is Shaken."""
    if unit.loss:
        return ""
    if shut_down(unit) or banners.shaken(unit):
        return "OFF" if shut_down(unit) else "SH"
    words = (order_of(unit) or "").upper().split("-")
    return "".join(word[0] for word in words) if words[1:] else words[0][:2]


def standing_orders(state: TitanState, unit: Titan) -> Iterator[Chip]:
    """What its badge stands for comes first."""
    if shut_down(unit):
        yield Chip("Shut down", "it cannot move or attack, and scores as destroyed unless it restarts.", "danger")
    elif banners.shaken(unit):
        yield Chip("Shaken", f'no orders, -{banners.SHAKEN_INCHES}" Speed and -1 to hit, until it recovers.', "danger")
    elif activations.busy_repairing(state, unit):
        yield Chip("Emergency Repairs", "it was activated in the Movement phase, so it sits out Combat.")
    elif order := ORDERS.get(order_of(unit) or ""):
        yield Chip(order.label, f"{order.detail[0].lower()}{order.detail[1:]}.")
    yield from stratagems(state, unit)
    if quaked(state, unit):
        yield Chip("Quake", f"half Speed until the Movement phase of round {unit.marks['quaked']} ends.", "warning")
    if mates := squadron_of(state, unit):
        names = listed((mate.name for mate in mates), "and")
        yield Chip("Squadron", f"with {names}. +1 to a shared order for each; +1 to armour in a Coordinated Strike.")


def stratagems(state: TitanState, unit: Titan) -> Iterator[Chip]:
    """Those in play that touch it. One that touches no unit is shown on its player's."""
    for card in state.in_play():
        touched = (*card.targets, *card.holders)
        if unit.id in touched or (not touched and unit.side == card.side):
            left = None if card.once else next(filter(None, (uses_left(unit, b) for b in card.boons_of(unit.id))), None)
            yield Chip(f"{card.name} ×{left}" if left else card.name, f"{card.text} {ends(card)}".lstrip())


def special_rules(state: TitanState, unit: Titan) -> Iterator[Chip]:
    """Honours, traits and wargear."""

    def figures(parts: list[Boon]) -> Iterable[str]:
        text = " ".join(boon.text for boon in parts)
        return dict.fromkeys(_figure(unit, boon) for boon in parts if _adds_to(text, boon))

    claims = {boon.name: enemy for boon in unit.card.boons if (enemy := claimed(state, unit, boon))}
    for chip in chips(unit, figures):
        enemy = claims.get(chip.label)
        yield replace(chip, label=f"{chip.label}: {unit_label(state, enemy.id)}") if enemy else chip
    named = {boon.name for boon in unit.card.boons}
    yield from (Chip(each.name, each.summary) for each in unit.figures.abilities if each.name not in named)


def _adds_to(text: str, boon: Boon) -> bool:
    """Whether the rule's own words leave its figure out."""
    if boon.amount:
        return f"{boon.amount:+}" not in text and "already counted" not in text
    return boon.reroll is not None and "re-roll" not in text.lower()


def _figure(unit: Titan, boon: Boon) -> str:
    if boon.reroll:
        what = _REROLLS[boon.reroll].format(_ROLLS.get(boon.on, boon.on)).replace("  ", " ").strip()
        effect = f"re-roll {what}" + (f", up to {counted(boon.dice, 'die', 'dice')}" if boon.dice else "")
    else:
        effect = _AMOUNTS[boon.on].format(boon.amount) if boon.on in _AMOUNTS else f"{boon.amount:+} to {boon.on}"
    whose = {"own": "", "friends": " for its side", "enemies": " for enemies", "others": " for all others"}[boon.reach]
    when = "; ".join(_condition(unit, condition) for condition in boon.when)
    return f"{effect[0].upper()}{effect[1:]}{whose}" + (f" ({when})." if when else ".")


def _condition(unit: Titan, condition: str) -> str:
    def worded(fact: str) -> str:
        weapon = unit.figures.weapons.get(fact.removeprefix("weapon ")) if fact.startswith("weapon ") else None
        return f"with its {weapon.name}" if weapon else _FACTS.get(fact, fact.replace("-", " "))

    facts = listed(map(worded, condition.removeprefix("not ").split(" or ")))
    return f"not {facts}" if condition.startswith("not ") else facts

"""A unit's order and special rules as chips. Each gives its figure: what is added to which roll, and when."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules_core.battle.boon_questions import claimed
from rules_core.battle.boons import chips, uses_left
from rules_core.battle.namesakes import unit_label
from rules_core.boons import Boon
from rules_core.forms import Chip
from rules_core.names import listed
from rules_core.titanicus.battle.abilities import offers
from rules_core.titanicus.battle.stratagems.cards import play_of
from rules_core.titanicus.battle.stratagems.lasting import ends
from rules_core.titanicus.battle.turn.orders import ORDERS
from rules_core.titanicus.battle.units import activations, banners, conditions
from rules_core.titanicus.battle.units.cues import AUTOMATIC, automatic
from rules_core.titanicus.battle.units.order_marks import order_of, shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanState, squadron_of
from rules_core.titanicus.battle.weapon_traits.shocks import quaked
from rules_core.titanicus.boon_words import boon_in_words
from rules_core.titanicus.figures import ActiveAbility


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
    """Those in play that touch it. One that touches no unit is shown on its player's, or else on all."""
    if inches := conditions.sight_of(state, unit):
        yield Chip(f'Sees {inches}"', "and, at any range, an enemy that has fired in this round.")
    if twist := conditions.twist_in(state):
        yield Chip(
            "1s are 6s" if twist.upward else "6s are 1s", f"{twist.hint(6)} So does a D10. Give dice as they fall."
        )
    for card in state.in_play():
        touched = (*card.targets, *card.holders)
        if unit.id in touched or (not touched and card.side in (unit.side, "")):
            left = None if card.once else next(filter(None, (uses_left(unit, b) for b in card.boons_of(unit.id))), None)
            yield Chip(f"{card.name} ×{left}" if left else card.name, f"{card.text} {ends(card)}".lstrip())
            lent = {boon.name: boon.text for boon in reversed(card.boons_of(unit.id)) if boon.name != card.name}
            yield from (Chip(name, f"{text} {ends(card)}") for name, text in lent.items())


def special_rules(state: TitanState, unit: Titan) -> Iterator[Chip]:
    """Honours, traits and wargear."""
    claims = {boon.name: enemy for boon in unit.card.boons if (enemy := claimed(state, unit, boon))}
    actives = {ability.name: ability for ability in unit.figures.actives if automatic(state)}
    live = {card.name for card in state.in_play() if card.used_by and unit.id in (*card.targets, *card.holders)}
    yield from (_active(state, unit, ability) for name, ability in actives.items() if name not in live)
    boons = tuple(_as_applied(state, boon) for boon in unit.card.boons if boon.name not in actives)
    for chip in chips(replace(unit, card=replace(unit.card, boons=boons)), partial(figures_left_out, unit)):
        enemy = claims.get(chip.label)
        yield replace(chip, label=f"{chip.label}: {unit_label(state, enemy.id)}") if enemy else chip
    named = {boon.name for boon in unit.card.boons}
    named |= {name for card in state.in_play() for name in card.sets_aside(unit.id)}
    yield from (Chip(each.name, each.summary) for each in unit.figures.abilities if each.name not in named)


def figures_left_out(unit: Titan, parts: list[Boon]) -> list[str]:
    """A sentence for each figure that a rule's own words do not give."""
    text = " ".join(boon.text for boon in parts)
    return list(dict.fromkeys(_figure(unit, boon) for boon in parts if _adds_to(text, boon)))


def _active(state: TitanState, unit: Titan, ability: ActiveAbility) -> Chip:
    spent, play = offers.is_spent(state, unit, ability), play_of(ability)
    use = f"Used up{' this round' * play.every_round}." if spent else "Offered with your cards."
    return Chip(f"{ability.name} ×{int(not spent)}", f"{ability.summary} {offers.timing(play)}. {use}".lstrip())


def _as_applied(state: TitanState, boon: Boon) -> Boon:
    """One that needs automatic stratagems is only a reminder without them."""
    if AUTOMATIC not in boon.when:
        return boon
    if automatic(state):
        return replace(boon, when=tuple(fact for fact in boon.when if fact != AUTOMATIC))
    return Boon(name=boon.name, text=boon.text, house=boon.house)


def _adds_to(text: str, boon: Boon) -> bool:
    """Whether the rule's own words leave its figure out."""
    if boon.amount:
        return f"{boon.amount:+}" not in text and "already counted" not in text
    return boon.reroll is not None and "re-roll" not in text.lower()


def _figure(unit: Titan, boon: Boon) -> str:
    words = boon_in_words(boon, {mount: weapon.name for mount, weapon in unit.figures.weapons.items()})
    return f"{words[0].upper()}{words[1:]}."

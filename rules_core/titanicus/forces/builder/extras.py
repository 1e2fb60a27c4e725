"""What few forces need, folded away until it is used: stratagems and custom items."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import (
    Setting,
    stored,
)
from rules_core.titanicus.forces.builder.options import (
    card_option,
    choices,
    chosen_name,
    flagged,
    reason,
)
from rules_core.titanicus.forces.force_file import CustomItem
from rules_core.titanicus.forces.stratagems import (
    battle_level,
    cost_of_hand,
    own_budget,
    stratagem_named,
    stratagem_objections,
    working,
)

_NAME_AND_POINTS = re.compile(r"(.*?[^\s,:(\[])[\s,:(\[]+([-+]?\d{1,5}) ?(?:pts?|points?)?[)\]]?", re.IGNORECASE)


def stratagem_settings(context: BuilderContext) -> Iterator[Setting]:
    force, catalogue = context.force, context.catalogue
    cards = [stratagem_named(written, force, catalogue) for written in force.listing.stratagems]
    held = [name for name in map(chosen_name, cards, force.listing.stratagems) if name]

    def change(names: tuple[str, ...]) -> str:
        kept, added = [name for name in held if name in names], [name for name in names if name not in held]
        force.listing.stratagems = kept + added
        return f"Stratagems: {listed(force.listing.stratagems, 'and') or 'none'}"

    def again(name: str | None) -> str:
        force.listing.stratagems += [name] if name else []
        return f"Stratagems: another {name}"

    def one_fewer(name: str) -> str:
        last = len(held) - 1 - held[::-1].index(name)
        force.listing.stratagems = held[:last] + held[last + 1 :]
        return f"Stratagems: one {name} fewer"

    def option(card: Stratagem) -> Option:
        cost, why = budget.cost_of(card.name), reason(stratagem_objections(card, force))
        if not why and card.needs_titans and not has_titans and card.name not in held:
            why = "It does nothing in a force with no Titans."
        return replace(card_option(card, card.summary, why=why), cost=card.cost if cost is None else cost)

    budget, has_titans = own_budget(force, catalogue), bool(force.titans)
    spent = cost_of_hand(budget, cards)
    hint = f"{len(held)} held, costing {spent} SP."
    if (level := battle_level(force, catalogue)) and budget.total is not None:
        hand = "" if budget.hand is None else f"a hand of {budget.hand}, and "
        parts = f" ({working(budget)})" if len(budget.lines) > 1 else ""
        hint = f"{hint} {level.name}: {hand}{budget.total} SP to start{parts}."
    value = tuple(dict.fromkeys(held))
    offered = choices(map(option, catalogue.stratagems.offered), *value)
    if budget.hand is not None and len(held) >= budget.hand:
        offered = flagged(offered, f"The hand is full: at {budget.level} level it is {budget.hand}.", *value)
    field = Field(
        name="stratagems",
        label="Stratagems",
        kind="several",
        value=value,
        hint=hint,
        role="hand",
        short=f"Stratagems {spent}" + ("" if budget.total is None else f" of {budget.total}"),
        budget=budget.total,
        **offered,
    )
    yield Setting(field, change)
    repeatable = (card.name for card in cards if card and budget.cost_again(card.name) is not None)
    if repeats := tuple(Option(name, name, f"{budget.cost_again(name)} SP") for name in dict.fromkeys(repeatable)):
        yield Setting(Field(name="stratagem-again", label="Buy a stratagem again", options=repeats, rare=True), again)
    if copies := tuple(Option(name, name) for name in value if held.count(name) > 1):
        yield Setting(Field(name="stratagem-fewer", label="Give back a copy", options=copies, rare=True), one_fewer)
    yield _level(context)


def _level(context: BuilderContext) -> Setting:
    listing, levels = context.force.listing, context.catalogue.levels
    value = chosen_name(levels.named(listing.level or ""), listing.level)
    options = choices(map(card_option, levels.offered), value)["options"]
    hint = "Left empty, the points decide."
    field = Field(name="level", label="Battle level", value=value, options=options, hint=hint, rare=True)
    return stored(listing, field, lambda name: f"Battle level: {name or 'by points'}")


def custom_settings(owner: str, items: list[CustomItem]) -> Iterator[Setting]:
    def add(text: str) -> str:
        found = _NAME_AND_POINTS.fullmatch(text)
        item = CustomItem(name=found[1], points=int(found[2])) if found else CustomItem(name=text)
        items.append(item)
        return f"{owner}: added the custom item {item.name}, at {item.points} points"

    def keep(values: tuple[str, ...]) -> str:
        items[:] = [item for item in items if _custom_value(item) in values]
        return f"{owner}, custom items: {listed((item.name for item in items), 'and') or 'none'}"

    if items:
        options = tuple(_custom_options(items))
        value = tuple(option.value for option in options)
        yield Setting(Field(name="custom", label="Custom items", kind="several", value=value, options=options), keep)
    hint = "Its name, then its points: Relic shield 15."
    yield Setting(Field(name="new-custom", label="Add a custom item", kind="text", hint=hint, rare=True), add)


def _custom_value(item: CustomItem) -> str:
    """By what it is and not by its place, which shifts when another is removed."""
    return f"{item.name} ({item.points})"


def _custom_options(items: list[CustomItem]) -> Iterator[Option]:
    """Items that are just alike share one."""
    numbers = Counter(map(_custom_value, items))
    for value, item in {_custom_value(item): item for item in items}.items():
        label = item.name if numbers[value] == 1 else f"{numbers[value]} \N{MULTIPLICATION SIGN} {item.name}"
        yield Option(value, label, points=numbers[value] * item.points, house=True)

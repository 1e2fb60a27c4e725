"""The size of a banner, and its Knights' arms and upgrades."""

from collections.abc import Iterator

from rules_core.forms import Field, Option
from rules_core.names import counted, listed
from rules_core.titanicus.catalogue.knight_cards import BannerType, KnightWeapon, Pattern
from rules_core.titanicus.forces.battlegroup import Banner, Lance, Scion
from rules_core.titanicus.forces.builder.context import BuilderContext, doubts_of, including
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.force_file import KnightListing
from rules_core.titanicus.forces.knights.loadout import cards_named


def arms_settings(context: BuilderContext, banner: Banner, kind: BannerType) -> Iterator[Setting]:
    """One choice arms the whole banner. Those for each Knight are folded away until its Knights differ."""
    yield _size(banner, kind)
    choosing = len(kind.patterns) > 1 or any(knight.pattern is None for knight in banner.knights)
    if choosing and banner.knights:
        yield _pattern(context, banner, kind, None)
    for number, knight in enumerate(banner.knights, 1):
        if choosing and not banner.uniform and len(banner.knights) > 1:
            yield _pattern(context, banner, kind, number)
        upgrades = _upgrades(context, banner, kind, knight, f"upgrades-{number}")
        if upgrades.field.options:
            yield upgrades


def _size(banner: Banner, kind: BannerType) -> Setting:
    def change(size: str) -> str:
        knights, last = banner.listing.knights, banner.knights[-1].pattern if banner.knights else None
        del knights[int(size) :]
        knights += [KnightListing(pattern=last.name if last else None) for _ in range(int(size) - len(knights))]
        return f"{banner.name}: {counted(len(knights), 'Knight')}"

    sizes = range(kind.size[0], kind.size[1] + 1)
    value = str(len(banner.knights))
    options = including((Option(str(size), str(size), f"{kind.price(size)} points unarmed") for size in sizes), value)
    field = Field(name="size", label="Knights", value=value, options=options, required=True, hint=doubts_of(kind))
    return Setting(field, change)


def _pattern(context: BuilderContext, banner: Banner, kind: BannerType, number: int | None) -> Setting:
    """The arms of the Knight with this `number`, or with None, of them all."""
    knights = [banner.knights[number - 1]] if number else banner.knights

    def change(pattern: str | None) -> str:
        for knight in knights:
            knight.listing.pattern, knight.listing.weapons = pattern, []
            knight.listing.upgrades = [item.name for item in knight.upgrades]
        return f"{banner.name}, {knights[0].title if len(knights) == 1 else 'every Knight'}: {pattern or 'unarmed'}"

    home = banner.home
    slots = home.type.banners if home and not isinstance(home, Lance) and home.type else None
    allowed = [
        pattern
        for pattern in kind.patterns
        if (not slots or slots.pattern in ("", pattern.name))
        and not any(card.retired for card in cards_named(pattern.weapons, context.catalogue.knight_weapons))
    ]
    chosen = {knight.pattern.name if knight.pattern else None for knight in knights}
    value = chosen.pop() if len(chosen) == 1 else None
    options = including((_pattern_option(context, pattern) for pattern in allowed), value)
    name, label = (f"arms-{number}", f"{knights[0].title}: arms") if number else ("arms", "Arm every Knight as")
    rare = number is not None and len({knight.pattern for knight in banner.knights}) == 1
    return Setting(Field(name=name, label=label, value=value, options=options, rare=rare), change)


def _pattern_option(context: BuilderContext, pattern: Pattern) -> Option:
    cards = cards_named(pattern.weapons, context.catalogue.knight_weapons)
    points = pattern.points + sum(card.points for card in cards)
    detail = "; ".join(dict.fromkeys(f"{card.name}: {_profile(card)}" for card in cards))
    return Option(pattern.name, f"{pattern.name} · {points} pts", detail)


def _upgrades(context: BuilderContext, banner: Banner, kind: BannerType, knight: Scion, name: str) -> Setting:
    def change(names: tuple[str, ...]) -> str:
        knight.listing.pattern = knight.pattern.name if knight.pattern else None
        knight.listing.weapons = [] if knight.pattern else [card.name for card in knight.arms]
        knight.listing.upgrades = list(names)
        return f"{banner.name}, {knight.title}: {listed(names, 'and') or 'no upgrades'}"

    weapons = context.catalogue.knight_weapons
    cards = cards_named(kind.upgrades, weapons)
    if banner.listing.seneschal:
        taken = {item.name for other in banner.knights if other is not knight for item in other.upgrades}
        cards += [card for card in weapons if card.court_only and card.name not in taken]
    value = tuple(dict.fromkeys(item.name for item in knight.upgrades))
    offers = (
        Option(card.name, f"{card.name} · {card.points} pts", _profile(card)) for card in cards if not card.retired
    )
    options = including(offers, *value)
    label = f"{knight.title}: upgrades"
    return Setting(Field(name=name, label=label, kind="several", value=value, options=options, rare=not value), change)


def _profile(card: KnightWeapon) -> str:
    return " ".join(filter(None, (card.figures.profile if card.dice else card.summary, doubts_of(card))))

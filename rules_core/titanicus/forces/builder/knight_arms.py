"""The size of a banner, and its Knights' arms and upgrades."""

from collections.abc import Iterator

from rules_core.forms import Field, FieldRole, Option
from rules_core.names import counted, listed
from rules_core.titanicus.catalogue.knight_cards import BannerType, KnightWeapon, Pattern
from rules_core.titanicus.forces.battlegroup import Banner, Lance, Scion
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.builder.options import card_option, choices, nickname
from rules_core.titanicus.forces.force_file import KnightListing
from rules_core.titanicus.forces.knights.loadout import cards_named


def arms_settings(context: BuilderContext, banner: Banner, kind: BannerType) -> Iterator[Setting]:
    """One choice arms the whole banner. Those for each Knight are folded away until its Knights differ."""
    yield _size(context, banner, kind)
    choosing = len(kind.patterns) > 1 or any(knight.pattern is None for knight in banner.knights)
    if choosing and banner.knights:
        yield _pattern(context, banner, kind, None)
    for number, knight in enumerate(banner.knights, 1):
        if choosing and not banner.uniform and len(banner.knights) > 1:
            yield _pattern(context, banner, kind, number)
        upgrades = _upgrades(context, banner, kind, knight, f"upgrades-{number}")
        if upgrades.field.options:
            yield upgrades


def _size(context: BuilderContext, banner: Banner, kind: BannerType) -> Setting:
    def change(size: str) -> str:
        knights, last = banner.listing.knights, banner.knights[-1].pattern if banner.knights else None
        del knights[int(size) :]
        knights += [KnightListing(pattern=last.name if last else None) for _ in range(int(size) - len(knights))]
        return f"{banner.name}: {counted(len(knights), 'Knight')}"

    def option(size: int) -> Option:
        last = banner.knights[-1].pattern if banner.knights else None
        kept = sum(knight.equipment_points for knight in banner.knights[:size])
        added = max(size - len(banner.knights), 0) * (pattern_price(context, last) if last else 0)
        return Option(str(size), counted(size, "Knight"), points=kind.price(size) + kept + added)

    value = str(len(banner.knights))
    offered = choices(map(option, range(kind.size[0], kind.size[1] + 1)), value)
    field = Field(name="size", label="Knights", value=value, required=True, **offered)
    return Setting(field, change)


def _pattern(context: BuilderContext, banner: Banner, kind: BannerType, number: int | None) -> Setting:
    """The arms of the Knight with this `number`, or with None, of them all."""
    knights = [banner.knights[number - 1]] if number else banner.knights

    def change(pattern: str | None) -> str:
        for knight in knights:
            knight.listing.pattern, knight.listing.weapons = pattern, []
            knight.listing.upgrades = [item.name for item in knight.upgrades]
        return f"{banner.name}, {knights[0].title if len(knights) == 1 else 'every Knight'}: {pattern or 'unarmed'}"

    chosen = {knight.pattern.name if knight.pattern else None for knight in knights}
    value = chosen.pop() if len(chosen) == 1 else None
    offered = choices(
        (_pattern_option(context, each, banner, len(knights)) for each in patterns_offered(context, kind)), value
    )
    name, label = (f"arms-{number}", f"{knights[0].title}: arms") if number else ("arms", "Arm every Knight as")
    rare = number is not None and len({knight.pattern for knight in banner.knights}) == 1
    role: FieldRole = "setting" if rare else "weapon"
    short = knights[0].title if number else "Arms"
    return Setting(Field(name=name, label=label, value=value, rare=rare, role=role, short=short, **offered), change)


def patterns_offered(context: BuilderContext, kind: BannerType) -> list[Pattern]:
    weapons = context.catalogue.knight_weapons
    return [each for each in kind.patterns if not any(card.retired for card in cards_named(each.weapons, weapons))]


def pattern_objection(pattern: Pattern, banner: Banner) -> str:
    home = banner.home
    slots = home.type.banners if home and not isinstance(home, Lance) and home.type else None
    if home and slots and slots.pattern not in ("", pattern.name):
        return f"Every Knight in {home.title} must be of the {slots.pattern} pattern."
    return ""


def pattern_price(context: BuilderContext, pattern: Pattern) -> int:
    return pattern.points + sum(card.points for card in cards_named(pattern.weapons, context.catalogue.knight_weapons))


def _pattern_option(context: BuilderContext, pattern: Pattern, banner: Banner, knights: int) -> Option:
    cards = cards_named(pattern.weapons, context.catalogue.knight_weapons)
    return Option(
        pattern.name,
        pattern.name,
        points=knights * pattern_price(context, pattern),
        lines=(
            " · ".join(dict.fromkeys(nickname(card.name) for card in cards)),
            *dict.fromkeys(f"{card.name}: {_profile(card)}" for card in cards),
        ),
        house=any(card.source == "house" for card in cards),
        why=pattern_objection(pattern, banner),
    )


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
    offered = choices((card_option(card, _profile(card), card.points) for card in cards if not card.retired), *value)
    label = f"{knight.title}: upgrades"
    field = Field(name=name, label=label, kind="several", value=value, rare=not value, role="wargear", **offered)
    return Setting(field, change)


def _profile(card: KnightWeapon) -> str:
    return card.figures.profile if card.dice else card.summary

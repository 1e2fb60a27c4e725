"""A banner's panel, and adding a banner to a maniple, a Lance or the reinforcements."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from rules_core.forms import Field, Option
from rules_core.titanicus.forces.battlegroup import Maniple
from rules_core.titanicus.forces.builder.bench import Bench
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting
from rules_core.titanicus.forces.builder.fields import including
from rules_core.titanicus.knights.builder.arms import arms_settings
from rules_core.titanicus.knights.checks import fits_maniple
from rules_core.titanicus.knights.entries import BannerType
from rules_core.titanicus.knights.household_checks import LANCE_SIZE, lance_objection
from rules_core.titanicus.knights.parts import Banner, Lance
from rules_core.titanicus.knights.sheet import BannerSheet, KnightSheet


def banner_section(bench: Bench, banner: Banner) -> Section:
    arms = arms_settings(bench, banner, banner.type) if banner.type else ()
    return Section(
        part=banner,
        title=banner.name,
        subtitle=" · ".join(filter(None, (banner.kind, banner.rank))),
        points=banner.points,
        settings=(_name(banner), _type(bench, banner), *arms, *_rank(bench, banner)),
        actions=tuple(_actions(bench, banner)),
    )


def new_banner_settings(bench: Bench, home: Lance | Maniple | None) -> Iterator[Setting]:
    """The choice that adds a banner, if there is room for one."""

    def add(name: str) -> str:
        sheet = raise_banner(bench, kinds[name], home)
        _sheets(bench, home).append(sheet)
        return f"Added {sheet.name} to {home.title if home else 'the reinforcements'}"

    kinds = _types(bench, home, None) if _has_room(home) else {}
    if kinds:
        yield Setting(Field(name="banner", label="Add a banner", options=tuple(map(_option, kinds.values()))), add)


def raise_banner(bench: Bench, kind: BannerType, home: Lance | Maniple | None) -> BannerSheet:
    """A banner of the smallest size, armed only if it has no choice."""
    return BannerSheet(id=bench.new_id(), name=_fresh_name(bench, kind), kind=kind.name, knights=_knights(kind, home))


def _knights(kind: BannerType, home: Lance | Maniple | None) -> list[KnightSheet]:
    slots = home.type.banners if isinstance(home, Maniple) and home.type else None
    return [KnightSheet(pattern=(slots.pattern or None) if slots else None) for _ in range(kind.size[0])]


def _fresh_name(bench: Bench, kind: BannerType) -> str:
    taken = {sheet.name for sheet in bench.force.sheet.all_banners()}
    return next(name for number in count(1) if (name := f"{kind.name} {number}") not in taken)


def _sheets(bench: Bench, home: Lance | Maniple | None) -> list[BannerSheet]:
    return home.sheet.banners if home else bench.force.sheet.banners


def _has_room(home: Lance | Maniple | None) -> bool:
    if isinstance(home, Maniple):
        return bool(home.type and home.type.banners and len(home.banners) < home.type.banners.most)
    return home is None or len(home.banners) < LANCE_SIZE


def _types(bench: Bench, home: Lance | Maniple | None, banner: Banner | None) -> dict[str, BannerType]:
    """Those that could serve there, in the place of `banner` if one is given."""

    def serves(kind: BannerType) -> bool:
        if isinstance(home, Maniple):
            return bool(home.type and home.type.banners and fits_maniple(kind, home.type.banners))
        if home:
            retained = any(other.family == "Retainer" for other in home.banners if other is not banner)
            barred = lance_objection(kind.family, seneschal=bool(banner and banner.sheet.seneschal))
            return not barred and not (retained and kind.family == "Retainer")
        return kind.family != "Stalker" or bench.force.allegiance in (None, "traitor")

    return {kind.name: kind for kind in bench.catalogue.banners if serves(kind)}


def _option(kind: BannerType) -> Option:
    fewest, most = kind.size
    return Option(kind.name, kind.name, f"Scale {kind.scale} · {fewest} to {most} · from {kind.price(fewest)} points")


def _name(banner: Banner) -> Setting:
    def change(name: str) -> str:
        summary = f"Renamed {banner.name} to {name}"
        banner.sheet.name = name
        return summary

    return Setting(Field(name="name", label="Name", kind="text", value=banner.name, required=True, rare=True), change)


def _type(bench: Bench, banner: Banner) -> Setting:
    def change(name: str) -> str:
        summary, sheet = f"Changed {banner.name}: {name}", banner.sheet
        if banner.name.rstrip("0123456789 ") == banner.kind:
            sheet.name = _fresh_name(bench, kinds[name])
        sheet.kind, sheet.knights = name, _knights(kinds[name], banner.home)
        return summary

    kinds = _types(bench, banner.home, banner)
    options = including(map(_option, kinds.values()), banner.kind)
    return Setting(Field(name="class", label="Banner", value=banner.kind, options=options, required=True), change)


def _rank(bench: Bench, banner: Banner) -> Iterator[Setting]:
    sheet, lance = banner.sheet, banner.home if isinstance(banner.home, Lance) else None

    def promote(rank: str | None) -> str:
        for other in bench.force.all_banners:
            if other is not banner and rank and other.home is lance:
                _appoint(other.sheet, None)
            elif other is not banner and rank == "Seneschal" and other.sheet.seneschal:
                _appoint(other.sheet, "High Scion")
        _appoint(sheet, rank)
        return f"{banner.name} is now led by {f'a {rank}' if rank else 'its own Lord'}"

    def set_quality(quality: str | None) -> str:
        sheet.quality = quality
        return f"{banner.name}, knightly quality: {quality or 'none'}"

    if lance or banner.rank:
        ranks = (Option("High Scion", "High Scion", "Leads its Lance"), Option("Seneschal", "Seneschal", "Leads all"))
        options = including(ranks if lance else (), banner.rank)
        yield Setting(Field(name="rank", label="Led by", value=banner.rank or None, options=options), promote)
    qualities = bench.force.household.qualities if bench.force.household and sheet.seneschal else ()
    if options := including((Option(name, name) for name in qualities), sheet.quality):
        yield Setting(
            Field(name="quality", label="Knightly quality", value=sheet.quality, options=options), set_quality
        )


def _appoint(sheet: BannerSheet, rank: str | None) -> None:
    sheet.high_scion, sheet.seneschal = rank == "High Scion", rank == "Seneschal"
    if not sheet.seneschal:
        sheet.quality = None


def _actions(bench: Bench, banner: Banner) -> Iterator[Action]:
    home = banner.home if _has_room(banner.home) else None
    beside = banner.home.banners if banner.home else []
    twin = next((other for other in beside if other.type is banner.type and _bare(other)), None)
    kind = banner.type

    def copy(kind: BannerType) -> str:
        sheet = twin.sheet if twin else raise_banner(bench, kind, home)
        sheet.knights = deepcopy(banner.sheet.knights)
        for knight, scion in zip(sheet.knights, banner.knights, strict=True):
            knight.weapons = [card.name for card in scion.arms]
            knight.upgrades = [card.name for card in scion.upgrades if not card.court_only]
        if not twin:
            _sheets(bench, home).append(sheet)
        return f"Copied {banner.name} to {sheet.name or sheet.id}"

    def drop_custom() -> str:
        banner.sheet.custom = []
        return f"{banner.name}: removed its custom items"

    def remove() -> str:
        sheets = _sheets(bench, banner.home)
        sheets[:] = [sheet for sheet in sheets if sheet is not banner.sheet]
        return f"Removed {banner.name}"

    if kind and not _bare(banner):
        label = f"Copy to {twin.name}" if twin else "Copy" if home is banner.home else "Copy as a reinforcement"
        yield Action("copy", label, lambda: copy(kind))
    if banner.sheet.custom:
        yield Action("drop-custom", "Remove custom items", drop_custom)
    yield Action("remove", "Remove", remove)


def _bare(banner: Banner) -> bool:
    return not any(knight.equipment for knight in banner.knights)

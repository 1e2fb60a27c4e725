"""The catalogue: the kinds of card in its document, the check of their references, and the one in `data/`."""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Annotated, Any, get_args, get_type_hints

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from rules_core.catalogue.card_rules import disarm, holders_in
from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.crews.honours import honours_of
from rules_core.data_files import shipped_folder
from rules_core.documents import Json, convert, to_json
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue import cards
from rules_core.titanicus.catalogue import knight_cards as knights
from rules_core.titanicus.catalogue.index import Index
from rules_core.titanicus.catalogue.knight_cards import weapon_key
from rules_core.titanicus.catalogue.older_editions import brought_forward, with_later_cards, with_later_effects
from rules_core.titanicus.catalogue.play_checks import play_flaws
from rules_core.titanicus.catalogue.play_guides import GUIDES, STARTERS
from rules_core.titanicus.catalogue.presentation import price_of, references_in
from rules_core.titanicus.vocabulary import vocabulary_for

_TOLD_APART_BY = {"weapons": ("racks",), "personal_traits": ("legio",), "qualities": ("house",)}
_PLAYED = ("stratagems", "personal_traits", "households", "qualities")  # The kinds of card that may have a `play`.


class Contents(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: str
    chassis: Annotated[tuple[cards.Chassis, ...], Meta(title="Titans")]
    weapons: Annotated[tuple[cards.WeaponCard, ...], Meta(title="Weapons")]
    wargear: Annotated[tuple[cards.Wargear, ...], Meta(title="Wargear and mutations")]
    maniples: Annotated[tuple[cards.ManipleType, ...], Meta(title="Maniples")]
    legios: Annotated[tuple[cards.Legio, ...], Meta(title="Legios")]
    legends: Annotated[tuple[cards.Legend, ...], Meta(title="Titans of Legend")] = ()
    personal_traits: Annotated[tuple[cards.PersonalTrait, ...], Meta(title="Personal traits")] = ()
    legio_traits: Annotated[tuple[cards.LegioTrait, ...], Meta(title="Custom Legio traits")] = ()
    stratagems: Annotated[tuple[cards.Stratagem, ...], Meta(title="Stratagems")] = ()
    levels: Annotated[tuple[cards.BattleLevel, ...], Meta(title="Battle levels")] = ()
    swaps: Annotated[tuple[cards.CommonSwap, ...], Meta(title="Swaps for every Legio")] = ()
    banners: Annotated[tuple[knights.BannerType, ...], Meta(title="Banners")] = ()
    knight_weapons: Annotated[tuple[knights.KnightWeapon, ...], Meta(title="Knight weapons")] = ()
    households: Annotated[tuple[knights.HouseholdAllegiance, ...], Meta(title="Household allegiances")] = ()
    houses: Annotated[tuple[knights.House, ...], Meta(title="Houses")] = ()
    qualities: Annotated[tuple[knights.KnightlyQuality, ...], Meta(title="Knightly qualities")] = ()
    omissions: Annotated[tuple[cards.Omission, ...], Meta(title="Classes left out")] = ()

    def cards(self) -> Iterator[cards.CatalogueCard]:
        for kind in self.__struct_fields__:
            if kind != "version":
                yield from getattr(self, kind)


def broken_references(contents: Contents) -> Iterator[str]:
    known = {
        "class": {chassis.name for chassis in contents.chassis},
        "rack": {mount.rack for chassis in contents.chassis for mount in chassis.mounts},
        "mount": {mount.id for chassis in contents.chassis for mount in chassis.mounts},
        "weapon": {weapon.name for weapon in contents.weapons},
        "wargear": {item.name for item in contents.wargear},
        "maniple": {maniple.name for maniple in contents.maniples},
        "House": {house.name for house in contents.houses} | {""},
        "Legio": {legio.name for legio in contents.legios} | {cards.CRUSADE, ""},
    }
    for card in contents.cards():
        known["figure"] = set(card.__struct_fields__)
        for kind, names in {"figure": (*card.sources, *card.doubts), **_references(card)}.items():
            yield from (f"{card.name} names the unknown {kind} “{name}”" for name in names if name not in known[kind])
    yield from knights.broken_references(contents.banners, contents.knight_weapons)


def _references(card: cards.CatalogueCard) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {"Legio": (getattr(card, "legio", ""),)}
    match card:
        case cards.Chassis():
            found["weapon"] = (*(mount.fixed for mount in card.mounts if mount.fixed), *card.weapon_points)
        case cards.Legend():
            found |= {"class": (card.chassis,), "mount": (*card.weapons,), "weapon": (*card.weapons.values(),)}
            found["wargear"] = card.wargear
        case cards.WeaponCard():
            found["rack"] = card.racks
        case cards.ManipleType():
            found["class"] = card.mandatory + card.optional
        case cards.Wargear():
            found["class"] = (*card.classes, *card.points_by_class)
            found |= {"Legio": (card.legio, card.native_to), "wargear": card.bases + card.excludes}
        case cards.Legio() | cards.LegioTrait():
            found |= _named_in(card.swaps)
        case knights.KnightlyQuality():
            found["House"] = (card.house,)
        case cards.CommonSwap():
            found |= _named_in((card.swap,))
    return found


def _named_in(swaps: tuple[cards.Swap, ...]) -> dict[str, tuple[str, ...]]:
    return {
        "class": tuple(name for swap in swaps for name in swap.bring + swap.replacing),
        "maniple": tuple(name for swap in swaps for name in swap.maniples),
    }


class Catalogue:
    """One version of the game's cards."""

    def __init__(self, document: Json, *, shipped: bool = False) -> None:
        """A special rule that cannot work is left unapplied. `shipped` skips that check, which the tests make."""
        self._contents = contents = convert(document, Contents, "The catalogue")
        if fault := next(broken_references(contents), None):
            raise Refusal("malformed", f"The catalogue cannot be used: {fault}. Correct the name, or add the entry.")
        self._document = json.encode(document)
        if not shipped and disarm(in_play := json.decode(self._document), self.vocabulary):
            contents = convert(in_play, Contents, "The catalogue")
        if not shipped:
            contents = _brought_up_to_date(contents, self.vocabulary)
        self.version = contents.version
        self.chassis = Index(contents.chassis)
        self.legends = Index(contents.legends)
        self.omissions = Index(contents.omissions)
        self.weapons = Index(contents.weapons)
        self.wargear = Index(contents.wargear)
        self.maniples = Index(contents.maniples)
        self.swaps = Index(contents.swaps)
        self.legios = Index(contents.legios)
        self.legio_traits = Index(contents.legio_traits)
        self.personal_traits = Index(contents.personal_traits)
        self.stratagems = Index(contents.stratagems)
        self.levels = Index(contents.levels)
        self.banners = Index(contents.banners)
        self.knight_weapons = Index(contents.knight_weapons)
        self.households = Index(contents.households)
        self.houses = Index(contents.houses)
        self.qualities = Index(contents.qualities)

    def quality(self, written: str, house: knights.House | None) -> knights.KnightlyQuality | None:
        """The House's own version of it, or else the usual one."""
        versions = {card.house: card for card in self.qualities.all_named(written)}
        return versions.get(house.name if house else "") or versions.get("") or next(iter(versions.values()), None)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return _vocabulary(self._contents, json.decode(self._document))

    @cached_property
    def club_stratagems(self) -> tuple[Json, ...]:
        """Those that a battle must keep, since they do not play as the shipped ones. A flawed one is only logged."""
        shipped, found = {card.name: card for card in shipped_catalogue().stratagems}, []
        for stored in self.stratagems:
            original = shipped.get(stored.name)
            card = brought_forward(stored, original)
            if not original or _as_played(card) != _as_played(original):
                written = to_json(card)
                found.append(written | {"play": None} if any(play_flaws(written, self.vocabulary)) else written)
        return tuple(found)

    def cards(self) -> tuple[CardKind, ...]:
        """A fresh copy of the document, kind by kind."""
        document = json.decode(self._document)
        hints = get_type_hints(Contents, include_extras=True)
        return tuple(
            CardKind(
                key=key,
                label=meta.title,
                shape=get_args(listing)[0],
                cards=tuple(document.get(key, ())),
                told_apart_by=_TOLD_APART_BY.get(key, ()),
                vocabulary=self.vocabulary,
                guides=GUIDES if key in _PLAYED else {},
                references=references_in(document),
                price=price_of,
                starters=STARTERS if key == "stratagems" else {},
                inherited=_later_parts if key == "stratagems" else None,
                flaws=partial(play_flaws, vocabulary=self.vocabulary, ability=key != "stratagems")
                if key in _PLAYED
                else None,
            )
            for key, (listing, meta) in ((key, get_args(hint)) for key, hint in hints.items() if key != "version")
        )


def _brought_up_to_date(contents: Contents, vocabulary: Vocabulary) -> Contents:
    """An ability whose `play` makes no sense is left as a reminder."""
    shipped = shipped_catalogue()

    def sound(card: Any) -> Any:
        flawed = card.play and any(play_flaws({"play": to_json(card.play)}, vocabulary, ability=True))
        return replace(card, play=None) if flawed else card

    return replace(
        contents,
        personal_traits=tuple(with_later_effects(map(sound, contents.personal_traits), shipped.personal_traits)),
        households=tuple(with_later_effects(map(sound, contents.households), shipped.households)),
        knight_weapons=tuple(with_later_effects(contents.knight_weapons, shipped.knight_weapons)),
        qualities=with_later_cards(tuple(map(sound, contents.qualities)), shipped.qualities),
    )


def _later_parts(written: Json) -> Json:
    card = convert(written, cards.Stratagem, "The stratagem")
    later = brought_forward(card, shipped_catalogue().stratagems.named(card.name))
    return {"summary": later.summary, "play": to_json(later.play)} if later.play and later.play != card.play else {}


def _as_played(card: cards.Stratagem) -> object:
    return card.aliases, card.summary, card.repeatable, card.play


def _vocabulary(contents: Contents, document: Json) -> Vocabulary:
    traits = [
        *(weapon.traits for weapon in contents.weapons),
        *(weapon.traits for weapon in contents.knight_weapons),
        *(wargear.adds_traits for wargear in contents.wargear),
    ]
    rules = {
        boon.get("name") or holder.get("trait") or holder.get("name", "")
        for _, holder in holders_in(document)
        for boon in holder["boons"]
        if boon.get("uses") or boon.get("on") == "pushed range"
    }
    mounts = {mount.id for chassis in contents.chassis for mount in chassis.mounts}
    return vocabulary_for(
        classes=[chassis.name for chassis in contents.chassis],
        legios=[legio.name for legio in contents.legios],
        traits=sorted({trait.name for listed in traits for trait in listed}),
        mounts=sorted(mounts | {weapon_key(weapon.name) for weapon in contents.knight_weapons}),
        cards=[
            *(card.name for card in (*contents.stratagems, *contents.personal_traits, *contents.qualities)),
            *(card.ability.name for card in contents.households),
        ],
        rules=sorted(rules - {""} | {honour.name for honour in honours_of("imperial")}),
    )


def stratagem_named(written: str, club_cards: tuple[Json, ...]) -> cards.Stratagem | None:
    """One of a battle's copies of its club's cards, or else the shipped one."""
    shipped = shipped_catalogue().stratagems.named(written)
    for key in (name_key(written), name_key(shipped.name) if shipped else written):
        for card in club_cards:
            if key in map(name_key, (card["name"], *card.get("aliases", ()))):
                return convert(card, cards.Stratagem, "The stratagem")
    return shipped


def shipped_document() -> Json:
    return shipped_folder("rules_core.titanicus.catalogue")


@cache
def shipped_catalogue() -> Catalogue:
    return Catalogue(shipped_document(), shipped=True)

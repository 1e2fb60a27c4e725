"""Makes a catalogue from its document, and reads the one that ships in `data/`."""

from functools import cache, cached_property
from typing import get_args, get_type_hints

from msgspec import json

from rules_core.catalogue.card_rules import disarm, holders_in
from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.crews.honours import honours_of
from rules_core.data_files import shipped_folders
from rules_core.documents import Json, convert
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.contents import Contents, broken_references
from rules_core.titanicus.catalogue.index import Index
from rules_core.titanicus.catalogue.knight_cards import weapon_key
from rules_core.titanicus.vocabulary import vocabulary_for

_TOLD_APART_BY = {"weapons": ("racks",), "personal_traits": ("legio",)}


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

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return _vocabulary(self._contents, json.decode(self._document))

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
            )
            for key, (listing, meta) in ((key, get_args(hint)) for key, hint in hints.items() if key != "version")
        )


def _vocabulary(contents: Contents, document: Json) -> Vocabulary:
    traits = [
        *(weapon.traits for weapon in contents.weapons),
        *(weapon.traits for weapon in contents.knight_weapons),
        *(wargear.adds_traits for wargear in contents.wargear),
    ]
    rules = {
        boon.get("name") or holder.get("trait") or holder["name"]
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
        rules=sorted(rules | {honour.name for honour in honours_of("imperial")}),
    )


def shipped_document() -> Json:
    return shipped_folders("rules_core.titanicus.catalogue")


@cache
def shipped_catalogue() -> Catalogue:
    return Catalogue(shipped_document(), shipped=True)

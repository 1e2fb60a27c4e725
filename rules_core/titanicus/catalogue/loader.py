"""Makes a catalogue from its document, and reads the one that ships in `data/`."""

from functools import cache
from typing import get_args, get_type_hints

from msgspec import json

from rules_core.cards import CardKind
from rules_core.data_files import shipped_folders
from rules_core.documents import Json, convert
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.contents import Contents, broken_references
from rules_core.titanicus.catalogue.index import Index

_TOLD_APART_BY = {"weapons": ("racks",), "personal_traits": ("legio",)}


class Catalogue:
    """One version of the game's cards."""

    def __init__(self, document: Json) -> None:
        contents = convert(document, Contents, "The catalogue")
        if fault := next(broken_references(contents), None):
            raise Refusal("malformed", f"The catalogue cannot be used: {fault}. Correct the name, or add the entry.")
        self._document = json.encode(document)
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
            )
            for key, (listing, meta) in ((key, get_args(hint)) for key, hint in hints.items() if key != "version")
        )


def shipped_document() -> Json:
    return shipped_folders("rules_core.titanicus.knights", "rules_core.titanicus.catalogue")


@cache
def shipped_catalogue() -> Catalogue:
    return Catalogue(shipped_document())

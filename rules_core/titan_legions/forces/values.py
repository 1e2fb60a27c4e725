"""A force's own `values`, laid over the catalogue's figures."""

import re
from contextlib import suppress
from typing import TypeVar

import msgspec

from rules_core.catalogue.cards import PROVENANCE
from rules_core.documents import Json, convert, to_json
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.catalogue.cards import ArmyCard, Datacard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.force_file import CardListing

S = TypeVar("S", ArmyCard, Datacard)

_FIELDS = {
    name_key(field): field
    for field in (*ArmyCard.__struct_fields__, *Datacard.__struct_fields__)
    if field not in ("name", "aliases", "retired", *PROVENANCE)
}
_SYNONYMS = {
    "cost": "points",
    "victorypoints": "vp",
    "type": "kind",
    "class": "size",
    "break": "break_point",
    "voidshields": "shields",
    "closeassaultfactor": "caf",
    **dict.fromkeys(("colour", "color", "colors"), "colours"),
}


def valued(listing: CardListing, catalogue: Catalogue) -> tuple[ArmyCard, list[Datacard]] | None:
    """The card and its datacards. One that the catalogue lacks needs its `points`, or there is none."""
    values = read_values(listing)
    what = f"The “values” of card “{listing.id}”"
    if printed := catalogue.cards.find(listing.card):
        if "points" in values:  # A price that is given is the whole price.
            values.setdefault("plus_weapons", False)
        if "kind" in values:
            values.setdefault("or_kind", None)
        if values.get("models", printed.strength) != printed.strength:
            values.setdefault("detachments", [])
        if values.get("models", printed.strength) != printed.strength or values.keys() & {"detachments", "datacards"}:
            values.setdefault("other_stands", [])
        card = _over(to_json(printed), values, ArmyCard, what) if values else printed
    elif "points" in values:
        name = listing.card.strip()[:80] or "Card"
        blank = {"name": name, "kind": "support", "vp": 0, "datacards": [name], "models": values.get("break_point", 1)}
        card = _over(blank, values, ArmyCard, what)
        if "datacards" not in values:
            datacard = _datacard({"name": name, **_guessed(listing, card)}, values, what)
            return card, [datacard]
    else:
        return None
    datacards = catalogue.datacards_of(card)
    if values.keys().isdisjoint(Datacard.__struct_fields__):
        return card, datacards
    return card, [_datacard(to_json(datacard), values, what) for datacard in datacards]


def read_values(listing: CardListing) -> Json:
    """Its values under their fields' own names."""
    values: Json = {}
    for written, value in listing.values.items():
        field = (_FIELDS | _SYNONYMS).get(name_key(written))
        if field is None:
            cause = f"Card “{listing.id}” has no figure “{written}” for its “values” to replace"
            raise Refusal("malformed", f"{cause}. Use {listed(_FIELDS.values())}.")
        if field == "colours":
            value = [_word(colour) for colour in (value if isinstance(value, list) else str(value).split("/"))]
        values[field] = _word(value) if field in ("kind", "size", "faction", "protection") else value
    return values


def _guessed(listing: CardListing, card: ArmyCard) -> Json:
    """What an unknown card is, by its name, its strength and whether it has a crew."""
    words = set(re.findall(r"[a-z]+", listing.card.lower()))
    gargant = "gargant" in words
    faction = "ork" if gargant else next((name for name in ("ork", "eldar", "chaos") if name in words), "imperial")
    if card.strength > 1 or not (gargant or "titan" in words or listing.crew is not None or listing.bought_honours):
        return {"size": "vehicle", "faction": faction}
    size = "scout" if words & {"scout", "mekboy"} else "emperor" if words & {"emperor", "mega"} else "battle"
    return {"size": size, "faction": faction, "gargant": gargant}


def _word(value: object) -> str:
    return "-".join(str(value).lower().split())


def _datacard(printed: Json, values: Json, what: str) -> Datacard:
    if values.get("shields"):
        if printed.get("protection", "none") == "none":
            printed["protection"] = "void-shields"
        printed["shield_die"] = 0  # A number that is given is not rolled for.
    return _over(printed, values, Datacard, what)


def _over(printed: Json, values: Json, shape: type[S], what: str) -> S:
    document = printed | {field: value for field, value in values.items() if field in shape.__struct_fields__}
    with suppress(msgspec.ValidationError):  # First as people type it, with "5" for 5; then strictly, for the message.
        return msgspec.convert(document, shape, strict=False)
    return convert(document, shape, what)

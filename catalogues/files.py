"""A club's cards as a file, to hand to another club or site."""

import json
from typing import IO, Literal

from msgspec import Struct

from catalogues.limits import FILE_LIMITS, LARGEST_FILE, MOST_VALUES
from catalogues.models import Catalogue
from catalogues.selectors import cards_of
from rules_core.catalogue.card_changes import changes_over
from rules_core.documents import Json, check_format, convert, without_repeats
from rules_core.refusal import Refusal, Unreadable
from rules_core.sizes import count_values
from sitekit.text import decode_text


class CardSet(Struct):
    """Cards by kind. One that corrects a card need give only its name and the fields that change."""

    cards: dict[str, list[Json]]
    ruleset: str | None = None
    format: Literal[1] = 1


def card_set_of(catalogue: Catalogue) -> CardSet:
    return CardSet(changes_over(cards_of(catalogue.base_id), cards_of(catalogue.edition_id)), catalogue.ruleset)


def read_card_set(file: IO[bytes]) -> CardSet:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE or count_values(data) > MOST_VALUES:
        raise Unreadable(
            "too_large", f"The file is too large: a set of cards has at most {FILE_LIMITS}. Choose another."
        )
    cure = "Choose a file from a catalogue’s “Download” button."
    try:
        document = json.loads(decode_text(data).strip("\x1a\0 \t\r\n"), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise Unreadable("unreadable", f"The file is not JSON at line {error.lineno}: {error.msg}. {cure}") from None
    except (RecursionError, ValueError):
        raise Unreadable("unreadable", f"The file is nested too deep, or holds a huge number. {cure}") from None
    if isinstance(document, dict):
        check_format(document, newest=1)
    if not isinstance(document, dict) or not isinstance(document.get("cards"), dict):
        raise Unreadable("not_cards", f"The file holds no set of “cards”. {cure}")
    return convert(document, CardSet, "The file")


def cards_for(catalogue: Catalogue, card_set: CardSet) -> dict[str, list[Json]]:
    if card_set.ruleset not in (None, catalogue.ruleset):
        raise Refusal(
            "other_game", f"These cards are for “{card_set.ruleset}”. Choose a set for {catalogue.game.name}."
        )
    return card_set.cards

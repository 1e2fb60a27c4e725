"""Finding a name in the catalogue. One that matches nothing is a fault whose code begins `unknown_`."""

from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue.index import E, Index
from rules_core.titanicus.forces.battlegroup import Part


def find(index: Index[E], what: str, written: str, part: Part, owner: str) -> E | None:
    card = index.named(written)
    if card is None:
        cure = suggestion(written, (card.name for card in index))
        part.fault(f"unknown_{what.lower()}", f"{owner}: the catalogue has no {what} “{written}”. {cure}")
    return card

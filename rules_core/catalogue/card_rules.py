"""The special rules written on cards, checked against their game's vocabulary. A card holds them under `boons`."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rules_core.boons import Boon
from rules_core.catalogue.card_changes import differences, kind_named
from rules_core.catalogue.cards import CardKind, FieldFlaw, Path
from rules_core.catalogue.vocabulary import Flaw, Vocabulary
from rules_core.documents import Json, convert
from rules_core.refusal import Refusal


class FlawedRule(NamedTuple):
    path: Path  # From the card to the boon.
    holder: Json  # The card, or the part of it, that lists the boon.
    boon: Boon
    flaw: Flaw

    @property
    def field(self) -> Path:
        return (*self.path, self.flaw.field)


def written_path(path: Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")


class BadRule(Refusal):
    def __init__(self, title: str, flaw: FieldFlaw) -> None:
        super().__init__("bad_rule", f"The card “{title}”, at `{written_path(flaw.path)}`: {flaw.message}")
        self.flaw = flaw


def flawed_rules(card: Json, vocabulary: Vocabulary | None) -> Iterator[FlawedRule]:
    for path, holder in holders_in(card) if vocabulary else ():
        for place, written in enumerate(holder["boons"]):
            boon = convert(written, Boon, "The special rule")
            if vocabulary and (flaw := vocabulary.flaw(boon)):
                yield FlawedRule((*path, "boons", place), holder, boon, flaw)


def new_flaws(before: Sequence[CardKind], after: Sequence[CardKind]) -> Iterator[BadRule]:
    """Leaves out a flawed rule that its card held already, so that the card can still be repriced or retired."""
    for change in differences(before, after):
        kind = kind_named(after, change.kind)
        vocabulary = kind.vocabulary
        held = [rule.boon for rule in flawed_rules(change.before or {}, vocabulary)]
        for rule in flawed_rules(change.after or {}, vocabulary):
            if rule.boon not in held:
                yield BadRule(change.title, FieldFlaw(rule.field, rule.flaw.message))
        if kind.flaws:
            known = list(kind.flaws(change.before or {}))
            yield from (BadRule(change.title, flaw) for flaw in kind.flaws(change.after or {}) if flaw not in known)


def disarm(document: Json, vocabulary: Vocabulary) -> bool:
    """Turns each flawed rule, in place, into a note that says why it is not applied. True if there was any."""
    flawed = list(flawed_rules(document, vocabulary))
    for rule in flawed:
        words = rule.boon.text or rule.holder.get("summary", "")
        note = {"name": rule.boon.name, "text": f"{words} Not applied: {rule.flaw.message}".strip()}
        rule.holder["boons"][rule.path[-1]] = note
    return bool(flawed)


def holders_in(part: Any, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """Each part of a card or catalogue that lists boons."""
    if isinstance(part, dict) and isinstance(part.get("boons"), list | tuple):
        yield path, part
    for step, inner in part.items() if isinstance(part, dict) else enumerate(part):
        if isinstance(inner, dict | list | tuple):
            yield from holders_in(inner, (*path, step))

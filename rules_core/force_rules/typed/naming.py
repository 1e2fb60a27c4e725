"""Tells the names that players give their units from words that were not understood."""

from rules_core.force_rules.typed.phrases import Mention, Phrase, names_in
from rules_core.force_rules.typed.vocabulary import WORD, Vocabulary, key_of
from rules_core.spelling import misspelt

_MOST_WORDS = 7
_SETS_A_NAME_OFF = set("([:-–—|")


def is_a_slip(words: str, vocabulary: Vocabulary, apart_from: str = "") -> bool:
    """Whether the words are a few letters from a card's name, and so are a question rather than a name."""
    names = (*vocabulary.cards, *vocabulary.names["weapon"])
    return bool(misspelt(words, (name for name in names if name != apart_from)))


def sounds_like_a_weapon(words: str, vocabulary: Vocabulary) -> bool:
    return any(misspelt(key_of(word), vocabulary.weapon_words) for word in WORD.findall(words)[:_MOST_WORDS])


def with_names(phrases: list[Phrase], line: str, vocabulary: Vocabulary) -> list[Phrase]:
    """Marks as a `name` the words that stand beside a card and can be nothing else."""
    if len(phrases) > 1 and _names_the_next(phrases[0], phrases[1], line, vocabulary):
        phrases[0].mentions = [_spanning("name", phrases[0].mentions, line)]
    for place, phrase in enumerate(phrases):
        if len(cards := phrase.having("card")) != 1:
            continue
        (card,), unknown = cards, phrase.having("unknown")
        if len(unknown) == 1 and not _arms(unknown[0], card, vocabulary):
            both = _spanning("unknown", sorted([card, *unknown], key=lambda mention: mention.start), line)
            if unknown[0].name.isdecimal():
                unknown[0].kind, unknown[0].name = "name", both.name
            elif is_a_slip(both.name, vocabulary, card.name) and len(unknown[0].name) > 2:
                others = (each for each in phrase.mentions if not both.start <= each.start < both.end)
                phrase.mentions = sorted([both, *others], key=lambda mention: mention.start)
            elif _could_be_a_name(unknown[0].name, vocabulary):
                unknown[0].kind = "name"
        aside = None if unknown else _set_off(phrases[place + 1 : place + 3])
        if aside and not _arms(aside, card, vocabulary) and _could_be_a_name(aside.name, vocabulary):
            aside.kind = "name"
    return phrases


def _spanning(kind: str, mentions: list[Mention], line: str) -> Mention:
    return Mention(kind, line[mentions[0].start : mentions[-1].end], mentions[0].start, mentions[-1].end)


def _names_the_next(first: Phrase, second: Phrase, line: str, vocabulary: Vocabulary) -> bool:
    """As in "Iron Vigil (Reaver)". Such a name may hold any words."""
    if not (_SETS_A_NAME_OFF.intersection(second.after) and second.mentions[0].kind == "card"):
        return False
    words = _spanning("name", first.mentions, line).name
    plain = first.having("unknown", "honour") and not first.having("price", "name", "game")
    return (
        bool(plain) and len(words.split()) <= _MOST_WORDS and not is_a_slip(words, vocabulary, second.mentions[0].name)
    )


def _set_off(following: list[Phrase]) -> Mention | None:
    """The words of "Reaver (Iron Vigil)", which are not the first of a list."""
    if not following or ":" in following[0].after or not _SETS_A_NAME_OFF.intersection(following[0].after):
        return None
    in_a_list = following[1:] and following[1].after in (",", "and", "/", "+", "&", ";")
    first, *rest = following[0].mentions
    if first.name.isdecimal():
        return None
    return first if first.kind == "unknown" and not in_a_list and all(each.kind == "price" for each in rest) else None


def _arms(words: Mention, card: Mention, vocabulary: Vocabulary) -> bool:
    return bool(names_in(words.name, vocabulary.cards[card.name].frames[0].weapon_names))


def _could_be_a_name(words: str, vocabulary: Vocabulary) -> bool:
    doubtful = is_a_slip(words, vocabulary) or sounds_like_a_weapon(words, vocabulary)
    return len(words.split()) <= _MOST_WORDS and not doubtful

"""A typed list as a force: its title and figures, its cards, and all that was not understood."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules_core.documents import Json
from rules_core.force_rules.force_file import MAX_CARDS, MAX_NAME
from rules_core.force_rules.typed.doubts import Doubts
from rules_core.force_rules.typed.entries import TypedCard, cards_of
from rules_core.force_rules.typed.naming import is_a_slip
from rules_core.force_rules.typed.outline import Outline
from rules_core.force_rules.typed.phrases import phrases_in
from rules_core.force_rules.typed.vocabulary import Vocabulary
from rules_core.forces import ForceReport
from rules_core.refusal import Unreadable
from rules_core.rosters import Imported, Roster, TextLine

_LABELLED = re.compile(r"(?:(?P<notes>notes?)|name|title|(?:list|force|army|roster) name|force) ?: ?(?P<text>.*)", re.I)
_MOST_ITEMS = 50
_GAME_SIZES_STEP = 250
_LEAST_SHARE = 0.5  # A figure beside the title that is far below the force's price is not about the force.
_MOST_WORDS_IN_A_TITLE = 8


@dataclass
class TypedList:
    name: str
    notes: str
    side: str
    cards: list[TypedCard]


def read_typed(
    roster: Roster, vocabulary: Vocabulary, write: Callable[[TypedList], Json], check: Callable[[Json], ForceReport]
) -> Imported | None:
    """None for a list that is not this game's. `write` gives the force's file."""
    doubts = Doubts(vocabulary)
    outline, notes = Outline(roster, vocabulary, doubts), []
    name, headline = "", None
    for line in roster.lines:
        labelled = _LABELLED.fullmatch(line.words)
        if labelled and labelled["notes"]:
            notes.append(labelled["text"])
        elif labelled and outline.current and not outline.current.name:
            outline.current.name = labelled["text"][:MAX_NAME]
        elif not (name or outline.entries) and (title := _title(line, labelled and labelled["text"], outline)):
            name, headline = title
        else:
            outline.read(line)
    understood = sum(1 + len(entry.weapons) for entry in outline.entries if not entry.custom)
    outline.names_the_game |= bool(vocabulary.game.search(roster.system_name))
    if not outline.names_the_game and (roster.system_name or roster.forces or understood <= len(doubts.questions)):
        return None
    if sum(entry.count for entry in outline.entries) > 2 * MAX_CARDS:
        raise Unreadable("too_large", f"The list names cards more than {2 * MAX_CARDS} times. Split it.")
    for entry in outline.entries:
        if sum(gear.count for gear in (*entry.weapons, *entry.honours)) > _MOST_ITEMS:
            cause = f"The list gives one {entry.card.name} more than {_MOST_ITEMS} items."
            raise Unreadable("too_large", f"{cause} Check that it is the right file.")
    read = list(cards_of(outline.entries))
    cards = [card for copies, _ in read for card in copies]
    for card, unit in [(each, unit) for each in cards for unit in each.units if unit.unplaced]:
        cause = f"{unit.name or card.entry.card.name} has no mount left for: {', '.join(dict.fromkeys(unit.unplaced))}."
        doubts.leave(f"{cause} Check its weapons in the builder.")
    force = write(TypedList(name[:MAX_NAME] or "Imported force", "\n".join(notes), outline.side, cards))
    points, total, limit = check(force).points, outline.figures.get("total"), outline.figures.get("limit")
    if figure := headline or outline.figures.get("lone"):
        if headline and figure < points * _LEAST_SHARE:
            doubts.ask(name, None)
        elif figure % _GAME_SIZES_STEP == 0 and (total or figure != points):
            limit = limit or figure
        else:
            total = total or figure
    imported = Imported(
        force=force | ({"limit": limit} if limit else {}),
        stated_points=total,
        names_its_game=outline.names_the_game,
        notices=tuple(dict.fromkeys(doubts.notices)),
        questions=tuple(doubts.questions.values()),
    )
    return doubts.leftovers.kept_in(imported, points=points, listed=sum(listed for _, listed in read))


def _title(line: TextLine, labelled: str | None, outline: Outline) -> tuple[str, int | None] | None:
    """The force's name and the figure beside it, if this line above the first card is a title."""
    vocabulary, words = outline.vocabulary, labelled or line.words
    phrases = phrases_in(words, vocabulary)
    figure = next((int(each.name) for phrase in phrases for each in phrase.having("price")), None)
    named = next((phrase for phrase in phrases if labelled or phrase.having("unknown", "name")), None)
    if named is None or not (own := [each for each in named.mentions if each.kind not in ("price", "game")]):
        return None
    name = own[0].name if own[0].kind == "name" else words[own[0].start : own[-1].end]
    others = [each for phrase in phrases if phrase is not named for each in phrase.mentions]
    cards = [vocabulary.cards[each.name] for each in named.having("card")]
    # "Goff Waaagh, 3000 points" is a title, though the Goffs have a card.
    costs_more = figure and figure % _GAME_SIZES_STEP == 0 and all(figure > 2 * card.points for card in cards)
    if not labelled and (
        any(each.kind not in ("price", "game", "side", "filler", "limit", "total", "vp") for each in others)
        or (cards and not (costs_more or (line.heading and not figure)))
        or named.having("count")
        or len(name.split()) > _MOST_WORDS_IN_A_TITLE
        or is_a_slip(name, vocabulary)
        or name in outline.roster.answers
    ):
        return None
    outline.names_the_game |= any(phrase.having("game") for phrase in phrases)
    outline.side = outline.side or next((each.name for each in others if each.kind == "side"), "")
    return name, figure

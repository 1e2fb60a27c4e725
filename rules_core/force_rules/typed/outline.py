"""Goes through a list's lines, and hangs all that they mention on the card before it."""

from dataclasses import dataclass, field, replace

from rules_core.force_rules.force_file import MAX_CARDS, MAX_NAME
from rules_core.force_rules.typed.doubts import Doubts
from rules_core.force_rules.typed.entries import Entry, Gear
from rules_core.force_rules.typed.naming import sounds_like_a_weapon, with_names
from rules_core.force_rules.typed.phrases import Mention, Phrase, names_in, phrases_in
from rules_core.force_rules.typed.vocabulary import CardEntry, Frame, Vocabulary
from rules_core.names import name_key
from rules_core.refusal import Unreadable
from rules_core.rosters import CUSTOM, REMARK, Roster, TextLine
from rules_core.spelling import misspelt

_MOST_PHRASES = 10_000


@dataclass
class _Line:
    """What has been said on a line, and waits for the thing that it is about."""

    text: TextLine
    price: int | None  # Its first.
    count: int | None = None
    mount: str = ""
    name: str = ""
    figure_is: str = ""  # `total` or `limit`, after such a word.
    last: Entry | Gear | None = None
    cards: int = 0
    counted: Entry | None = None  # The copies that "one with" has yet to speak of.


@dataclass
class Outline:
    roster: Roster
    vocabulary: Vocabulary
    doubts: Doubts
    entries: list[Entry] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)  # Its `total` and `limit`, and any `lone` price.
    side: str = ""
    names_the_game: bool = False
    current: Entry | None = None
    phrases: int = 0  # Read so far.
    mount: str = ""  # One that ended the last line.

    def read(self, text: TextLine) -> None:
        phrases = self._answered(phrases_in(text.words, self.vocabulary))
        self.phrases += len(phrases)
        if self.phrases > _MOST_PHRASES:
            raise Unreadable("too_large", f"The list has more than {_MOST_PHRASES:,} selections. Split it.")
        phrases = self._answered(with_names(phrases, text.words, self.vocabulary))
        prices = [int(price.name) for phrase in phrases for price in phrase.having("price")]
        line = _Line(text, prices[0] if prices else None, mount=self.mount)
        for phrase, following in zip(phrases, [*phrases[1:], Phrase("")], strict=False):
            if following.after in ("with", "w/") and [each.kind for each in phrase.mentions] == ["count"]:
                self._take_some_copies(int(phrase.mentions[0].name), line)
            else:
                self._read_phrase(phrase, line, following)
        self.mount = line.mount
        if line.name or line.count is not None:
            self._ask_about(line.name or text.words)
        elif prices and not (line.last or line.figure_is or self.entries):
            self.figures.setdefault("lone", prices[0])

    def _take_some_copies(self, count: int, line: _Line) -> None:
        """As in "3 Reavers: one with a melta, two with a gatling"."""
        if (rest := line.counted) is None or not 0 < count <= rest.count:
            self._ask_about(line.text.words)
            return
        self.current, line.counted = rest, None
        if count < rest.count:
            line.counted = replace(rest, count=rest.count - count, name="", price=None)
            line.counted.weapons, line.counted.honours, rest.count = [*rest.weapons], [*rest.honours], count
            self.entries.append(line.counted)

    def _ask_about(self, words: str) -> None:
        """For words that are all known, but say nothing where they stand."""
        if self.roster.answers.get(words) != REMARK:
            self.doubts.ask(words, self.current, stray=not self.entries)

    def _answered(self, phrases: list[Phrase]) -> list[Phrase]:
        for phrase in phrases:
            for mention in phrase.having("unknown"):
                answer = self.roster.answers.get(mention.name, "")
                if answer == REMARK:
                    mention.kind = "filler"
                elif len(meant := names_in(answer, self.vocabulary.meanings)) == 1:
                    mention.kind, mention.name = meant[0]
        return phrases

    def _read_phrase(self, phrase: Phrase, line: _Line, following: Phrase) -> None:
        things = phrase.having("card", "weapon", "honour", "none", "unknown", "stand")
        # A count or a mount is about the next thing in its phrase. Failing that, it is about the last one.
        for mention in phrase.mentions:
            looks_back = line.last is not None and not (things and things[-1].start > mention.start)
            if mention.kind == "count":
                line.count = int(mention.name)
                trails = things and things[0].start < mention.start and line.text.words[mention.start] in "xX×"
                if line.last and line.last.count == 1 and (trails or looks_back):
                    line.last.count, line.count = self._counted(line.count), None
            elif mention.kind == "mount":
                line.mount = mention.name
                if looks_back and isinstance(line.last, Gear) and not (line.last.mount or ":" in following.after):
                    line.last.mount, line.mount = line.mount, ""
            else:
                self._take(mention, line)

    def _take(self, mention: Mention, line: _Line) -> None:
        kind, name, entry = mention.kind, mention.name, self.current
        if kind == "card":
            card, written = self.vocabulary.cards[name], line.text.words[mention.start : mention.end]
            self._open(card, line).like_a_member = len(card.frames) == 1 or name_key(written) == name_key(
                card.frames[0].kind
            )
        elif kind == "name" and isinstance(line.last, Entry) and not line.last.name:
            line.last.name = name[:MAX_NAME]
        elif kind == "name" and not (line.name or line.last):
            line.name = name[:MAX_NAME]
        elif kind in ("total", "limit"):
            line.figure_is = kind
        elif kind == "price":
            self._take_price(int(name), line)
        elif kind == "game":
            self.names_the_game = True
        elif kind == "side":
            self.side = self.side or name
        elif entry and kind in ("weapon", "honour", "none"):
            self._equip(entry.honours if kind == "honour" else entry.weapons, name, line)
        elif entry and kind == "same" and (above := self._armed_above(entry)):
            entry.weapons = [*above.weapons]
        elif entry and kind == "experience":
            entry.experience = int(name)
        elif entry and kind == "mission":
            entry.mission = name
        elif entry and kind == "stand" and _has_stands(entry, name, line.count or 1):
            line.count, line.last = None, Gear(name)
        elif kind not in ("filler", "vp"):
            self._take_unknown(line.text.words[mention.start : mention.end], line)

    def _armed_above(self, entry: Entry) -> Entry | None:
        """The card before an unarmed one, if it is of the same kind and has weapons to copy."""
        above = self.entries[-2:-1]
        return above[0] if above and above[0].card is entry.card and above[0].weapons and not entry.weapons else None

    def _take_price(self, price: int, line: _Line) -> None:
        if line.figure_is:
            self.figures[line.figure_is] = price
        elif isinstance(line.last, Entry) and line.last.price is None:
            line.last.price = price

    def _take_unknown(self, written: str, line: _Line) -> None:
        entry, answer = self.current, self.roster.answers.get(written)
        if answer == REMARK:
            return
        if entry and (weapons := names_in(written, entry.card.frames[0].weapon_names)):
            for weapon in weapons:
                self._equip(entry.weapons, weapon, line)
            return
        under_a_card = line.last or (entry and line.text.indent > entry.indent)
        could_be_a_card = bool(line.price) and not under_a_card and not sounds_like_a_weapon(written, self.vocabulary)
        if could_be_a_card and (answer == CUSTOM or self.roster.keep_unknown):
            self._open(CardEntry(written[:MAX_NAME], line.price or 0, (Frame(written),)), line).custom = True
            return
        slip = misspelt(written, self.vocabulary.cards)
        outside = (not self.entries or "total" in self.figures) and not (slip or line.price or line.count)
        if slip or could_be_a_card:
            self.current = None  # What follows is its own, and must not arm the card before it.
        self.doubts.ask(written, self.current, may_be_custom=could_be_a_card, stray=outside)
        line.count, line.mount, line.last = None, "", Gear(written)

    def _open(self, card: CardEntry, line: _Line) -> Entry:
        # A card that follows another on its line is under it, as in "Reaver Battlegroup: 3 Reavers".
        entry = Entry(card, self._counted(line.count), line.text.indent + min(line.cards, 1), line.name)
        line.count, line.name, line.last, line.cards = None, "", entry, line.cards + 1
        self.entries.append(entry)
        self.current, line.counted, line.mount = entry, entry if entry.count > 1 else None, ""
        return entry

    def _equip(self, held: list[Gear], name: str, line: _Line) -> None:
        if name or line.mount:
            line.last = Gear(name, self._counted(line.count), line.mount)
            held.append(line.last)
        line.count, line.mount = None, ""

    def _counted(self, count: int | None) -> int:
        if count is not None and not 0 < count <= MAX_CARDS:
            raise Unreadable("bad_count", f"The list has a count of {count}. Write one from 1 to {MAX_CARDS}.")
        return count or 1


def _has_stands(entry: Entry, kind: str, count: int) -> bool:
    frame = entry.card.frames[0]
    return kind in frame.stands and count <= frame.models * entry.count

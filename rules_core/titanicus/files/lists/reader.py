"""Reads a list's lines into the same tree of selections that a builder's file gives."""

import re
from itertools import pairwise

from msgspec.structs import replace

from rules_core.refusal import Unreadable
from rules_core.rosters import Roster, Selection, TextLine
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.lists.hindsight import settle_titans
from rules_core.titanicus.files.lists.lexicon import lexicon_of
from rules_core.titanicus.files.lists.mentions import UNITS, Mention, mentions_in
from rules_core.titanicus.files.lists.naming import NAMES_A_UNIT, could_be_a_name, title_in, with_names_given
from rules_core.titanicus.files.lists.outline.lines import place_line
from rules_core.titanicus.files.lists.outline.state import Outline
from rules_core.titanicus.files.lists.parts import Part
from rules_core.titanicus.files.lists.word_order import in_usual_order
from rules_core.titanicus.files.lists.wrapping import whole_lines

_NOTE = re.compile(r"(?:notes?|comments?) ?: ?(.*)|(?:player|player name|event|club|team|date) ?:.*", re.IGNORECASE)
_ABOUT_THE_FORCE = ("setting", "legio", "legio label", "force", "figures", "remark", "section", "aside")
_GAME_SIZES_STEP = 250
_SAYS_A_SIZE = re.compile(r"\b(list|game)\b", re.IGNORECASE)
_BRACKETED_FIGURE = re.compile(r"[\[(]\d[\d,.]")
_MOST_MENTIONS = 10_000
_MOST_TITANS = 400  # Twice what a force may have, since a line can speak of a Titan again.


def read_list(roster: Roster, catalogue: Catalogue) -> Roster:
    reader = _Reader(roster, catalogue)
    lines = whole_lines(roster.lines, reader.lexicon)
    for line, following in zip(lines, [*lines[1:], TextLine(words="")], strict=False):
        reader.read(line, following)
    return reader.finished()


def _with_labels_heeded(mentions: list[Mention], catalogue: Catalogue) -> list[Mention]:
    """Venator is a maniple, except in "Legio: Venator"."""
    for label, mention in pairwise(mentions):
        labelled = label.kind == "legio label" and mention.kind == "maniple" and mention.written.isalpha()
        if labelled and (legio := catalogue.legios.named(mention.written)):
            mention.kind, mention.name = "legio", f"Legio {legio.name}"
    return mentions


def _without_squadron(mentions: list[Mention]) -> list[Mention]:
    """Unless it has weapons, "Warhound Squadron" only heads the Titans that follow."""
    is_squadron = mentions and mentions[0].kind == "titan" and mentions[0].written.lower().endswith("squadron")
    heads = is_squadron and not mentions[0].count and all(each.kind == "titan" for each in mentions[1:2])
    return mentions[1:] if heads else mentions


class _Reader:
    def __init__(self, roster: Roster, catalogue: Catalogue) -> None:
        self.roster, self.lexicon, self.outline = roster, lexicon_of(catalogue), Outline()
        self.name = ""
        self.notes: list[str] = []
        self.total: float | None = None
        self.headline: float | None = None  # The figure beside the title.
        self.of_forces = 0.0
        self.limit: float | None = None
        self.mentioned = 0
        self.begun = False  # Whether a maniple or unit has been seen.

    def read(self, line: TextLine, following: TextLine) -> None:
        words, next_indent = line.words, following.indent
        if note := _NOTE.fullmatch(words):
            self.notes.append(words if note[1] is None else note[1])
            return
        if "⦿" in words and ":" not in words:  # A damage tracker.
            return
        forces = self.roster.forces
        above_a_force = bool(forces) and not line.heading and following.words.startswith(forces[0].name)
        if not self.begun and not self.name and (title := title_in(words, above_a_force=above_a_force)):
            self.name, words = title
        unit = self.outline.unit
        mentions = mentions_in(words, self.lexicon, unit.card if unit else None, self.roster.answers)
        mentions = in_usual_order(mentions, words)
        self.mentioned += len(mentions)
        if self.mentioned > _MOST_MENTIONS:
            cause = f"The list has more than {_MOST_MENTIONS:,} selections, too many for a roster."
            raise Unreadable("too_large", f"{cause} Check that it is the right file.")
        if len(self.outline.titans) > _MOST_TITANS:
            cause = f"The list names Titans more than {_MOST_TITANS} times."
            raise Unreadable("too_large", f"{cause} Check that it is the right file, or split it.")
        mentions = with_names_given(_with_labels_heeded(mentions, self.lexicon.catalogue), self.lexicon)
        mentions = _without_squadron(mentions)
        if not self.begun:
            mentions = self._without_title(line, mentions, heads_more=next_indent > line.indent)
        mentions = [mention for mention in mentions if not self._took_figure(mention, line, mentions)]
        heads_a_section = line.heading and following.words and not following.heading
        if heads_a_section and mentions and all(self._is_category(mention) for mention in mentions):
            asked = [Mention("aside", mention.name) for mention in mentions if mention.kind == "unknown"]
            mentions = [Mention("section", ""), *asked]
        self.begun = self.begun or any(mention.kind in (*UNITS, "maniple", "lance") for mention in mentions)
        place_line(self.outline, line, mentions, next_indent=next_indent)

    def _is_category(self, mention: Mention) -> bool:
        """Whether a heading's words may only sort what follows."""
        return mention.kind == "remark" or (
            mention.kind == "unknown"
            and could_be_a_name(mention, self.lexicon)
            and "maniple" not in mention.name.lower()
        )

    def _without_title(self, line: TextLine, mentions: list[Mention], *, heads_more: bool) -> list[Mention]:
        """Above the first unit, a line may name the force and give its size."""
        strange = [mention for mention in mentions if mention.kind not in _ABOUT_THE_FORCE]
        priced = next((mention for mention in mentions if "points" in mention.costs), None)
        if strange:
            words = strange[0].name
            marked = (
                line.heading
                or priced
                or strange[0].kind == "name"
                or len(mentions) > 1
                or words.istitle()
                or words.isupper()
            )
            if len(strange) > 1 or self.name or not marked or strange[0].kind not in ("unknown", "name"):
                return mentions
            if (
                NAMES_A_UNIT.search(words)
                or not could_be_a_name(strange[0], self.lexicon)
                or self.outline.root.children
            ):
                return mentions
            if line.heading and self.roster.forces and self.outline.number:
                return mentions  # It is a category of the builder's.
            if heads_more and not line.heading and not self._has_a_class():
                return mentions  # It is a Titan that goes by its own name.
            self.name = words
        if priced and priced.card in self.lexicon.catalogue.levels.offered:
            self.limit = priced.costs.pop("points")
        elif priced and priced.kind not in ("force", "section"):
            self.headline, self.limit = priced.costs.pop("points"), priced.limit or self.limit
            if _SAYS_A_SIZE.search(line.words) and not self.headline % _GAME_SIZES_STEP:
                self.headline, self.limit = None, self.headline
            elif not self.headline % _GAME_SIZES_STEP and self._is_game_size(line):
                self.limit = self.limit or self.headline
        return [mention for mention in mentions if mention.kind in _ABOUT_THE_FORCE and mention.kind != "figures"]

    def _is_game_size(self, title: TextLine) -> bool:
        """A builder brackets its total, and its other prices too. A player writes "1750pts" before adding up."""
        bracketed = (line for line in self.roster.lines if _BRACKETED_FIGURE.search(line.words))
        return not _BRACKETED_FIGURE.search(title.words) or all(line == title for line in bracketed)

    def _has_a_class(self) -> bool:
        return any("maniple" in line.words.lower() for line in self.roster.lines[1:6])

    def _took_figure(self, mention: Mention, line: TextLine, beside: list[Mention]) -> bool:
        points, outline = mention.costs.get("points"), self.outline
        open_part = outline.unit or outline.group
        match mention.kind:
            case "limit":
                self.limit = points or self.limit
            case "force":
                self.of_forces += points or 0
                if mention is beside[0] and (line.heading or len(beside) == 1):
                    outline.close()
                elif beside[0].kind == "lance" and points:
                    self.of_forces -= points
                    beside[0].costs = mention.costs
            case "total" | "figures" if open_part and not line.heading and self._prices(open_part, mention, line):
                open_part.costs = open_part.costs or mention.costs
            case "total" | "figures":
                self.total, self.limit = self.total if points is None else points, mention.limit or self.limit
                outline.close()
                outline.ended = self.begun
            case _:
                return False
        return True

    def _prices(self, part: Part, figure: Mention, line: TextLine) -> bool:
        """Whether a figure on its own is the open unit's and not the force's, which would be far more."""
        if figure.kind == "figures" and not part.children:
            return True
        hull = part.card.points * part.count if part.kind == "titan" else 0
        return line.indent > part.indent or hull <= figure.costs.get("points", 0) < hull * 2 * bool(self.outline.group)

    def finished(self) -> Roster:
        root = self.outline.root
        settle_titans(root, self.lexicon.catalogue)
        self._gather_into_lone_maniple(root)
        for part in root.children:
            self._give_legio(part)
        children = root.selection().children
        priced = [community.price(each) for each in children if each.children and not each.costs.get("sp")]
        wholes = all(_is_priced(part) for part in root.having(*UNITS, "maniple", "lance"))
        stated = self.total or self.headline or max(self.of_forces, sum(priced) * wholes)
        first, *others = [each for each in self.roster.forces if not community.is_lance(each)] or [Selection(name="")]
        return replace(
            self.roster,
            name=self.name,
            notes="\n".join(self.notes),
            costs={"points": stated} if stated else {},
            limits={"points": self.limit} if self.limit else {},
            forces=(replace(first, children=children), *others),
            total_may_be_limit=not self.total
            and not self.of_forces
            and bool(stated)
            and stated == self.headline
            and not stated % _GAME_SIZES_STEP,
        )

    def _gather_into_lone_maniple(self, root: Part) -> None:
        """The maniple may come last: "a Reaver and two Warhounds, as a Venator maniple"."""
        maniples = root.having("maniple")
        if len(maniples) == 1 and not maniples[0].having(*UNITS):
            for titan in root.having("titan"):
                titan.may_be_apart = True
                maniples[0].children += [] if titan.within_list else [titan]
            root.children = [part for part in root.children if part.kind != "titan" or part.within_list]

    def _give_legio(self, part: Part) -> None:
        legios = self.outline.legios
        legio = part.legio or (legios[0] if len(legios) == 1 else None)
        # A Titan of Legend has its own Legio, and a Psi-Titan has none.
        takes_one = part.kind == "maniple" or (
            part.kind == "titan" and part.name == part.card.name and not part.card.independent
        )
        if legio and takes_one and not any(own.children for own in part.having("legion")):
            part.children.append(legio)


def _is_priced(part: Part) -> bool:
    members = part.having(*UNITS)
    return "points" in part.costs or (bool(members) and all(map(_is_priced, members)))

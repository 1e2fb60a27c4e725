"""Another builder's roster, reduced to one tree whatever file it came in."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.forces import Fault

OWN_TEXT = "Titan Ledger list for"  # With its game's name, this heads the text that we export.

# What a player says that unknown words are: the name of a card, or one of these two.
CUSTOM, REMARK = "custom", "remark"
_Words: TypeAlias = Annotated[str, Meta(max_length=5_000)]
Answers: TypeAlias = Annotated[dict[_Words, _Words], Meta(max_length=200)]


class TextLine(Struct, frozen=True, kw_only=True):
    """A line of a list, without its markup and bullets."""

    words: str
    indent: int = 0
    heading: bool = False


_MOST_NOTICES = 20  # Of one question.


class Question(Struct, frozen=True, kw_only=True):
    """Words that were not understood. One answer settles every place where they are written."""

    written: str
    unit: str | None  # The name of the first unit that has them.
    nearest: tuple[str, ...]
    may_be_custom: bool
    notices: tuple[str, ...] = ()  # The messages that report the same words.

    def reported_by(self, notice: Fault) -> "Question":
        return replace(self, notices=tuple(dict.fromkeys((*self.notices, notice.message)))[:_MOST_NOTICES])


class Selection(Struct, frozen=True, kw_only=True):
    """A chosen entry. A roster's forces are selections too."""

    name: str
    entry_id: str = ""  # The last segment, which stays the same wherever the entry is offered.
    custom_name: str = ""
    number: int = 1
    costs: dict[str, float] = {}  # Its own, by cost type id, without its children's.
    children: tuple["Selection", ...] = ()
    within_list: bool = False  # Text that stands among the units, so that it cannot be a greeting.
    may_be_apart: bool = False  # Text that follows a group, with nothing to show whether it is still in it.


class Roster(Struct, frozen=True, kw_only=True):
    name: str
    system_id: str
    system_name: str
    costs: dict[str, float]
    limits: dict[str, float]
    notes: str = ""
    forces: tuple[Selection, ...]
    own_text: str = ""  # In place of `forces`, text that we exported, without its heading. Its game reads it.
    lines: tuple[TextLine, ...] = ()  # Any other text. Its `forces` are only headings until a game has read it.
    total_may_be_limit: bool = False  # As in a title such as "1,750 point list".
    answers: Answers = {}
    keep_unknown: bool = False  # The player wants the lines that the catalogue lacks kept as custom items.


class Imported(Struct, frozen=True, kw_only=True):
    """A roster as one of our forces. `notices` report all that was not understood."""

    force: Json
    stated_points: int | None = None
    notices: tuple[Fault, ...] = ()
    questions: tuple[Question, ...] = ()
    names_its_game: bool = False  # A typed list says which game it is for, where others have the same Titans.
    catalogue: str = ""  # The id of the club's catalogue that one of our own files was made on.

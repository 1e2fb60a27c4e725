"""What stands in a name's cell besides a name, such as “Bye” or a record. An apostrophe first makes it all a name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from campaign.spreadsheets.cells import is_blank, without_emphasis
from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.statuses import meaning_of
from rules_core.names import name_key

DRAWS = ("draw", "drawn", "tie")
BYE, TO_COME, NOBODY = "bye", "to-come", "nobody"
SEEDED = "seeded"  # A place in a draw, such as “Winner A”, unless its game has scores.

_STAND_INS = {
    BYE: r"bye(round|week|player|(auto|free)?win|\d+)?|(auto|free)win|noopponent|freilos|spielfrei|exempte?"
    r"|descansa|descanso|riposo|wolnylos",
    TO_COME: r"tb[acd]\d*|tobe(decided|determined|confirmed|announced|arranged)"
    r"|(winner|loser)(of)?(game|match|table|round|semi|semifinal|quarterfinal|sf|qf|[gmr])(\d+|[a-d])",
    NOBODY: r"nobody|noone|noplayer|nil|empty|blank|vacant|unknown|unpaired|unassigned|undefined|pending|open|free"
    r"|0|xx+|(ghost|dummy|ringer|spare|placeholder|test)(player)?\d*|(player)?(dropped|drop)(out)?|withdrawn"
    r"|forfeit|noshow|walkover|wo|sitsout|sittingout|odd(man|one|player)out",
}
_SEED = re.compile(r"(winner|loser) .+|\d+(st|nd|rd|th)( place| seed| in .+| of .+)?|seed #?\d+", re.IGNORECASE)
_ERROR = re.compile(r"#[A-Z/0]+[!?]")  # Of a formula, such as #REF!
_TALLY = (
    r"\d{1,3}(?: ?[-–/:] ?\d{1,3}){1,2}|\d{1,3} ?[wdl](?:[-–/, ]*\d{1,3} ?[wdlt]){1,2}|(?:[wdl]\d{1,3}[-–/, ]*){2,3}"
)
_FIGURE = rf"(?:{_TALLY}|\d{{1,3}} ?(?:pts?|points?)\.?|dropped|withdrawn)"
_RECORD = re.compile(rf"(.+?) ?[(\[]{_FIGURE}(?:[,;] ?{_FIGURE})?[)\]]", re.IGNORECASE)
_REMARK = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_SEEDING = re.compile(r"^(?:#\d+|\d+[.)]|[(\[]#?\d+[)\]]|@) ?")
_AFTER_NAME = re.compile(
    rf" ?[(\[*†\u2600-\u27bf\u2b50\U0001f300-\U0001faff]| (?:{_TALLY})$| [-–—] | #\d+$|@\S+\.\w+$", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def stand_in(cell: str) -> str | None:
    """`BYE`, `TO_COME`, `SEEDED` or `NOBODY`, for a cell that seems to hold no player."""
    if cell.startswith("'"):
        return None
    key = name_key(cell)
    if found := next((kind for kind, words in _STAND_INS.items() if re.fullmatch(words, key)), None):
        return found
    if cell and not cell.strip("? "):
        return TO_COME
    if _SEED.fullmatch(cell):
        return SEEDED
    return NOBODY if is_blank(cell) or _ERROR.fullmatch(cell) else None


def ask_about_stand_in(name: str, rows: list[int], doubts: OpenQuestions, *, may_be_bye: bool) -> str | None:
    options = {"bye": "A bye for the other player"} if may_be_bye else {}
    options |= {"omit": "Leave such rows out", "player": f"“{name}” is a player"}
    text = f"“{name}” does not look like a player. What does it stand for?"
    return doubts.ask(f"stand-in-{name_key(name)}", text, options, rows=rows)


@lru_cache(maxsize=4096)
def split_name(cell: str) -> tuple[str, str]:
    """The name without a record such as “(2-1)”, and the meaning of a remark such as “(forfeit)”."""
    if cell.startswith("'") and _is_odd(cell):
        return cell, ""
    if found := _RECORD.fullmatch(cell):
        return found[1], ""
    found = _REMARK.fullmatch(cell)
    if found and (meaning := meaning_of(found[2])) in ("forfeit", "walkover", "conceded", "bye"):
        return found[1], meaning
    return cell, ""


def bare_name(name: str) -> str:
    """Without what may be a seeding, a tally or an army, or may be what tells two players apart."""
    return _AFTER_NAME.split(_SEEDING.sub("", name))[0] or name


def ends_in_a_tally(name: str) -> bool:
    return bool(re.search(f" (?:{_TALLY})$", name))


def partners_cell(names: Sequence[str]) -> str:
    """A semicolon parts the names, so one within a name is doubled."""
    return "; ".join(name.replace(";", ";;") for name in names)


def partners_in(cell: str) -> list[str]:
    return [name.replace(";;", ";").strip() for name in re.findall("(?:;;|[^;])+", cell)]


def escaped(name: str) -> str:
    return f"'{name}" if _is_odd(name) else name


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_odd(cell) else cell


def _is_odd(name: str) -> bool:
    bare = name.lstrip("'")
    if not bare:
        return False
    if without_emphasis(bare) != bare:
        return True
    return bool(stand_in(bare)) or split_name(bare)[0] != bare or name_key(bare) in DRAWS or bare.startswith('="')

"""What a word in a Status or Score cell says about a game."""

import re
from functools import lru_cache

from campaign.spreadsheets.cells import is_blank
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED
from rules_core.names import name_key

AWARDED = "awarded"  # Fought, but not decided by the scores, as when a player concedes.
UNKNOWN = "unknown"
# Said of one team. “Forfeit” in a player's own cell means that they lost, and “walkover” that they won.
WINNING, LOSING = ("won", "walkover"), ("lost", "forfeit", "conceded")

_ABSENT = "forfeit(s|ed|ure)?|forfait|ff|noshow(ed)?|didnotshow(up)?|didntshow(up)?|dns|absent|default(ed)?"
_MEANINGS = {
    **{status: status for status in (*OPEN, *PLAYED, AWARDED)},
    "void(ed)?|cancell?ed|annulled|nocontest|nullandvoid|abgesagt|annule|anulado": "void",
    f"(double|both|mutual|dbl)({_ABSENT}|walkover)": "void",
    f"(los[st]|loses|l)?(by|on)?({_ABSENT})(by|loss)?|nichtangetreten": "forfeit",
    f"(w[io]ns?|w)(by|on)?({_ABSENT}|walkover)|({_ABSENT})(win|to)|(walkover|wo)(to|for|win)?"
    "|kampflos|walkower(dla)?": "walkover",
    "concede[ds]?(by)?|concession|resign(ed|s)?|surrender(ed|s)?": "conceded",
    "bye(win|round|week)?|(win|has|had|gets)(a|by|the)?bye|freilos|spielfrei": "bye",
    "notplayed|didnotplay|dnp|scheduled": "unplayed",
    "pp|ppd|rescheduled|rearranged|delayed|verlegt|verschoben|aplazado": "postponed",
    "tb[acdp]|tobe(played|decided|confirmed|arranged|announced)|to(play|come|do)|not(yet|started)(played)?|yettoplay"
    "|pending|upcoming|planned|open|booked|arranged|inprogress|ongoing|waiting|awaiting(result)?|vs?|no?|false"
    "|offen|geplant|pendiente|ajouer": "to-come",
    "w|win|wins|won|winner|sieg": "won",
    "l|loss|lose|loses|lost|loser|niederlage": "lost",
    "d|draw|drawn|drew|tie|tied|unentschieden": "drawn",
    "played|completed?|final|finished|ended|closed|done|ft|fulltime|ok|y(es)?|true|x|valid|reported|submitted|verified"
    "|approved|accepted|agreed|official|gespielt|beendet|joue|termine|jugado|finalizado|giocata|gespeeld"
    "|(h|a|home|away|red|blue|attacker|defender|loyalists?|traitors?|(p|player|team)[12ab])(wins?|won|victory)?"
    "|(major|minor|crushing|narrow|decisive|pyrrhic)?(victory|defeat|win|loss)": "played",
}
# These mean other things as a status.
_IN_PLACE_OF_A_SCORE = {"f": "forfeit", "p": "postponed"} | dict.fromkeys(
    ("dq", "dsq", "disqualified", "dropped", "withdrew", "withdrawn", "retired"), "conceded"
)
_HALVES = re.compile(r"(\w+) ?[-–:/] ?(\w+)")
_SIGNS = {"+-": ("w/o", ""), "-+": ("", "w/o")}  # As chess clubs write a forfeit.
_TICKS = "✓✔✅☑\ufe0f"
_WORDS = r"[^\W\d_][^\d()\[\]]*"
_WORD_FIRST = re.compile(rf"[(\[]?(?P<word>{_WORDS})[)\]]? ?[(\[]?(?P<figure>\d[^()\[\]]*)[)\]]?")
_WORD_LAST = re.compile(rf"(?P<figure>.*\d)[ ,]*[(\[]?(?P<word>{_WORDS})[)\]]?")
_SIDES = ("h|home|(p|player|team)[1a]", "a|away|(p|player|team)[2b]")


@lru_cache(maxsize=4096)
def meaning_of(cell: str) -> str:
    """One of the values of `_MEANINGS`, `UNKNOWN`, or nothing for a blank."""
    if cell and not cell.strip(_TICKS):
        return "played"
    key = name_key(cell)
    found = next((meaning for words, meaning in _MEANINGS.items() if re.fullmatch(words, key)), None)
    return found or ("" if is_blank(cell) else UNKNOWN)


def said_of(cell: str, teams: tuple[tuple[str, ...], ...]) -> tuple[str, int | None]:
    """The cell's meaning, and the team that it is said of if it names one, as “Birch forfeits” does."""
    if (meaning := meaning_of(cell)) != UNKNOWN:
        side = _winning_side(cell) if meaning == "played" else None
        return meaning if side is None else "won", side
    words = f" {' '.join(_words(cell))} "
    for index, team in enumerate(teams):
        for name in (f" {' '.join(_words(name))} " for name in team):
            if name.strip() and name in words:
                rest = meaning_of(words.replace(name, " ", 1).strip()) or "won"
                if rest in (*WINNING, *LOSING, "played"):
                    return rest, index
    return UNKNOWN, None


@lru_cache(maxsize=64)
def _winning_side(cell: str) -> int | None:
    key = name_key(cell)
    return next((team for team, side in enumerate(_SIDES) if re.fullmatch(f"({side})(wins?|won|victory)?", key)), None)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


@lru_cache(maxsize=4096)
def split_score(cell: str) -> tuple[str, str]:
    """A score cell's figures and the meaning of its word, as in “W 12-7” or “0 (forfeit)”. Either may be empty."""
    if (meaning := _IN_PLACE_OF_A_SCORE.get(cell.casefold()) or meaning_of(cell)) != UNKNOWN:
        return "", meaning
    found = _WORD_FIRST.fullmatch(cell) or _WORD_LAST.fullmatch(cell)
    if found and (meaning := meaning_of(found["word"].strip())) not in ("", UNKNOWN):
        return found["figure"].strip(), meaning
    return cell, ""


def halves_of(cell: str) -> tuple[str, str] | None:
    """Each team's part of a result that is not all figures, such as “W-L”, “20-FF” or “+/-”."""
    if signs := _SIGNS.get(re.sub("[/: ]", "", cell)):
        return signs
    found = _HALVES.fullmatch(cell)
    if not found or is_blank(cell) or all(map(str.isdecimal, found.groups())):
        return None
    return (found[1], found[2]) if all(half.isdecimal() or split_score(half)[1] for half in found.groups()) else None

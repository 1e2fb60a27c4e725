"""Tells a file's format from its content, since a name or an upload's type says little, and finds its game."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from legions.rosters.archives import is_archive, unpack
from legions.rosters.battlescribe import reduce_roster
from legions.rosters.json_files import read_json
from legions.rosters.limits import EXPORT_AGAIN, check_size
from legions.rosters.markup import is_html, text_of_page
from legions.rosters.pasted import reduce_text
from legions.rosters.xml_files import as_document, is_xml, parse_xml
from rules_core.documents import Json, piles_up_accents
from rules_core.force_rules.force_file import without_format
from rules_core.force_rules.typed.games import games_to_try
from rules_core.forces import Fault
from rules_core.names import listed
from rules_core.refusal import Unreadable
from rules_core.registry import ruleset_named, rulesets
from rules_core.rosters import Answers, Imported, Roster
from rules_core.ruleset import Ruleset
from sitekit.text import decode_text

_FORMATS = "Use a .ros or .rosz file, New Recruit JSON, a list as text or a Titan Ledger force."
OTHER_CATALOGUE = Fault(
    "other_catalogue",
    None,
    "The force was made on a club’s catalogue that is not here, so it is priced from the shipped one.",
)
_GAME_DATA = frozenset({"gamesystem", "catalogue"})
_JSON = re.compile(r'(?:(?://|/\*|#).*\n\s*)?\{|\[\s*[\[{"\]]')
_BINARY = re.compile("[\0-\x08\x0e-\x19]")
_INVISIBLE = re.compile(r"[\ufeff\u200b\u2066-\u2069]|\x1b\[[0-9;]*m")  # The last is a terminal's colour code.


def read_force(
    data: bytes, *, keep_unknown: bool = False, answers: Answers | None = None, games: Sequence[Ruleset[Any]] = ()
) -> Imported:
    """The force in a file of any known format, legal or not. Anything else raises `Refusal`, usually `Unreadable`.

    Each of `games`, such as one bound to a club's catalogue, stands in for the shipped ruleset of its id.
    """
    offered = {game.id: game for game in (*rulesets(), *games)}
    content = _content(data)
    if isinstance(content, Roster):
        roster = replace(content, keep_unknown=keep_unknown, answers=answers or {})
        return _offer(roster, list(offered.values()), [game.id for game in games])
    force = without_format(content)
    offered[ruleset_named(force.get("ruleset")).id].forces.check(force)  # Refuses one of the wrong shape.
    return Imported(force=force, catalogue=str(content.get("catalogue") or ""))


def _content(data: bytes) -> Roster | Json:
    """A roster to import, or a force that is ours already."""
    check_size(len(data))
    data = unpack(data) if is_archive(data) else data
    if is_xml(data) and not is_html(data[:400].replace(b"\0", b"").decode("ascii", "ignore")):
        return _from_xml(data)
    text = _text_of(data)
    if is_html(text):
        if not (words := text_of_page(text)):
            raise Unreadable("not_a_roster", f"The file is a web page with no list on it. {_FORMATS}")
        return reduce_text(words)
    if text.lstrip().startswith("<"):  # It was in a chat's code block.
        return _from_xml(text.encode())
    if not _JSON.match(text.lstrip()):
        return reduce_text(text)
    document = read_json(text)
    if not isinstance(document, dict):
        raise Unreadable("not_a_roster", f"The file holds a JSON list, not a force. {_FORMATS}")
    if "sides" in document:
        raise Unreadable("not_a_roster", "The file is a battle, not a force. Open it with `titanledger replay`.")
    if document.keys() & {"ruleset", "maniples", "reinforcements", "cards"}:
        return document
    return _from_document({key.lower(): value for key, value in document.items()})


def _text_of(data: bytes) -> str:
    text = _INVISIBLE.sub("", decode_text(data).rstrip("\0\x1a"))
    if _BINARY.search(text) or text.startswith(("%PDF", "{\\rtf")) or piles_up_accents(text):
        raise Unreadable("not_a_roster", f"The file is not plain text or a roster archive. {_FORMATS}")
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    fenced = text.strip()
    if fenced.startswith("```") and fenced.endswith("```"):  # Copied from a chat.
        text = re.sub(r"^\w+\n", "\n", fenced.strip("`"))
    if not text.strip():
        raise Unreadable("empty", f"The file is empty. {_FORMATS}")
    return text


def _from_xml(data: bytes) -> Roster:
    root = parse_xml(data, cure=EXPORT_AGAIN)
    return _from_document({root.tag: as_document(root)})


def _from_document(document: Json) -> Roster:
    if "roster" in document:
        return reduce_roster(document["roster"])
    if document.keys() & _GAME_DATA:
        cause = "The file is a builder’s game data, not a roster."
        raise Unreadable("not_a_roster", f"{cause} Build a force with it, and save that as .rosz.")
    what = "a web page, not a roster" if "html" in document else "not a roster or a force"
    raise Unreadable("not_a_roster", f"The file is {what}. {_FORMATS}")


def _offer(roster: Roster, games: Sequence[Ruleset[Any]], chosen: Sequence[str]) -> Imported:
    for game in games_to_try(roster, games, chosen):
        if imported := game.forces.import_roster(roster):
            return _compare_totals(imported, game.forces.check(imported.force).points)
    cure = f"Choose a roster for {listed(game.name for game in games)}."
    if other := roster.system_name or roster.system_id:
        raise Unreadable("other_game", f"The roster is for another game, {other[:200]}. {cure}")
    if heading := next((force.name for force in roster.forces if force.name), ""):
        raise Unreadable("other_game", f"The roster seems to be for another game: it lists “{heading[:200]}”. {cure}")
    cause = "The file is not a roster: it names no game and no known unit."
    raise Unreadable("not_a_roster", f"{cause} {_FORMATS} Head a typed list with its game’s name.")


def _compare_totals(imported: Imported, points: int) -> Imported:
    if imported.stated_points in (None, points):
        return imported
    cause = f"The file states {imported.stated_points:,} points, but the force comes to {points:,} here."
    notice = Fault("total_differs", None, f"{cause} Prices may have changed; check that nothing is missing.")
    return replace(imported, notices=(*imported.notices, notice))

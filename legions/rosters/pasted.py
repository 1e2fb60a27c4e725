"""Reduces a list in text to its lines. What they mean is for a game to say, from its catalogue."""

import re

from legions.rosters.labelled import without_labels
from legions.rosters.limits import MAX_CHARACTERS, MAX_LINE_LENGTH, MAX_SELECTIONS, check_count
from legions.rosters.markup import without_markup
from rules_core.rosters import OWN_TEXT, Roster, Selection, TextLine

_OWN_HEADING = re.compile(rf"^[^\w\n]*{OWN_TEXT} (.+)$", re.IGNORECASE | re.MULTILINE)
_BULLETS = re.compile(r"""(?:[^\w\[("“'‘«=]|_|(?:\d\d?|[a-h]|[IVX]{1,4})[.)] )*""")
_EMOJI_PARTS = re.compile("[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.")
_HEADING = re.compile(r"#+ |\+.*\+[ *_]*$|==")
_SIGNATURE = re.compile(
    r"(created|exported|generated|made) (with|by|using) \[?(battlescribe|new ?recruit|app\b|blue)", re.I
)
# New Recruit heads a tournament list with these in every game. Its "Warlord" is no Titan.
_TOURNAMENT_FIELD = re.compile(r"\+ (WARLORD|ENHANCEMENT|DETACHMENT|SECONDARY|NUMBER OF UNITS):")
_COSTS = re.compile(r"\[[^\[\]]*\]")
_GAME = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$")


def reduce_text(text: str) -> Roster:
    check_count(len(text), MAX_CHARACTERS, "characters of text")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Chat apps put them in.
    if own := _OWN_HEADING.search(text):
        body = text[: own.start()] + text[own.end() :]
        return Roster(name="", system_id="", system_name=own[1].strip(), costs={}, limits={}, forces=(), own_text=body)
    lines: list[TextLine] = []
    game, forces, selections = "", [], 0
    plain = without_markup(text).splitlines()
    check_count(max(map(len, plain), default=0), MAX_LINE_LENGTH, "characters on one line")
    for written in without_labels(plain):
        if not (line := _line(re.sub(r"\s", " ", written.expandtabs(4)))):
            continue
        selections += 1 + sum(map(line.words.count, ",;"))
        check_count(selections, MAX_SELECTIONS, "selections")
        lines.append(line)
        # Builders head a roster with "+++ name (game) +++", and each of its forces with "++ force (catalogue) ++".
        marks, name = written.lstrip("#>* "), _COSTS.sub("", line.words).strip()
        if marks.startswith("+++") and (named := _GAME.search(name)):
            game = named[1]
        elif marks.startswith("++ ") and not name.lower().startswith("total"):
            forces.append(Selection(name=name))
    return Roster(
        name="", system_id="", system_name=game, costs={}, limits={}, forces=tuple(forces), lines=tuple(lines)
    )


def _line(written: str) -> TextLine | None:
    bullets = _BULLETS.match(written)
    indent = bullets.end() if bullets else 0
    heading = bool(_HEADING.match(written.lstrip("> *_")))
    words = " ".join(written[indent:].split()).strip("+#*_ " + "=" * heading)
    if not any(map(str.isalnum, words)) or _SIGNATURE.match(words) or _TOURNAMENT_FIELD.match(written):
        return None
    if written.lstrip().startswith("//") and re.search("[,:]", words):
        words = f"// {words}"  # It may have been taken out of the list.
    # Neither emphasis, the width of a line's number nor the parts of an emoji are indentation.
    depth = len(re.sub(r"[^\W_]+", "1", _EMOJI_PARTS.sub("", written[:indent]).rstrip("*_")))
    return TextLine(words=words, indent=0 if heading else depth, heading=heading)

"""Reads a result that is told with the players' names, such as “Ash won 12-8” or “Ash 12, Birch 8”."""

import re

from rules_core.names import name_key

# The patterns are for a cell in which each name has become a capital letter, and the rest is in lower case.
_SCORE = re.compile(r"(\d{1,5}) ?(?:[-–—:/]|to) ?(\d{1,5})")
_EACH_NAMED = re.compile(r"([AB]):? ?(\d{1,5}) ?[-–—:/, ] ?(?:([AB]):? ?(\d{1,5})|(\d{1,5}) ?([AB]))")
_WON = re.compile(
    r"(?:(?:win|won|victory)?(?:to|for|by))?([AB])(?:(?:won|wins?|victory|beats?|bt|def|defeat(?:ed|s))(?:against|over)?[AB]?)?"
)
_LOST = re.compile(r"([AB])(?:lost|loses)(?:to[AB])?")


def score_told(cell: str, names: tuple[str, str]) -> str:
    """The scores as in `12-8`, the first player's first. Any other cell comes back as it is."""
    if not all(names) or not any(map(str.isalpha, cell)):
        return cell
    text = cell.casefold()
    for letter, name in sorted(zip("AB", names, strict=True), key=lambda each: -len(each[1])):
        text = text.replace(name.casefold(), letter)
    if found := _EACH_NAMED.fullmatch(text):
        scores = {found[1]: found[2], found[3] or found[6]: found[4] or found[5]}
        return f"{scores['A']}-{scores['B']}" if len(scores) == 2 else cell
    if not (score := _SCORE.search(text)):
        return cell
    first, second = int(score[1]), int(score[2])
    words = "".join(
        word if word in "AB" else name_key(word) for word in re.findall(r"\w+", text.replace(score[0], " ", 1))
    )
    # “Ash 8-12” may be a win or a loss.
    if first == second or (len(words) == 1 and first < second):
        return cell
    if won := _WON.fullmatch(words):
        first_won = won[1] == "A"
    elif lost := _LOST.fullmatch(words):
        first_won = lost[1] == "B"
    else:
        return cell
    return "{}-{}".format(*sorted((first, second), reverse=first_won))


def may_tell_a_score(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and len(re.findall(r"\b\d+\b", cell)) == 2 and not cell.startswith("=")

"""The rule for a name that someone types: it holds nothing that cannot be seen."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import chain, count

from rules_core.documents import check_storable
from rules_core.refusal import Refusal

_MARKS = "\u061c\u200e\u200f\u2066-\u2069"  # Of direction. They come along when a name is copied from a page.
_NOT_CHARACTERS = "\ufdd0-\ufdef" + "".join(chr(plane << 16 | end) for plane in range(17) for end in (0xFFFE, 0xFFFF))
_HIDDEN = re.compile(
    f"[{_MARKS}{_NOT_CHARACTERS}"
    "\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"  # Controls, but for those that count as spaces.
    "\xad\u034f\u180e\u200b\u202a-\u202e\u2060-\u206f\ufeff\ufff0-\ufffb\U0001d173-\U0001d17a\U000e0001"
    "\u115f\u1160\u2800\u3164\uffa0]"  # Letters and signs that are drawn as nothing.
)
# Persian, Indian scripts and emoji need these, but they do nothing after a plain letter or a space.
_STRAY_JOINERS = re.compile("(?<![^\0-\x7f])[\u200c\u200d\U000e0020-\U000e007f]+")


def visible(text: str) -> str:
    """Without its hidden characters, and with single spaces."""
    if not (text.isascii() and text.isprintable()):
        text = _STRAY_JOINERS.sub("", " ".join(_HIDDEN.sub("", text).split()))
    return " ".join(text.split())


def folded(name: str) -> str:
    """A sheet takes two names for one player if they fold alike."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def player_name(typed: str, *, longest: int) -> str:
    """The name as it is stored. A hidden character is refused and not dropped, as it would pass for another's name."""
    check_storable(typed, "The name")
    name = " ".join(unicodedata.normalize("NFC", re.sub(f"[{_MARKS}]", "", typed)).split())
    if name != visible(name):
        raise Refusal("bad_name", "A name cannot hold control or invisible characters. Type it afresh.")
    if not any(map(str.isalnum, name)):
        raise Refusal("bad_name", "A name needs at least one letter or digit.")
    if len(name) > longest:
        raise Refusal("bad_name", f"A name has at most {longest} characters. Shorten it.")
    return name


def thing_name(typed: str, whose: str, *, longest: int) -> str:
    """For a campaign, a force or a Titan. Hidden characters are dropped, so that a stored one can be saved again."""
    check_storable(typed, f"{whose}'s name")
    name = visible(typed)
    if not 0 < len(name) <= longest:
        raise Refusal("bad_name", f"{whose} needs a name of 1 to {longest} characters; this has {len(name)}.")
    return name


def mended(names: Mapping[int, str], *, longest: int) -> dict[int, str]:
    """Players' names that cannot be refused, being in a file or stored already. Sound ones stay as they are."""
    tidied = {number: unicodedata.normalize("NFC", visible(name))[:longest].strip() for number, name in names.items()}
    sound = {name: number for number, name in reversed(tidied.items()) if name and name == names[number]}
    taken = set(map(folded, sound))
    for number, name in tidied.items():
        if sound.get(name) != number:
            wanted = name or f"Player {number}"
            choices = chain([wanted], (f"{wanted[: longest - 8]} ({each})" for each in count(2)))
            tidied[number] = next(choice for choice in choices if folded(choice) not in taken)
            taken.add(folded(tidied[number]))
    return tidied

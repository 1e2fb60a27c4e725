"""Takes the markup of web pages, forums and chats off a list, leaving its words and its indentation."""

import html
import re

_HTML = re.compile(r"\s*<(?:!doctype html|html|head|meta|body|div|span|p|ul|ol|h[1-6]|br|b|pre|table)[\s/>]", re.I)
_ELEMENT = re.compile(r"<(/?)([a-z!][a-z0-9-]*)([^<>]*)>", re.IGNORECASE)
_BLOCKS = frozenset({"br", "div", "li", "p", "tr", "ul", "ol", "pre", "h1", "h2", "h3", "h4", "h5", "h6"})
# BattleScribe's page repeats the cards and rules of what was chosen, in tables and in blocks of these classes.
_REFERENCE = re.compile(r"""class=["'](?:summary|(?:profile|rule|category)-names)""", re.IGNORECASE)
_FORUM_WORDS = "b|i|u|s|size|colou?r|font|url|quote|code|spoiler|list|ul|ol|li|center|left|right|indent|hr|h[1-6]"
_FORUM = re.compile(rf"\[/?(?:{_FORUM_WORDS})(?:=[^\[\]\n]*)?\]|</?(?:b|i|u|em|strong|br ?/?)>", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]\n]*)\]\(https?:[^()\s]*\)")
_STRUCK_OUT = re.compile(r"~~[^~\n]+~~|\[s\][^\n]{1,500}?\[/s\]", re.IGNORECASE)
# A chat app starts each copied message with its time and sender.
_STAMP = re.compile(r"^\[?(?=[^\n\]]{0,14}\d:\d\d)\d[\d/.:, \u202fapm-]{3,24}(?:\]| -) [^:\n]{1,40}: ", re.I | re.M)
_ENTITY = re.compile(r"&(amp|quot|nbsp|gt|#\d{1,6}|#x[\da-f]{1,5});", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*\*+|__+|`+|\|\||\\(?=[^\w\s])")


def is_html(text: str) -> bool:
    return bool(_HTML.match(text))


def without_markup(text: str) -> str:
    text = _STAMP.sub("", _STRUCK_OUT.sub("", text))
    text = _FORUM.sub("", re.sub(r"\[(?:\*|li)\]", "\n- ", text))
    return _EMPHASIS.sub("", _LINK.sub(r"\1", html.unescape(text) if _ENTITY.search(text) else text))


def text_of_page(page: str) -> str:
    """A line for each block, indented as its lists are nested."""
    unseen = {"head", "script", "style", "s", "del", *(["table"] if "battlescribe" in page.lower() else [])}
    parts: list[str] = []
    depth, place, skipping, preformatted = 0, 0, "", False
    for element in _ELEMENT.finditer(page):
        closes, name, words = bool(element[1]), element[2].lower(), page[place : element.start()]
        place = element.end()
        if skipping:
            skipping = "" if closes and name == skipping else skipping
            continue
        words = words if preformatted else re.sub(r"\s+", " ", words)
        parts.append(html.unescape(words.lstrip() if parts and parts[-1].isspace() else words))
        preformatted = not closes if name == "pre" else preformatted
        if not closes and (name in unseen or _REFERENCE.search(element[3])):
            skipping = name
        depth = min(max(0, depth + (name in ("ul", "ol")) * (-1 if closes else 1)), 12)
        parts.append("\n" + " " * depth if name in _BLOCKS else " | " if name in ("td", "th") else "")
        while parts and not parts[-1]:
            parts.pop()
    lines = "".join([*parts, "" if skipping else html.unescape(page[place:])]).splitlines()
    return "\n".join(filter(str.strip, lines))

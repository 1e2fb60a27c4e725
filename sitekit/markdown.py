"""Markdown that a user wrote, as HTML that is safe in a page.

    <div class="prose">{{ post.text|markdown }}</div>       Its headings begin at <h2>
    <div class="prose">{{ briefing|markdown:3 }}</div>      Under an <h2>, they begin at <h3>

HTML in it stays text. A link leads only to a web page or an email address. An image becomes a link, so a reader's
browser fetches nothing from another site. A line break stays one, as in a chat. Keep a text to `LONGEST`, which
bounds the time that it takes.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe
from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.token import Token

LONGEST = 20_000
DEEPEST = 20  # Levels of quotes, lists and list items.
MOST_CELLS = 10_000

_SAFE_ADDRESS = re.compile(r"https?://|mailto:|/(?!/)|#", re.IGNORECASE)
_REL = "nofollow ugc noreferrer"


class _Parser(MarkdownIt):
    def __init__(self, *extras: str) -> None:
        options = {"html": False, "breaks": True, "linkify": True, "xhtmlOut": False, "maxNesting": DEEPEST}
        super().__init__("commonmark", options)
        # A link by reference could repeat one long address thousands of times.
        self.enable(["strikethrough", "linkify", *extras]).disable("reference")
        self.linkify = LinkifyIt(options={"fuzzy_link": False, "fuzzy_email": False})  # Only whole addresses.

    def validateLink(self, url: str) -> bool:  # noqa: N802 (the library's name)
        return bool(_SAFE_ADDRESS.match(url))


_WITH_TABLES, _WITHOUT_TABLES = _Parser("table"), _Parser()


def rendered(text: str, top_heading: int = 2) -> SafeString:
    tokens = _parsed(text)
    _fit_headings(tokens, top_heading)
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the content security policy would refuse.
        if token.type == "table_open":
            token.attrSet("tabindex", "0")  # It may scroll sideways.
        if token.children:
            token.children = list(_with_safe_links(token.children))
    html = _WITH_TABLES.renderer.render(tokens, _WITH_TABLES.options, {})
    return mark_safe(html.replace("'", "&#x27;"))  # As Django escapes all other text.


def excerpt(text: str, length: int = 200) -> str:
    """Its first words with no markup or headings, for a list or a notice. It is plain text, still to be escaped."""
    words = " ".join(" ".join(_blocks_in(_parsed(text[: length * 5]))).split())
    return words if len(words) <= length and len(text) <= length * 5 else words[:length].rsplit(" ", 1)[0] + "…"


def _blocks_in(tokens: Sequence[Token]) -> Iterator[str]:
    """A dot parts each item of a list from the one before."""
    for before, token in pairwise(tokens):
        if token.type == "list_item_open" and before.type == "list_item_close":
            yield "·"
        elif token.children and before.type != "heading_open":
            yield _words_in(token.children)


def _parsed(text: str) -> list[Token]:
    """A table's short rows are filled out, so a few characters could make a million cells."""
    lines = re.split(r"\r\n?|\n", text)
    widest = max((line.count("|") for line in lines), default=0)
    return (_WITH_TABLES if widest * len(lines) <= MOST_CELLS else _WITHOUT_TABLES).parse(text)


def _fit_headings(tokens: Sequence[Token], top: int) -> None:
    """Each heading goes one level below the last that outranks it, so that the page's outline skips none."""
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, top + len(above) - 1)}"


def _with_safe_links(tokens: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
        if token.type == "link_open":
            token.attrSet("rel", _REL)
        if token.type != "image":
            yield token
            continue
        address = str(token.attrs["src"])
        label = Token("text", "", 0, content=_words_in(token.children or ()) or address)
        opening = Token("link_open", "a", 1, attrs={"href": address, "rel": _REL})
        yield from [label] if in_link else [opening, label, Token("link_close", "a", -1)]


def _words_in(tokens: Sequence[Token]) -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens)

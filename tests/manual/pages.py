"""The README and the pages under docs/, parsed as Markdown."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
NOT_RUN = re.compile(r"<!-- not run: (.+) -->\s*")


@dataclass(frozen=True)
class Block:
    """A fenced example. Its fence gives a language and, if the example is a file, the file's name."""

    place: str
    language: str
    file: str
    text: str
    excuse: str | None


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return self.path.name

    @cached_property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    @cached_property
    def tokens(self):
        return MarkdownIt().enable("table").parse(self.text)

    @cached_property
    def spans(self):
        return [span for token in self.tokens for span in token.children or ()]

    @property
    def blocks(self):
        for before, token in zip(self.tokens, self.tokens[1:], strict=False):
            if token.type == "fence":
                language, _, file = token.info.partition(" ")
                mark = NOT_RUN.fullmatch(before.content)
                yield Block(f"{self}:{token.map[0] + 1}", language, file, token.content, mark and mark[1])

    @property
    def links(self):
        return [span.attrs[key] for span in self.spans for key in ("href", "src") if key in span.attrs]

    @property
    def code(self):
        return [span.content for span in self.spans if span.type == "code_inline"]

    @property
    def anchors(self):
        """As GitHub makes them from headings."""
        headings = [self.tokens[at + 1].content for at, token in enumerate(self.tokens) if token.type == "heading_open"]
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def page(name):
    return Page(ROOT / "docs" / name)


README = Page(ROOT / "README.md")
PAGES = [README, *map(Page, sorted((ROOT / "docs").glob("*.md")))]

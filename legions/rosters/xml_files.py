"""Reads BattleScribe XML into the document that New Recruit writes as JSON, so that one reader serves both."""

import re
from xml.parsers import expat

from defusedxml.ElementTree import DefusedXMLParser, ParseError

from legions.rosters.limits import EXPORT_AGAIN, MAX_ELEMENTS, MAX_VALUES
from rules_core.documents import Json
from rules_core.refusal import Unreadable
from sitekit.xml_limits import XmlLimits

_LISTS = frozenset({"forces", "selections", "costs", "costlimits"})
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""", re.IGNORECASE)
_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>", re.IGNORECASE)
_ENDS_EARLY = {
    expat.errors.codes[error]
    for error in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def declared_encoding(data: bytes) -> str:
    found = _DECLARED_ENCODING.match(data[:200])
    return found[1].decode() if found else ""


def read_xml(text: str) -> Json:
    """The root element, under its name in lower case."""
    builder = _Builder()
    parser = DefusedXMLParser(target=builder)
    # The text is decoded already. Its line breaks stay, so that an error gives the file's own line.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    XmlLimits(elements=MAX_ELEMENTS, attributes=MAX_VALUES, cure=EXPORT_AGAIN).check(text)
    try:
        parser.feed(text)
        parser.close()
    except ParseError as error:
        cause = "is cut off" if error.code in _ENDS_EARLY else f"is damaged: {expat.ErrorString(error.code)}"
        raise Unreadable("damaged", f"Line {error.position[0]}: the XML {cause}. {EXPORT_AGAIN}") from None
    return builder.document


class _Builder:
    def __init__(self) -> None:
        self.document: Json = {}
        self.open: list[Json | list[Json]] = [self.document]
        self.words: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name, parent = _local(tag), self.open[-1]
        node: Json = {key.lower(): value for key, value in attributes.items()}
        self.words.clear()
        if isinstance(parent, list):
            parent.append(node)
            self.open.append(node)
        elif name in _LISTS:
            if not isinstance(parent.get(name), list):
                parent[name] = []
            self.open.append(parent[name])
        else:
            parent[name] = node
            self.open.append(node)

    def data(self, text: str) -> None:
        self.words.append(text)

    def end(self, tag: str) -> None:
        node = self.open.pop()
        if isinstance(node, dict):
            node["$text"] = "".join(self.words)
        self.words.clear()


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()

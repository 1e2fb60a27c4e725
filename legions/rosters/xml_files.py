"""Parses BattleScribe's XML. It takes bytes, since an XML file names its own encoding."""

import codecs
import re
import unicodedata
from xml.etree.ElementTree import Element
from xml.parsers import expat

from defusedxml.ElementTree import ParseError, fromstring

from legions.rosters.limits import MAX_ELEMENTS, MAX_VALUES
from rules_core.documents import Json, piles_up_accents
from rules_core.refusal import Unreadable
from sitekit.xml_limits import XmlLimits

_LISTS = frozenset({"forces", "selections", "costs", "costlimits"})
_FIRST_TAG = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")  # After any byte order mark, in UTF-8 or UTF-16.
_CAUSES = {
    expat.errors.XML_ERROR_NO_ELEMENTS: "is cut off",
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: "is cut off",
    expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION: "is cut off",
    expat.errors.XML_ERROR_INVALID_TOKEN: "is damaged, or not in the encoding that its first line names",
}


def is_xml(data: bytes) -> bool:
    return bool(_FIRST_TAG.match(data))


def parse_xml(data: bytes, *, cure: str) -> Element:
    """The root, with the names of tags and attributes in lower case. `cure` ends each refusal."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip().rstrip(b"\x1a")
    try:
        XmlLimits(elements=MAX_ELEMENTS, attributes=MAX_VALUES, cure=cure).check(data)
        root: Element = fromstring(data)
    except ParseError as error:
        words = expat.ErrorString(error.code)
        cause = _CAUSES.get(words, f"is damaged: {words}")
        raise Unreadable("damaged", f"Line {error.position[0]}: the XML {cause}. {cure}") from None
    except (LookupError, ValueError):
        raise Unreadable("damaged", f"The XML names an encoding that cannot be read here. {cure}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {key.lower(): _composed(value, cure) for key, value in element.attrib.items()}
        element.text = _composed(element.text or "", cure)
    return root


def as_document(element: Element) -> Json:
    """The element as New Recruit would write it in JSON, so that one reader serves both formats."""
    document: Json = {**element.attrib, "$text": element.text}
    for child in element:
        if child.tag not in _LISTS:
            document[child.tag] = as_document(child)
        elif isinstance(document.get(child.tag), list):
            document[child.tag] += map(as_document, child)
        else:
            document[child.tag] = list(map(as_document, child))
    return document


def _composed(text: str, cure: str) -> str:
    """With each accent joined to its letter."""
    if text.isascii():
        return text
    if piles_up_accents(text):
        raise Unreadable("damaged", f"The file has a letter with dozens of accents. {cure}")
    return unicodedata.normalize("NFC", text)

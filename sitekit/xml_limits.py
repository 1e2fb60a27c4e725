"""A first pass over XML that builds nothing, so that a small file cannot make the real parser fill the memory."""

from collections import Counter
from contextlib import suppress
from xml.parsers import expat

from rules_core.documents import MAX_NESTING
from rules_core.refusal import Unreadable

LONGEST_TAG = 2**20  # With its attributes, which the parser gathers before it reports any.
LONGEST_NAMESPACE = 200  # A parser repeats it in the name of every element.
MOST_CHILDREN = 200_000
_CHUNK = 2**16


class XmlLimits:
    """Counts over all the documents that it checks, since an archive may hold several. `cure` ends each refusal."""

    def __init__(self, *, elements: int, attributes: int, cure: str) -> None:
        self.most_elements, self.most_attributes, self.cure = elements, attributes, cure
        self.elements = self.attributes = 0
        self.tags: Counter[str] = Counter()
        self._children: list[int] = []  # So far, of each open element.

    def check(self, data: bytes) -> None:
        """Damage is left for the real parser, which stops at the same place and can say more about it."""
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._declared
        self._children = [0]
        with suppress(expat.ExpatError):
            for start in range(0, len(data), _CHUNK):
                parser.Parse(data[start : start + _CHUNK])
                if start - parser.CurrentByteIndex > LONGEST_TAG:
                    raise self._too_large("an XML tag of over 1 MB")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tags[tag] += 1
        self.elements += 1
        self._children[-1] += 1
        if self.elements > self.most_elements:
            raise self._too_large(f"more than {self.most_elements:,} XML elements")
        if self._children[-1] > MOST_CHILDREN:
            raise self._too_large(f"more than {MOST_CHILDREN:,} XML elements in one list")
        if len(self._children) > MAX_NESTING:
            raise Unreadable("too_deep", f"The file is nested more than {MAX_NESTING} levels deep. {self.cure}")
        self._children.append(0)
        if attributes:
            self.attributes += len(attributes)
            if self.attributes > self.most_attributes:
                raise self._too_large(f"more than {self.most_attributes:,} XML attributes")
            for name, value in attributes.items():
                if len(value) > LONGEST_NAMESPACE and name.startswith("xmlns"):
                    raise self._too_large(f"an XML namespace of over {LONGEST_NAMESPACE} characters")

    def _end(self, tag: str) -> None:
        self._children.pop()

    def _declared(self, *declaration: object) -> None:
        cause = "The file declares XML entities or default attributes, which are unsafe."
        raise Unreadable("xml_entities", f"{cause} {self.cure}")

    def _too_large(self, what: str) -> Unreadable:
        return Unreadable("too_large", f"The file is too large: it has {what}. {self.cure}")

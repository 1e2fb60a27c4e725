"""Reads the text that `writer` makes, as chats and editors leave it."""

import re
from collections import Counter
from typing import Any

from msgspec import Struct

from rules_core.documents import Json
from rules_core.force_rules.chat import ChatReader
from rules_core.forces import Fault
from rules_core.names import name_key
from rules_core.refusal import Unreadable
from rules_core.rosters import Imported
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.chat.labels import LabelledField, lead, slots
from rules_core.titanicus.files.chat.phrases import read_phrases, read_prose
from rules_core.titanicus.forces.force_file import ForceFile, read_force_file, write_force_file
from rules_core.titanicus.forces.lookup import look_up

_NUMBER = re.compile(r"(-?(?:\d{1,10}|\d{1,3}(?:[,. ]\d{3}){1,3}))(?: points)?", re.IGNORECASE)
_SWITCH = {"yes": True, "no": False}
_MOST_PARTS = 2_000


def from_text(text: str, catalogue: Catalogue) -> Imported:
    reader = _Reader()
    file = read_force_file(reader.read(text.split("\n")))
    if reader.total is None:
        message = "The list has no total, so it may have been cut short. Compare it with its source."
        reader.notices.append(Fault("lines_missing", None, message))
    reader.listed += sum(item.points for item in file.custom)
    return reader.imported(write_force_file(file), look_up(file, catalogue).points)


class _Reader(ChatReader):
    price = re.compile(r"\[(-?\d[\d,]{0,12}) points\]$", re.IGNORECASE)
    unread_code = "unknown_line"

    def __init__(self) -> None:
        super().__init__()
        self.open: list[tuple[type[Struct], Json]] = [(ForceFile, self.force)]
        self.kinds: Counter[str] = Counter()

    def take(self, line: str) -> None:
        """Gives the line to the innermost open part that has its label, or raises `ValueError`."""
        label, colon, words = line.partition(":")
        label, words = name_key(label), self.without_price(words.strip()).strip()
        if label == "total":
            self.total = _number(words)
            return
        for depth, (listing, node) in reversed(list(enumerate(self.open))):
            for slot in slots(listing):
                if colon and name_key(slot.label) == label:
                    if slot.part:
                        self.open[depth + 1 :] = [(slot.part, self._begin(node, slot, slot.part, words))]
                    else:
                        node[slot.key] = _value(slot, words, node.get(slot.key))
                    return
        raise ValueError(line)

    def _begin(self, parent: Json, slot: LabelledField, listing: type[Struct], words: str) -> Json:
        node: Json = {}
        key = lead(listing)
        if key and words:
            [(name, kind)] = read_phrases(words)
            node = {key: name} if kind is None else {"name": name, key: kind}
        stem = name_key(node.get(key or "", slot.label))[:40] or "unit"
        self.kinds[stem] += 1
        if self.kinds.total() > _MOST_PARTS:
            raise Unreadable("too_large", f"The list has more than {_MOST_PARTS:,} parts. Split it.")
        if any(inner.key == "id" and inner.required for inner in slots(listing)):
            node["id"] = f"{stem}-{self.kinds[stem]}"
        if slot.form == "parts":
            parent.setdefault(slot.key, []).append(node)
        else:
            parent[slot.key] = node
        return node


def _value(slot: LabelledField, words: str, earlier: Any) -> Any:
    if slot.form == "text":
        if earlier is not None and slot.key != "notes":
            raise ValueError(words)
        return read_prose(words) if earlier is None else f"{earlier}\n{read_prose(words)}"
    if slot.form == "number":
        return _number(words)
    if slot.form == "switch":
        if words.lower() not in _SWITCH:
            raise ValueError(words)
        return _SWITCH[words.lower()]
    phrases = read_phrases(words)
    if slot.form == "names":
        return (earlier or []) + [name if aside is None else f"{name} ({aside})" for name, aside in phrases]
    mounts = dict(earlier or {})
    for name, mount in phrases:
        if mount is None or (slot.form == "by mount" and mount in mounts):
            raise ValueError(words)
        mounts[mount] = name if slot.form == "by mount" else [*mounts.get(mount, []), name]
    return mounts


def _number(words: str) -> int:
    if not (found := _NUMBER.fullmatch(words)):
        raise ValueError(words)
    return int(re.sub(r"[,. ]", "", found[1]))

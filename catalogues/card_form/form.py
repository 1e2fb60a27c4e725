"""Walks a card's type and values together, making a tree of inputs.

An input is named by its path, as `head.criticals.0.1`. A list's own name carries the numbers of its rows, so a row is
added or removed by posting the form, with no script and nothing lost.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from django.utils.text import capfirst
from msgspec import inspect

from catalogues.card_form import guided
from catalogues.card_form.grids import grid_limits, read_grid
from catalogues.card_form.inputs import FormNode, check_length, read_scalar, read_series
from catalogues.card_form.shapes import SEQUENCES, choices_of, default_of, is_number, is_scalar, unwrapped
from rules_core.boons import Boon
from rules_core.catalogue.card_rules import flawed_rules
from rules_core.catalogue.cards import PROVENANCE, CardKind, Path, label_of
from rules_core.catalogue.guides import Guide, Wording
from rules_core.documents import Json
from rules_core.refusal import Refusal

MOST_ROWS = 200
_FIELD = re.compile(r"(?: at)? ?`([a-z_]+)[^`]*`")  # As a refusal names one.


class CardForm:
    """Shows `card`, or what was `posted` over it. The fields in `fixed` are left out."""

    def __init__(
        self, kind: CardKind, card: Json, posted: Mapping[str, Any] | None = None, *, fixed: Collection[str] = ()
    ) -> None:
        self._kind, self._posted = kind, posted or {}
        self._touched = str(self._posted.get("add_row") or self._posted.get("remove_row") or "")
        self.has_rules = False
        shape = inspect.type_info(kind.shape)
        assert isinstance(shape, inspect.StructType)
        fields = [field for field in shape.fields if field.encode_name not in (*PROVENANCE, "retired", *fixed)]
        guide = kind.guides.get(shape.cls)
        nodes = {field.encode_name: self._field(field, "card", card, guide) for field in fields}
        for name, node in nodes.items():
            node.house = card.get("sources", {}).get(name, card.get("source")) == "house"
            node.doubt = card.get("doubts", {}).get(name, "")
        self.card: Json = {name: node.value for name, node in nodes.items()}
        parts = guided.arranged(fields, list(nodes.values()), guide) if guide else sorted(nodes.values(), key=_place)
        self.whole = FormNode("group", "card", "", parts=parts, noun=guide.noun if guide else "")
        self._by_name = nodes
        for path, message in (found for reference in kind.references for found in reference.respell(self.card)):
            node = self.node_at(path)
            node.error = node.error or message
        self.faulty = self.whole.faulty
        self.does = next((row.does for node in parts if node.single for row in node.parts), None)
        for rule in () if self._posted else flawed_rules(card, kind.vocabulary):
            self.node_at(rule.field).not_applied = rule.flaw.message
        for flaw in kind.flaws(card) if kind.flaws and not self._posted else ():
            self.node_at(flaw.path).not_applied = flaw.message

    def mark_flaws(self) -> None:
        """Puts all that makes no sense beside its field, so that one more try can mend it.

        A part that cannot be read is left out, so that it hides nothing in the others.
        """
        card = {name: value for name, value in self.card.items() if not self._by_name[name].faulty}
        with suppress(Refusal):  # Saving tells of whatever else cannot be read.
            for rule in flawed_rules(card, self._kind.vocabulary):
                self.node_at(rule.field).error = rule.flaw.message
            for flaw in self._kind.flaws(card) if self._kind.flaws else ():
                self.node_at(flaw.path).error = flaw.message

    def place(self, refusal: Refusal) -> bool:
        """Puts a refusal of the whole card beside the field that it names, with labels for names. False if none."""

        def label(found: re.Match[str]) -> str:
            if found[0].startswith(" at"):
                return ""
            node = self._by_name.get(found[1])
            return f" “{node.label if node else label_of(found[1])}”"

        cause = refusal.message.rpartition("cannot be read: ")[2]
        if name := next((name for name in _FIELD.findall(cause) if name in self._by_name), None):
            self._by_name[name].error = capfirst(_FIELD.sub(label, cause).strip())
        return bool(name)

    def node_at(self, path: Path) -> FormNode:
        """The input for a place in the card. Rows are counted as they stand, whatever their inputs are called."""
        node = self._by_name[str(path[0])]
        for step in path[1:]:
            if node.widget in ("lines", "grid"):  # One input, or one message, serves all that it holds.
                break
            if isinstance(step, int):
                node = node.parts[step]
            else:
                group = node.parts[0] if node.widget == "rows" else node  # An optional part is a list of one.
                node = next(part for part in group.parts if part.name == f"{group.name}.{step}")
        return node

    def _field(self, field: inspect.Field, path: str, struct: Json, guide: Guide | None) -> FormNode:
        name, wording = field.encode_name, guide.wording(field.name) if guide else None
        held = struct.get(name, default_of(field))
        return self._node(field.type, f"{path}.{name}", label_of(field.name), held, wording)

    def _node(
        self, annotated: inspect.Type, path: str, label: str, held: Any, wording: Wording | None = None
    ) -> FormNode:
        shape, optional, words = unwrapped(annotated)
        node = FormNode("text", path, words.get("title", label), words.get("description", ""))
        node.open = f"{self._touched}.".startswith(f"{path}.")
        if wording:
            node.label, node.words, node.empty = wording.label, wording.choices, wording.empty
            node.hint = node.hint if wording.hint is None else wording.hint
        if is_scalar(shape):
            node.text = self._typed(path, "" if held is None else str(held))
            read_scalar(node, shape, optional=optional)
        elif optional:
            self._rows(node, shape, [] if held is None else [held], most=1)
            node.value = next(iter(node.value), None)
        elif isinstance(shape, inspect.StructType):
            self._group(node, shape, held or {})
        elif isinstance(shape, inspect.TupleType):
            node.widget = "line"
            for at, item in enumerate(shape.item_types):
                part = self._node(item, f"{path}.{at}", f"{node.label}, value {at + 1}", held[at] if held else None)
                part.unnamed = "title" not in unwrapped(item)[2]
                node.parts.append(part)
            node.value = [part.value for part in node.parts]
        elif isinstance(shape, inspect.DictType):
            self._table(node, shape, held or {})
        elif limits := grid_limits(shape):
            read_grid(node, held or [], limits, self._typed)
        elif isinstance(shape, SEQUENCES):
            self._sequence(node, shape.item_type, held or [])
            check_length(node, shape)
        return node

    def _group(self, node: FormNode, shape: inspect.StructType, held: Json) -> None:
        guide = self._kind.guides.get(shape.cls)
        node.widget, node.parts = "group", [self._field(field, node.name, held, guide) for field in shape.fields]
        node.value = {field.encode_name: part.value for field, part in zip(shape.fields, node.parts, strict=True)}
        node.value |= {shape.tag_field: shape.tag} if shape.tag_field else {}
        if shape.cls is Boon:
            self._offer_hooks(next(part for part in node.parts if part.name == f"{node.name}.on"))
        if guide:
            node.parts = guided.arranged(list(shape.fields), node.parts, guide)
            for part in (part for part in node.parts if part.widget == "line" and not part.used):
                del node.value[part.name.rpartition(".")[2]]  # Written out, a default would count as a change.
            node.noun, node.does = guide.noun, guided.in_words(node, shape, guide)

    def _offer_hooks(self, node: FormNode) -> None:
        """A name that the game does not know stays in the list, so that it is not lost."""
        self.has_rules = node.names_hook = True
        if node.words and (vocabulary := self._kind.vocabulary):
            node.widget, node.options = "choice", [*vocabulary.hook_names, *filter(None, [node.text])]

    def _ticks(self, node: FormNode, options: list[str], held: list[Any]) -> None:
        for option in options:
            name = f"{node.name}.{option}"
            text, label = self._typed(name, str(option in held)), node.words.get(option) or label_of(option)
            node.parts.append(FormNode("toggle", name, label, text=text, value=text == "True"))
        node.widget, node.value = "ticks", [each for each, box in zip(options, node.parts, strict=True) if box.value]

    def _sequence(self, node: FormNode, annotated: inspect.Type, held: list[Any]) -> None:
        item, optional, _ = unwrapped(annotated)
        if node.words and choices_of(item):
            self._ticks(node, list(dict.fromkeys((*node.words, *choices_of(item)))), held)
        elif optional or not (is_number(item) or isinstance(item, inspect.StrType)) or "" in held:
            self._rows(node, annotated, held)
        else:
            node.text = self._typed(node.name, (", " if is_number(item) else "\n").join(map(str, held)))
            read_series(node, item)

    def _table(self, node: FormNode, shape: inspect.DictType, held: Json) -> None:
        titled = (_titled(shape.key_type, "For"), _titled(shape.value_type, "Value"))
        self._rows(node, inspect.TupleType(titled), list(held.items()))
        node.value = dict(node.value)
        if len(node.value) < len(node.parts):
            node.error = "Two rows are for the same thing. Remove one."

    def _rows(self, node: FormNode, item: inspect.Type, held: list[Any], most: int = MOST_ROWS) -> None:
        typed = self._typed(node.name, " ".join(map(str, range(len(held))))).split()
        rows = list(dict.fromkeys(int(row) for row in typed if row.isdecimal() and len(row) < 5))[:most]
        if self._posted.get("add_row") == node.name and len(rows) < most:
            rows.append(max([len(held) - 1, *rows]) + 1)
        rows = [row for row in rows if self._posted.get("remove_row") != f"{node.name}.{row}"]
        shape = unwrapped(item)[0]
        guide = self._kind.guides.get(shape.cls) if isinstance(shape, inspect.StructType) else None
        node.noun, node.single = guide.noun if guide else "", most == 1
        for place, row in enumerate(rows, start=1):
            part = self._node(item, f"{node.name}.{row}", node.label, held[row] if row < len(held) else None)
            if guide and most > 1:
                part.label, part.folds = label_of(guide.noun), True
                part.open |= len(rows) == 1 or (self._posted.get("add_row") == node.name and row == rows[-1])
            part.label += f" {place}" if most > 1 else ""
            node.parts.append(part)
        node.widget, node.text, node.can_add = "rows", " ".join(map(str, rows)), len(rows) < most
        node.value = [part.value for part in node.parts]

    def _typed(self, path: str, otherwise: str) -> str:
        return str(self._posted.get(path, otherwise)).replace("\0", "")


def _titled(shape: inspect.Type, title: str) -> inspect.Type:
    return inspect.Metadata(shape, {"title": title} | unwrapped(shape)[2])


def _place(node: FormNode) -> int:
    """Plain figures first, since most corrections are to those; the long parts last."""
    return {"line": 1, "toggle": 2, "lines": 3, "group": 4, "rows": 4, "grid": 4}.get(node.widget, 0)

"""Walks a card's type and values together, making a tree of inputs.

An input is named by its path, as `head.criticals.0.1`. A list's own name carries the numbers of its rows, so a row is
added or removed by posting the form, with no script and nothing lost.
"""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import inspect

from catalogues.card_form.grids import grid_limits, read_grid
from catalogues.card_form.inputs import FormNode, read_scalar, read_series
from catalogues.card_form.shapes import SEQUENCES, default_of, is_number, is_scalar, unwrapped
from rules_core.boons import Boon
from rules_core.catalogue.card_rules import flawed_rules
from rules_core.catalogue.cards import PROVENANCE, CardKind, Path, label_of
from rules_core.documents import Json

MOST_ROWS = 200


class CardForm:
    """Shows `card`, or what was `posted` over it. The fields in `fixed` are left out."""

    def __init__(
        self, kind: CardKind, card: Json, posted: Mapping[str, Any] | None = None, *, fixed: Collection[str] = ()
    ) -> None:
        self._posted = posted or {}
        self.has_rules = False
        shape = inspect.type_info(kind.shape)
        assert isinstance(shape, inspect.StructType)
        fields = [field for field in shape.fields if field.encode_name not in (*PROVENANCE, "retired", *fixed)]
        nodes = {field.encode_name: self._field(field, "card", card) for field in fields}
        for name, node in nodes.items():
            node.house = card.get("sources", {}).get(name, card.get("source")) == "house"
            node.doubt = card.get("doubts", {}).get(name, "")
        self.card: Json = {name: node.value for name, node in nodes.items()}
        self.nodes = sorted(nodes.values(), key=_place)
        self.faulty = any(node.faulty for node in self.nodes)
        self._by_name = nodes
        for rule in () if self._posted else flawed_rules(card, kind.vocabulary):
            self.node_at(rule.field).not_applied = rule.flaw.message
        for flaw in kind.flaws(card) if kind.flaws and not self._posted else ():
            self.node_at(flaw.path).not_applied = flaw.message

    def node_at(self, path: Path) -> FormNode:
        """The input for a place in the card. Rows are counted as they stand, whatever their inputs are called."""
        node = self._by_name[str(path[0])]
        for step in path[1:]:
            if isinstance(step, int):
                node = node.parts[step]
            else:
                group = node.parts[0] if node.widget == "rows" else node  # An optional part is a list of one.
                node = next(part for part in group.parts if part.name == f"{group.name}.{step}")
        return node

    def _field(self, field: inspect.Field, path: str, struct: Json) -> FormNode:
        name = field.encode_name
        return self._node(field.type, f"{path}.{name}", label_of(field.name), struct.get(name, default_of(field)))

    def _node(self, annotated: inspect.Type, path: str, label: str, held: Any) -> FormNode:
        shape, optional, words = unwrapped(annotated)
        node = FormNode("text", path, words.get("title", label), words.get("description", ""))
        if is_scalar(shape):
            node.text = self._typed(path, "" if held is None else str(held))
            read_scalar(node, shape, optional=optional)
        elif optional:
            self._rows(node, shape, [] if held is None else [held], most=1)
            node.value = next(iter(node.value), None)
        elif isinstance(shape, inspect.StructType):
            node.widget, node.parts = "group", [self._field(field, path, held or {}) for field in shape.fields]
            node.value = {field.encode_name: part.value for field, part in zip(shape.fields, node.parts, strict=True)}
            node.value |= {shape.tag_field: shape.tag} if shape.tag_field else {}
            if shape.cls is Boon:
                self.has_rules = True
                next(part for part in node.parts if part.name == f"{path}.on").names_hook = True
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
        return node

    def _sequence(self, node: FormNode, annotated: inspect.Type, held: list[Any]) -> None:
        item, optional, _ = unwrapped(annotated)
        if optional or not (is_number(item) or isinstance(item, inspect.StrType)) or "" in held:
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
        for place, row in enumerate(rows, start=1):
            part = self._node(item, f"{node.name}.{row}", node.label, held[row] if row < len(held) else None)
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

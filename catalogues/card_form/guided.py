"""Lays out the nodes of a struct that its game has written a guide for."""

from typing import Any

import msgspec
from msgspec import inspect

from catalogues.card_form.inputs import FormNode
from catalogues.card_form.shapes import default_of
from rules_core.catalogue.guides import Guide


def arranged(fields: list[inspect.Field], nodes: list[FormNode], guide: Guide) -> list[FormNode]:
    """The usual fields first. The others are marked as rare, and as `used` if they are not at their defaults."""
    order = {name: place for place, name in enumerate((*guide.usual, *guide.rare))}
    for field, node in zip(fields, nodes, strict=True):
        node.rare = field.name not in guide.usual
        node.used = (node.value or None) != (_plain(default_of(field)) or None)
    pairs = sorted(zip(fields, nodes, strict=True), key=lambda pair: order.get(pair[0].name, len(order)))
    return [node for _, node in pairs]


def _plain(default: Any) -> Any:
    return list(default) if isinstance(default, tuple) else default


def in_words(node: FormNode, shape: inspect.StructType, guide: Guide) -> str:
    """Nothing, while what is typed cannot be read."""
    if guide.in_words is None or node.faulty:
        return ""
    try:
        return guide.in_words(msgspec.convert(node.value, shape.cls))
    except msgspec.ValidationError:
        return ""

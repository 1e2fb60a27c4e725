"""Rows of words that a card prints as a grid, such as a hit location template."""

from collections.abc import Callable, Sequence

from msgspec import inspect

from catalogues.card_form.inputs import FormNode
from catalogues.card_form.shapes import SEQUENCES, unwrapped

FIRST_SIZE = 5  # Rows and columns of a new grid.


def grid_limits(shape: inspect.Type) -> tuple[int, int] | None:
    """The most rows and columns, if this is a grid: a list of lists of words, bounded both ways."""
    if not isinstance(shape, SEQUENCES) or not isinstance(row := unwrapped(shape.item_type)[0], SEQUENCES):
        return None
    if shape.max_length and row.max_length and isinstance(unwrapped(row.item_type)[0], inspect.StrType):
        return shape.max_length, row.max_length
    return None


def read_grid(
    node: FormNode, held: Sequence[Sequence[str]], limits: tuple[int, int], typed: Callable[[str, str], str]
) -> None:
    """`typed` gives what was posted under a name, or else its second argument."""
    sizes = len(held), max(map(len, held), default=0)
    height, width = (
        _size(f"{node.name}.{way}", size or FIRST_SIZE, most, typed)
        for way, size, most in zip(("rows", "columns"), sizes, limits, strict=True)
    )
    words = {(row, column): word for row, line in enumerate(held) for column, word in enumerate(line)}
    for row in range(height):
        line = FormNode("line", f"{node.name}.{row}", f"Row {row + 1}")
        for column in range(width):
            name = f"{line.name}.{column}"
            text = typed(name, words.get((row, column), ""))
            line.parts.append(
                FormNode("text", name, f"{line.label}, column {column + 1}", text=text, value=text.strip())
            )
        node.parts.append(line)
    node.widget, node.value = "grid", [[square.value for square in line.parts] for line in node.parts]
    node.options = sorted({word for line in node.value for word in line if word})


def _size(name: str, held: int, most: int, typed: Callable[[str, str], str]) -> int:
    text = typed(name, "")
    size = int(text) if text.isdecimal() and len(text) < 5 else held
    return max(1, min(most, size + (typed("add_row", "") == name) - (typed("remove_row", "") == name)))

"""Rewrites what a table's headings or a field's label say as a typed list would say it."""

import re
from collections.abc import Iterator

_TABS = re.compile(r"""(?<=[\w)\]"”])[ ]*\t\s*(?=\S)""")
_NAME_HEADING = re.compile(r"(?:titan |unit )?name", re.IGNORECASE)
_CLASS_HEADING = re.compile(r"class|type|chassis|titan|unit", re.IGNORECASE)
_NAME = re.compile(r"\W*name ?: ?[\"']?([^\"]+?)[\"']?", re.IGNORECASE)
_CLASS = re.compile(r"(\W*)(?:class|type|chassis) ?: ?(.+)", re.IGNORECASE)
_SWITCH = re.compile(r"(.+):\s*(?:(true)|false|no)", re.IGNORECASE)


def without_labels(lines: list[str]) -> list[str]:
    return list(_fields(list(_rows(lines))))


def _rows(lines: list[str]) -> Iterator[str]:
    """Tabs part cells as bars do. A cell under "Name" is quoted, so that a Titan called Claw is no weapon."""
    named: int | None = None
    for line in lines:
        separator = "|" if "|" in line and "\t" not in line.strip() else "\t"
        cells = line.split(separator)
        headings = [at for at, cell in enumerate(cells) if _NAME_HEADING.fullmatch(cell.strip())]
        if headings and any(_CLASS_HEADING.fullmatch(cell.strip()) for cell in cells):
            named = headings[0]
            cells[named] = "Unit"
        elif len(cells) == 1:
            named = None
        elif named is not None and named < len(cells) and re.fullmatch(r'[^\W\d][^"“]*', name := cells[named].strip()):
            cells[named] = name if name.lower() == "total" else f'"{name}"'
        yield _TABS.sub(" | ", separator.join(cells))


def _fields(lines: list[str]) -> Iterator[str]:
    """A unit's `class:` and the `name:` beside it become one line, and a field that is switched off none."""
    place = 0
    while place < len(lines):
        line, following = lines[place], "".join(lines[place + 1 : place + 2])
        kind, name = _CLASS.fullmatch(line), _NAME.fullmatch(following)
        if not kind and (name := _NAME.fullmatch(line)):
            kind = _CLASS.fullmatch(following)
        place += 2 if kind and name else 1
        if kind:
            yield kind[1] + kind[2] + (f' "{name[1]}"' if name else "")
        elif not (switch := _SWITCH.fullmatch(line.rstrip())):
            yield line
        elif switch[2]:
            yield switch[1]

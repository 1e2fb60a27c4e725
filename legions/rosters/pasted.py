"""Reduces a builder's text export to a `Roster`.

Text has no ids, so costs are keyed by their names. Each line becomes a selection unless it is a heading, a total or
the builder's signature; the game reports those that mean nothing to it.
"""

import re
from dataclasses import dataclass, field

from legions.rosters.limits import MAX_CHARACTERS, MAX_LINE_LENGTH, MAX_SELECTIONS, check_count, check_depth
from rules_core.rosters import OWN_TEXT, Roster, Selection

_OWN_HEADING = re.compile(rf"^[^\w\n]*{OWN_TEXT} (.+)$", re.IGNORECASE | re.MULTILINE)
_INDENT = re.compile(r"^(?:[ .•◦▪·*>]|[-–] )*")
_HEADING = re.compile(r"(\++|#+)([^+#].*)")
_SIGNATURE = re.compile(r"(created|exported|generated) (with|by)\b", re.IGNORECASE)
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_COST = re.compile(r" ?(-?\d{1,3}(?:[,. '’]\d{3}){1,2}|-?\d{1,9})(?:[.,](\d\d?))? ?([^\W\d][^\d,]*)(?:,|$)")
_CURRENCY = re.compile(r"\b(points?|pts?|pl|cp|sp)\b", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,9}) ?[x×] (.+)", re.IGNORECASE)
_GAME = re.compile(r"(.*?) ?\(((?:[^()]|\([^()]*\))*)\)")
_PARTS = re.compile(r'(?:\[[^\[\]]*\]|\([^()]*\)|"[^"]*"|“[^“”]*”|[^,:])+|[,:]')


@dataclass
class _Line:
    name: str
    number: int = 1
    costs: dict[str, float] = field(default_factory=dict)  # With its children's, as text gives them.
    children: list["_Line"] = field(default_factory=list)

    def total(self) -> dict[str, float]:
        return self.costs or _sum(self.children)

    def selection(self) -> Selection:
        below = _sum(self.children)
        own = {name: cost - below.get(name, 0) for name, cost in self.costs.items()}
        children = tuple(child.selection() for child in self.children if child.number)
        return Selection(name=self.name, number=self.number, costs=own, children=children)


def reduce_text(text: str) -> Roster:
    check_count(len(text), MAX_CHARACTERS, "characters of text")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Chat apps put them in.
    if own := _OWN_HEADING.search(text):
        body = text[: own.start()] + text[own.end() :]
        return Roster(name="", system_id="", system_name=own[1].strip(), costs={}, limits={}, forces=(), own_text=body)
    outline = _Outline()
    for line in text.splitlines():
        check_count(len(line), MAX_LINE_LENGTH, "characters on one line")
        outline.read(re.sub(r"\s", " ", line.expandtabs(4)).rstrip())
    named = _GAME.fullmatch(outline.title.name)
    return Roster(
        name=named[1] if named else outline.title.name,
        system_id="",
        system_name=named[2] if named else "",
        costs=outline.title.costs or _sum(outline.forces),
        limits={},
        forces=tuple(force.selection() for force in outline.forces),
    )


class _Outline:
    def __init__(self) -> None:
        self.title = _Line("")
        self.forces: list[_Line] = []
        self.open: list[tuple[int, _Line]] = []  # The lines that may yet gain children, with their indents.
        self.selections = 0

    def read(self, line: str) -> None:
        words = _INDENT.sub("", line)
        if not any(letter.isalnum() for letter in words) or _SIGNATURE.match(words):
            return
        self.selections += 1 + words.count(",")
        check_count(self.selections, MAX_SELECTIONS, "selections")
        indent, words = len(line) - len(words), " ".join(words.split())
        heading = _HEADING.fullmatch(words)
        entry = _entry(heading[2].strip("+#* ") if heading else words)
        if entry.name.lower().rstrip(": ") == "total":
            self.title.costs = entry.costs or self.title.costs
        elif heading:
            self.begin(heading[1], entry)
        else:
            self.add(indent, _with_children(words))

    def begin(self, marks: str, heading: _Line) -> None:
        self.open.clear()
        if marks == "+++":
            self.title = heading
        elif marks == "++":
            self.forces.append(heading)

    def add(self, indent: int, line: _Line) -> None:
        if not self.forces:
            self.forces.append(_Line(""))
        while self.open and self.open[-1][0] >= indent:
            self.open.pop()
        (self.open[-1][1] if self.open else self.forces[-1]).children.append(line)
        self.open.append((indent, line))
        check_depth(len(self.open))


def _with_children(words: str) -> _Line:
    """A line such as `Reaver Titan [290 Points]: 2x Gatling Blaster, Princeps Seniores`."""
    parts = _PARTS.findall(words)
    colon = parts.index(":") if ":" in parts else len(parts)
    line = _entry("".join(parts[:colon]))
    line.children = [_entry(part) for part in parts[colon + 1 :] if part.strip(",: ")]
    return line


def _entry(words: str) -> _Line:
    costs: dict[str, float] = {}

    def take_costs(bracket: re.Match[str]) -> str:
        # `[WH]` and `(1250 - 1750 Battle rating)` are parts of names.
        if _COST.sub("", bracket[1]).strip() or not _CURRENCY.search(re.sub(r"\d", " ", bracket[1])):
            return bracket[0]
        for whole, fraction, name in _COST.findall(bracket[1]):
            costs[name.strip().lower()] = float(f"{re.sub(r'[^0-9-]', '', whole)}.{fraction}")
        return " "

    name = " ".join(_BRACKETED.sub(take_costs, words).split()).rstrip(" -*")
    counted = _COUNT.fullmatch(name)
    return _Line(counted[2], int(counted[1]), costs) if counted else _Line(name, 1, costs)


def _sum(lines: list[_Line]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for line in lines:
        for name, cost in line.total().items():
            totals[name] = totals.get(name, 0) + cost
    return totals

"""Another builder's game data, and how a game's catalogue compares with it. Neither shape knows a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct


class Profile(Struct, frozen=True, kw_only=True):
    """A row of figures, as text. `kind` and the keys of `values` have been through `name_key`."""

    id: str
    name: str
    kind: str
    values: dict[str, str]


class Override(Struct, frozen=True, kw_only=True):
    """A number that replaces the usual one for units of a category."""

    category: str  # Its id.
    field: str  # The id of a cost's type, or of a limit.
    value: float


class Condition(Struct, frozen=True, kw_only=True):
    """A test of an entry or category, such as `atLeast` or `instanceOf`; or `and` or `or`, over its parts."""

    test: str
    subject: str = ""  # Its id.
    value: float = 0
    parts: tuple["Condition", ...] = ()


class Switch(Struct, frozen=True, kw_only=True):
    """Hides or shows its node while a condition holds."""

    hides: bool
    when: Condition


class Cap(Struct, frozen=True, kw_only=True):
    """The most times that a node may be picked."""

    scope: str  # Such as `parent`, `force` or `roster`.
    most: float
    varies: bool  # Other picks change it.


class Node(Struct, frozen=True, kw_only=True):
    """Something that a player can pick, a group of such things, or a link that offers either in another place."""

    id: str
    name: str
    kind: Literal["entry", "group", "link"]
    target: str = ""
    costs: dict[str, float] = {}  # By the id of the cost's type.
    overrides: tuple[Override, ...] = ()
    categories: tuple[str, ...] = ()
    profiles: tuple[Profile, ...] = ()
    profile_links: tuple[str, ...] = ()
    hidden: bool = False
    switches: tuple[Switch, ...] = ()
    caps: tuple[Cap, ...] = ()
    rules: tuple[str, ...] = ()  # The ids of its own rules, and of those that it links to.
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class DataFile(Struct, frozen=True, kw_only=True):
    name: str
    system_id: str
    title: str
    nodes: tuple[Node, ...]
    profiles: tuple[Profile, ...]  # All that it holds, since a link may name any.
    rules: dict[str, str] = {}  # The text of each, by id.
    categories: dict[str, str] = {}  # The name of each, by id.


class Links:
    """Follows links from one file: into itself first, since an edited copy repeats its original's ids."""

    def __init__(self, file: DataFile, files: Sequence[DataFile]) -> None:
        ordered = (*files, file)
        self._nodes = {node.id: node for each in ordered for top in each.nodes for node in top.walk()}
        self._profiles = {profile.id: profile for each in ordered for profile in each.profiles}
        self._rules = {key: text for each in ordered for key, text in each.rules.items()}

    def target(self, link: Node) -> Node | None:
        return self._nodes.get(link.target)

    def text(self, node: Node) -> str:
        return " ".join(self._rules.get(key, "") for key in node.rules)

    def profiles(self, node: Node) -> tuple[Profile, ...]:
        return (*node.profiles, *(self._profiles[link] for link in node.profile_links if link in self._profiles))


class Difference(Struct, frozen=True, kw_only=True):
    file: str
    kind: str
    name: str  # As their data has it.
    card: str  # Ours.
    figure: str
    ours: int | str
    theirs: int | str
    note: str = ""  # What our catalogue says about the figure.


class Unmatched(Struct, frozen=True, kw_only=True):
    file: str
    kind: str
    name: str
    note: str = ""  # Why we have no such card, if that is on purpose.


class Comparison(Struct, frozen=True, kw_only=True):
    ruleset: str
    version: str  # Of our catalogue.
    compared: Mapping[str, int]  # Their entries, by kind.
    figures: int
    differences: tuple[Difference, ...]
    limits: int  # On who may take a card, and how many.
    limit_differences: tuple[Difference, ...]
    unmatched: tuple[Unmatched, ...]  # Theirs, with no card of ours.
    only_ours: tuple[str, ...]
    broken_links: int  # Into files that were not given.


class Comparer(Struct, frozen=True):
    system_id: str  # Of the BattleScribe game system whose files it takes.
    compare: Callable[[Sequence[DataFile]], Comparison]

"""Works out to whom their builder offers each entry, by following the conditions under which it is hidden.

Each question fixes one thing about a force, such as its Legio. A condition about anything else may go either way.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence

from rules_core.catalogue.game_data import Condition, DataFile, Links, Node
from rules_core.names import name_key
from rules_core.titanicus.catalogue.cards import ALLEGIANCES, CRUSADE
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.community import is_crusade_name

Facts = Mapping[str, bool]  # By id: whether the force has that entry or category.

_COUNTS: dict[str, Callable[[float, float], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}


class Offers:
    """Each of `by_class`, `by_legio` and `by_side` gives the ids of the entries that can be picked."""

    def __init__(self, files: Sequence[DataFile], titans: Mapping[str, Node], catalogue: Catalogue) -> None:
        self._links = Links(files[0], files)
        tops = [top for file in files for top in file.nodes]
        nodes = [node for top in tops for node in top.walk()]
        linked = {node.target for node in nodes}
        roots = [top for top in tops if top.id not in linked]
        names = {node.id: node.name for node in nodes if node.kind == "entry"}
        names |= {key: name for file in files for key, name in file.categories.items()}

        legios = {key: legio for key, name in names.items() if (legio := _legio(name, catalogue))}
        crusades = (node for node in nodes if node.kind != "link" and is_crusade_name(node.name))
        picks = (pick for node in crusades for pick in node.walk() if pick.kind == "entry")
        legios |= {key: CRUSADE for pick in picks for key in (pick.id, *pick.categories)}
        sides = {key: name_key(name) for key, name in names.items() if name_key(name) in ALLEGIANCES}
        # A condition names a class by its entry, one of its categories or a link to it.
        known_as = {
            name: {titan.id, *titan.categories, *(node.id for node in nodes if node.target == titan.id)}
            for name, titan in titans.items()
        }
        kinds = {key for keys in known_as.values() for key in keys}

        self.by_class = {
            name: self._reached([titan], {key: key in known_as[name] for key in kinds}, of_a_titan=True)
            for name, titan in titans.items()
        }
        self.by_legio = {name: self._reached(roots, _only(name, legios)) for name in ("", *sorted({*legios.values()}))}
        self.by_side = {str(side): self._reached(roots, _only(side, sides)) for side in ALLEGIANCES}

    def _reached(self, starts: Iterable[Node], facts: Facts, *, of_a_titan: bool = False) -> set[str]:
        found: set[str] = set()
        waiting = list(starts)
        while waiting:
            node = waiting.pop()
            target = self._links.target(node) or node
            ruled_out = facts.get(target.id) is False
            if node.id in found or ruled_out or not _may_show(node, target, facts, of_a_titan):
                continue
            waiting += node.children if target.id in found or target is node else (*node.children, *target.children)
            found |= {node.id, target.id}
        return found


def _legio(name: str, catalogue: Catalogue) -> str | None:
    if is_crusade_name(name):
        return CRUSADE
    card = catalogue.legios.named(name) if name_key(name).startswith("legio") else None
    return card.name if card else None


def _only(chosen: str, names: Mapping[str, str]) -> Facts:
    """The others are absent. Of the chosen one's own entries, such as a custom Legio's picks, any may be there."""
    return {key: False for key, name in names.items() if name != chosen}


def _may_show(node: Node, target: Node, facts: Facts, of_a_titan: bool) -> bool:
    """A link's switches come after its target's, and the last that holds decides."""
    may_show = not (node.hidden or target.hidden)
    for switch in node.switches if node is target else (*target.switches, *node.switches):
        holds = _holds(switch.when, facts, of_a_titan)
        if holds is not False:
            may_show = not switch.hides or (may_show and holds is None)
    return may_show


def _holds(condition: Condition, facts: Facts, of_a_titan: bool) -> bool | None:
    """None where the facts do not say. A Titan's class says nothing of what the rest of its force counts."""
    if condition.test in ("and", "or"):
        decisive, parts = condition.test == "or", [_holds(part, facts, of_a_titan) for part in condition.parts]
        return decisive if decisive in parts else None if None in parts else not decisive
    if (present := facts.get(condition.subject)) is None:
        return None
    if condition.test in ("instanceOf", "notInstanceOf"):
        return present == (condition.test == "instanceOf")
    return None if of_a_titan or condition.test not in _COUNTS else _COUNTS[condition.test](present, condition.value)
